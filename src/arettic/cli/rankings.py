"""Ranked tools as a table, for `recommend` and `tools`."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer

from arettic.cli.terminal import say, say_table

Region = Annotated[
    str | None, typer.Option(metavar="COUNTRY", help="Rank by the scores there, as in DE.")
]

EVIDENCE_HEADERS = ("score", "success", "median ms", "sample")


def show_ranking(options: Sequence[Mapping[str, Any]]) -> None:
    say_table(
        [(tool["tool_id"], _price(tool), *evidence(tool), _remark(tool)) for tool in options],
        ("tool", "credits", *EVIDENCE_HEADERS, ""),
        right=range(1, 2 + len(EVIDENCE_HEADERS)),
    )


def show_ranking_notes(options: Sequence[Mapping[str, Any]]) -> None:
    if any(tool["score"] is None for tool in options):
        say("A tool has no score until it has been measured. Those without one rank by price.")
    if not all(tool["purchasable"] for tool in options):
        say("`arettic tools TOOL_ID` says why a tool cannot be bought.")


def evidence(scored: Mapping[str, Any]) -> list[str | None]:
    if scored["score"] is None:
        return [None] * len(EVIDENCE_HEADERS)
    return [
        f"{scored['score']:.2f}",
        f"{scored['success_rate']:.0%}",
        f"{scored['p50_latency_ms']:,}",
        f"{scored['sample_size']:,}",
    ]


def _price(tool: Mapping[str, Any]) -> str:
    return f"{int(tool['price_per_success']['credits']):,}"


def _remark(tool: Mapping[str, Any]) -> str:
    if not tool["purchasable"]:
        return "paused" if tool.get("paused") else "not turned on"
    return "charged per call" if tool.get("pricing_mode") == "per_call" else ""
