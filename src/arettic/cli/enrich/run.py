"""One run of the command: find or quote the sheet, ask, follow it, save it and report."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import typer

from arettic import Arettic, AretticApiError
from arettic.cli.enrich import report
from arettic.cli.enrich.earlier_runs import Runs, find_runs
from arettic.cli.enrich.following import follow
from arettic.cli.enrich.interrupt import Stop
from arettic.cli.enrich.options import in_options
from arettic.cli.enrich.summary import summary_of
from arettic.cli.output import fail, present, print_json
from arettic.cli.terminal import agrees, amount, say
from arettic.sdk.types import SheetView
from arettic.server.money import money
from arettic.spreadsheets.files import save_file

INTERRUPTED_EXIT_STATUS = 130
# By what a sheet waits for, the code that `--json` gives in its error.
WAITING_CODES = {
    "credits": "insufficient_credits",
    "budget": "over_budget",
    "quota": "provider_quota",
    "tools": "unavailable",
}
LEFT_WAITING = (
    "The sheet stays on the server. Run the same command again for the rest, with --wait to stay "
    "until it ends, or with --cancel to stop it."
)


@dataclass(frozen=True, slots=True)
class Run:
    client: Arettic
    request: Mapping[str, Any]
    out: Path
    yes: bool
    wait: bool
    as_json: bool

    def quote(self) -> None:
        runs = self._runs()
        if runs.quote:
            report.show_quote(runs.quote, self.client)
        else:
            say(f"This sheet is {runs.sheet['status']}. No new one is needed.", err=True)
        if self.as_json:
            print_json(runs.quote or runs.sheet)

    def cancel(self) -> None:
        runs = self._runs()
        if runs.quote or runs.sheet["finished_at"]:
            message = "No sheet is running for this file and these options."
            fail(message, as_json=self.as_json, code="not_found")
        sheet_id = self.client.cancel_sheet(runs.sheet["sheet_id"])["sheet_id"]
        self._deliver(self.client.wait_for_sheet(sheet_id), runs)

    def carry_out(self) -> None:
        runs, stop = self._runs(), Stop()
        if runs.quote:
            report.show_quote(runs.quote, self.client)
            self._confirm(runs.quote)
        else:
            report.show_reading(runs.sheet, runs.sheet["progress"]["total"])
            ended = runs.sheet["finished_at"]
            found = "finished this sheet" if ended else "left this sheet running"
            say(f"An earlier run {found}. Nothing is bought twice.", err=True)
        try:
            with stop.listening():
                is_new = bool(runs.quote)
                sheet_id = self._start(runs, stop) if is_new else runs.sheet["sheet_id"]
                sheet = follow(self.client, sheet_id, stop, wait=self.wait, is_new=is_new)
        except KeyboardInterrupt:
            say("Run the same command again to collect the sheet, or add --cancel.", err=True)
            raise typer.Exit(INTERRUPTED_EXIT_STATUS) from None
        self._deliver(sheet, runs)
        self._end(sheet, stop)

    def _runs(self) -> Runs:
        try:
            return find_runs(self.client, self.request)
        except AretticApiError as error:
            error.message, error.idempotency_key = in_options(error.message), None
            raise

    def _confirm(self, quote: Mapping[str, Any]) -> None:
        is_free = quote.get("test_mode") or not int(quote["max_charge"]["credits"])
        if not (self.yes or is_free or agrees("Buy?")):
            message = "Nothing was bought. Answer y, or give --yes."
            fail(message, as_json=self.as_json, code="cancelled")

    def _start(self, runs: Runs, stop: Stop) -> str:
        def end_if_stopped(_: object = None) -> None:
            if stop.requested:
                say("Nothing was bought. The same command takes up the approval.", err=True)
                raise typer.Exit(INTERRUPTED_EXIT_STATUS)

        answer: Any = self.client.run_sheet(runs.request, idempotency_key=runs.key)
        if answer["status"] == "approval_required":
            approval_id, asked = answer["approval_id"], amount(answer["amount"])
            say(f"Waiting for an owner to approve {asked} (approval {approval_id}).", err=True)
            self.client.wait_for_approval(approval_id, on_poll=end_if_stopped)
            end_if_stopped()
            approved: Any = {**runs.request, "approval_id": approval_id}
            answer = self.client.run_sheet(approved, idempotency_key=runs.key)
        if int(answer["max_charge"]["credits"]) > int(runs.quote["max_charge"]["credits"]):
            self._refuse_dearer(answer)
        return str(answer["sheet_id"])

    def _refuse_dearer(self, accepted: Mapping[str, Any]) -> NoReturn:
        """The user agreed to a figure, and prices may have risen while they thought about it."""
        self.client.cancel_sheet(accepted["sheet_id"])
        message = (
            f"The quote has risen to {amount(accepted['max_charge'])}, so the sheet was "
            "cancelled. Run the same command again for a new quote."
        )
        fail(message, as_json=self.as_json, code="price_above_max")

    def _deliver(self, sheet: SheetView, runs: Runs) -> None:
        content = self.client.get_sheet_file(sheet["sheet_id"])
        # A sheet that never got going has nothing to put in the place of an earlier output.
        is_written = bool(sheet["progress"]["settled"]) or not self.out.exists()
        kept = save_file(self.out, lambda target: target.write(content)) if is_written else None
        charges = {one["sheet_id"]: one["charged"] for one in (*runs.earlier, sheet)}
        charged = sum(int(one["credits"]) for one in charges.values())
        summary = {
            "out": str(self.out) if is_written else None,
            **({"old_out": str(kept)} if kept else {}),
            "charged": money(charged),
            "charged_now": money(charged - runs.charged),
            **summary_of(self.client, sheet, self.request.get("task_type")),
        }
        if sheet["waiting_for"]:
            summary["error"] = {"code": _waiting_code(sheet), "message": sheet["message"]}
        present(summary, report.show_summary, as_json=self.as_json)

    def _end(self, sheet: SheetView, stop: Stop) -> None:
        if sheet["progress"]["settled"] == sheet["progress"]["total"]:
            return
        if sheet["status"] == "waiting":
            say(f"Not finished ({_waiting_code(sheet)}). {LEFT_WAITING}", err=True)
            raise typer.Exit(1)
        if sheet["message"]:
            say(sheet["message"], err=True)
        if sheet["status"] == "done" and "max_spend" in self.request:
            say("To go on, run it again with another --max-spend, or with none.", err=True)
            return
        say("Run the same command again to buy the rows that are left.", err=True)
        raise typer.Exit(INTERRUPTED_EXIT_STATUS if stop.requested else 1)


def _waiting_code(sheet: SheetView) -> str:
    # Two limits share the word `quota`, and only the message tells them apart.
    is_per_company = "at one company" in (sheet["message"] or "")
    return "aup_limit" if is_per_company else WAITING_CODES[sheet["waiting_for"] or "tools"]
