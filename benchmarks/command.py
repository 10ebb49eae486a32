"""How soon the command answers."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure

RUNS = 11


def help_time() -> Figure:
    command = Path(sys.executable).with_name("arettic")
    ours, bare = _median_seconds(command, "--help"), _median_seconds(sys.executable, "-c", "")
    return Figure("arettic --help, seconds", ours, f"Python alone takes {bare:.2f}", at_most=0.3)


def _median_seconds(*command: str | Path) -> float:
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - began)
    return median(times)
