import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from hyperplane_gui.files import worksheets
from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.shell import launch
from hyperplane_gui.shell.lessons import classroom, shelf
from hyperplane_gui.shell.preferences import stored
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import click, drag, drop, find, key, move, press, release, settle, type_into, words
from tests.shell.dialogs import Button, add_point, answering


def begin(window, lesson, page=1):
    window.menus.run(f"lesson-{lesson}")
    QApplication.processEvents()
    click(find(window, f"lesson-page-{page}"))
    return classroom(window).study


def title_in_menu(window, n):
    return next(command.title for command in window.commands() if command.name == f"lesson-{n}")


def test_the_users_work_comes_back_with_its_undo_and_its_view(window):
    add_point(window)
    window.tab.pages.open("forms")
    window.tab.canvas.zoom_by(2)
    sheet, before = window.store.sheet, window.tab.canvas.mapping
    begin(window, 7)
    click(find(window, "lesson-show"))
    assert window.document.sheet is sheet and window.store.sheet is not sheet
    click(find(window, "lesson-close"))
    after = window.tab.canvas.mapping
    assert (window.store.sheet, window.tab_key, window.tab.pages.current) == (sheet, "classify", "forms")
    assert [*after.centre, *after.zoom] == pytest.approx([*before.centre, *before.zoom], rel=0.01)
    assert not window.tab.concealed and not window.tab.tools.locked and window.document.aside is None
    window.menus.run("undo")
    assert len(window.X) == 14


def test_saving_and_closing_look_after_the_users_work(window, tmp_path):
    add_point(window)
    study = begin(window, 4)
    with answering(Button.Cancel):
        assert not window.close()
    assert classroom(window).study is study
    with answering(Button.Save, tmp_path / "mine.hyperplane"):
        assert window.close()
    assert len(worksheets.load(tmp_path / "mine.hyperplane")[0].classify.data) == 15


@pytest.mark.parametrize("how", ["new", "worksheet", "table", "example"])
def test_bringing_in_other_work_ends_the_lesson(window, qtbot, tmp_path, how):
    (tmp_path / "a.csv").write_text("a,b,t\n1,2,no\n3,4,yes\n")
    worksheets.save(Worksheet(), tmp_path / "a.hyperplane")
    begin(window, 4)
    {
        "new": lambda: window.menus.run("new"),
        "worksheet": lambda: window.document.open(tmp_path / "a.hyperplane"),
        "table": lambda: window.document.open(tmp_path / "a.csv"),
        "example": lambda: window.menus.run("example-iris"),
    }[how]()
    settle(window, qtbot)
    assert classroom(window).study is None and not window.tab.concealed
    assert window.document.sheet is window.store.sheet
    assert len(window.X) == {"table": 2, "example": 100}.get(how, 14)


def test_a_change_of_language_keeps_the_page_its_answers_and_its_hidden_controls(window):
    study = begin(window, 1, 3)
    type_into(find(window, "answer-1"), "4")
    window.menus.run("language-ja")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()
    assert words(window, "lesson-title") == study.page.title["ja"] and find(window, "answer-1").text() == "4"
    assert not find(window, "step").isVisible() and window.tab.tools.locked
    type_into(find(window, "answer-2"), "ー５")
    assert study.visit.met and find(window, "points").isVisible()


def test_wrong_answers_are_said_to_be_and_the_step_button_waits_for_the_right_ones(window):
    study = begin(window, 5, 3)
    for name, text in (("answer-1", "3"), ("answer-2", "-2"), ("answer-3", "-1")):
        type_into(find(window, name), text)
    assert words(window, "lesson-status") == "2 of 3 right so far." and not find(window, "step").isVisible()
    click(find(window, "lesson-hint"))
    assert words(window, "lesson-after").startswith("Hint:")
    type_into(find(window, "answer-2"), "3")
    assert study.visit.met
    click(find(window, "step"), (20, 10))
    assert window.hyperplane.weights.tolist() == [-1, 3, 3]


def test_a_goal_that_a_drag_only_passes_through_is_not_met(window, qtbot):
    study = begin(window, 4, 1)
    canvas, px = window.tab.canvas, window.tab.canvas.mapping.px
    press(canvas, px([0.6, -0.1]))
    move(canvas, px([1.1, 0.4]))
    qtbot.waitUntil(lambda: words(window, "lesson-status") == "0 of 4 wrong")
    move(canvas, px([1.5, 0.9]))
    release(canvas, px([1.5, 0.9]))
    qtbot.waitUntil(lambda: words(window, "lesson-status") == "1 of 4 wrong")
    assert not study.visit.met


def test_a_stray_click_adds_no_point_and_other_points_do_not_count(window, qtbot):
    study = begin(window, 4, 1)
    click(window.tab.canvas, (120, 80))
    assert len(window.X) == 4
    window.menus.run("gates-3")
    qtbot.waitUntil(lambda: "not the page’s points" in words(window, "lesson-status"))
    click(find(window, "lesson-reset"))
    assert window.X.shape == (4, 2) and not study.visit.met


def test_page_keys_turn_pages_and_each_keeps_its_work(window):
    study = begin(window, 4, 1)
    drag(window.tab.canvas, *window.tab.canvas.mapping.px([[0.6, -0.1], [0.7, 0]]))
    moved = window.store.sheet
    key(window, Qt.Key.Key_PageDown)
    assert study.index == 1
    window.menus.run("presentation")
    QApplication.processEvents()
    window.activateWindow()
    for _ in range(2):
        key(window, Qt.Key.Key_PageUp)
    assert study.index == 0 and window.store.sheet is moved


def test_progress_is_remembered_and_can_be_forgotten(open_window):
    first = open_window()
    begin(first, 2, 2)
    click(find(first, "lesson-show"))
    click(find(first, "lesson-next"))
    second = open_window()
    assert title_in_menu(second, 2).endswith("(1/6)")
    second.menus.run("lesson-2")
    assert classroom(second).study.index == 2 and find(second, "lesson-page-2").text() == "2✓"
    with answering(Button.Yes):
        second.menus.run("forget-progress")
    assert not title_in_menu(second, 2).endswith(")")


def test_damaged_progress_is_no_progress(window):
    stored.folder().mkdir(parents=True, exist_ok=True)
    (stored.folder() / "progress.json").write_text('{"lines": 3')
    assert begin(window, 1).done == set()


def test_a_lesson_opens_by_dropping(window, qtbot):
    drop(window, shelf.entries()[6].path)
    qtbot.waitUntil(lambda: window.tab_key == "regression")


def test_a_lesson_opens_as_the_argument_and_leaves_the_layout_alone(qtbot, tmp_path):
    (path := tmp_path / "bad.hyperlesson").write_text("{")
    with pytest.raises(Refusal, match=r"“bad\.hyperlesson” is damaged"):
        launch.open_window(path, Choice(), "en")
    window = launch.open_window(shelf.entries()[6].path, Choice(), "en")
    assert window.tab_key == "regression"
    assert window.close() and stored.read().layout.tab == "classify"
    window.deleteLater()
