"""Each task in the window, from the click that asks for it until the answer is painted, with the longest stall.

Every row has a new process, so that it pays for first use and its peak memory is its own. The peer does as one would
in a notebook, with its libraries already imported: it works out the answer, and matplotlib draws the points again.
"""

import json
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from tests.benchmarks.tasks import TASKS, plotted
from tests.benchmarks.timing import Row, best_ms, peak_mb, process


def classifying(window, task, X, t):
    """Load the points and set the options. Returns the action to time."""
    from hyperplane_gui.api.inputs import classified
    from hyperplane_gui.core.learners.settings import Settings
    from hyperplane_gui.worksheet import classification, features
    from tests.driving import click, find, type_into

    tab, options = window.tab, dict(task.options)
    state = classification.of(classified(X, t)[0])
    if task.command == "separable":  # the verdict is given unasked
        return lambda: (tab.part.apply("", state), tab.fit())
    if options.pop("basis", None):
        state = features.polynomial(state, options.pop("degree"))
    tab.part.apply("", replace(state, settings=Settings(start="zero", **options)) if task.command == "train" else state)
    tab.fit()
    if task.command == "distances":
        return lambda: type_into(find(window, "w0"), str(options["w0"]))
    return lambda: click(find(window, "end" if find(window, "end").isVisible() else "fit"))


def regressing(window, task, X, t):
    from hyperplane_gui.core.dataset import Dataset
    from hyperplane_gui.core.regression.generalisation import sized
    from hyperplane_gui.core.regression.settings import DescentSettings
    from hyperplane_gui.worksheet import regression
    from tests.driving import click, find, type_into

    tab, options, state = window.open_tab("regression"), task.options, regression.of(Dataset(X, t))
    act = lambda: click(find(window, "exact"))  # noqa: E731
    if "basis" in options:
        state = replace(state, stage="curves", basis=sized(options["basis"], X, 1))
        act = lambda: type_into(find(window, "basis-size"), str(options.get("degree") or options["count"]))  # noqa: E731
    elif "steps" in options:
        state = replace(state, stage="descent", descent=DescentSettings(options["eta"], options["steps"]))
        act = lambda: click(find(window, "regression-end"))  # noqa: E731
    tab.part.apply("", state)
    tab.fit()
    return act


def measure(task, n):
    from hyperplane_gui.shell.exporting import dialog, figures
    from tests.benchmarks.stopwatch import fresh_window, waited

    window = fresh_window()
    act = (regressing if task.command == "fit" else classifying)(window, task, *task.data(n))
    waited(window)
    before = window.store.sheet
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder, "a.png")
        if task.command == "render":
            act = partial(dialog.save, window, figures.of(window.tab)[0], picture, 2)
        result = waited(window, act)
        assert window.store.sheet is not before or picture.exists()
    window.close()
    return *result, peak_mb()


def peer_ms(task, n):
    X, t = task.data(n)
    canvas = plotted(X, t)
    if task.command == "render":
        with tempfile.TemporaryFile() as file:
            return best_ms(partial(canvas.figure.savefig, file, dpi=200))
    return best_ms(partial(task.peer[1], X, t)) + best_ms(canvas.draw)


def rows():
    for number, task in enumerate(TASKS):
        for title, n in task.sizes():
            ms, stall, peak = json.loads(process("-m", "tests.benchmarks.clicks", number, n, repeats=1).output)
            yield Row(title, ms, task.peer[0], peer_ms(task, n), more={"Stall (ms)": stall, "Peak (MB)": peak})


if __name__ == "__main__":
    print(json.dumps(measure(TASKS[int(sys.argv[1])], int(sys.argv[2]))))
