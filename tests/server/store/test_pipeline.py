"""A batch on PostgreSQL, whose statements share round trips."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import exc, text

from arettic.server.ledger.counters import Counters
from arettic.server.ledger.tables import Counter, counters
from arettic.server.settings import Settings
from arettic.server.store import Store
from arettic.server.store.outage import Unavailable
from tests.support.database_proxy import database_proxy
from tests.support.pgbouncer import pooled


@pytest.fixture(params=["postgresql", "postgresql behind a pooler"])
def database(request, postgres, prepared_database):
    database = prepared_database("postgresql")
    if request.param == "postgresql":
        yield database
        return
    with pooled(postgres, database["database_url"]) as url:
        yield database | {"database_url": url}


@pytest.fixture
def proxy(database):
    with database_proxy(database["database_url"]) as proxy:
        yield proxy


@pytest.fixture
def store(database, proxy):
    with closing(Store(Settings(**database | {"database_url": proxy.url}))) as store:
        yield store


def in_a_batch(store, work):
    return asyncio.run(store.batched(lambda tx, _units: [work(tx)], None, org_id="any"))


def add_one(store, *names):
    def work(tx):
        totals = Counters(tx)
        for name in names:
            totals.load([name])
        for name in names:
            totals.add(name, 1)
        totals.write()

    in_a_batch(store, work)


def stored(store):
    with store.snapshot() as tx:
        return {one.name: one.used for one in counters.all(tx, counters.select())}


def test_reads_take_one_round_trip_and_writes_another(store, proxy):
    add_one(store, "a")
    add_one(store, "a")
    proxy.round_trips.clear()

    add_one(store, "a", "b", "c")

    assert len(proxy.round_trips) == 2
    assert stored(store) == {"a": 3, "b": 1, "c": 1}


def test_a_commit_whose_answer_is_lost_is_in_doubt_and_is_not_repeated(store, proxy):
    proxy.cut_after = b"; COMMIT"

    with pytest.raises(Unavailable):
        add_one(store, "a")

    assert stored(store) == {"a": 1}


def test_a_connection_lost_before_the_commit_is_replaced(store, proxy):
    proxy.cut_after = b"BEGIN; "

    add_one(store, "a")

    assert proxy.cut_after is None
    assert stored(store) == {"a": 1}


def test_a_write_that_fails_takes_the_others_with_it(store):
    add_one(store, "taken")

    def work(tx):
        for name in ("before", "taken", "after"):
            counters.insert(tx, [Counter(name, 1, None)])

    with pytest.raises(exc.IntegrityError):
        in_a_batch(store, work)

    add_one(store, "later")
    assert stored(store) == {"taken": 1, "later": 1}


def test_other_statements_see_earlier_writes_and_are_undone_with_them(store):
    def work(tx):
        counters.insert(tx, [Counter("a", 1, None)])
        changed = tx.execute(counters.table.update().values(used=2)).rowcount
        raise LookupError(changed, tx.execute(text("SHOW lock_timeout")).scalar())

    with pytest.raises(LookupError) as raised:
        in_a_batch(store, work)
    with pytest.raises(LookupError), store.transaction() as tx:
        work(tx)

    assert raised.value.args == (1, "8s")
    assert stored(store) == {}


def test_text_stays_text(store):
    names = ["it's", "back\\slash\\", "%s 100%", "'); COMMIT; --", '"$1" é 日本']

    add_one(store, *names)
    add_one(store, *names)

    assert stored(store) == dict.fromkeys(names, 2)
