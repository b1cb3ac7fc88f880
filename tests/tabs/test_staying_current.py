"""What is on screen follows every edit, and outlasts a change of look."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QLineEdit

from hyperplane_gui.canvas.solid import Solid
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import Recipe
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.runtime.player import Player
from hyperplane_gui.widgets.table import ArrayTable
from hyperplane_gui.widgets.table_model import Column
from hyperplane_gui.worksheet import classes, dimensions, edits
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import CONTROL, click, find, hover, press, settle, type_into, words

ROW = Dataset.of_signs(np.array([[3.0, 0], [1, 1], [2, 2], [0, 3]]), [-1, -1, 1, 1])


def cell(table, place, column=0):
    return table.visualRect(table.source.index(place, column)).center().toTuple()


def on_screen(window):
    """What was last painted, without painting it again."""
    QApplication.processEvents()
    return window.screen().grabWindow(window.winId()).toImage()


def test_a_cell_is_repainted_when_only_its_name_changes(qtbot):
    names = ["old"]
    table, columns = ArrayTable("names", ""), [Column("", lambda rows: rows, names.__getitem__)]
    qtbot.addWidget(table)
    table.present(columns, 1)
    with qtbot.waitExposed(table):
        table.show()
    table.present(columns, 1)
    before = on_screen(table)
    names[0] = "new"
    table.present(columns, 1)
    assert on_screen(table) != before


def test_control_click_in_a_sorted_table_keeps_the_selected_point(open_window):
    window = open_window(Worksheet(Classification(ROW, Hyperplane(np.ones(2)))))
    table = find(window, "points")
    click(table, cell(table, 0))
    table.horizontalHeader().sectionClicked.emit(1)
    click(table, cell(table, 1), keys=CONTROL)
    assert window.tab.selection.rows.tolist() == [0, 1]


def test_rows_stay_put_under_an_open_editor(open_window):
    window = open_window(Worksheet(Classification(ROW, Hyperplane(np.array([1.0, 0])))))
    tab, table = window.tab, find(window, "points")
    table.horizontalHeader().sectionClicked.emit(4)
    table.edit_cell(0, 2)
    tab.part.change("Training", line=tab.state.line.scaled(-1))
    type_into(table.findChild(QLineEdit), "9")
    assert tab.state.data.X[:, 1].tolist() == [9, 1, 2, 3]
    assert table.source.order.tolist() == [0, 2, 1, 3]


def test_the_slice_field_follows_the_points(open_window):
    data = Dataset.of_signs(np.column_stack((ROW.X, [0, 0, 2, 2])), [-1, -1, 1, 1])
    window = open_window(Worksheet(replace(Classification(data, Hyperplane(np.ones(3))), viewed=(0, 1))))
    tab = window.tab
    tab.pages.open("data")
    tab.part.apply("Move", edits.move(tab.state, np.array([3]), np.array([[0.0, 3, 38]])))
    assert find(window, "slice3").value == dimensions.slice_point(tab.state)[2] == 10


@pytest.mark.parametrize("away", ["nowhere", "contours", "classify"])
def test_the_bowl_keeps_its_orbit(window, away):
    tab = window.open_tab("regression")
    tab.part.change("Show", stage="descent", objective_view="bowl")
    find(window, "objective").findChild(Solid).look(1.0, 0.5)
    frame = find(window, "objective").frame
    if away == "contours":
        click(find(window, "view-contours"))
    window.open_tab("classify" if away == "classify" else "regression")
    window.rebuild()
    window.open_tab("regression")
    click(find(window, "view-bowl"))
    assert find(window, "objective").frame.same(frame)


def notes(canvas, live):
    image = QImage(canvas.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        return " ".join(note[0].text() for note in canvas.draw(painter, live).labels.notes)


def test_only_an_export_of_named_classes_has_a_legend(window):
    tab = window.tab
    assert "▲" not in notes(tab.canvas, live=False)
    tab.part.apply("Rename", classes.renamed(tab.state, 0, "<b>Adélie"))
    assert "&lt;b&gt;Adélie" in notes(tab.canvas, live=False) and "●" in notes(tab.canvas, live=False)
    assert "Adélie" not in notes(tab.canvas, live=True)


def test_with_a_million_points_the_steps_fit_their_panel_and_none_shown_beats_the_best(open_window, qtbot):
    random = np.random.default_rng(0)
    t = random.choice([-1, 1], 1_000_000)
    data = Dataset.of_signs(random.normal(size=(len(t), 2)) + 2.2 * t[:, None], t)
    window = open_window(Worksheet(Classification(data, Hyperplane(np.array([-1.0, 0.3]), -0.37))))
    player = window.tab.findChild(Player)
    for k in (5, 12_000):
        player.seek(k)
        qtbot.waitUntil(lambda: not player.busy, timeout=60_000)
        window.tab.pages.open("steps")
        settle(window, qtbot)
        assert player.cursor == k and find(window, "steps").horizontalScrollBar().maximum() == 0
    for k in range(12_001, 12_030):
        player.seek(k)
        settle(window, qtbot)
        best = re.search(r"with ([\d,]+) wrong", words(window, "bound"))[1]
        assert int(best.replace(",", "")) <= window.tab.tally.errors


def test_a_slider_lets_go_when_its_release_is_lost(window):
    slider = find(window, "scale")
    press(slider, (slider.width() - 12, 5))
    line = window.tab.state.line
    hover(slider, (12, 5))
    assert window.tab.state.line is line and not window.store.previewing


@pytest.mark.parametrize(("name", "prefix"), [("classify", ""), ("regression", "regression-")])
def test_locked_points_cannot_be_edited_from_the_table_or_the_menu(window, name, prefix):
    tab = window.open_tab(name)
    tab.tools.locked = True
    tab.selection.select([0])
    tab.refresh()
    assert not any(column.edit for column in find(window, prefix + "points").source.columns)
    assert not any(find(window, prefix + button).isEnabled() for button in ("add-row", "delete-rows"))
    assert not any(command.enabled() for command in tab.commands if command.name in ("delete", "clear"))


def test_the_class_that_a_click_adds_outlasts_a_change_of_look(window):
    click(find(window, "class-1"))
    label = window.tab.label
    window.rebuild()
    assert window.tab.label == label != window.tab.state.positive and find(window, "class-1").isChecked()


def test_notes_in_a_narrow_view_keep_clear_of_each_other(window, qtbot):
    window.tab.examples.open(Recipe("two-gaussians", size=10_000))
    settle(window, qtbot)
    canvas = find(window, "feature-space")
    image = QImage(canvas.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        first, second = (QRectF(QPointF(x, y), text.size()) for text, x, y, *_ in canvas.draw(painter).labels.notes)
    assert not first.intersects(second)
