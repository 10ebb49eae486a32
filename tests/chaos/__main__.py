"""Kills and stalls real servers under load, and checks that no credit goes astray."""

import argparse
import math
import shutil
import sys
import tempfile
from pathlib import Path

import tests.conftest  # noqa: F401 (It keeps every process on loopback, as under pytest.)
from tests.chaos.trial import run_trial

ENGINES = ("sqlite", "postgresql")
MAX_PROBLEMS_SHOWN = 20


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="in all (default: %(default)s)")
    parser.add_argument(
        "--purchases", type=int, default=50_000, help="at least, in all (default: %(default)s)"
    )
    parser.add_argument("--database", choices=ENGINES, help="only this one (default: half on each)")
    parser.add_argument("--seed", type=int, default=1, help="of the orders and the faults")
    options = parser.parse_args(arguments)

    engines = [options.database] if options.database else ENGINES
    kills, purchases = (math.ceil(n / len(engines)) for n in (options.kills, options.purchases))
    passed = [_run(engine, kills, purchases, options.seed) for engine in engines]
    return 0 if all(passed) else 1


def _run(engine, kills, purchases, seed):
    folder = Path(tempfile.mkdtemp(prefix=f"arettic-chaos-{engine}-"))
    print(f"{engine}: {kills} kills over {purchases:,} purchases, logs in {folder}", flush=True)
    report = run_trial(engine, folder, kills=kills, purchases=purchases, seed=seed)
    for name, count in sorted(report.figures.items()):
        print(f"  {name:<18}{count:>9,}")
    if report.problems:
        print(f"FAILED, with {len(report.problems)} problems:")
        print(*report.problems[:MAX_PROBLEMS_SHOWN], sep="\n", flush=True)
        return False
    print("Nothing lost, nothing charged twice, nothing left held; the audit is clean.", flush=True)
    shutil.rmtree(folder)
    return True


if __name__ == "__main__":
    sys.exit(main())
