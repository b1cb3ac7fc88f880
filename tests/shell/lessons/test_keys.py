import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hyperplane_gui.files import lessons
from hyperplane_gui.shell.lessons import classroom
from hyperplane_gui.shell.lessons.keys import STANDING_FOR
from tests.driving import click, find, key, settle
from tests.shell.dialogs import add_point, answering
from tests.shell.lessons.test_editor import part

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def open_page(window, lesson, page):
    window.menus.run(f"lesson-{lesson}")
    classroom(window).study.turn_to(page - 1)
    return classroom(window).study


def test_the_table_names_real_commands_and_controls(window):
    tabs = [window.open_tab(name) for name in window.tab_keys]
    assert set(STANDING_FOR) <= {control for tab in tabs for control in tab.control_titles}
    assert set().union(*STANDING_FOR.values()) <= {command.name for tab in tabs for command in tab.commands}


@pytest.mark.parametrize(("lesson", "page"), [(1, 4), (3, 5), (7, 2)])
def test_no_key_changes_a_locked_page_whose_controls_are_hidden(window, qtbot, lesson, page):
    study = open_page(window, lesson, page)
    key(window, Key.Key_A, CONTROL)
    assert len(window.tab.selection.rows) > 0
    for code in (Key.Key_Delete, Key.Key_Backspace, *(getattr(Key, f"Key_{letter}") for letter in "XBINSEPTU")):
        key(window, code)
    window.menus.run("clear")
    settle(window, qtbot)
    assert window.store.sheet is study.visit.start and window.tab.tools.tool == "add"


def test_points_that_are_not_held_can_be_deleted(window):
    open_page(window, 4, 5)
    window.tab.selection.select(np.array([0]))
    key(window, Key.Key_Delete)
    assert len(window.X) == 7


def test_an_answer_is_typed_at_once_and_brings_the_keys_back(window, qtbot):
    study = open_page(window, 5, 3)
    window.menus.run("step")
    settle(window, qtbot)
    assert window.store.sheet is study.visit.start
    for number in ("3", "3", "-1"):
        QTest.keyClicks(QApplication.focusWidget(), number)
        QTest.keyClick(QApplication.focusWidget(), Key.Key_Return)
    qtbot.waitUntil(lambda: study.visit.met)
    window.tab.canvas.setFocus()
    key(window, Key.Key_S)
    qtbot.waitUntil(lambda: window.hyperplane.weights.tolist() == [-1, 3, 3])


def test_ctrl_s_saves_the_lesson_while_it_is_edited_and_the_worksheet_afterwards(window, qtbot, tmp_path):
    add_point(window)
    window.menus.run("make-lesson")
    click(part(window, "editor-add"))
    with answering(tmp_path / "a"):
        key(window, Key.Key_S, CONTROL)
    assert len(lessons.load(tmp_path / "a.hyperlesson").pages) == 1 and window.document.changed
    click(find(window, "editor-close"))
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    with answering(tmp_path / "a"):
        key(window, Key.Key_S, CONTROL)
    assert (tmp_path / "a.hyperplane").exists()
