"""Each task as a whole process that reads a CSV file, beside a script that reads it with pandas."""

import sys
import tempfile
from pathlib import Path

import pandas as pd

from tests.benchmarks.tasks import SMALL, TASKS
from tests.benchmarks.timing import Row, process

API = "import hyperplane_gui as hg; hg.train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])"


def write_table(path, X, t):
    pd.DataFrame(X).add_prefix("x").assign(t=t).round(6).to_csv(path, index=False)


def rows():
    importing, slowest = process("-c", "import sklearn"), 0.0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "points.csv")
        for number, task in enumerate(TASKS):
            options = [f"--{name.replace('_', '-')}={value}" for name, value in task.options.items()]
            options += ["-o", path.with_suffix(".png")] if task.command == "render" else []
            for title, n in task.sizes():
                write_table(path, *task.data(n))
                ours = process("-m", "hyperplane_gui", task.command, path, *options)
                peer = process("-m", "tests.benchmarks.tasks", number, path)
                if n == SMALL and task.command != "render":
                    slowest = max(slowest, ours.ms)
                more = {"Peak (MB)": ours.mb, "Peer's (MB)": peer.mb} if sys.platform == "linux" else {}
                yield Row(title, ours.ms, task.peer[0], peer.ms, more=more)
    yield Row(f"The slowest report on {SMALL} points", slowest, "import sklearn", importing.ms, 3)
    yield Row("Import and train on 4 points", process("-c", API).ms, "import sklearn", importing.ms, 3)
