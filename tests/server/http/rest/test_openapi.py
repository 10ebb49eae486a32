"""Schemathesis makes up requests from the OpenAPI document, good ones and bad ones."""

from contextlib import ExitStack

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from arettic.server.api.registry import OPERATIONS
from tests.support.sample_org import furnish
from tests.support.server import Server
from tests.support.stripe import StripeStandIn

pytestmark = pytest.mark.slow

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def server(prepared_database):
    """On PostgreSQL alone, which refuses more than SQLite: NUL in text, and smaller integers."""
    with ExitStack() as stack:
        stripe = stack.enter_context(StripeStandIn())
        # No made-up URL may be fetched. A change has its own org, so no webhook gets an event.
        closed = {"private_networks": "", "builtin": {"extract_url": False}}
        server = Server(stack, prepared_database("postgresql"), stripe=stripe.settings, **closed)
        server.document = schemathesis.openapi.from_dict(server.http.get("/openapi.json").json())
        yield server
        assert server.audit() == []


def furnished(server):
    org = server.org()
    agent = org.agent()
    return org, agent, furnish(org, agent=agent)


@pytest.fixture(scope="module")
def only_read(server):
    return furnished(server)


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.name)
def test_no_request_gets_a_fault_or_an_answer_outside_its_schema(server, only_read, operation):
    org, agent, ids = only_read if operation.method == "GET" else furnished(server)
    headers = {"Authorization": f"Bearer {org.key if operation.who == 'org' else agent.key}"}
    described = server.document[operation.path][operation.method]
    modes = GenerationMode if operation.request.model_fields else [GenerationMode.POSITIVE]
    cases = st.one_of([described.as_strategy(generation_mode=mode) for mode in modes])

    @settings(max_examples=settings().max_examples // 5, suppress_health_check=list(HealthCheck))
    @given(cases, st.booleans())
    def try_one(case, with_real_ids):
        # With made-up ids alone, it would see little but `not_found`.
        for fields in (case.path_parameters, case.body) if with_real_ids else ():
            if isinstance(fields, dict):
                fields.update({name: ids[name] for name in fields.keys() & ids})
        case.call_and_validate(base_url=server.url, headers=headers, checks=CHECKS)

    try_one()
