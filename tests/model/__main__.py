"""Runs the model of the ledger for many new sequences."""

import argparse
import gc
import itertools
import random
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import tests.conftest  # noqa: F401 (It keeps the process on loopback, as under pytest.)
from arettic.server.run import GC_THRESHOLDS
from tests.model.databases import databases
from tests.model.sequences import RARE_EVENTS, missing_from, run_sequences
from tests.support.postgres import Postgres

SEQUENCES_A_ROUND = 25
# One round in so many is on PostgreSQL, where a sequence takes nearly three times the CPU.
POSTGRESQL_EVERY = 10
# One round in so many starts from the first release's data.
UPGRADED_EVERY = 3
# A run of this many has met every kind of event, or else some part of the model is out of reach.
ENOUGH_FOR_EVERYTHING = 500
MAX_VALUE_CHARACTERS = 600


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.model", description=__doc__)
    parser.add_argument("--sequences", type=int, default=1000, help="in all (default: %(default)s)")
    parser.add_argument("--database", choices=["sqlite", "postgresql"], help="only this one")
    parser.add_argument("--seed", type=int, help="of the first round (default: a new one)")
    parser.add_argument(
        "--failures", type=int, default=1, help="stop at this many (default: %(default)s)"
    )
    options = parser.parse_args()

    # As in a server, the collector is spared all that has been imported, and runs seldom.
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)

    folder = Path(tempfile.mkdtemp(prefix="arettic-model-"))
    with ExitStack() as stack:
        fresh = {"sqlite": stack.enter_context(databases(folder / "sqlite"))}
        if options.database != "sqlite":
            postgres = Postgres()
            stack.callback(postgres.stop, "fast")
            fresh["postgresql"] = stack.enter_context(databases(folder / "postgresql", postgres))
        happened, failures = _run_rounds(fresh, options)
    kept = [folder] if options.database == "sqlite" else [folder, postgres.folder]
    for event, count in sorted(happened.items()):
        print(f"  {event:<55}{count:>9,}")
    if failures:
        print("To see a failure again:", *failures, sep="\n  ")
        print("The database is as the last sequence left it, in", *kept)
        return 1
    for one in kept:
        shutil.rmtree(one)
    if options.sequences >= ENOUGH_FOR_EVERYTHING and (
        never := missing_from(happened, RARE_EVENTS)
    ):
        print("FAILED, since these never happened:", *never, sep="\n  ")
        return 1
    print("The server and the model agreed after every step.")
    return 0


def _run_rounds(fresh, options):
    """What happened in those that passed, and the options that repeat each of the others."""
    happened, failures, began = Counter(), [], time.monotonic()
    seeds = itertools.count(random.randrange(10**9) if options.seed is None else options.seed)
    while (left := options.sequences - happened["sequences"]) > 0 and len(
        failures
    ) < options.failures:
        # The seed says which kind of round it is, so it is all that is needed to repeat one.
        seed = next(seeds)
        engine = options.database or ("sqlite" if seed % POSTGRESQL_EVERY else "postgresql")
        try:
            found = run_sequences(
                fresh[engine],
                count=min(left, SEQUENCES_A_ROUND),
                from_seed=seed,
                is_upgraded=seed % UPGRADED_EVERY == 0,
            )
        except Exception as failure:
            _explain(failure)
            failures.append(f"--database {engine} --seed {seed}")
            continue
        happened += found + Counter({f"sequences on {engine}": found["sequences"]})
        seconds = f"{time.monotonic() - began:.0f} s, {time.process_time():.0f} of them CPU"
        print(f"{happened['sequences']:,} sequences in {seconds} (seed {seed})", flush=True)
    return happened, failures


def _explain(failure):
    """Hypothesis has added the sequence's steps to the exception, as notes."""
    traceback.print_exception(failure, file=sys.stdout)
    *_, (frame, _) = traceback.walk_tb(failure.__traceback__)
    for name, value in frame.f_locals.items():
        print(f"  {name} = {value!r:.{MAX_VALUE_CHARACTERS}}")
    print(f"FAILED: {type(failure).__name__}: {failure}", flush=True)


if __name__ == "__main__":
    sys.exit(main())
