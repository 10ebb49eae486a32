"""Schemathesis makes up requests from the OpenAPI document, good ones and bad ones."""

from contextlib import ExitStack

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from arettic.server.api.registry import OPERATIONS
from tests.support.server import Server
from tests.support.stripe import StripeStandIn

pytestmark = pytest.mark.slow

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]


@pytest.fixture(scope="module")
def org(new_database, engine):
    with ExitStack() as stack:
        stripe = stack.enter_context(StripeStandIn())
        # Without this, a made-up URL could lead the server to some other listener on loopback.
        closed = {"private_networks": None, "builtin": {"extract_url": False}}
        server = Server(stack, new_database(engine), stripe=stripe.settings, **closed)
        yield server.org()
        assert server.audit() == []


@pytest.fixture(scope="module")
def document(org):
    return schemathesis.openapi.from_dict(org.server.http.get("/openapi.json").json())


@pytest.mark.parametrize("mode", schemathesis.GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.name)
def test_no_request_gets_a_fault_or_an_answer_outside_its_schema(org, document, operation, mode):
    key = org.key if operation.who == "org" else org.agent().key
    cases = document[operation.path][operation.method].as_strategy(generation_mode=mode)

    @settings(max_examples=settings().max_examples // 10, suppress_health_check=list(HealthCheck))
    @given(cases)
    def try_one(case):
        headers = {"Authorization": f"Bearer {key}"}
        case.call_and_validate(base_url=org.server.url, headers=headers, checks=CHECKS)

    try_one()
