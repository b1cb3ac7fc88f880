"""A lesson that a lecturer saved, given in presentation mode."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hyperplane_gui.shell.lessons import classroom
from tests.driving import click, find, key, settle

SAMPLE = Path(__file__).parents[2] / "files" / "samples" / "lecture.hyperlesson"


def test_each_page_of_the_saved_sample_can_be_done(window, qtbot):
    window.document.open(SAMPLE)
    study = classroom(window).study
    for page in study.lesson.pages:
        settle(window, qtbot)
        assert study.page is page and set(page.hidden) <= window.tab.concealed
        assert window.focusWidget() in (window.tab.canvas, window.findChild(QWidget, "answer-1"))
        if page.goal:
            assert not study.visit.met
            click(find(window, "lesson-show"))
            qtbot.waitUntil(lambda: study.visit.met)
        key(window, Qt.Key.Key_PageDown)
