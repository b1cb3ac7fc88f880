"""Every page of every built-in lesson, played in the window."""

import re

import pytest
from PySide6.QtGui import QAction

from hyperplane_gui.files import lessons
from hyperplane_gui.shell.lessons import classroom, shelf
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import LANGUAGES, set_language
from tests.driving import click, find, settle, words

NUMBERS = range(1, len(shelf.entries()) + 1)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("n", NUMBERS)
def test_each_goal_is_unmet_at_the_start_and_met_after_show_me(open_window, qtbot, n, code):
    set_language(code)
    window = open_window()
    window.menus.run(f"lesson-{n}")
    study = classroom(window).study
    for i, page in enumerate(study.lesson.pages):
        settle(window, qtbot)
        tab = window.tab
        assert (study.index, window.tab_key, study.visit.met) == (i, page.tab, False), page.name
        assert words(window, "lesson-title") == page.title[code]
        assert tab.companion == page.view.companion
        assert sum(canvas.width() for canvas in tab.canvases if canvas.isVisible() and canvas.height() > 300) > 540
        click(find(window, "lesson-show"))
        qtbot.waitUntil(lambda: study.visit.met)
        settle(window, qtbot)
        assert words(window, "lesson-status").startswith("✓")
        assert {*page.hidden, *(page.only or ()), *page.revealed} <= set(tab.control_titles), page.name
        assert not page.view.page or (tab.pages.current, tab.pages.isVisible()) == (page.view.page, True), page.name
        assert set(getattr(tab.state, "shown", ())) <= drawable(tab), page.name
        assert window.size().toTuple() == (1280, 720), page.name
        click(find(window, "lesson-next"))
    assert classroom(window).study is not study
    assert not window.document.changed


def drawable(tab):
    switches = {child.objectName().removeprefix("show-") for child in tab.findChildren(QAction)}
    compared = {"compare-least-squares", "compare-logistic", "compare-svm"}
    return switches | compared | {"margin", "own-margin", "probability", "fisher-axis"}


@pytest.mark.parametrize("entry", shelf.entries(), ids=lambda entry: entry.name)
def test_every_text_is_there_in_every_language_and_typesets(entry):
    lesson = lessons.load(entry.path)
    assert set(lesson.title) == set(LANGUAGES)
    for page in lesson.pages:
        text = {code: "\n".join(paragraphs) for code, paragraphs in page.text.items()}
        for written in (page.title, text, page.task, page.hint, page.outcome):
            assert set(written) == set(LANGUAGES), page.name
            assert re.search("[ぁ-ん]|[一-龥]|[ァ-ン]", written["ja"]), page.name
            for line in "\n".join(written.values()).split("\n"):
                assert line.count("$") % 2 == line.count("**") % 2 == 0, line
                commands = set(re.findall(r"\\([a-z]{3,})", line)) - {"sin", "text", "dots"}
                assert not [name for name in commands if name in tex.plain(line)], line


def test_each_has_a_name_of_its_own():
    assert len({entry.name for entry in shelf.entries()}) == len(shelf.entries()) >= 9
