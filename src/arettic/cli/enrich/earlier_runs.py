"""Finds the sheets that the same command has made, without any state on this machine.

The first sheet's idempotency key is a hash of the request. A sheet that ended with something left
to buy gets a successor, whose key follows from the id of that sheet.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from arettic import Arettic, AretticApiError
from arettic.sdk.types import SheetView


@dataclass(slots=True)
class Runs:
    """The command's sheets so far. `quote` is set if it needs a new one."""

    # The request and key for a new sheet.
    request: Any
    key: str = ""
    quote: Any = None
    # Those that are still stored, oldest first.
    earlier: list[SheetView] = field(default_factory=list)

    @property
    def sheet(self) -> SheetView:
        return self.earlier[-1]

    @property
    def charged(self) -> int:
        return sum(int(sheet["charged"]["credits"]) for sheet in self.earlier)


def find_runs(client: Arettic, request: Mapping[str, Any]) -> Runs:
    """It only quotes and replays, and so buys nothing."""
    runs, after = Runs(dict(request)), ""
    last: SheetView | None = None
    while True:
        if "max_spend" in request:
            # The cap is the command's, however often it is stopped and run again.
            runs.request["max_spend"] = max(0, request["max_spend"] - runs.charged)
        runs.key = _key(runs.request, after)
        dry_run: Any = {**runs.request, "dry_run": True}
        quote: Any = client.run_sheet(dry_run, idempotency_key=runs.key)
        if not quote.get("replayed"):
            is_needless = last and _is_whole(last) and not int(quote["max_charge"]["credits"])
            runs.quote = None if is_needless else quote
            return runs
        repeat: Any = client.run_sheet(runs.request, idempotency_key=runs.key)
        after = repeat["sheet_id"]
        if last := _stored(client, after):
            runs.earlier.append(last)
            if last["finished_at"] is None or _is_final(last, request):
                return runs


def _key(request: Mapping[str, Any], after: str) -> str:
    # A label is no part of what is bought, so another one must not start a second sheet.
    fields = {name: value for name, value in request.items() if name != "label"}
    digest = hashlib.sha256(json.dumps([after, fields], sort_keys=True).encode())
    return f"enrich-{digest.hexdigest()}"


def _stored(client: Arettic, sheet_id: str) -> SheetView | None:
    try:
        return client.get_sheet(sheet_id)
    except AretticApiError as error:
        if error.code != "not_found":
            raise
        return None


def _is_whole(sheet: SheetView) -> bool:
    return sheet["progress"]["settled"] == sheet["progress"]["total"]


def _is_final(sheet: SheetView, request: Mapping[str, Any]) -> bool:
    if not _is_whole(sheet):
        return sheet["status"] == "done" and "max_spend" in request
    return not sheet["progress"]["incomplete"] or "test_mode" in sheet
