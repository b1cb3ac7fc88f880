"""Time every feature beside its peer: `./run benchmark [AREA ...]`.

Each area runs in a process of its own, so that its peak memory is its own.
"""

import importlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.timing import Row, peak_mb

AREAS = sorted(path.stem for path in Path(__file__).parent.glob("*.py") if "\ndef rows(" in path.read_text("utf-8"))
QUIET = "default.warning=false"  # the offscreen platform remarks on every window


def figure(value, unit="ms"):
    if value is None or isinstance(value, str):
        return value or ""
    places = sum(value < limit for limit in (100, 1, 0.1))
    return f"{value:,.{places}f}" + ("" if unit == "ms" else f" {unit}")


def cells(row):
    peer = ["", "", "", ""]
    if row.peer_ms is not None:
        ratio = row.peer_ms / row.ours_ms
        target = "" if row.target is None else f"{row.target:.3g}×" + (" **missed**" if ratio < row.target else "")
        peer = [row.peer, figure(row.peer_ms, row.unit), f"{ratio:.2f}×", target]
    ours = {"Measure": row.measure, "Ours (ms)": figure(row.ours_ms, row.unit)}
    more = {heading: figure(value) for heading, value in (row.more or {}).items()}
    return ours | dict(zip(("Peer", "Peer (ms)", "Ratio", "Target"), peer, strict=True)) | more


def print_table(rows):
    """In Markdown, without the columns that are empty."""
    rows = [cells(row) for row in rows]
    used = {heading for row in rows for heading, cell in row.items() if cell}
    headings = [heading for heading in dict.fromkeys(heading for row in rows for heading in row) if heading in used]
    rules = ["---" if "(" not in heading and heading != "Ratio" else "--:" for heading in headings]
    for line in (headings, rules, *([row.get(heading, "") for heading in headings] for row in rows)):
        print(f"| {' | '.join(line)} |")


def measure(area):
    rows = list(importlib.import_module(f"tests.benchmarks.{area}").rows())
    print(json.dumps([rows, peak_mb()]))


def main(areas):
    if unknown := set(areas) - set(AREAS):
        sys.exit(f"No such area: {', '.join(unknown)}. The areas are: {', '.join(AREAS)}")
    failed = False
    for area in areas or AREAS:
        print(f"\n### {area}\n", flush=True)
        with tempfile.TemporaryDirectory() as home:
            settings = {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": QUIET} | dict(os.environ)
            settings |= {"HYPERPLANE_HOME": home, "LANGUAGE": "en"}
            command = [sys.executable, "-m", "tests.benchmarks", "--here", area]
            child = subprocess.run(command, env=settings, stdout=subprocess.PIPE, text=True)
        failed |= child.returncode != 0
        if not child.returncode:
            rows, peak = json.loads(child.stdout)
            print_table([Row(*row) for row in rows])
            if peak and not any("Peak (MB)" in (row[-1] or ()) for row in rows):
                print(f"\nPeak memory, peers included: {peak:,.0f} MB.")
    return int(failed)


if __name__ == "__main__":
    sys.exit(measure(sys.argv[2]) if sys.argv[1:2] == ["--here"] else main(sys.argv[1:]))
