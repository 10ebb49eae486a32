from contextlib import ExitStack

import pytest

from tests.server.topups.paying import TopUp
from tests.support.server import Server
from tests.support.stripe import StripeStandIn


@pytest.fixture(scope="session")
def kept_card_server(prepared_database, engine):
    with ExitStack() as stack:
        stripe = stack.enter_context(StripeStandIn())
        server = Server(stack, prepared_database(engine), stripe=stripe.settings)
        server.stripe, stripe.webhook_url = stripe, f"{server.url}/webhooks/stripe"
        yield server


@pytest.fixture
def card_server(kept_card_server):
    """A server that takes cards, with its own Stripe. Tests may move its clock forward."""
    return kept_card_server.use()


@pytest.fixture
def stripe(card_server):
    yield card_server.stripe
    card_server.stripe.failures.clear()
    card_server.stripe.answering.set()
    assert card_server.audit() == []


@pytest.fixture
def org(card_server, stripe):
    return card_server.org(credits=0)


@pytest.fixture
def topup(org):
    return TopUp(org)
