"""Kills and stalls real servers under load, and checks that no credit goes astray."""

import argparse
import math
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Each database gets half of the kills, and this share of the purchases. One on PostgreSQL's two
# nodes takes about twice the CPU, so the two runs end at about the same time.
SHARES = {"sqlite": 2 / 3, "postgresql": 1 / 3}
MAX_PROBLEMS_SHOWN = 20


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="in all (default: %(default)s)")
    parser.add_argument(
        "--purchases", type=int, default=50_000, help="at least, in all (default: %(default)s)"
    )
    parser.add_argument(
        "--database", choices=SHARES, help="only this one (default: both, side by side)"
    )
    parser.add_argument("--seed", type=int, default=1, help="of the orders and the faults")
    options = parser.parse_args(arguments)
    if options.database:
        return _run(options.database, options.kills, options.purchases, options.seed)

    kills = math.ceil(options.kills / len(SHARES))
    command = [sys.executable, "-m", "tests.chaos", f"--kills={kills}", f"--seed={options.seed}"]
    counts = {engine: math.ceil(options.purchases * share) for engine, share in SHARES.items()}
    runs = [
        subprocess.Popen([*command, f"--database={engine}", f"--purchases={count}"])
        for engine, count in counts.items()
    ]
    statuses = [run.wait() for run in runs]
    return 1 if any(statuses) else 0


def _run(engine, kills, purchases, seed):
    # The first keeps every process on loopback, as under pytest. Both are slow to import.
    import tests.conftest  # noqa: F401
    from tests.chaos.trial import run_trial

    def say(*lines):
        print("\n".join(f"{engine}: {line}" for line in lines), flush=True)

    # Each node's start would otherwise compile what it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    folder = Path(tempfile.mkdtemp(prefix=f"arettic-chaos-{engine}-"))
    say(f"{kills} kills over {purchases:,} purchases, logs in {folder}")
    report = run_trial(engine, folder, kills=kills, purchases=purchases, seed=seed, say=say)
    say(*(f"  {name:<34}{count:>9,}" for name, count in sorted(report.figures.items())))
    if report.problems:
        (folder / "problems.txt").write_text("\n".join(report.problems))
        say(f"FAILED, with {len(report.problems)} problems:", *report.problems[:MAX_PROBLEMS_SHOWN])
        say(f"They are in {folder}, with the database, the nodes' logs and the faults' times.")
        return 1
    say("Nothing lost, nothing charged twice, nothing left held; the audit is clean.")
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
