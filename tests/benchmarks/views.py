"""Every page of the side panel, every entry of the Show menu and every edit, on small and large data.

Each view is switched on alone, and the line is then moved under it. A row gives the worst of a scene's views.
"""

import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtTest import QTest

from hyperplane_gui.api.inputs import classified
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.files import worksheets
from hyperplane_gui.worksheet import classification, features, regression
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.benchmarks.stopwatch import frame_ms, fresh_window, waited
from tests.benchmarks.tasks import five_classes, ring, two_classes, wave
from tests.benchmarks.timing import Row
from tests.driving import LEFT, PLAIN, find, type_into


def classes(X, t):
    return classification.of(classified(X, t)[0])


def numbers(stage, X, t):
    return replace(regression.of(Dataset(X, t)), stage=stage)


SCENES = {
    "two classes, heavy tails": ("classify", 10**6, lambda n: classes(*two_classes(n, tails=3))),
    "two classes apart": ("classify", 10**6, lambda n: classes(*two_classes(n, gap=6))),
    "one feature": ("classify", 10**6, lambda n: classes(*two_classes(n, 1))),
    "three features": ("classify", 10**6, lambda n: classes(*two_classes(n, 3))),
    "50 features": ("classify", 10**5, lambda n: classes(*two_classes(n, 50))),
    "quadratic features": ("classify", 10**6, lambda n: features.polynomial(classes(*ring(n)), 2)),
    "five classes": ("classify", 10**6, lambda n: classes(*five_classes(n))),
    "a regression line": ("regression", 10**6, lambda n: numbers("descent", *wave(n))),
    "a regression plane": ("regression", 10**6, lambda n: numbers("hand", *wave(n, 2))),
    "a regression curve": ("regression", 10**6, lambda n: numbers("curves", *wave(n))),
}


def views(tab):
    """The name of each view, and the actions that switch it on and off."""
    first = tab.pages.current
    for key, chip in list(tab.pages.chips.items()):
        if not chip.isHidden():
            yield f"page-{key}", chip.click, partial(tab.pages.open, first)
    tab.show_button.menu().aboutToShow.emit()
    for action in tab.show_button.menu().actions():
        if action.isCheckable() and not action.isChecked():
            yield action.objectName(), action.trigger, action.trigger


def moving_ms(window):
    """A frame while the weights change, as they do in a drag."""
    part = window.tab.part
    state = part.state

    def move(i):
        by = 0.01 * (i + 1)
        if machine := getattr(state, "machine", None):
            part.preview("", replace(state, machine=replace(machine, W=machine.W + by * np.eye(*machine.W.shape))))
        else:
            part.preview("", replace(state, line=Hyperplane(state.line.w, state.line.w0 + by)))

    idle = window.statusBar().geometry().center()
    QTest.mousePress(window.windowHandle(), LEFT, PLAIN, idle)  # labels are not measured again while a button is down
    ms = frame_ms(move, 9)
    QTest.mouseRelease(window.windowHandle(), LEFT, PLAIN, idle)
    window.store.cancel()
    return ms


def edits(window):
    run, tab = window.menus.run, window.tab
    yield "select-all", partial(run, "select-all")
    yield "select half", partial(tab.selection.select, np.arange(0, len(tab.state.data), 2))
    names = {command.name for command in window.commands()}
    for name in ("relabel", "delete", "undo", "redo", "undo"):
        if name in names:
            yield name, partial(run, name)
    if "features" in tab.pages.chips and tab.state.data.dimension <= 2:
        tab.pages.open("features")
        yield "degree 4", lambda: type_into(find(window, "feature-degree"), "4")
        yield "undo degree 4", partial(run, "undo")
    yield "rebuild", window.rebuild


def measured(key, state):
    """Each view or edit, with its longest stall and its frame."""
    window = fresh_window()
    tab = window.open_tab(key)
    with tempfile.TemporaryDirectory() as folder:
        worksheets.save(Worksheet(**{key: state}), path := Path(folder, "a.hyperplane"), key)
        yield "opening", waited(window, partial(window.document.open, path)).stall_ms, 0.0
    for name, on, off in views(tab):
        yield name, waited(window, on).stall_ms, moving_ms(window)
        waited(window, off)
    for name, act in edits(window):
        yield name, waited(window, act).stall_ms, 0.0
    window.close()


def rows():
    for title, (key, large, make) in SCENES.items():
        for n in (100, large):
            found = list(measured(key, make(n)))
            stalled, slowest = (max(found, key=lambda view, j=j: view[j]) for j in (1, 2))
            more = {"Under": slowest[0], "Stall (ms)": stalled[1], "In": stalled[0]}
            yield Row(f"Slowest frame: {title}, {n:,} points", slowest[2], "60 fps", 1e3 / 60, 1, more=more)


if __name__ == "__main__":  # every view, for profiling
    for title, (key, large, make) in SCENES.items():
        for name, stall, frame in measured(key, make(large)) if " ".join(sys.argv[1:]) in title else ():
            print(f"{title:26} {name:28} stall {stall:6.0f} ms   frame {frame:6.1f} ms")
