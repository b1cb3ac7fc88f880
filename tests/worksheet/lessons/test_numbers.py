"""The numbers that the built-in lessons state, worked out again from each page's own screen."""

from functools import cache

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LinearRegression
from sklearn.svm import SVC

from hyperplane_gui.files import lessons
from hyperplane_gui.shell.lessons import shelf
from hyperplane_gui.worksheet.lessons import goals
from hyperplane_gui.worksheet.lessons.attempt import agrees

approx = pytest.approx


@cache
def page(lesson, name):
    return next(page for page in lessons.load(shelf.entries()[lesson - 1].path).pages if page.name == name)


def screen(lesson, name):
    """X, t, w and w0."""
    state = page(lesson, name).sheet().classify
    return state.data.X, 2.0 * state.data.targets - 1, state.line.w, state.line.w0


def answers(lesson, name):
    return list(goals.right_answers(page(lesson, name).goal, page(lesson, name).sheet()))


def says(lesson, name, *numbers):
    found = page(lesson, name)
    texts = [" ".join((*found.text[code], found.task[code], found.outcome[code])) for code in found.text]
    return all(number in text for number in numbers for text in texts)


def test_scores_and_distances():
    X, _, w, w0 = screen(1, "score")
    assert answers(1, "score") == approx(X @ w + w0)
    X, t, w, w0 = screen(1, "hyperplane")
    assert answers(1, "hyperplane") == approx([X[0] @ w + w0]) and (t * (X @ w + w0) > 0).all()
    state = page(2, "perpendicular").sheet().classify
    assert answers(2, "perpendicular") == approx(state.line.w * np.subtract(state.anchors["A"], state.anchors["B"]))
    (x,), _, w, w0 = screen(2, "distance")
    assert answers(2, "distance") == approx([x @ w + w0, (x @ w + w0) / np.linalg.norm(w)])
    _, _, w, _ = screen(3, "unit")
    assert answers(3, "unit") == approx(w / np.linalg.norm(w))
    (x,), _, n, w0 = screen(3, "shadow")
    assert answers(3, "shadow") == approx([x @ n, x @ n + w0])
    assert answers(9, "largest") == approx(page(9, "largest").sheet().classify.machine.W @ [1, 1, 1])


def test_the_perceptron():
    X, t, w, w0 = screen(5, "wrong")
    margins = t * (X @ w + w0)
    assert answers(5, "wrong") == approx(margins[margins <= 0])
    after = screen(5, "predict")
    assert [*after[2], after[3]] == [*(w + X[4]), w0 + 1] and says(5, "update", str(X[4] @ after[2] + after[3]))
    assert answers(5, "predict") == [3, 3, -1]
    X, t, _, _ = screen(5, "converge")
    v, updates = np.zeros(3), 0
    for a in np.tile(t[:, None] * np.column_stack((X, np.ones(4))), (50, 1)):
        v, updates = (v + a, updates + 1) if a @ v <= 0 else (v, updates)
    assert says(5, "converge", str(updates))


def test_the_learners():
    X, t, w, w0 = screen(6, "squares")
    assert answers(6, "squares") == approx(((t - X @ w - w0) ** 2)[[2, 1]])
    assert answers(6, "logistic") == approx(expit([0, np.log(4)]))
    X, t, w, w0 = screen(6, "margin")
    machine = SVC(kernel="linear", C=1e6).fit(X, t)
    assert (t * (X @ w + w0) > 0).all() and len(machine.support_) == 3
    assert says(6, "margin", f"{1 / np.linalg.norm(machine.coef_):.2f}")


def test_regression():
    state = page(7, "residual").sheet().regression
    x, t = state.data.X, state.data.targets
    assert answers(7, "residual") == approx([0.25 * x[2, 0] + 1, t[2] - 0.25 * x[2, 0] - 1])
    best = LinearRegression().fit(x, t)
    assert says(7, "mse", f"{best.coef_[0]:.2f}", f"{best.intercept_:.1f}", f"{np.var(t - best.predict(x)):.4f}")
    state = page(7, "noise").sheet().regression
    best = LinearRegression().fit(x := state.data.X, t := state.data.targets)
    assert state.line.weights == approx([best.intercept_, *best.coef_], rel=1e-5)
    mse, goal = np.var(t - best.predict(x)), page(7, "noise").goal
    assert says(7, "noise", f"{mse:.0f}") and goal.labels[int(goal.numbers[0]) - 1]["en"] == f"{4 * mse:.0f}"


def test_generalisation():
    state = page(8, "test").sheet().regression
    test = state.recipe.test()
    fits = [np.polynomial.Polynomial.fit(state.data.X[:, 0], state.data.targets, M) for M in range(10)]
    rms = [np.sqrt(np.mean((fit(test.X[:, 0]) - test.targets) ** 2)) for fit in fits]
    assert [M for M in range(10) if rms[M] <= page(8, "test").goal.numbers[0]] == [3]
    assert says(8, "test", f"{rms[3]:.2f}", f"{rms[9]:.2f}") and rms[9] > rms[0]


@pytest.mark.parametrize(
    ("given", "right", "good"),
    [(0.1 + 0.2, 0.3, True), (104.9, 105, False), (1.41, 2**0.5, True), (1.4, 2**0.5, False), (1e-9, 0, False)],
)
def test_short_answers_must_be_exact_and_others_need_three_digits(given, right, good):
    assert agrees(given, right) is good
