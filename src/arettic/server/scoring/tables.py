"""Roll-ups of live calls, and the latest benchmarks. Nothing here holds an input or a result."""

from dataclasses import dataclass

from sqlalchemy import Index

from arettic.server.store.records import Records


@dataclass(slots=True)
class ScoringLock:
    """One row, whose lock is held by whoever writes a roll-up or a score."""

    id: str
    # The Monday of the last week that every tool was scored for.
    week: str


@dataclass(slots=True)
class DailyCalls:
    """An org's calls to a tool, about one region, on one UTC day."""

    tool_id: str
    org_id: str
    day: int
    region: str
    # The fields of a `CallStats`, as JSON.
    tally: str
    # Two of those counts are repeated as columns, so that the database can sum them.
    checked: int = 0
    failed: int = 0
    # The same two counts, but only since the org's pricing for the tool was last decided.
    undecided_checked: int = 0
    undecided_failed: int = 0


@dataclass(slots=True)
class RecentCalls:
    """An org's calls to a tool in a slot of a few seconds."""

    tool_id: str
    slot: int
    org_id: str
    calls: int = 0
    errors: int = 0


@dataclass(slots=True)
class Earnings:
    """What an org's checked calls to a tool have earned since a resume or a new price."""

    # A tool's id, or one of the two names below, which begin with a tool's id and a slash.
    tool_id: str
    since: int
    org_id: str
    checked: int = 0
    credits: int = 0
    # The checked calls that the vendor does not bill.
    unbilled: int = 0


def checks_for(finder_id: str, verifier_id: str) -> str:
    """Names the earnings that count a verifier's checks of one finder's addresses."""
    return f"{finder_id}/{verifier_id}"


def checks_for_own_keys(verifier_id: str) -> str:
    """Names the earnings of a verifier's checks for finders that run on orgs' own keys."""
    return f"{verifier_id}/own keys"


@dataclass(slots=True)
class BenchmarkStats:
    """The cases about one region in a tool's latest benchmark."""

    tool_id: str
    region: str
    ran_at: int
    # The fields of a `CallStats`, as JSON.
    tally: str


scoring_lock = Records("scorekeeper", ScoringLock, changing=("week",))
daily_calls = Records(
    "daily_calls",
    DailyCalls,
    Index("daily_calls_by_day", "day"),
    key=("tool_id", "org_id", "day", "region"),
    changing=("tally", "checked", "failed", "undecided_checked", "undecided_failed"),
)
recent_calls = Records("recent_calls", RecentCalls, key=("tool_id", "slot", "org_id"))
earnings = Records("earnings", Earnings, key=("tool_id", "since", "org_id"))
benchmark_stats = Records("benchmark_tallies", BenchmarkStats, key=("tool_id", "region"))
