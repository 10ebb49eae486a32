import asyncio
import subprocess
import sys
from collections import defaultdict
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import text

from arettic.server.background import Scheduler
from arettic.server.background import scheduler as engine_module
from arettic.server.background.database import SCHEMA, SQLITE_FILE, open_database
from arettic.server.errors import StartupError
from arettic.server.settings import Settings
from tests.server.background.waiting import until

pytestmark = pytest.mark.anyio


class Work:
    """A task whose runs last until they are released."""

    def __init__(self):
        self.started = []
        self.finished = []
        self.released = defaultdict(asyncio.Event)

    async def __call__(self, subject_id):
        self.started.append(subject_id)
        await self.released[subject_id].wait()
        self.finished.append(subject_id)

    def release(self, *subject_ids):
        for subject_id in subject_ids:
            self.released[subject_id].set()


def settings_for(database):
    return Settings(**database, limits={"recovery_seconds": 2, "call_timeout_seconds": 0.1})


@pytest.fixture
def settings(engine, new_database):
    return settings_for(new_database(engine))


@asynccontextmanager
async def running(settings, work=None, *, at_once=1, background=None):
    background = background or Scheduler(settings)
    if work:
        background.task("work", work, at_once_per_key=at_once)
    await background.start()
    try:
        yield background
    finally:
        await background.stop()


def execute(settings, statement):
    database = open_database(settings)
    with database.begin() as connection:
        if settings.database_url:
            connection.execute(text(f"SET LOCAL search_path = {SCHEMA}"))
        result = connection.execute(text(statement))
        rows = result.all() if result.returns_rows else None
    database.dispose()
    return rows


async def test_a_subject_has_one_run_at_a_time_and_can_have_another_after_it(settings):
    work = Work()
    async with running(settings, work, at_once=9) as background:
        await asyncio.gather(*(background.ensure("work", "a", key="org") for _ in range(6)))
        await background.ensure("work", "last", key="org")
        await until(lambda: "last" in work.started)
        assert work.started == ["a", "last"]

        work.release("a", "last")
        await until(
            lambda: work.finished.count("a") == 2,
            meanwhile=lambda: background.ensure("work", "a", key="org"),
        )


async def test_a_key_keeps_to_its_limit_oldest_first_and_delays_no_other(settings):
    work = Work()
    backlog = [f"big-{number}" for number in range(9, 0, -1)]
    async with running(settings, work, at_once=2) as background:
        await background.ensure_all("work", [*((each, "big") for each in backlog), ("x", "small")])
        await until(lambda: len(work.started) >= 3)
        assert set(work.started) == {*backlog[:2], "x"}

        for started, subject_id in enumerate(backlog[:-2], 4):
            work.release(subject_id)
            await until(lambda started=started: len(work.started) >= started)
        assert work.started[3:] == backlog[2:]


async def test_a_run_that_fails_frees_its_slot(settings):
    loops = []

    async def fail(_subject_id):
        loops.append(asyncio.get_running_loop())
        raise RuntimeError

    async with running(settings, fail) as background:
        await until(
            lambda: len(loops) >= 2, meanwhile=lambda: background.ensure("work", "a", key="k")
        )
    assert set(loops) == {asyncio.get_running_loop()}


async def test_stopping_waits_for_a_run_and_starts_no_other(engine, new_database):
    settings = Settings(**new_database(engine))
    work = Work()
    async with running(settings, work) as background:
        await background.ensure_all("work", [("a", "org"), ("b", "org")])
        await until(lambda: work.started)
        stopping = asyncio.create_task(background.stop())
        await until(lambda: background.stopping)
        work.release("a", "b")
        await stopping
    assert work.started == work.finished == ["a"]

    async with running(settings, work) as background:
        await background.ensure("work", "b", key="org")
        await until(lambda: "b" in work.finished)
    # A run that ends just as its process stops may be repeated, so "a" can be there twice.
    assert set(work.finished) == {"a", "b"}


async def test_a_sweep_goes_on_after_an_exception(new_database):
    settings = settings_for(new_database("sqlite"))
    runs = []

    async def sweep():
        runs.append(None)
        raise RuntimeError

    background = Scheduler(settings)
    background.every(0.01, sweep)
    async with running(settings, background=background):
        await until(lambda: len(runs) >= 3)


async def test_a_sweep_can_be_run_before_its_time(new_database):
    settings = settings_for(new_database("sqlite"))
    runs = []

    async def sweep():
        runs.append(None)

    background = Scheduler(settings)
    background.every(3600, sweep)
    async with running(settings, background=background):
        await until(lambda: len(runs) == 1)
        background.sweep_now()
        await until(lambda: len(runs) == 2)
    assert len(runs) == 2


async def test_a_run_whose_end_could_not_be_written_frees_its_slot(new_database):
    settings = settings_for(new_database("sqlite"))
    work = Work()
    work.release("a", "b")
    async with running(settings, work) as background:
        await background.ensure("work", "b", key="another")  # It returns once the tables exist.
        await until(lambda: work.finished)
        work.finished.clear()
        # As on a full disk, the write fails with an error that DBOS does not retry.
        execute(
            settings,
            "CREATE TRIGGER no_room BEFORE UPDATE ON workflow_status WHEN new.status = 'SUCCESS'"
            " BEGIN SELECT RAISE(ABORT, 'database or disk is full'); END",
        )
        await background.ensure("work", "a", key="org")
        await until(
            lambda: "b" in work.finished,
            meanwhile=lambda: background.ensure("work", "b", key="org"),
        )


async def test_old_history_is_purged_and_open_runs_are_not(settings, monkeypatch):
    monkeypatch.setattr(engine_module, "PURGE_CRON", "* * * * * *")
    work = Work()
    work.release("old", "recent")

    def on_record(condition):
        query = f"SELECT count(*) FROM workflow_status WHERE name = 'task' AND {condition}"
        return execute(settings, query)[0][0]

    async with running(settings, work) as background:
        await background.ensure_all("work", [(each, each) for each in ("old", "recent", "open")])
        await until(lambda: on_record("status = 'SUCCESS'") == 2)
        execute(
            settings,
            "UPDATE workflow_status SET created_at = 1, updated_at = 1,"
            " completed_at = completed_at / completed_at WHERE queue_partition_key != 'recent'",
        )
        await until(lambda: on_record("queue_partition_key = 'old'") == 0)
        assert on_record("queue_partition_key IN ('recent', 'open')") == 2


async def test_a_scheduler_that_was_not_started_does_nothing(tmp_path):
    background = Scheduler(Settings(data_dir=tmp_path))
    background.task("work", Work(), at_once_per_key=1)

    await background.ensure("work", "a", key="org")
    await background.stop()

    assert background.processes == 1
    assert not list(tmp_path.iterdir())


async def test_a_damaged_file_stops_start_up_with_the_way_out(tmp_path):
    (tmp_path / SQLITE_FILE).write_text("not a database, but long enough to have a header" * 9)

    with pytest.raises(StartupError, match=f"{SQLITE_FILE}.*deleted"):
        await Scheduler(Settings(data_dir=tmp_path)).start()


def test_dbos_is_not_imported_until_a_scheduler_starts():
    check = "import sys, arettic.server.outbox; sys.exit('dbos' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
