import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy.optimize import linprog

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.weight_space import geometry
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import click, drag, find, grip_at, hover, switch, words

SQUARE, AND = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, -1, -1, 1])
LOW, HIGH = np.full(2, -5.0), np.full(2, 5.0)


def test_the_solutions_of_and_are_a_triangle_until_the_bias_is_zero():
    def corners(w0):
        return geometry.solutions([geometry.constraints(SQUARE, AND, np.array([w0, 9, 9]), (1, 2))], LOW, HIGH)

    assert sorted(corners(-1.5).round(9).tolist()) == [[0, 1.5], [1.5, 0], [1.5, 1.5]]
    assert not len(corners(0))


def test_constraints_that_only_touch_leave_no_solution():
    assert not len(geometry.solutions([np.array([[0.1, 0.7, 0.3], [-0.1, -0.7, -0.3]])], LOW, HIGH))


@pytest.mark.parametrize("seed", range(12))
def test_counts_and_regions_agree_with_scoring_and_an_lp(seed):
    random = np.random.default_rng(seed)
    X, weights = random.integers(-3, 4, (15, 3)) * 1.0, random.normal(size=4)
    t = np.where(X @ weights[1:] + weights[0] + seed % 2 * random.normal(size=15) > 0, 1, -1)
    axes = tuple(random.permutation(4)[:2])
    lines, u, v = geometry.constraints(X, t, weights, axes), np.linspace(-4.01, 3.9, 9), np.linspace(3.03, -3.1, 7)

    def errors(a, b):
        moved = weights.copy()
        moved[list(axes)] = a, b
        return Hyperplane.from_weights(moved).errors(X, t)

    assert geometry.error_counts(lines, u, v).tolist() == [[errors(a, b) for a in u] for b in v]
    corners = geometry.solutions([lines[:6], lines[6:]], LOW, HIGH)
    leftmost = linprog([1, 0], -lines[:, :2], lines[:, 2] - 1e-9, bounds=(-5, 5))
    assert bool(len(corners)) == leftmost.success
    if leftmost.success:
        assert (corners[:, 0].min(), errors(*corners.mean(axis=0))) == (pytest.approx(leftmost.fun, abs=1e-6), 0)


@pytest.fixture
def opened(open_window):
    window = open_window(Worksheet(Classification(Dataset.of_signs(SQUARE, AND), Hyperplane([0.5, 0.5], -1.5))))
    switch(window.tab, "companion-weights")
    return window, find(window, "weight-space")


def test_each_view_follows_a_drag_in_the_other(opened):
    window, view = opened
    drag(view, grip_at(view, "weights"), view.mapping.px([1, 1]))
    assert (window.hyperplane.weights, window.tab.tally.errors) == (pytest.approx([-1.5, 1, 1], abs=0.02), 0)
    canvas = window.tab.canvas
    tip = grip_at(canvas, "tip")
    drag(canvas, tip, tip - (30, 0))
    assert view.mapping.world(grip_at(view, "weights")) == pytest.approx(window.hyperplane.w)
    assert window.hyperplane.w[0] < 0.95


def test_the_slice_is_named_and_can_be_changed(opened):
    window, view = opened
    assert words(window, "weight-slice") == "Slice at w0 = −1.5"
    QTest.keyClick(find(window, "weight-axis-1"), Qt.Key.Key_Down)
    assert words(window, "weight-slice") == "Slice at w2 = 0.5"
    click(view, view.mapping.px([0.2, -0.6]))
    assert window.hyperplane.weights == pytest.approx([-0.6, 0.2, 0.5], abs=0.02)


def test_a_constraint_is_linked_to_its_point(opened):
    window, view = opened
    hover(view, view.mapping.px([1.1, 0.4]))
    assert window.tab.selection.hovered == 3
