"""Plants money bugs in a copy of the source, one at a time, and has the model hunt each.

None of them unbalances the ledger, so the server's own constraints let them all through.
Words on the command line choose the bugs that have them in their names.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.support.paths import ROOT

SOURCE = ROOT / "src"
HUNT = ["-m", "tests.model", "--database", "sqlite", "--seed", "0"]
CAUGHT = "FAILED: AssertionError: "


@dataclass(frozen=True)
class Bug:
    name: str
    module: str
    right: str
    wrong: str

    def file_in(self, source):
        return source / "arettic/server" / self.module

    def planted_in(self, code):
        assert code.count(self.right) == 1, f"{self.module} must say `{self.right}` once"
        return code.replace(self.right, self.wrong)


BUGS = (
    Bug(
        "An approval can be used twice",
        "approvals/use.py",
        'approval.state = "used"',
        'approval.state = "approved"',
    ),
    Bug(
        "A fallback ignores the budget",
        "purchases/settle/fallback.py",
        "WantedHold(agent, offer.price,",
        "WantedHold(agent, 0,",
    ),
    Bug(
        "A dispute refunds trial credits as paid ones",
        "disputes/decide.py",
        'source="refunded", target="trial"',
        'source="refunded", target="paid"',
    ),
    Bug(
        "A card refund that is reported twice is clawed back twice",
        "topups/reconcile.py",
        "max(payment.most_refunded_cents, cents)",
        "payment.most_refunded_cents + cents",
    ),
    Bug(
        "A stalled node settles after its lease has lapsed",
        "purchases/run/lease.py",
        "purchase.lease == lease and not has_lapsed(purchase, now=now)",
        "purchase.lease == lease",
    ),
    Bug(
        "A cancelled sheet makes one more purchase",
        "sheets/state.py",
        "expect_request(tx, sheet.id, None)\n        job = _job(tx, sheet)",
        "\n        job = _job(tx, sheet)",
    ),
    Bug(
        "A sheet may spend more than was approved",
        "sheets/create.py",
        "min(sheet.max_charge, permission.amount)",
        "max(sheet.max_charge, permission.amount)",
    ),
    Bug(
        "A job that waits for its vendor is given no longer",
        "purchases/jobs/waiting.py",
        "job.first_waited_at + LONGEST_WAIT",
        "job.first_waited_at + JOB_LIFETIME",
    ),
)


def hunt(bug, folder):
    """What the model objected to, or None if it passed."""
    source = shutil.copytree(SOURCE, folder / "src")
    file = bug.file_in(source)
    file.write_text(bug.planted_in(file.read_text()))
    run = subprocess.run(
        [sys.executable, *HUNT],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(source), "TMPDIR": str(folder)},
        capture_output=True,
        text=True,
        check=False,
    )
    if run.returncode == 0:
        return None
    # A run that broke in any other way has caught nothing.
    assert CAUGHT in run.stdout, run.stdout + run.stderr
    return run.stdout.rpartition(CAUGHT)[2].splitlines()[0]


def main():
    missed = 0
    for bug in (one for one in BUGS if all(word in one.name for word in sys.argv[1:])):
        with tempfile.TemporaryDirectory() as folder:
            objection = hunt(bug, Path(folder))
        print(f"{bug.name}\n  {f'caught: {objection}' if objection else 'MISSED'}", flush=True)
        missed += objection is None
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
