import re

import numpy as np
import pytest
from PySide6.QtCore import Qt

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.regression.examples import SOURCES, Recipe
from hyperplane_gui.worksheet import regression
from tests.driving import click, drag, find, grip_at, hover, key, settle, switch, type_into, words


def shown_mse(window):
    return float(re.findall(r"MSE = ([\d.]+)", words(window, "mse"))[-1])


def true_mse(state):
    return np.mean((state.data.targets - state.data.X @ state.line.w - state.line.w0) ** 2)


def test_the_first_example(window, tab):
    state = tab.state
    assert len(state.data) == 200 and (state.data.X.min(), state.data.X.max()) == (0, 200)
    assert words(window, "regression-equation").endswith("0.5 x + 50")
    assert shown_mse(window) == pytest.approx(true_mse(state), rel=1e-5)


def test_sliding_keeps_w_and_turning_keeps_the_other_handle(window, tab):
    canvas, px = tab.canvas, tab.canvas.mapping.px
    drag(canvas, px((100, 100)), px((100, 70)))
    assert tab.state.line.weights == pytest.approx([20, 0.5])
    pivot = canvas.mapping.view(grip_at(canvas, ("turn", 0)))
    drag(canvas, grip_at(canvas, ("turn", 1)), px((180, 40)))
    assert tab.state.line.score([[pivot[0]], [180]]) == pytest.approx([pivot[1], 40], abs=0.3)
    assert shown_mse(window) == pytest.approx(true_mse(tab.state), rel=1e-5)
    window.store.undo()
    assert tab.state.line.weights == pytest.approx([20, 0.5])


def test_points_are_clicked_dragged_brushed_typed_and_deleted(window, tab):
    canvas, px = tab.canvas, tab.canvas.mapping.px
    click(canvas, px((20, 120)))
    drag(canvas, px((20, 120)), px((40, 130)))
    assert tab.sample.table[-1] == pytest.approx([40, 130])
    model = find(window, "regression-points").model()
    model.setData(model.index(200, 2), "7")
    assert [model.index(200, j).data() for j in range(1, 5)] == ["40", "7", "70.000", "−63.000"]
    key(window, Qt.Key.Key_Delete)
    assert len(tab.state.data) == 200
    click(find(window, "brush"))
    drag(canvas, px((20, 120)), px((80, 140)))
    assert len(tab.state.data) > 210 and shown_mse(window) == pytest.approx(true_mse(tab.state), rel=1e-5)


def test_the_probe_predicts_and_says_when_it_is_outside(window, tab):
    click(find(window, "regression-probe"))
    assert words(window, "prediction") == "f(x) = 100"
    type_into(find(window, "regression-probe-x"), "-200")
    assert words(window, "prediction") == "f(x) = −50 Outside the data"
    drag(tab.canvas, grip_at(tab.canvas, "probe"), tab.canvas.mapping.px((60, 0)))
    assert words(window, "prediction") == "f(x) = 80"


@pytest.mark.parametrize("name", SOURCES)
def test_one_click_gives_the_exact_solution(window, tab, name):
    tab.examples.open(Recipe.named(name))
    click(find(window, "stage-hand"))
    click(find(window, "exact"))
    data = tab.state.data
    expected = np.linalg.lstsq(np.column_stack((np.ones(len(data)), data.X)), data.targets)[0]
    assert tab.state.line.weights == pytest.approx(expected)


def test_the_plane_is_raised_and_tilted_by_its_handles(tab, qtbot):
    tab.examples.open(Recipe.named("plane"))
    qtbot.wait(1)
    before = tab.state.line
    start = grip_at(tab.canvas, ("weight", 2))
    drag(tab.canvas, start, start - (0, 40))
    assert tab.state.line.w[0] == 0 and tab.state.line.w[1] > 0
    assert grip_at(tab.canvas, ("weight", 2)) == pytest.approx(start - (0, 40), abs=3)
    assert tab.state.line.w0 == pytest.approx(before.w0, abs=0.1)


@pytest.mark.parametrize("units", [(1, 1, 1), (1e4, 1e-3, 50)])
def test_points_are_added_and_moved_in_the_box_under_the_pointer(tab, qtbot, units):
    table = np.random.default_rng(0).uniform(1, 2, (6, 3)) * units
    tab.part.apply("Open", regression.of(Dataset(table[:, :2], table[:, 2])))
    qtbot.wait(1)
    canvas, frame = tab.canvas, tab.canvas.frame
    start = canvas.mapping.middle + np.array([-40, -70])
    click(canvas, start)
    added = tab.sample.table[6]
    assert canvas.mapping.px(added) == pytest.approx(start, abs=2)
    drag(canvas, start, end := start + np.array([70, 20]))
    moved = tab.sample.table[6]
    assert canvas.frame.same(frame) and canvas.mapping.px(moved) == pytest.approx(end, abs=3)
    assert (moved - added) @ frame.axes[2] == pytest.approx(0, abs=0.01)
    drag(canvas, end, outside := canvas.mapping.corners[1] + (-15, 15))
    assert canvas.mapping.px(tab.sample.table[6])[1] > outside[1] + 10  # the box has grown round it
    tab.store.undo()
    assert np.array_equal(tab.sample.table[6], moved)


def test_the_orbit_the_tool_and_the_page_survive_a_change_of_look(window, tab, qtbot):
    tab.examples.open(Recipe.named("plane"))
    qtbot.wait(1)
    drag(tab.canvas, start := tab.canvas.mapping.corners[3] + (20, -20), start + np.array([60, -30]))
    click(find(window, "brush"))
    tab.pages.open("histogram")
    frame = tab.canvas.frame
    window.rebuild()
    qtbot.wait(1)
    assert window.tab.canvas.frame.same(frame)
    assert (window.tab.tools.tool, window.tab.pages.current) == ("brush", "histogram")


AWKWARD = {
    "none": (np.empty((0, 1)), []),
    "one": ([[3]], [4]),
    "equal": ([[2]] * 4, [1, 2, 3, 6]),
    "exact": ([[0], [1], [2]], [1, 3, 5]),
    "huge": ([[-1e100], [1e100], [3]], [1e100, -1e100, 0]),
    "tiny": ([[1e-100], [3e-100], [0]], [1e100, 0, 1]),
    "flat": ([[1, 5], [2, 5], [3, 5]], [0, 0, 0]),
    "wide": (np.eye(3, 5), [1, 2, 3]),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_points_get_a_screen_without_nan(window, tab, qtbot, name):
    tab.part.apply("Open", regression.of(Dataset(*AWKWARD[name])))
    tab.fit()
    switch(tab, "show-squares")
    for control in (
        *("regression-probe", "page-histogram", "stage-descent", "regression-step", "view-bowl", "view-cut-w"),
        *("regression-standardise", "regression-step", "view-bowl", "view-contours", "exact"),
        *("stage-curves", "page-design", "ridge", "view-ridge", "hold-out"),
    ):
        click(find(window, control))
        settle(window, qtbot)
        hover(tab.canvas, (200, 200))
        texts = (words(window, label) for label in ("mse", "rms", "prediction", "regression-arithmetic", "z-scores"))
        assert not re.search(r"\b(nan|inf)\b", " ".join(texts))
