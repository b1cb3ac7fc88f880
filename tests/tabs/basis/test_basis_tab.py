import math

import pytest
from PySide6.QtCore import Qt

from hyperplane_gui.worksheet.curves import PICTURES, picture
from tests.driving import SHIFT, click, drag, find, grip_at, hover, key, move, press, type_into, wheel, words


@pytest.fixture
def tab(window, qtbot):
    tab = window.open_tab("basis")
    qtbot.wait(1)
    return tab


def cell(table, row, title):
    column = [c.title for c in table.source.columns].index(title)
    return table.model().index(row, column)


def test_each_textbook_picture_is_one_click(window, tab):
    for kind, swept in PICTURES:
        click(find(window, f"picture-{kind}-{swept}"))
        assert tab.state == picture(kind, swept) and find(window, f"picture-{kind}-{swept}").isChecked()
        assert {"polynomial": "1.1", "gaussian": "3.4", "sigmoid": "3.5"}[kind] in words(window, "basis-formula")


def test_dragging_a_centre_and_a_width_is_one_undo_each(window, tab):
    click(find(window, "picture-gaussian-nothing"))
    canvas, px = tab.canvas, tab.canvas.mapping.px
    drag(canvas, grip_at(canvas, ("centre", 1)), px((-0.4, 0.8)))
    drag(canvas, grip_at(canvas, ("width", 1)), px((0.1, 0.6)))
    assert (tab.state.values_of("centre"), tab.state.values_of("width")) == ([-0.4], [0.5])
    window.store.undo()
    assert (tab.state.values_of("centre"), tab.state.values_of("width")) == ([-0.4], [0.2])


def test_a_width_stays_positive_and_shift_changes_all(tab):
    drag(tab.canvas, grip_at(tab.canvas, ("width", 6)), tab.canvas.mapping.px((-0.9, 0.6)), keys=SHIFT)
    assert len(set(tab.state.values_of("width"))) == 1 and 0 < tab.state.values_of("width")[0] < 0.02


def test_escape_cancels_a_drag(window, tab):
    before, start = tab.state, grip_at(tab.canvas, ("centre", 3))
    press(tab.canvas, start)
    move(tab.canvas, start + 30)
    assert tab.state != before
    key(window, Qt.Key.Key_Escape)
    assert tab.state == before


def test_the_cursor_reads_every_curve(window, tab):
    drag(tab.canvas, grip_at(tab.canvas, "cursor"), tab.canvas.mapping.px((0.3, 0)))
    table = find(window, "basis-table")
    read = [float(cell(table, j, "φ(x)").data().replace("−", "-")) for j in range(11)]
    assert read == pytest.approx([math.exp(-((0.3 - j / 5) ** 2) / 0.08) for j in range(-5, 6)], rel=1e-3)
    hover(tab.canvas, tab.canvas.mapping.px((-0.96, math.exp(-0.02))))
    assert tab.hovered == 1


def test_weights_are_dragged_or_typed_and_the_sum_follows(window, tab, qtbot):
    click(find(window, "picture-polynomial-nothing"))
    click(find(window, "basis-weighted"))
    qtbot.wait(1)
    strip, table = find(window, "basis-weights"), find(window, "basis-table")
    drag(strip, grip_at(strip, 1), strip.mapping.px((1, -2)))
    table.model().setData(cell(table, 0, "w"), "1/2")
    assert tab.state.weights == (0.5, -2) and words(window, "basis-sum") == "y(x) = 0.25"
    tab.fit()
    drag(tab.canvas, tab.canvas.mapping.px((-0.8, 1.024)), tab.canvas.mapping.px((-0.8, 0.512)))
    assert tab.state.weights[1] == pytest.approx(-1, abs=0.02)


def test_the_sweep_is_typed(window, tab):
    type_into(find(window, "basis-count"), "3")
    type_into(find(window, "basis-centre-last"), "0")
    type_into(find(window, "basis-width"), "0.5")
    assert (tab.state.values_of("centre"), tab.state.values_of("width")) == ([-1, -0.5, 0], [0.5] * 3)


@pytest.mark.parametrize(("name", "text"), [("width", "0"), ("count", "0"), ("count", "1e9"), ("centre", "nan")])
def test_bad_numbers_change_nothing(window, tab, name, text):
    before = tab.state
    type_into(find(window, f"basis-{name}"), text)
    assert tab.state is before and window.notices.isVisible()


def test_extreme_curves_draw(window, tab):
    type_into(find(window, "basis-width"), "1e-100")
    click(find(window, "basis-weighted"))
    click(find(window, "picture-polynomial-power"))
    type_into(find(window, "basis-power-last"), "50")
    type_into(find(window, "basis-cursor"), "1e100")
    for _ in range(8):
        wheel(tab.canvas, (300, 300), -20)
    hover(tab.canvas, (300, 300))
    assert words(window, "basis-sum") == "y(x) = —" and not window.grab().isNull()
