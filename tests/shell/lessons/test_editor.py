import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hyperplane_gui.files import lessons
from hyperplane_gui.shell.lessons import classroom, shelf
from tests.driving import click, find, key, type_into, words
from tests.shell.dialogs import Button, add_point, answering


def part(window, name, section=None):
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()
    if section is not None:
        find(window, "editor-sections").setCurrentIndex(section)
        QApplication.processEvents()
    return find(window, name)


def write(window, name, text, section=None):
    field = part(window, name, section)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text) if text.isascii() and "\n" not in text else field.insertPlainText(text)


def choose(window, name, title, section=None):
    choice = part(window, name, section)
    choice.setCurrentText(title)
    assert choice.currentText() == title
    choice.activated.emit(choice.currentIndex())


def hide(window, title):
    controls = part(window, "editor-hidden", 2)
    controls.setCurrentItem(controls.findItems(title, Qt.MatchFlag.MatchExactly)[0])
    QTest.keyClick(controls, Qt.Key.Key_Space)


def names(window):
    pages = part(window, "editor-pages")
    return [pages.item(i).text() for i in range(1, pages.count())]


@pytest.fixture
def editing(window):
    window.menus.run("make-lesson")
    click(part(window, "editor-add"))
    write(window, "editor-page-title", "First")
    return window


def test_a_lesson_is_made_saved_and_taken(editing, open_window, qtbot, tmp_path):
    window, path = editing, tmp_path / "week 1.hyperlesson"
    write(window, "editor-title", "Week 1")
    write(window, "editor-page-text", "See $w_1$ <img src=x>")
    choose(window, "editor-goal", "Get few points wrong", 1)
    hide(window, "Training bar")
    choose(window, "editor-language", "日本語")
    write(window, "editor-page-text", "説明", 0)
    window.menus.run("regression-sine")
    window.tab.canvas.zoom_by(2)
    span = window.tab.canvas.box.viewRange()
    click(part(window, "editor-add"))
    choose(window, "editor-goal", "Choose an answer", 1)
    write(window, "editor-labels", "Yes\nNo")
    write(window, "editor-numbers", "2")
    with answering(path):
        click(part(window, "editor-save"))
    assert "week 1.hyperlesson" in words(window, "editor-state")
    click(part(window, "editor-close"))
    assert not window.document.changed and window.tab_key == "classify"

    student = open_window()
    student.document.open(path)
    study = classroom(student).study
    assert words(student, "lesson-text") == "See w1 <img src=x>" and study.page.text["ja"] == ("説明",)
    assert not find(student, "step").isVisible() and find(student, "norm").isVisible()
    click(part(student, "lesson-show"))
    assert study.visit.met and words(student, "errors").startswith("0 of")
    click(find(student, "lesson-next"))
    assert (student.tab_key, student.tab.companion) == ("regression", "generalisation")
    assert student.tab.canvas.box.viewRange()[0] == pytest.approx(span[0])
    click(part(student, "choice-1"))
    assert not study.visit.met
    click(part(student, "choice-2"))
    assert study.visit.met


def test_a_new_page_waits_for_its_title_and_hides_what_the_last_one_hides(editing):
    hide(editing, "Training bar")
    click(part(editing, "editor-add"))
    QTest.keyClicks(editing.focusWidget(), "signs")
    assert names(editing) == ["1. First", "2. signs"] and classroom(editing).draft.page.hidden == ("training",)


def test_pages_are_reordered_and_deleted(editing):
    click(part(editing, "editor-add"))
    write(editing, "editor-page-title", "Second")
    click(part(editing, "editor-up"))
    assert names(editing) == ["1. Second", "2. First"]
    key(editing, Qt.Key.Key_PageDown)
    assert part(editing, "editor-page-title").text() == "First"
    for answer, left in ((Button.Cancel, 2), (Button.Yes, 1), (Button.Yes, 0)):
        with answering(answer):
            click(part(editing, "editor-delete"))
        assert len(names(editing)) == left
    assert editing.document.aside is None


@pytest.mark.parametrize("command", ["quit", "lesson-1", "make-lesson"])
def test_unsaved_work_is_not_lost_without_a_question(editing, command):
    draft = classroom(editing).draft
    with answering(Button.Cancel) as asked:
        editing.menus.run(command)
    assert asked == ["Save the changes to this lesson?"] and classroom(editing).draft is draft
    with answering(Button.Discard):
        editing.menus.run(command)
    assert classroom(editing).draft is not draft


def test_edits_on_a_pages_screen_are_kept_and_asked_about(editing):
    add_point(editing)
    key(editing, Qt.Key.Key_PageUp)
    assert len(editing.X) == 14 and "screen of page 1 has changed" in words(editing, "editor-state")
    key(editing, Qt.Key.Key_PageDown)
    assert len(editing.X) == 15
    with answering(Button.Cancel) as asked:
        click(part(editing, "editor-close"))
    assert "screen of page 1" in asked[0]
    click(part(editing, "editor-start", 2))
    assert len(classroom(editing).draft.page.sheet().classify.data) == 15


def test_the_draft_outlives_a_new_worksheet_a_preview_and_a_change_of_theme(editing):
    click(part(editing, "editor-preview"))
    assert words(editing, "lesson-title") == "First"
    editing.menus.run("theme-dark")
    click(part(editing, "lesson-close"))
    editing.menus.run("new")
    assert names(editing) == ["1. First"] and classroom(editing).draft.index is None


def test_a_wrong_goal_is_shown_and_is_not_saved(editing):
    choose(editing, "editor-goal", "Type an answer", 1)
    write(editing, "editor-numbers", "1,5")
    assert "not a number" in words(editing, "editor-fault")
    click(part(editing, "editor-save"))
    assert words(editing, "notice").startswith("Page 1: The goal “Type an answer” has the wrong count")
    write(editing, "editor-numbers", "1.5, -2")
    assert classroom(editing).draft.page.goal.numbers == (1.5, -2)


def test_a_solution_keeps_its_edits_and_its_training(editing, qtbot):
    choose(editing, "editor-goal", "Train until it converges", 1)
    click(part(editing, "editor-solution", 2))
    assert "still the page’s start" in words(editing, "notice")
    type_into(find(editing, "w0"), "5")
    click(find(editing, "end"))
    qtbot.waitUntil(lambda: words(editing, "errors").startswith("0 of"))
    trained = editing.hyperplane
    click(part(editing, "editor-solution"))
    click(part(editing, "editor-preview"))
    assert editing.hyperplane.w0 == -1
    click(part(editing, "lesson-show"))
    qtbot.waitUntil(lambda: classroom(editing).study.visit.met)
    assert editing.hyperplane.same(trained)


def test_a_built_in_lesson_is_edited_as_a_copy(window, tmp_path):
    window.menus.run("lesson-4")
    window.menus.run("edit-lesson")
    write(window, "editor-page-title", "Mine")
    with answering(Button.Save, tmp_path / "copy"):
        click(part(window, "editor-close"))
    copy, original = lessons.load(tmp_path / "copy.hyperlesson"), lessons.load(shelf.entries()[3].path)
    assert copy.name != original.name and copy.pages[0].title == original.pages[0].title | {"en": "Mine"}
    assert [(p.goal, p.only, p.view) for p in copy.pages] == [(p.goal, p.only, p.view) for p in original.pages]
