"""What every adapter must do, against a server that speaks its vendor's wire format."""

import pytest

from arettic.server.providers import Reply
from arettic.server.providers.http_client import MAX_BODY_BYTES
from arettic.server.providers.spec import tool_id
from arettic.server.providers.vendors import VENDORS
from tests.server.providers.fake_vendor import KEY
from tests.server.providers.wire_formats import (
    EMAIL,
    QUERY,
    RAW,
    RESULTS,
    TOOL_FORMATS,
    VENDOR_FORMATS,
)

pytestmark = pytest.mark.anyio

TOOLS = [tool_id(vendor.id, one.task_type) for vendor in VENDORS for one in vendor.adapters]


@pytest.fixture(params=TOOLS)
def tool(request):
    return request.param


@pytest.fixture
def vendor(tool):
    return VENDOR_FORMATS[tool.partition("-")[0]]


@pytest.fixture
def call(bench_at_fake, fake, tool, logged):
    async def with_answers(*answers):
        fake.answers(*answers)
        reply = await bench_at_fake.call(tool)
        assert KEY not in repr(reply)
        assert RAW not in repr(reply)
        for private in (KEY, RAW, EMAIL, QUERY, "Emily", "example.com"):
            assert private not in repr(logged)
        return reply

    return with_answers


def with_leaves(value, leaf, depth):
    """The same shape, with everything from this depth down replaced."""
    if depth and isinstance(value, dict):
        return {name: with_leaves(part, leaf, depth - 1) for name, part in value.items()}
    if depth and isinstance(value, list):
        return [with_leaves(part, leaf, depth - 1) for part in value]
    return leaf


async def test_a_record_is_asked_for_and_translated(bench_at_fake, fake, call, tool, vendor):
    reply = await call((200, TOOL_FORMATS[tool].found))

    request, *later = fake.received
    assert [f"{one.method} {one.path}" for one in later] == [
        *filter(None, [TOOL_FORMATS[tool].then])
    ]
    assert f"{request.method} {request.path}" == TOOL_FORMATS[tool].request
    assert TOOL_FORMATS[tool].sends.items() <= (request.body or request.query).items()
    if vendor.key:
        place, name, value = vendor.key
        assert getattr(request, place)[name] == value
    expected = RESULTS[bench_at_fake.task(tool).name]
    if bench_at_fake.task(tool).needs_verifier:
        assert reply.vendor_result == expected
    else:
        verdict = bench_at_fake.check(tool, reply)
        assert verdict.status == "passed"
        if "results" in expected:
            expected = {"results": [{"published": None} | hit for hit in expected["results"]]}
        assert {name: verdict.result[name] for name in expected} == expected


@pytest.mark.parametrize("tool", [tool for tool in TOOLS if TOOL_FORMATS[tool].no_record])
async def test_no_record_is_neither_an_error_nor_retried(fake, call, tool):
    reply = await call(TOOL_FORMATS[tool].no_record)
    assert reply == Reply(latency_ms=reply.latency_ms, billed=reply.billed)
    assert len(fake.received) == 1


async def test_a_bad_key_is_an_error_that_is_logged_and_not_retried(fake, call, vendor, logged):
    assert (await call(vendor.bad_key)).failure == "provider_error"
    assert len(fake.received) == 1
    assert logged[0]["problem"] in ("bad_key", "bad_key_or_no_credit", "json_disabled")


async def test_an_empty_account_is_an_error(call, tool, vendor, logged):
    assert (await call(vendor.no_credit)).failure == "provider_error"
    assert logged[0]["problem"].endswith("outage" if "searxng" in tool else "no_credit")


@pytest.mark.parametrize("trouble", ["throttled", "5xx", "html"])
async def test_a_passing_trouble_is_retried_once(fake, call, tool, vendor, trouble):
    answer = {"throttled": vendor.throttled, "5xx": (503, RAW), "html": (200, f"<p>{RAW}")}[trouble]
    assert (await call(answer)).failure == "provider_error"
    assert len(fake.received) == 2
    assert (await call(answer, (200, TOOL_FORMATS[tool].found))).vendor_result


@pytest.mark.parametrize("leaf", [None, True, 7, "", [], {}])
async def test_nulls_and_wrong_types_neither_pass_nor_crash(
    bench_at_fake, call, tool, logged, leaf
):
    for depth in range(5):
        reply = await call((200, with_leaves(TOOL_FORMATS[tool].found, leaf, depth)))
        assert bench_at_fake.check(tool, reply).status == "failed"
    assert "crashed" not in repr(logged)


async def test_an_oversized_body_is_an_error(call, tool, logged):
    padded = TOOL_FORMATS[tool].found | {"padding": " " * MAX_BODY_BYTES}
    assert (await call((200, padded))).failure == "provider_error"
    assert [event["problem"] for event in logged] == ["too_large"]


async def test_a_redirect_is_not_followed(fake, call):
    reply = await call((307, "", {"Location": f"{fake.url}/elsewhere"}))
    assert (reply.failure, len(fake.received)) == ("provider_error", 1)
