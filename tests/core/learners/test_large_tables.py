"""The short cuts for many rows or many features end where the plain methods do."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.svm import SVC

from hyperplane_gui.core import worst_pairs
from hyperplane_gui.core.hulls import closest_pair
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import chord, hinge, logistic, solve, svm
from hyperplane_gui.core.learners.settings import Settings

KINDS = ["round", "grid", "units", "collinear", "twice", "stray", "binary"]


def table(kind, n, d, noise=1.0):
    random = np.random.default_rng(n + d)
    X = random.normal(size=(n, d))
    t = np.where(X.sum(axis=1) / d**0.5 + noise * random.normal(size=n) > 0.3, 1, -1)
    if kind == "collinear":
        X[:, 1], X[:, -1] = X[:, 0], 3
    elif kind == "twice":
        X[n // 2 :], t[n // 2 :] = X[: n // 2], t[: n // 2]
    elif kind == "stray":
        X[5] *= 1e4
    changed = {"grid": X.round(), "units": X * np.logspace(-3, 3, d) + 100, "binary": (X > 0) * 1.0}
    return changed.get(kind, X), t


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("n", "c"), [(10, 1.0), (150, 1e-3), (150, 1.0), (150, 1e6)])
def test_the_soft_margin_is_the_same_from_an_interior_guess(monkeypatch, kind, n, c):
    X, t = table(kind, n, 16)
    guessed = solve(X, t, settings := Settings("svm", c=c))
    monkeypatch.setattr(hinge, "WIDE", 1000)
    plain = solve(X, t, settings)
    assert guessed.stop == plain.stop == "converged"
    assert guessed.line.score(X) == pytest.approx(plain.line.score(X), rel=1e-7, abs=1e-7)
    assert guessed.support.tolist() == plain.support.tolist()


def test_a_hundred_features_take_a_few_dozen_steps_to_a_soft_margin_as_good_as_svcs():
    X, t = table("round", 400, 100)
    ours, peer = solve(X, t, settings := Settings("svm", c=0.1)), SVC(kernel="linear", C=0.1).fit(X, t)
    assert len(ours.run) < 40
    theirs = Hyperplane(peer.coef_[0], peer.intercept_[0])
    assert svm.loss(ours.line, X, t, settings) <= svm.loss(theirs, X, t, settings)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("l2", [0.0, 50.0])
@pytest.mark.parametrize(("n", "d"), [(logistic.MANY, 12), (logistic.VAST // 4, 4)])
def test_logistic_on_a_large_table_leaves_newton_nothing_to_do(kind, l2, n, d):
    X, t = table(kind, n, d)
    found = solve(X, t, Settings("logistic", l2=l2))
    Phi, p = np.column_stack((np.ones(len(X)), X - X.mean(axis=0))), expit(found.line.score(X))
    penalty = np.diag([0.0] + [l2] * d)
    gradient, H = (p - (t > 0)) @ Phi + penalty @ found.line.weights, Phi.T * (p * (1 - p)) @ Phi + penalty
    assert found.stop == "converged"
    step = np.linalg.lstsq(H, gradient, rcond=1e-14)[0]
    assert (np.abs(step) * np.median(np.abs(Phi), axis=0)).max() < 1e-8  # each weight's effect on a typical y


@pytest.mark.parametrize(("kind", "settles"), [("round", True), ("units", True), ("collinear", False)])
def test_chords_settle_unless_the_minimum_is_not_unique(kind, settles):
    X, t = table(kind, logistic.MANY, 12)
    rows = np.arange(1000)
    first = solve(X[rows], t[rows], Settings("logistic")).line.weights
    assert (chord.refine(X, t, 0.0, first, rows) is not None) == settles


@pytest.mark.parametrize("rare", [0, 3, 2000])
def test_a_large_wide_table_can_have_no_finite_optimum(rare):
    """Either the classes are apart, or one feature marks some points of one class."""
    X, t = table("round", logistic.MANY, 12, noise=float(rare > 0))
    if rare:
        X[:, 0] = np.isin(np.arange(len(X)), np.flatnonzero(t > 0)[:rare])
    assert solve(X, t, Settings("logistic")).stop == "no-finite-optimum"


@pytest.mark.parametrize("d", [1, 2, 6])
@pytest.mark.parametrize("positives", [1, 400])
def test_the_widest_gap_is_the_same_from_a_few_rows_at_a_time(monkeypatch, d, positives):
    X, _ = table("round", 1000, d)
    t = np.where(X.sum(axis=1) >= np.sort(X.sum(axis=1))[-positives], 1, -1)
    whole = solve(X, t, Settings("svm"))
    monkeypatch.setattr(worst_pairs, "WORKING_ROWS", 16)
    part, gap = solve(X, t, Settings("svm")), closest_pair(X, t)
    assert part.line.weights == pytest.approx(whole.line.weights, rel=1e-8)
    assert np.linalg.norm(gap.positive - gap.negative) == pytest.approx(2 * whole.margin)
    X[t.argmax()] = X[t < 0].mean(axis=0)
    assert closest_pair(X, t) is None
