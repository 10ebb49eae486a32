"""Whose call goes next, seen from the vendor's side."""

import asyncio

import pytest

from arettic.server.providers import CallContext, Fault, Problem, deadline
from arettic.server.providers.builtin import pages
from tests.server.providers.fake_vendor import KEY

pytestmark = pytest.mark.anyio

HUNTER = "hunter-verify-email"
VALID = 200, {"data": {"status": "valid"}}


@pytest.fixture
def limited_to(bench_with, fake):
    def build(rate, **more):
        fake.answers(VALID)
        account = {"api_key": KEY, "base_url": fake.url, "requests_per_second": rate, **more}
        return bench_with(providers={"hunter": account})

    return build


def start(bench, name, context):
    return asyncio.create_task(bench.call(HUNTER, context, email=f"{name}@x.test"))


def asked(fake):
    return [request.query["email"].partition("@")[0] for request in fake.received]


async def test_an_inline_call_is_served_next_while_another_org_has_1000_waiting(limited_to, fake):
    bench, withdrawal = limited_to(5), asyncio.Event()
    job = CallContext("busy", inline=False, withdrawal=withdrawal)
    queued = [start(bench, "job", job) for _ in range(1000)]
    await queued[1]
    turns_before = bench.providers.accounts["hunter", "operator"].rate_limiter.turns_given

    await bench.call(HUNTER, CallContext("other"), email="inline@x.test")
    withdrawal.set()
    replies = await asyncio.gather(*queued)

    assert asked(fake).index("inline") == turns_before
    withdrawn = [reply for reply in replies if reply.problem is Problem.withdrawn]
    assert len(withdrawn) == 1000 - asked(fake).count("job") > 900
    assert {reply.tries for reply in withdrawn} == {0}


async def test_orgs_take_turns_at_the_slots_and_inline_calls_go_before_jobs(limited_to, fake):
    bench = limited_to(0, max_in_flight=1)
    calls = [start(bench, f"a{n}", CallContext("a", inline=False)) for n in range(4)]
    calls += [start(bench, f"b{n}", CallContext("b", inline=False)) for n in range(2)]
    calls.append(start(bench, "inline", CallContext("a")))
    await asyncio.gather(*calls)
    assert asked(fake) == ["a0", "b0", "inline", "b1", "a1", "a2", "a3"]


async def test_a_jobs_call_outwaits_the_limit_that_ends_an_inline_one(limited_to, monkeypatch):
    monkeypatch.setattr(deadline, "MAX_INLINE_WAIT_SECONDS", 0)
    bench = limited_to(0, max_in_flight=1)
    contexts = [CallContext("a"), CallContext("a"), CallContext("a", inline=False)]
    replies = await asyncio.gather(*(start(bench, "x", context) for context in contexts))
    assert [reply.problem for reply in replies] == [None, Problem.queue_full, None]


async def test_a_429_holds_off_every_org_until_a_new_key_is_set(bench_with, fake):
    bench = bench_with(providers={"hunter": {"base_url": fake.url}})
    bench.providers.set_keys({("hunter", "operator"): "first"})
    fake.answers((429, {}, {"Retry-After": "600"}), VALID)
    first = await start(bench, "a", CallContext("a"))
    assert (first.fault, first.retry_after, first.waiting_can_cure) == (Fault.throttle, 600, True)

    for inline in (False, True):
        held_off = await start(bench, "b", CallContext("b", inline=inline))
        assert (held_off.fault, held_off.tries, asked(fake)) == (Fault.throttle, 0, ["a"])

    bench.providers.set_keys({("hunter", "operator"): "second"})
    assert (await start(bench, "job", CallContext("b", inline=False))).problem is None
    assert fake.received[-1].headers["X-API-KEY"] == "second"


async def test_a_call_for_an_own_key_never_uses_the_operators(limited_to, fake):
    bench, own = limited_to(0, max_in_flight=1), CallContext("a", own_key=True)
    bench.providers.set_keys({("hunter", "a"): "own"})
    sent, waiting = start(bench, "sent", own), start(bench, "waiting", own)
    await asyncio.sleep(0)
    bench.providers.set_keys({})
    replies = [await sent, await waiting, await start(bench, "later", own)]
    assert [reply.problem for reply in replies] == [None, Problem.turned_off, Problem.turned_off]
    assert [request.headers["X-API-KEY"] for request in fake.received] == ["own"]


async def test_one_orgs_slow_pages_leave_slots_for_another(bench_with, sandbox, monkeypatch):
    monkeypatch.setattr(pages, "PAGES_AT_ONCE", 3)
    monkeypatch.setattr(pages, "PAGES_AT_ONCE_AN_ORG", 2)
    bench = bench_with(private_networks="127.0.0.1/32")

    def read(org_id, name):
        url = f"{sandbox.url}/v2/validate?api_key=k&email={name}@x.test"
        return asyncio.create_task(bench.call("builtin-extract-url", CallContext(org_id), url=url))

    slow = [read("a", "gate") for _ in range(5)]
    assert (await read("b", "fast")).problem is None
    assert not any(task.done() for task in slow)
    assert len(sandbox.calls) <= 3
    sandbox.open_gate("gate@x.test")
    assert {reply.problem for reply in await asyncio.gather(*slow)} == {None}


@pytest.mark.parametrize(
    ("tool_id", "typed", "billed"),
    [
        ("hunter-enrich-company", {"domain": "acme.test"}, True),
        ("hunter-enrich-company", {"domain": "notfound.test"}, False),
        ("zerobounce-verify-email", {"email": "unknown@x.test"}, False),
        (HUNTER, {"email": "unknown@x.test"}, True),
        (HUNTER, {"email": "error@x.test"}, False),
    ],
)
async def test_a_reply_says_whether_it_is_billed(bench_with, sandbox, tool_id, typed, billed):
    assert (await bench_with(providers=sandbox.settings()).call(tool_id, **typed)).billed is billed
