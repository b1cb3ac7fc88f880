"""The Data page, and the bars that stand for many weights."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import Recipe
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.dimensions.captions import slice_statement
from hyperplane_gui.text import tex
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import click, drag, find, key, move, press, release, type_into, words


@pytest.fixture
def iris(open_window):
    window = open_window(Worksheet(classification.example(Recipe("iris-4d"), classification.first())))
    click(find(window, "page-data"))
    return window


def choose(window, name, steps):
    find(window, name).setFocus()
    for _ in range(steps):
        key(window, Qt.Key.Key_Down)


def test_the_dimension_changes_by_button_or_by_typing_and_undo_brings_all_back(iris):
    tab, before = iris.tab, iris.tab.state
    for D in (3, 2, 1):
        click(find(iris, f"dimension-{D}"))
        assert np.array_equal(tab.state.data.X, before.data.X[:, :D]) and len(tab.canvas.frame.origin) == D
        assert find(iris, "edge-on").isVisible() == (D == 3)
    type_into(find(iris, "dimension"), "12")
    assert tab.state.data.dimension == 12
    for refused in ("0", "1001", "2.5"):
        type_into(find(iris, "dimension"), refused)
        assert tab.state.data.dimension == 12 and find(iris, "dimension").text() == "12"
    for _ in range(4):
        tab.store.undo()
    assert tab.state is before and find(iris, "dimension-4").isChecked()
    click(find(iris, "remove2"))
    assert tab.state.data.features == ("sepal length", "petal length", "petal width")


def test_standardising_changes_what_is_drawn_and_read_out_together(iris):
    tab, before = iris.tab, iris.tab.state
    X = before.data.X
    click(find(iris, "standardise"))
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    assert pytest.approx(Z) == tab.space.X and tab.state.line.score(Z) == pytest.approx(before.line.score(X))
    assert tab.canvas.frame.project(Z)[:, 0] == pytest.approx(before.line.score(X) / tab.state.line.norm)
    assert "z1" in words(iris, "equation") and "mean" in words(iris, "standard-formula")
    click(find(iris, "standardise"))
    assert tab.state.line.weights == pytest.approx(before.line.weights) and tab.space.X is X


def test_a_slice_shows_the_chosen_features_at_the_stated_coordinates(iris):
    tab, line = iris.tab, iris.tab.state.line
    choose(iris, "view", 1)
    choose(iris, "view-axis-1", 2)
    assert tab.state.viewed == (0, 3) and "petal width" in tab.canvas.axes.up
    assert np.array_equal(tab.canvas.frame.project(tab.problem.Z), tab.problem.Z[:, [0, 3]])
    type_into(find(iris, "slice3"), "2.5")
    assert "".join(tex.plain(slice_statement(tab.space.camera, tuple("abcd"))).split()) == "Sliceatb=3.1,c=2.5."
    mapping = tab.canvas.mapping
    for a, d in mapping.view(mapping.crossing(line)):
        assert line.score([a, 3.1, 2.5, d]) == pytest.approx(0, abs=1e-9)
    choose(iris, "view", 1)
    section = tab.space.solid.section(line)
    assert tab.state.viewed == (0, 3, 1) and set(section[:, 2]) == {2.5}
    assert line.score(section) == pytest.approx(0, abs=1e-9)


def test_a_weight_bar_is_dragged_as_one_undo_cancelled_or_typed(iris):
    tab, before, bar = iris.tab, iris.tab.state, find(iris, "bar2")
    assert bar.accessibleName() == "w₂ sepal width"
    drag(bar, (bar.width() / 2, 8), (bar.width() / 5, 8))
    changed = tab.state.line.weights != before.line.weights
    assert changed.tolist() == [False, False, True, False, False] and tab.state.line.w[1] < 0
    tab.store.undo()
    bar.setFocus()
    press(bar, (10, 8))
    move(bar, (20, 8))
    key(iris, Qt.Key.Key_Escape)
    release(bar, (20, 8))
    assert tab.state is before
    type_into(find(iris, "w4"), "-1/4")
    assert tab.state.line.w[3] == -0.25


def test_the_overview_reaches_any_of_a_thousand_weights(open_window):
    X = np.random.default_rng(0).normal(size=(30, 1000))
    window = open_window(Worksheet(Classification(Dataset.of_signs(X, X[:, 0]), Hyperplane(np.arange(1000.0)))))
    overview = find(window, "weight-overview")
    click(overview, (overview.width(), 5))
    assert find(window, "w1000").text() == "999"
    type_into(find(window, "w1000"), "7")
    assert window.tab.state.line.w[-2:].tolist() == [998, 7]
