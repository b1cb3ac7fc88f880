from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import Recipe
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.scaling import Scaling
from hyperplane_gui.tabs.classify.verdict.judge import verdict_of
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.problem import problem_of
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import click, find, grip_at, move, press, release, settle, words


def state_of(X, t):
    return Classification(Dataset.of_signs(X, t), Hyperplane(np.ones(np.shape(X)[1]), 0))


def test_the_verdict_follows_a_drag(window):
    canvas = window.tab.canvas
    home, across = canvas.mapping.px(window.X[0]), canvas.mapping.px([-1.2, -1.8])
    assert words(window, "verdict") == "Separable"
    press(canvas, home)
    move(canvas, across)
    while window.jobs.busy():
        move(canvas, across)
    assert words(window, "verdict") == "Not separable"
    release(canvas, across)


def test_why_gives_a_line_to_take(window, qtbot):
    window.tab.examples.open(Recipe("and"))
    click(find(window, "why"))
    settle(window, qtbot)
    for part in ("separating hyperplane theorem", "0.707107", "(0.5, 0.5) → (1, 1)", "2 x1 + 2 x2 − 3 = 0"):
        assert part in words(window, "proof")
    assert grip_at(window.tab.canvas, "gap") == pytest.approx(window.tab.canvas.mapping.px([0.75, 0.75]))
    click(find(window, "take-proof"))
    assert window.hyperplane.weights == pytest.approx([-3, 2, 2]) and words(window, "errors").startswith("0 of")
    click(find(window, "why"))
    assert not find(window, "proof").isVisible()


def test_why_writes_the_shared_point_as_two_averages(window, qtbot):
    window.tab.examples.open(Recipe("xor"))
    click(find(window, "why"))
    settle(window, qtbot)
    for part in ("★ = (0.5, 0.5)", "0.5 × (0, 1) #2 + 0.5 × (1, 0) #3", "0.5 × (0, 0) #1 + 0.5 × (1, 1) #4"):
        assert part in words(window, "proof")
    assert grip_at(window.tab.canvas, "shared") == pytest.approx(window.tab.canvas.mapping.px([0.5, 0.5]))
    assert not find(window, "take-proof").isVisible()


def test_the_verdict_is_about_the_features(window, qtbot):
    window.tab.examples.open(Recipe("xor-product"))
    settle(window, qtbot)
    assert words(window, "verdict") == "Separable (in feature space)"


def test_standardising_does_not_open_a_touch():
    state = state_of([[1000.1, 0.1], [1000.3, 0.3], [1000.2, 0.2], [1000, 5]], [-1, -1, 1, 1])
    problem = problem_of(replace(state, scaling=Scaling.of(state.data.X)))
    assert verdict_of(problem).witness.point == pytest.approx(problem.Z[2])


def test_a_class_out_of_play_is_left_out():
    data = Dataset([[1.0], [0], [2], [1], [3]], [2, 0, 0, 1, 2], ("a", "b", "c"))
    assert verdict_of(problem_of(Classification(data, Hyperplane([1])))).witness.rows.tolist() == [1, 2, 3]


def test_it_says_when_it_cannot_decide(open_window, qtbot):
    window = open_window(Worksheet(state_of([[1.0, 0], [np.nextafter(1, 2), 0]], [-1, 1])))
    click(find(window, "why"))
    settle(window, qtbot)
    assert words(window, "verdict") == "Too close to decide" and "rounding" in words(window, "proof")


def test_large_data_is_decided_in_the_background_and_never_shown_stale(window, qtbot):
    X = np.random.default_rng(0).normal(size=(60_000, 2))
    window.tab.part.apply("", state_of(X, X[:, 0] * X[:, 1]))
    assert words(window, "verdict") == "Deciding…"
    settle(window, qtbot)
    assert words(window, "verdict") == "Not separable"


@pytest.mark.parametrize("D", [1, 2, 3, 12])
def test_every_proof_draws_in_any_dimension(window, qtbot, D):
    rng = np.random.default_rng(D)
    X = rng.normal(size=(80, D))
    cases = [(X, X[:, 0], True), (X, rng.choice([-1, 1], 80), False), (X[:1], [1], True), (X[:0], [], True)]
    for points, t, separable in [*cases, (X[[0, 0]], [1, -1], False)]:
        window.tab.part.apply("", replace(state_of(points, t), shown=frozenset({"proof"})))
        window.tab.pages.open("why")
        settle(window, qtbot)
        window.tab.canvas.viewport().repaint()
        assert ("★" not in words(window, "proof")) == separable and "Checked" in words(window, "proof")
