"""Time every feature beside its peer: `./run benchmark [AREA ...]`.

Each area runs in a process of its own, so that its peak memory is its own.
"""

import importlib
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import Row

AREAS = sorted(path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef rows(" in path.read_text("utf-8"))


def measure(area):
    for row in importlib.import_module(f"tests.benchmarks.{area}").rows():
        print("ROW", json.dumps(row), flush=True)
    print("PEAK", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10))


def line(row):
    unit = "" if row.unit == "ms" else f" {row.unit}"
    if row.peer_ms is None:
        return f"| {row.measure} | {row.ours_ms:,.1f}{unit} | | | | |"
    ratio = row.peer_ms / row.ours_ms
    target = "" if row.target is None else f"{row.target:.3g}×" + (" **missed**" if ratio < row.target else "")
    peer = f"{row.peer} | {row.peer_ms:,.1f}{unit}"
    return f"| {row.measure} | {row.ours_ms:,.1f}{unit} | {peer} | {ratio:.2f}× | {target} |"


def main(areas):
    if unknown := set(areas) - set(AREAS):
        sys.exit(f"No such area: {', '.join(unknown)}. The areas are: {', '.join(AREAS)}")
    failed = False
    for area in areas or AREAS:
        print(f"\n### {area}\n\n| Measure | Ours (ms) | Peer | Peer (ms) | Ratio | Target |\n|---|--:|---|--:|--:|---|")
        with tempfile.TemporaryDirectory() as home:
            settings = {"QT_QPA_PLATFORM": "offscreen"} | dict(os.environ) | {"HYPERPLANE_HOME": home, "LANGUAGE": "en"}
            command = [sys.executable, "-m", "tests.benchmarks", "--here", area]
            with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as child:
                for text in child.stdout:
                    kind, _, value = text.strip().partition(" ")
                    if kind == "ROW":
                        print(line(Row(*json.loads(value))), flush=True)
                    elif kind == "PEAK":
                        print(f"\nPeak memory, peers included: {int(value):,} MB.")
            failed |= child.returncode != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(measure(sys.argv[2]) if sys.argv[1:2] == ["--here"] else main(sys.argv[1:]))
