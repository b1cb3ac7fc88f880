"""A lesson that a lecturer saved, given in presentation mode."""

from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hyperplane_gui import theme
from hyperplane_gui.shell.lessons import classroom, shelf
from hyperplane_gui.shell.preferences.presentation import scale_for
from hyperplane_gui.text.language import LANGUAGES, set_language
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


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_page_is_wider_than_a_small_projector(open_window, qtbot, monkeypatch, code):
    """For its size of type, a 4:3 screen has the least room. These two lessons show the most controls."""
    monkeypatch.setattr(theme.look, "scale", scale_for(1024, 768))
    set_language(code)
    window = open_window()
    widths = {}
    for path in (SAMPLE, shelf.entries()[4].path):
        window.document.open(path)
        study = classroom(window).study
        for i, page in enumerate(study.lesson.pages):
            study.turn_to(i)
            settle(window, qtbot)
            qtbot.wait(10)  # each level of layouts takes a turn of the event loop
            widths[path.stem, page.name] = window.minimumSizeHint().width()
    assert not [f"{page}: {width}" for page, width in widths.items() if width > 1024]
