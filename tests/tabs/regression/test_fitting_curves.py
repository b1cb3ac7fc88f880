import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from sklearn.linear_model import Ridge

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.regression.examples import Recipe
from hyperplane_gui.worksheet import regression
from tests.driving import click, drag, find, grip_at, key, settle, type_into, words


@pytest.fixture
def sine(window, tab, qtbot):
    tab.examples.open(Recipe.named("sine"))
    qtbot.wait(1)
    settle(window, qtbot)
    return tab.state.data


def shown_weights(window):
    model = find(window, "regression-weights").model()
    return [float(model.index(j, 1).data().replace("−", "-")) for j in range(model.rowCount())]


def choose_gaussians(window):
    find(window, "family").setFocus()
    key(window, Qt.Key.Key_Down)


def test_clicking_the_chart_sets_the_degree(window, tab, sine):
    chart = find(window, "generalisation")
    click(chart, chart.mapping.px((6, 0.5)))
    assert find(window, "basis-size").text() == "6"
    assert shown_weights(window) == pytest.approx(np.polyfit(sine.X[:, 0], sine.targets, 6)[::-1])


def test_ridge_follows_ln_lambda(window, tab, sine):
    type_into(find(window, "basis-size"), "9")
    click(find(window, "ridge"))
    type_into(find(window, "ln-lambda"), "-5")
    peer = Ridge(math.exp(-5), solver="svd").fit(sine.X ** np.arange(1, 10), sine.targets)
    assert shown_weights(window) == pytest.approx([peer.intercept_, *peer.coef_])


def test_dragging_a_centre_refits(window, tab, sine):
    choose_gaussians(window)
    start = grip_at(tab.canvas, ("centre", 3))
    drag(tab.canvas, start, (tab.canvas.mapping.px((0.6, 0))[0], start[1]))
    Phi = np.exp(-((sine.X - [0, 0.25, 0.6, 0.75, 1]) ** 2) / (2 * 0.25**2))
    assert shown_weights(window) == pytest.approx(np.linalg.lstsq(np.insert(Phi, 0, 1, axis=1), sine.targets)[0])
    click(find(window, "page-design"))
    assert float(find(window, "design").model().index(4, 4).data()) == pytest.approx(Phi[4, 2], rel=1e-3)


def test_a_width_that_underflows_and_too_few_points_are_explained(window, tab, sine):
    type_into(find(window, "basis-size"), "12")
    assert "other weights" in words(window, "rms")
    choose_gaussians(window)
    type_into(find(window, "regression-width"), "1e-9")
    assert "too small" in words(window, "rms")


def test_curves_go_to_the_points_and_come_back_weighted(window, tab, sine):
    window.open_tab("basis")
    click(find(window, "basis-send"))
    assert window.tab is tab and [term.centre[0] for term in tab.state.basis.terms] == pytest.approx(
        np.linspace(0, 1, 11)
    )
    click(find(window, "regression-send"))
    curves = window.tab.state
    assert curves.weighted and [curves.total(x) for x in sine.X[:, 0]] == pytest.approx(sine.targets)


def test_held_out_points_are_not_fitted_and_large_fits_go_to_the_background(window, tab, qtbot):
    x = np.linspace(0, 1, 60_000)
    t = np.where(np.arange(len(x)) % 4 == 3, x + 2, x)
    tab.part.apply("Open", replace(regression.of(Dataset(x[:, None], t)), stage="curves"))
    click(find(window, "hold-out"))
    settle(window, qtbot)
    assert words(window, "rms") == "RMS Training set 0 Test set 2"
