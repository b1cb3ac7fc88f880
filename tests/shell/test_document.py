import errno
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.files import worksheets
from hyperplane_gui.shell import waiting
from hyperplane_gui.shell.mishaps import Mishaps
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import CONTROL, find, key, settle
from tests.shell.dialogs import Button, add_point, answering, choose

SAMPLES = Path(__file__).parents[1] / "files" / "samples"


def test_saving_and_opening_bring_back_the_same_worksheet(window, open_window, tmp_path):
    add_point(window)
    window.open_tab("basis")
    assert window.isWindowModified()
    with answering(tmp_path / "宿題"):
        key(window, Qt.Key.Key_S, CONTROL)
    assert not window.isWindowModified() and window.windowTitle().startswith("宿題")
    other = open_window()
    with answering(tmp_path / "宿題.hyperplane"):
        key(other, Qt.Key.Key_O, CONTROL)
    assert json.loads(worksheets.encode(other.store.sheet)) == json.loads(worksheets.encode(window.store.sheet))
    assert other.tab_key == "basis" and not other.isWindowModified()


@pytest.mark.parametrize("command", ["new", "quit"])
def test_changes_are_lost_only_when_the_user_says_so(window, tmp_path, command):
    add_point(window)
    sheet = window.store.sheet
    for answers in ([Button.Cancel], [Button.Save, None], [Button.Save, tmp_path / "absent" / "a"]):
        with answering(*answers):
            window.menus.run(command)
        assert window.isVisible() and window.store.sheet is sheet
    with answering(Button.Save, tmp_path / "a"):
        window.menus.run(command)
    assert len(worksheets.load(tmp_path / "a.hyperplane")[0].classify.data) == len(sheet.classify.data)
    assert not window.isVisible() if command == "quit" else window.store.sheet is not sheet


def test_nothing_is_asked_when_nothing_would_be_lost(window):
    add_point(window)
    key(window, Qt.Key.Key_Z, CONTROL)
    window.menus.run("example-xor")
    with answering():
        assert window.close()


def test_a_data_file_is_never_overwritten(window, tmp_path):
    (table := tmp_path / "data.csv").write_text("1,2,0\n")
    window.document.save_to(table)
    assert table.read_text() == "1,2,0\n" and window.document.path == tmp_path / "data.csv.hyperplane"


def test_an_export_never_overwrites_the_data_that_was_opened(window, tmp_path, qtbot):
    (table := tmp_path / "data.csv").write_text(text := "a,b,t\n1,2,yes\n2,1,no\n0,3,yes\n")
    window.document.open(table)
    qtbot.waitUntil(lambda: len(window.X) == 3)
    with answering(table, Button.Yes):
        window.menus.run("export-points")
    assert "is a data file that you opened" in find(window, "notice").text() and table.read_text() == text


def test_a_failed_save_keeps_the_old_file_and_the_work(window, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    window.document.save_to(path := tmp_path / "a.hyperplane")
    before = path.read_bytes()
    add_point(window)
    monkeypatch.setattr(os, "fsync", full)
    window.menus.run("save")
    assert "“a.hyperplane” could not be saved: The disk is full." in find(window, "notice").text()
    assert path.read_bytes() == before and window.isWindowModified() and not list(tmp_path.glob(".*.part"))


def test_a_file_that_another_window_changed_is_not_overwritten_unasked(window, open_window, tmp_path):
    window.document.save_to(path := tmp_path / "a.hyperplane")
    other = open_window()
    other.document.open(path)
    add_point(other)
    other.menus.run("save")
    theirs = path.read_bytes()
    with answering(Button.No, tmp_path / "b") as asked:
        window.menus.run("save")
    assert "another window" in asked[0] and path.read_bytes() == theirs and (tmp_path / "b.hyperplane").exists()


@pytest.mark.parametrize("source", ["table", "example"])
def test_points_that_were_opened_do_not_overwrite_the_worksheet_unasked(window, qtbot, tmp_path, source):
    add_point(window)
    window.document.save_to(path := tmp_path / "a.hyperplane")
    mine = path.read_bytes()
    (table := tmp_path / "four.csv").write_text("a,b,t\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n")
    window.document.open(table) if source == "table" else window.menus.run("example-xor")
    qtbot.waitUntil(lambda: len(window.X) == 4)
    with answering(Button.Save, Button.No, tmp_path / "b") as asked:
        window.menus.run("new")
    assert "a.hyperplane" in asked[0] and "Other points" in asked[1]
    assert path.read_bytes() == mine and len(worksheets.load(tmp_path / "b.hyperplane")[0].classify.data) == 4


def test_reopening_a_file_after_saving_into_it_shows_what_was_saved(window, tmp_path):
    window.document.save_to(path := tmp_path / "a.hyperplane")
    add_point(window)
    count = len(window.X)
    with answering(Button.Save):
        window.document.open(path)
    assert len(window.X) == count


def test_a_damaged_file_is_refused_by_name_and_the_work_stays(window, tmp_path):
    (path := tmp_path / "torn.hyperplane").write_bytes(torn := worksheets.encode(Worksheet())[:900])
    add_point(window)
    sheet = window.store.sheet
    with answering(path):
        window.menus.run("open")
    assert "“torn.hyperplane” is damaged" in find(window, "notice").text()
    assert window.store.sheet is sheet and path.read_bytes() == torn


def endless():
    while True:
        checkpoint(0.5)
        time.sleep(0.001)


@pytest.mark.parametrize("way", ["cancel", "close"])
def test_long_work_shows_progress_and_can_be_ended(window, monkeypatch, way):
    def end():
        if isinstance(dialog := QApplication.activeModalWidget(), QDialog):
            find(dialog, "waiting-cancel").click() if way == "cancel" else window.close()

    monkeypatch.setattr(waiting, "_QUIET_SECONDS", 0)
    QTimer(window, interval=5, timeout=end).start()
    with pytest.raises(Refusal, match="Cancelled"):
        waiting.wait_for(window, "Working", endless)
    assert not window.jobs.busy() and not QApplication.activeModalWidget()


def test_an_unexpected_error_can_be_copied_and_the_window_goes_on(window, qtbot):
    with qtbot.captureExceptions() as printed:
        Mishaps(window)
        for _ in range(3):
            QTimer.singleShot(0, lambda: {}["<b>x"])
        qtbot.waitUntil(window.notices.isVisible)
        assert "KeyError: '<b>x'" in find(window, "notice").text() and len(printed) == 1
        choose(window, "Copy the details")
        assert "Traceback" in QApplication.clipboard().text() and not window.notices.isVisible()
        add_point(window)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.hyperplane")), ids=lambda path: path.stem)
def test_a_saved_sample_shows_in_the_window(window, qtbot, path):
    window.document.open(path)
    settle(window, qtbot)
    window.repaint()
    assert window.windowTitle().startswith(path.stem) and not window.isWindowModified()
    assert not window.notices.isVisible()


def test_closing_in_the_middle_of_jobs_exits_cleanly(tmp_path):
    code = """
import numpy as np, hyperplane_gui as hg
X = np.random.default_rng(0).normal(size=(200_000, 4))
window = hg.show(X, X[:, 0] * X[:, 1] > 0, block=False)
window.tab.set_shown("compare-svm", True)
window.menus.run("end")
window.document.recovery.update()
assert len(window.jobs.busy()) > 1 and window.close()
"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert (ended.returncode, "Traceback" in ended.stderr) == (0, False)
    assert not list(tmp_path.glob("home/recovery/*"))


def test_the_learner_stays_when_a_table_is_opened(window, qtbot, tmp_path):
    find(window, "train-method").setFocus()
    key(window, Qt.Key.Key_Down)
    (table := tmp_path / "four.csv").write_text("a,b,t\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n")
    window.document.open(table)
    qtbot.waitUntil(lambda: len(window.X) == 4)
    assert window.store.sheet.classify.settings.method == "least-squares"
