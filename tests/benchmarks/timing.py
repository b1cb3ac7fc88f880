"""What every benchmark shares."""

import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

# A child's own `ru_maxrss` starts from its parent's size, so the child reads its peak from the system as it ends.
_REPORTING = """
import atexit, os, runpy, sys
if sys.platform == "linux":
    atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
_, kind, *sys.argv = sys.argv
runpy.run_module(sys.argv[0], run_name="__main__") if kind == "-m" else exec(sys.argv[0])
"""


class Row(NamedTuple):
    measure: str
    ours_ms: float
    peer: str = ""
    peer_ms: float | None = None
    target: float | None = None  # the least peer/ours wanted
    unit: str = "ms"
    more: dict | None = None  # further columns, by their headings


class Process(NamedTuple):
    ms: float
    mb: float | None
    output: str


def best_ms(work, repeats=3, enough=2.0):
    """The best of several tries, but no more once they have taken `enough` seconds."""
    times = []
    while len(times) < repeats and sum(times) < enough:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1e3 * min(times)


def peak_mb(status=None):
    """The most memory that a process has held, from its status. Only Linux tells."""
    if sys.platform != "linux":
        return None
    lines = (status or Path("/proc/self/status").read_text("utf-8")).splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


def process(*arguments, repeats=3):
    """Time a whole Python process, given as `-m MODULE ...` or `-c CODE ...`."""
    command, runs = [sys.executable, "-c", _REPORTING, *map(str, arguments)], []
    ms = best_ms(lambda: runs.append(subprocess.run(command, capture_output=True, text=True)), repeats, 5.0)
    if runs[-1].returncode:
        raise RuntimeError(runs[-1].stderr)
    return Process(ms, peak_mb(runs[-1].stderr), runs[-1].stdout)
