import subprocess
import sys

import pytest

from hyperplane_gui.files import worksheets
from hyperplane_gui.shell import recovery
from hyperplane_gui.shell.preferences import stored
from tests.driving import find, move, press, release, settle
from tests.shell.dialogs import Button, add_point, answering, choose

KILLED = """
import os, sys, pathlib, hyperplane_gui as hg
from PySide6.QtCore import QCoreApplication
from hyperplane_gui.shell import recovery
recovery.DELAY_MS = 0
window = hg.show([[0, 0], [1, 2]], [0, 1], block=False)
window.document.save_to(pathlib.Path(sys.argv[1]))
window.tab.part.change("Type a weight", line=hg.Hyperplane([3, 4], 5))
while not list(recovery.stored.folder().glob("recovery/*/work.hyperplane")):
    QCoreApplication.processEvents()
os._exit(9)
"""


@pytest.fixture(autouse=True)
def prompt(monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_MS", 0)


def copies():
    return sorted(stored.folder().glob("recovery/*/*.hyperplane"))


def test_work_survives_a_kill(open_window, tmp_path, qtbot):
    path = tmp_path / "week 3.hyperplane"
    assert subprocess.run([sys.executable, "-c", KILLED, path], timeout=120).returncode == 9
    first, second = open_window(), open_window()
    for window in (first, second):
        window.document.recovery.offer()
    assert "“week 3.hyperplane” had unsaved changes" in find(first, "notice").text()
    assert not second.notices.isVisible()
    first.close()  # an offer that is left unanswered comes again
    add_point(second)
    second.document.recovery.offer()
    with answering(Button.Cancel):
        choose(second, "Restore")
    with answering(Button.Discard):
        choose(second, "Restore")
    assert second.hyperplane.weights.tolist() == [5, 3, 4] and second.isWindowModified() and len(copies()) == 1
    with answering():
        second.menus.run("save")
    assert worksheets.load(path)[0].classify.line.w0 == 5
    qtbot.waitUntil(lambda: not list(stored.folder().glob("recovery/*")))


def test_two_windows_keep_a_copy_each_and_offer_neither(open_window, qtbot):
    windows = [open_window(), open_window()]
    for count, window in enumerate(windows, 1):
        for _ in range(count):
            add_point(window)
        window.document.guards = False
    sizes = sorted(len(window.X) for window in windows)
    qtbot.waitUntil(lambda: sorted(len(worksheets.load(copy)[0].classify.data) for copy in copies()) == sizes)
    third = open_window()
    third.document.recovery.offer()
    assert not third.notices.isVisible()
    windows[0].close()
    assert [len(worksheets.load(copy)[0].classify.data) for copy in copies()] == sizes[1:]


def test_nothing_is_copied_during_a_drag(window, qtbot):
    canvas = window.tab.canvas
    at = canvas.mapping.px(window.X[0])
    press(canvas, at)
    move(canvas, at + 30)
    window.document.recovery.update()
    settle(window, qtbot)
    assert window.store.previewing and not copies()
    release(canvas, at + 30)
    qtbot.waitUntil(lambda: len(copies()) == 1)
    assert (worksheets.load(copies()[0])[0].classify.data.X == window.X).all()


def test_the_users_work_is_what_is_kept_while_the_store_is_borrowed(window, qtbot):
    add_point(window)
    count = len(window.X)
    with window.document.scratch():
        add_point(window)
        qtbot.waitUntil(lambda: len(copies()) == 1)
        settle(window, qtbot)
        assert len(worksheets.load(copies()[0])[0].classify.data) == count
    assert len(window.X) == count


def test_a_damaged_copy_is_refused_and_can_be_discarded(window):
    (folder := stored.folder() / "recovery" / "old").mkdir(parents=True)
    (folder / "work.hyperplane").write_text("{")
    window.document.recovery.offer()
    choose(window, "Restore")
    assert "damaged" in find(window, "notice").text() and copies()
    window.notices.dismiss()
    choose(window, "Discard")
    assert not copies()


def test_a_failing_autosave_says_so(window, qtbot):
    stored.folder().mkdir(exist_ok=True)
    (stored.folder() / "recovery").touch()
    add_point(window)
    qtbot.waitUntil(window.notices.isVisible)
    assert "Autosave is not working" in find(window, "notice").text()
