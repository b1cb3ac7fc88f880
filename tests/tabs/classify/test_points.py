import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import (
    CONTROL,
    RIGHT,
    SHIFT,
    click,
    drag,
    find,
    hover,
    key,
    move,
    press,
    release,
    type_into,
    wheel,
    words,
)

Key = Qt.Key


@pytest.fixture
def canvas(window):
    return window.tab.canvas


def px(canvas, *x):
    return canvas.mapping.px(x)


def cell(table, row, title):
    j = [column.title for column in table.source.columns].index(title)
    return table.model().index(row, j)


def type_cell(table, row, title, text):
    at = table.visualRect(cell(table, row, title)).center()
    click(table, (at.x(), at.y()))
    key(table.window(), Key.Key_F2)
    type_into(next(editor for editor in table.findChildren(QLineEdit) if editor.isVisible()), text)
    QApplication.processEvents()


def test_it_opens_on_a_line_that_is_slightly_wrong(window):
    assert words(window, "errors") == "2 of 14 wrong"
    assert words(window, "norm") == "‖w‖ = 2.236"


def test_clicks_add_points_of_both_classes_with_short_coordinates(window, canvas):
    click(canvas, px(canvas, -4, -1))
    click(canvas, px(canvas, 5, 1), RIGHT)
    assert window.X[14:].tolist() == [[-4, -1], [5, 1]] and window.t[14:].tolist() == [1, -1]
    assert words(window, "errors") == "4 of 16 wrong"


def test_a_drag_moves_a_point_and_is_one_undo(window, canvas):
    drag(canvas, px(canvas, 3, -1.5), px(canvas, 4, 2))
    assert window.X[4].tolist() == [4, 2] and words(window, "errors") == "1 of 14 wrong"
    key(window, Key.Key_Z, CONTROL)
    assert window.X[4].tolist() == [3, -1.5] and window.store.history.undo_name is None
    key(window, Key.Key_Z, CONTROL | SHIFT)
    assert window.X[4].tolist() == [4, 2]


def test_escape_cancels_a_drag(window, canvas):
    press(canvas, px(canvas, 3, -1.5))
    move(canvas, px(canvas, 4, 2))
    assert window.X[4].tolist() == [4, 2]
    key(window, Key.Key_Escape)
    release(canvas, px(canvas, 4, 2))
    assert window.X[4].tolist() == [3, -1.5] and len(window.X) == 14 and not window.document.changed


def test_undo_during_a_drag_takes_back_only_the_drag(window, canvas):
    click(canvas, px(canvas, -4, -1))
    press(canvas, px(canvas, 3, -1.5))
    move(canvas, px(canvas, 4, 2))
    key(window, Key.Key_Z, CONTROL)
    release(canvas, px(canvas, 4, 2))
    assert len(window.X) == 15 and window.X[4].tolist() == [3, -1.5]


def test_deleting_during_a_drag_ends_the_drag(window, canvas):
    press(canvas, px(canvas, -2.5, -2))
    move(canvas, px(canvas, -4, -2))
    key(window, Key.Key_Delete)
    before = window.X
    move(canvas, px(canvas, -5, -2))
    release(canvas, px(canvas, -5, -2))
    assert len(before) == 13 and np.array_equal(window.X, before)


def test_a_box_selects_points_to_move_relabel_and_delete(window, canvas):
    click(find(window, "select"))
    drag(canvas, px(canvas, 4.5, 4), px(canvas, 2.2, 2))
    assert window.tab.selection.rows.tolist() == [6, 12]
    drag(canvas, px(canvas, 2.5, 2.5), px(canvas, 3.5, 2.4))
    assert window.X[[6, 12]].tolist() == [[3.5, 2.4], [4, 3.4]]
    key(window, Key.Key_X)
    assert window.t[[6, 12]].tolist() == [-1, -1]
    key(window, Key.Key_Delete)
    assert len(window.X) == 12 and not len(window.tab.selection.rows)


def test_the_brush_sprays_along_the_stroke_in_one_undo(window, canvas):
    key(window, Key.Key_B)
    drag(canvas, px(canvas, -5, -2), px(canvas, -1, -2), RIGHT, steps=10)
    assert len(window.X) > 30 and np.abs(window.X[14:, 1] + 2).max() < 1 and set(window.t[14:]) == {-1}
    key(window, Key.Key_Z, CONTROL)
    assert len(window.X) == 14


def test_snap_puts_points_on_the_grid(window, canvas):
    click(find(window, "snap"))
    click(canvas, px(canvas, -4.2, -0.9))
    assert window.X[-1].tolist() == [-4, -1]


def test_the_keyboard_adds_and_moves_a_point(window):
    key(window, Key.Key_Return)
    start = window.X[14]
    key(window, Key.Key_Right)
    assert window.X[14, 0] > start[0] and window.X[14, 1] == start[1]


def test_zoom_keeps_the_point_under_the_cursor_and_scales_stay_equal(window, canvas):
    at = px(canvas, 2, 3)
    wheel(canvas, at, 5)
    assert px(canvas, 2, 3) == pytest.approx(at)
    window.resize(1500, 700)
    drag(canvas, (200, 400), (260, 380))
    across, up = canvas.box.viewPixelSize()
    assert across == pytest.approx(up) and len(window.X) == 14
    key(window, Key.Key_F)
    assert canvas.mapping.holds(canvas.mapping.px(window.X)).all()


def test_hover_and_selection_are_linked_with_the_table(window, canvas):
    table, selection = find(window, "points"), window.tab.selection
    hover(canvas, px(canvas, 0, 3))
    assert selection.hovered == 2
    click(canvas, px(canvas, 0, 3))
    assert [index.row() for index in table.selectionModel().selectedRows()] == [2]
    at = table.visualRect(cell(table, 5, "r")).center()
    click(table, (at.x(), at.y()))
    assert (selection.hovered, selection.rows.tolist()) == (5, [5])


def test_the_table_sorts_and_edits_the_row_that_is_shown(window):
    table = find(window, "points")
    header = table.horizontalHeader()
    click(header, (header.sectionViewportPosition(cell(table, 0, "r").column()) + 20, 8))
    shown = [float(cell(table, i, "r").data().replace("−", "-")) for i in range(14)]
    assert shown == pytest.approx(np.sort((window.X @ [1, 2] - 1) / 5**0.5), abs=5e-4)
    type_cell(table, 0, "x₁", "−１．２５")
    assert window.X[7].tolist() == [-1.25, -3]
    type_cell(table, 0, "t", "1")
    assert window.t[7] == 1


@pytest.mark.parametrize("text", ["nan", "1e308", "abc"])
def test_bad_numbers_get_a_message_and_lose_nothing(window, text):
    before = window.store.sheet
    type_into(find(window, "w1"), text)
    assert text in find(window, "notice").text() and find(window, "w1").text() == "1"
    window.notices.dismiss()
    type_cell(find(window, "points"), 0, "x₂", text)
    assert text in find(window, "notice").text() and window.store.sheet is before


def test_a_row_can_be_added_and_typed(window):
    click(find(window, "add-row"))
    type_into(window.focusWidget(), "7")
    assert len(window.X) == 15 and window.X[14, 0] == 7


def test_no_points_one_class_and_duplicates(window, canvas):
    window.menus.run("clear")
    assert words(window, "errors") == "0 of 0 wrong"
    for _ in range(2):
        click(canvas, px(canvas, -4, -1), RIGHT)
    assert window.X.tolist() == [[-4, -1]] * 2 and words(window, "errors") == "0 of 2 wrong"
    key(window, Key.Key_F)
    assert canvas.mapping.holds(px(canvas, -4, -1))


def test_a_generated_example_follows_its_size_and_seed(window):
    window.menus.run("example-blobs")
    assert not window.document.changed and not words(window, "errors").startswith("0 ")
    type_into(find(window, "recipe-size"), "30")
    first = window.X
    type_into(find(window, "recipe-seed"), "4")
    assert first.shape == window.X.shape == (30, 2) and not np.array_equal(first, window.X)


def test_undoing_an_example_brings_the_old_points_back_into_view(window, canvas):
    window.menus.run("example-iris")
    key(window, Key.Key_Z, CONTROL)
    assert len(window.X) == 14 and canvas.mapping.holds(canvas.mapping.px(window.X)).all()


def test_an_open_cell_survives_its_row_going_away_behind_another_page(window):
    table = find(window, "points")
    table.edit_cell(13, 1)
    window.tab.pages.open("forms")
    window.menus.run("example-and")
    window.tab.pages.open("points")
    assert table.model().rowCount() == 4 and cell(table, 3, "x₁").data() == "1"


def test_a_point_stays_under_the_pointer_when_the_bar_below_goes(window, canvas):
    window.menus.run("example-blobs")
    QApplication.processEvents()
    start, height = px(canvas, *window.X[0]), canvas.height()
    drag(canvas, start, start + 30)
    assert canvas.height() > height and px(canvas, *window.X[0]) == pytest.approx(start + 30, abs=1.5)


def test_locked_points_cannot_be_edited_by_any_route(window, canvas):
    data, table = window.tab.state.data, find(window, "points")
    window.tab.tools.locked = True
    window.tab.refresh()
    click(canvas, px(canvas, 4, 2))
    drag(canvas, px(canvas, *data.X[0]), px(canvas, 5, 3))
    window.tab.selection.select([0])
    for which in (Key.Key_X, Key.Key_Delete, Key.Key_Return):
        key(window, which)
    for name in ("add-row", "swap-class", "delete-rows"):
        click(find(window, name))
    assert window.tab.state.data is data
    assert not any(cell(table, 0, title).flags() & Qt.ItemFlag.ItemIsEditable for title in ("x₁", "t"))


def test_long_class_names_give_way_to_their_symbols_and_can_still_be_typed(open_window):
    data = Dataset(
        np.array([[0.0, 0], [1, 2], [2, 0]]), np.arange(3), ("Adelie", "Chinstrap", "Gentoo"), ("a", "b"), "t"
    )
    window = open_window(Worksheet(classification.of(data)))
    table = find(window, "points")
    assert [cell(table, row, "t").data() for row in range(3)] == ["▲", "●", "■"]
    type_cell(table, 0, "t", "gentoo")
    assert window.tab.state.data.targets.tolist() == [2, 1, 2]
