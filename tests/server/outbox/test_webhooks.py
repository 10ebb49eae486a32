import json
import os
from email.utils import format_datetime

import pytest

from arettic.server import outbox
from arettic.server.accounts.tables import changes
from arettic.server.background import Scheduler
from arettic.server.clock import DAY, HOUR, MINUTE, SECOND, as_datetime, timestamp
from arettic.server.errors import Code, Refusal
from arettic.server.outbox.tables import deliveries, webhooks
from arettic.server.store.paging import Paging
from tests.server.background.waiting import until
from tests.support.forked import output_of, run_command
from tests.support.receiver import WebhookReceiver

pytestmark = pytest.mark.anyio


class Endpoint:
    def __init__(self, mail_setup, org_id, added):
        self.mail_setup, self.org_id = mail_setup, org_id
        self.id, self.secret = added["webhook_id"], added["secret"]

    async def emit(self, **data):
        await self.mail_setup.store.write(
            outbox.emit, org_id=self.org_id, event="job.completed", data=data
        )

    async def send(self):
        return await self.mail_setup.dispatcher.send_events(self.id)

    async def log(self):
        page = await self.mail_setup.store.read(
            outbox.list_deliveries, org_id=self.org_id, paging=Paging()
        )
        return page["deliveries"]

    async def listed(self):
        return (await self.mail_setup.store.read(outbox.list_webhooks, org_id=self.org_id))[
            "webhooks"
        ]

    async def resend(self):
        delivery_id = (await self.log())[0]["delivery_id"]
        await self.mail_setup.store.write(
            outbox.resend, org_id=self.org_id, delivery_id=delivery_id, actor="ada@example.com"
        )


@pytest.fixture
def mail_setup(open_office, database, sink):
    return open_office(database, smtp_url=sink.url)


@pytest.fixture
async def endpoint(mail_setup, receiver):
    org_id = await mail_setup.new_org()
    return Endpoint(mail_setup, org_id, await mail_setup.add(org_id, receiver.url))


async def refusal(attempt):
    with pytest.raises(Refusal) as raised:
        await attempt
    return raised.value


async def test_an_event_arrives_signed_once_and_only_at_its_own_org(mail_setup, endpoint, receiver):
    other = await mail_setup.add(await mail_setup.new_org(), receiver.url)
    await endpoint.emit(job_id="j", charged=7)

    assert await endpoint.send()
    assert not await endpoint.send()
    assert not await mail_setup.dispatcher.send_events(other["webhook_id"])

    (request,) = receiver.requests
    assert request.verified(endpoint.secret) == {
        "type": "job.completed",
        "timestamp": timestamp(mail_setup.now),
        "data": {"job_id": "j", "charged": 7},
    }
    (entry,) = await endpoint.log()
    assert entry["delivery_id"] == request.headers["webhook-id"]
    assert (entry["status"], entry["attempts"], entry["last_http_status"]) == ("delivered", 1, 204)


async def test_the_secret_is_shown_once_and_stored_sealed(mail_setup, endpoint):
    rows = await mail_setup.store.read(webhooks.all, webhooks.select())
    logged = await mail_setup.store.read(
        changes.all, changes.select(changes.c.org_id == endpoint.org_id)
    )

    assert endpoint.secret not in str([rows, logged, await endpoint.listed()])
    assert [(change.action, change.subject) for change in logged] == [
        ("webhook.added", endpoint.id)
    ]


async def test_retries_last_three_days_and_a_failed_event_can_be_resent(
    mail_setup, endpoint, receiver
):
    receiver.status = 500
    await endpoint.emit()
    began = mail_setup.now
    while await endpoint.send():
        assert not await endpoint.send()
        mail_setup.now = (await mail_setup.store.read(deliveries.first)).due_at or mail_setup.now

    assert 3 * DAY < mail_setup.now - began < 4 * DAY
    assert (await endpoint.log())[0]["status"] == "failed"
    receiver.status = 200
    await endpoint.resend()
    await endpoint.send()
    assert (await endpoint.log())[0]["status"] == "delivered"
    assert len(receiver.requests) == 16
    assert len({(each.headers["webhook-id"], each.body) for each in receiver.requests}) == 1
    assert all(each.verified(endpoint.secret) for each in receiver.requests)


async def test_a_receiver_that_was_down_gets_everything(mail_setup, endpoint, receiver):
    receiver.stop()
    for number in range(20):
        await endpoint.emit(number=number)
    while await endpoint.send():
        pass
    assert (await endpoint.log())[0]["last_error"] == "the host did not accept the connection"

    receiver.start()
    mail_setup.now += MINUTE
    while await endpoint.send():
        pass

    assert sorted(each.json()["data"]["number"] for each in receiver.requests) == list(range(20))


@pytest.mark.parametrize(
    ("header", "wait"),
    [("3600", HOUR), ("date", HOUR), ("9" * 30, DAY), ("-5", 2 * SECOND), ("soon", 2 * SECOND)],
)
async def test_retry_after_is_heeded_within_bounds(mail_setup, endpoint, receiver, header, wait):
    date = format_datetime(as_datetime(mail_setup.now + HOUR), usegmt=True)
    receiver.status, receiver.headers = 429, {"Retry-After": date if header == "date" else header}
    await endpoint.emit()

    await endpoint.send()

    due_at = (await mail_setup.store.read(deliveries.first)).due_at
    assert due_at - mail_setup.now == pytest.approx(wait, rel=0.02)


async def test_a_redirect_is_a_failure_and_is_not_followed(endpoint, receiver):
    receiver.status, receiver.headers = 307, {"Location": "/elsewhere"}
    await endpoint.emit()

    await endpoint.send()

    assert [request.path for request in receiver.requests] == ["/events"]
    assert (await endpoint.log())[0]["status"] == "pending"


async def test_410_disables_the_endpoint(endpoint, receiver):
    receiver.status = 410
    for _ in range(10):
        await endpoint.emit()

    await endpoint.send()
    await endpoint.emit()

    assert [entry["status"] for entry in await endpoint.log()] == ["failed"] * 10
    assert (await endpoint.listed())[0]["disabled_reason"] == "it answered 410 Gone"
    assert (await refusal(endpoint.resend())).code is Code.forbidden


async def test_a_key_reset_disables_the_endpoint(endpoint, open_office, database, receiver):
    await endpoint.emit()
    endpoint.mail_setup = open_office(database, reset_keys=True)

    assert "reset" in (await endpoint.listed())[0]["disabled_reason"]
    await endpoint.send()
    assert (await endpoint.log())[0]["status"] == "failed"
    assert receiver.requests == []


async def test_a_private_address_is_refused_when_added_and_when_called(
    endpoint, open_office, database, receiver
):
    await endpoint.emit()
    endpoint.mail_setup = strict = open_office(database, private_networks="")

    refused = await refusal(strict.add(endpoint.org_id, receiver.url))
    await endpoint.send()

    assert refused.message == "url: the host is not a public address. Nothing was charged."
    assert (await endpoint.log())[0]["last_error"] == "the host is not a public address"
    assert receiver.requests == []


async def test_an_org_has_ten_endpoints_and_removing_one_drops_its_events(
    mail_setup, endpoint, receiver
):
    await endpoint.emit()
    for _ in range(9):
        await mail_setup.add(endpoint.org_id, receiver.url)
    assert "10 webhooks" in (await refusal(mail_setup.add(endpoint.org_id, receiver.url))).message

    await mail_setup.store.write(
        outbox.remove_webhook, org_id=endpoint.org_id, webhook_id=endpoint.id, actor="ada"
    )

    assert await endpoint.log() == []
    await mail_setup.add(endpoint.org_id, receiver.url)


async def test_another_orgs_endpoint_and_deliveries_are_not_found(mail_setup, endpoint, receiver):
    await endpoint.emit()
    delivery_id = (await endpoint.log())[0]["delivery_id"]
    other, write = await mail_setup.new_org(), mail_setup.store.write

    for attempt in (
        write(outbox.remove_webhook, org_id=other, webhook_id=endpoint.id, actor="eve"),
        write(outbox.resend, org_id=other, delivery_id=delivery_id, actor="eve"),
        write(outbox.list_deliveries, org_id=other, webhook_id=endpoint.id, paging=Paging()),
        mail_setup.add("no-such-org", receiver.url),
    ):
        assert (await refusal(attempt)).code is Code.not_found


async def test_the_log_pages_newest_first_and_keeps_30_days(mail_setup, endpoint):
    for _ in range(3):
        await endpoint.emit()
    await endpoint.send()
    await endpoint.emit()

    async def page(**paging):
        return await mail_setup.store.read(
            outbox.list_deliveries, org_id=endpoint.org_id, paging=Paging(limit=3, **paging)
        )

    first = await page()
    second = await page(cursor=first["next_cursor"])
    assert first["deliveries"] + second["deliveries"] == await endpoint.log()
    assert (first["deliveries"][0]["status"], second["next_cursor"]) == ("pending", None)

    mail_setup.now += 30 * DAY
    await mail_setup.dispatcher.purge()
    assert len(await endpoint.log()) == 4
    mail_setup.now += 1
    await mail_setup.dispatcher.purge()
    assert [entry["status"] for entry in await endpoint.log()] == ["pending"]


async def test_a_receiver_that_hangs_delays_no_other_and_no_mail(
    mail_setup, endpoint, receiver, sink
):
    background = Scheduler(mail_setup.settings)
    mail_setup.dispatcher.attach(background)
    receiver.answering.clear()
    await background.start()
    try:
        for _ in range(20):
            await endpoint.emit()
        await until(lambda: receiver.requests)
        with WebhookReceiver() as healthy:
            await mail_setup.add(endpoint.org_id, healthy.url)
            await endpoint.emit()
            await mail_setup.mail()
            await until(lambda: healthy.requests and sink.messages)
        assert not any(entry["last_error"] for entry in await endpoint.log())

        receiver.answering.set()
        await until(lambda: len(receiver.requests) == 21)
    finally:
        receiver.answering.set()
        await background.stop()


@pytest.mark.slow
async def test_the_command_adds_an_endpoint_or_says_why_not(mail_setup, database, receiver):
    settings = database | {"private_networks": "127.0.0.1/32"}
    settings["dns_server"] = mail_setup.settings.dns_server
    environment = os.environ | {
        f"ARETTIC_{name.upper()}": value for name, value in settings.items()
    }

    def add(*arguments, status=0):
        command = ["admin", "webhook", "add", "--json", *arguments]
        return json.loads(output_of(run_command, *command, env=environment, status=status))

    org_id = await mail_setup.new_org()
    assert add(org_id, "ftp://127.0.0.1/events", status=1)["error"]["code"] == "invalid_input"

    endpoint = Endpoint(mail_setup, org_id, add(org_id, f" {receiver.url} "))
    await endpoint.emit()
    await endpoint.send()
    assert receiver.requests[0].verified(endpoint.secret)
