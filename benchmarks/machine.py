"""What the figures were measured on."""

import os
import platform
import statistics
import tempfile
import time
from pathlib import Path

import psutil

FSYNCS = 200
PAGE = bytes(4096)


def describe(folder: Path) -> str:
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    filesystem = max(mounts, key=lambda mount: len(mount.mountpoint)).fstype
    warning = " That is memory, not a disk: give a --folder." if filesystem == "tmpfs" else ""
    return (
        f"{psutil.cpu_count()} cores ({platform.machine()}), Python {platform.python_version()}, "
        f"load average {psutil.getloadavg()[0]:.1f}.\n"
        f"Databases are in {folder}, on {filesystem}.{warning}"
    )


def fsync_seconds(folder: Path) -> float:
    """The median time to append a page to a file and have it on disk."""
    times = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(FSYNCS):
            began = time.perf_counter()
            file.write(PAGE)
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return statistics.median(times)
