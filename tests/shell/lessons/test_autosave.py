import subprocess
import sys

import pytest

from hyperplane_gui.files import lessons
from hyperplane_gui.shell import recovery
from hyperplane_gui.shell.lessons import classroom
from hyperplane_gui.shell.preferences import stored
from tests.driving import click, words
from tests.shell.dialogs import Button, answering, choose
from tests.shell.lessons.test_editor import part, write

KILLED = """
import os, sys, pathlib, hyperplane_gui as hg
from PySide6.QtCore import QCoreApplication
from hyperplane_gui.shell import recovery
from hyperplane_gui.shell.lessons import classroom
from hyperplane_gui.worksheet.lessons.lesson import Goal
recovery.DELAY_MS = 0
window = hg.show([[0, 0], [1, 2]], [0, 1], block=False)
window.menus.run("make-lesson")
draft = classroom(window).draft
draft.add()
draft._save_to(pathlib.Path(sys.argv[1]))
draft.add()
draft.write("title", "Half done")
draft.edit(goal=Goal("answer"))
window.tab.part.change("Type a weight", line=hg.Hyperplane([3, 4], 5))
while True:
    QCoreApplication.processEvents()
    for copy in [] if window.jobs.busy() else recovery.stored.folder().glob("drafts/*/draft.json"):
        if b"Half done" in copy.read_bytes():  # read between jobs: one may be removing the copy from before the save
            os._exit(9)
"""


@pytest.fixture(autouse=True)
def prompt(monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_MS", 0)


def copies():
    return list(stored.folder().glob("drafts/*/draft.json"))


def test_a_draft_survives_a_kill_with_its_unfinished_goal_and_its_screen(open_window, tmp_path, qtbot):
    path = tmp_path / "week 3.hyperlesson"
    assert subprocess.run([sys.executable, "-c", KILLED, path], timeout=120).returncode == 9
    window = open_window()
    window.document.recovery.offer()
    assert "The lesson “week 3.hyperlesson” had unsaved changes" in words(window, "notice")
    choose(window, "Restore")
    draft = classroom(window).draft
    assert part(window, "editor-page-title").text() == "Half done" and draft.unsaved and len(copies()) == 1
    assert window.hyperplane.weights.tolist() == [5, 3, 4] and draft.first_stray() == 2 and not window.document.changed
    window.menus.run("undo")
    write(window, "editor-numbers", "7", 1)
    with answering():
        window.menus.run("save-lesson")
    assert lessons.load(path).pages[1].goal.numbers == (7,)
    qtbot.waitUntil(lambda: not copies())


@pytest.mark.parametrize("command", ["quit", "lesson-1"])
def test_a_draft_that_was_let_go_is_not_offered(open_window, qtbot, command):
    window, other = open_window(), open_window()
    window.menus.run("make-lesson")
    click(part(window, "editor-add"))
    qtbot.waitUntil(lambda: len(copies()) == 1)
    other.document.recovery.offer()
    assert not other.notices.isVisible()
    with answering(Button.Discard):
        window.menus.run(command)
    qtbot.waitUntil(lambda: not copies())
