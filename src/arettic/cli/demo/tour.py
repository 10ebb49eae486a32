"""The tour's purchases. Every line of outcome that it prints is the server's own answer."""

from collections.abc import Callable
from typing import Any

import typer

from arettic.cli.balance import show_balance
from arettic.cli.demo import lead_list
from arettic.cli.demo.environment import THRESHOLD_CREDITS, DemoEnvironment
from arettic.cli.responses import Answer, show_response, show_totals
from arettic.cli.terminal import amount, say, say_table

VERIFIER = "hunter-verify-email"
JOB_POLL_SECONDS = 0.1


class Tour:
    def __init__(self, demo: DemoEnvironment, *, narrated: bool) -> None:
        self._agent, self._owner, self._narrated = demo.agent, demo.owner, narrated
        self._answers: dict[str, Answer] = {}
        self._steps = 0

    def run(self) -> dict[str, Answer]:
        """Runs the tour. Returns each of the server's answers, under the name of its step."""
        self._pass_fail_and_partial()
        self._replay()
        self._fallback()
        self._job()
        self._approval()
        self._ledger()
        self._lead_list()
        return self._answers

    def _pass_fail_and_partial(self) -> None:
        self._step("A result that passes its check is charged", "Verify ada@example.com.")
        self._record("pass", self._verify("ada@example.com", idempotency_key="tour-1"))

        self._step("A result that fails is free", "Verify an address that the vendor cannot judge.")
        self._record("fail", self._verify("unknown@example.com"))

        self._step("Part of a result costs part of the price", "Search for 5 results; 2 exist.")
        request = {"query": "partial payments in escrow", "n": 5}
        self._record("partial", self._buy(tool_id="exa-web-search", input=request))

    def _replay(self) -> None:
        self._step("A retry never buys twice", "Send the first request again, with its key.")
        self._record("replay", self._verify("ada@example.com", idempotency_key="tour-1"))

    def _fallback(self) -> None:
        self._step(
            "A second vendor steps in", "With fallback on, only the one that passes is paid."
        )
        self._record("fallback", self._verify("hunter.unknown@example.com", fallback=True))

    def _job(self) -> None:
        self._step("A long list runs as a job", "Verify 30 addresses, 6 of them at catch-alls.")
        names = [f"lead{n}" if n % 5 else f"catchall.{n}" for n in range(30)]
        queued = self._buy(tool_id=VERIFIER, inputs=[{"email": f"{n}@example.com"} for n in names])
        self._tell(f"Queued, with {amount(queued['max_charge'])} held.")
        job = self._agent.wait_for_job(queued["job_id"], poll_interval=JOB_POLL_SECONDS)
        self._record("job", job, show_totals)

    def _approval(self) -> None:
        self._step(
            "A large purchase waits for a person",
            f"Find 8 addresses. This agent must ask before it spends over {THRESHOLD_CREDITS}.",
        )
        surnames = ("Abbott", "Baker", "Chen", "Diaz", "Evans", "Fischer", "Gupta", "Holt")
        people = [{"full_name": f"Alex {name}", "domain": "example.com"} for name in surnames]
        request = {"tool_id": "hunter-find-email", "inputs": people}
        asked = self._answers["approval_required"] = self._buy(**request)
        self._tell(f"{asked['status']}: {amount(asked['amount'])}. The owners get an email.")
        self._owner.post(f"/approvals/{asked['approval_id']}/approve").raise_for_status()
        self._tell("An owner approves, and the agent sends the request again.")
        self._record(
            "approved", self._buy(**request, approval_id=asked["approval_id"]), show_totals
        )

    def _ledger(self) -> None:
        self._step("Every purchase has a signed receipt", "This is the fallback's.")
        receipt = self._agent.get_receipt(self._answers["fallback"]["receipt_id"])
        self._record("receipt", receipt, _show_receipt)

        self._step("The balance", "Only what passed was taken, and nothing is still held.")
        self._record("balance", self._agent.get_balance(), show_balance)

    def _lead_list(self) -> None:
        self._step(
            "From company names to people with verified emails",
            f"As in: arettic enrich {lead_list.FILE_NAME} {lead_list.OPTIONS}",
        )
        asked: Any = self._agent.run_sheet(lead_list.REQUEST)
        steps = ", ".join(step["task_type"] for step in asked["steps"])
        self._tell(f"The server plans {steps}. One approval covers them all.")
        self._owner.post(f"/approvals/{asked['approval_id']}/approve").raise_for_status()
        approved: Any = {**lead_list.REQUEST, "approval_id": asked["approval_id"]}
        accepted: Any = self._agent.run_sheet(approved)
        sheet = self._agent.wait_for_sheet(accepted["sheet_id"], poll_interval=JOB_POLL_SECONDS)
        rows = self._agent.get_sheet_rows(accepted["sheet_id"])["rows"]
        self._record("sheet", {**sheet, "rows": rows}, lead_list.show_sheet)

    def _verify(self, email: str, **options: Any) -> Answer:
        return self._buy(tool_id=VERIFIER, input={"email": email}, **options)

    def _buy(self, **fields: Any) -> Answer:
        request: Any = fields
        return self._agent.execute(request)

    def _step(self, title: str, action: str) -> None:
        self._steps += 1
        if self._narrated:
            typer.secho(f"\n{self._steps}. {title}", bold=True)
            typer.secho(action, dim=True)

    def _tell(self, text: str) -> None:
        if self._narrated:
            say(text)

    def _record(
        self, name: str, answer: Answer, show: Callable[[Any], None] = show_response
    ) -> None:
        self._answers[name] = answer
        if self._narrated:
            show(answer)


def _show_receipt(receipt: Answer) -> None:
    say_table(
        [
            (
                *(item["tool_id"], item["outcome"], item.get("reason")),
                *(item["charged"]["credits"], item["refunded"]["credits"]),
            )
            for item in receipt["items"]
        ],
        ("tool", "outcome", "reason", "charged", "refunded"),
        right=(3, 4),
    )
    signature = receipt["signature"]
    say(f"Receipt {receipt['receipt_id']}, signed with {signature['alg']}.")
