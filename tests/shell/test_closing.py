"""Whatever is under way, closing the window or ending the script leaves nothing running."""

import gc
import subprocess
import sys
import weakref

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from hyperplane_gui.core.dataset import TWO_CLASSES, Dataset
from hyperplane_gui.shell.exporting import player_of
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.sheet import Worksheet

_SCRIPT = """
import threading, numpy as np, hyperplane_gui as hg
from PySide6.QtCore import QCoreApplication, QTimer
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.shell.waiting import wait_for
from hyperplane_gui.widgets.controls import guarded

def endless():
    while True:
        np.linalg.qr(np.ones((200, 20)))
        checkpoint()

random = np.random.default_rng(0)
window = hg.show(random.normal(size=(100_000, 2)), random.integers(2, size=100_000), block=False)
window.menus.run("end")
window.jobs.new("").request(1, endless)
"""
_ENDINGS = {
    "the script ends": "QCoreApplication.processEvents()",
    "the script ends in a drag": """
from tests import driving
QCoreApplication.processEvents()
start = driving.grip_at(window.tab.canvas, ("turn", 0))
driving.press(window.tab.canvas, start)
driving.move(window.tab.canvas, start + 30)
assert window.store.previewing
""",
    "closed": "QTimer.singleShot(50, window.close); QCoreApplication.exec(); assert threading.active_count() == 1",
    "closed while waiting": """
QTimer.singleShot(0, lambda: guarded(window, wait_for, window, "", endless))
QTimer.singleShot(50, window.close)
QCoreApplication.exec()
assert threading.active_count() == 1
""",
}


@pytest.mark.parametrize("ending", _ENDINGS)
def test_the_process_ends_cleanly_in_the_middle_of_work(ending):
    done = subprocess.run([sys.executable, "-c", _SCRIPT + _ENDINGS[ending]], capture_output=True, timeout=60)
    complaints = [line for line in done.stderr.splitlines() if b"This plugin does not support" not in line]
    assert (done.returncode, complaints) == (0, [])


def test_training_stops_with_the_window(open_window, qtbot):
    random = np.random.default_rng(0)
    data = Dataset(random.normal(size=(200, 2)), random.integers(2, size=200), TWO_CLASSES)
    window = open_window(Worksheet(classification.of(data)))
    player = player_of(window)
    player.speed = 100
    window.menus.run("play")
    start = window.store.sheet
    qtbot.waitUntil(lambda: window.store.sheet is not start)
    window.document.guards = False
    assert player.busy
    window.close()
    last = window.store.sheet
    qtbot.wait(100)
    assert window.store.sheet is last


def test_rebuilding_frees_the_old_views(window):
    for key in window.tab_keys:
        tab = window.open_tab(key)
        for page in list(tab.pages.chips):
            tab.pages.open(page)
    old = [weakref.ref(part) for tab in window.built.values() for part in (tab, *tab.canvases, tab.canvas.box)]
    del tab
    window.rebuild()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert [part() for part in old if part() is not None] == []
