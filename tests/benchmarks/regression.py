"""Least squares beside scikit-learn, and drags in the Regression and Basis functions tabs."""

from dataclasses import replace
from functools import partial
from itertools import count

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures

from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.regression.examples import Recipe
from hyperplane_gui.core.regression.fitting import fit
from hyperplane_gui.worksheet import regression
from tests.benchmarks.timing import Row, best_ms


def ours(X, t, degree, l2):
    fit(Dataset(X, t), Basis.polynomial(X.shape[1], degree), l2=l2)


def peer(X, t, degree, l2):
    (Ridge(l2) if l2 else LinearRegression()).fit(PolynomialFeatures(degree, include_bias=False).fit_transform(X), t)


def rows():
    yield from fits()
    yield from drags()


def fits():
    rng = np.random.default_rng(0)
    for measure, X, degree, l2, target in (
        ("Degree 9, 1e6 points", rng.uniform(0, 1, (10**6, 1)), 9, 0, 2),
        ("Degree 9, 1e6 heavy-tailed points", rng.lognormal(0, 1, (10**6, 1)), 9, 0, 2),
        ("Degree 9 with ridge, 1e6 points", rng.uniform(0, 1, (10**6, 1)), 9, 1, None),
        ("Degree 3 in 4 features, 1e5 points", rng.normal(size=(10**5, 4)), 3, 0, None),
        ("A plane in 50 features, 1e5 points", rng.normal(size=(10**5, 50)), 1, 0, None),
    ):
        t = np.sin(6 * X[:, 0]) + rng.normal(0, 0.3, len(X))
        ours_ms, peer_ms = (best_ms(partial(work, X, t, degree, l2), 3) for work in (ours, peer))
        yield Row(measure, ours_ms, "scikit-learn", peer_ms, target)


def drag_ms(window, canvas, grip):
    """One frame of a drag, with everything on screen repainted."""
    from PySide6.QtTest import QTest

    from tests.driving import grip_at, move, press, release

    QTest.qWait(20)
    while window.jobs.busy():
        QTest.qWait(5)
    start, frames = grip_at(canvas, grip), count()
    press(canvas, start)
    ms = best_ms(lambda: [move(canvas, start + 6 + next(frames) % 10) for _ in range(10)], 4) / 10
    release(canvas, start)
    return ms


def drags():
    from PySide6.QtWidgets import QApplication

    from hyperplane_gui.shell.window import Window
    from tests.driving import find

    _application = QApplication.instance() or QApplication([])
    window = Window()
    window.document.guards = False
    window.show()
    yield Row("Drag a centre among 11 Gaussians", drag_ms(window, window.open_tab("basis").canvas, ("centre", 3)))
    tab = window.open_tab("regression")
    yield Row("Turn the regression line, 200 points", drag_ms(window, tab.canvas, ("turn", 1)))
    times = []
    for size in (100, 10**6):
        tab.part.apply("Open", replace(regression.example(Recipe("line", size, 5), tab.state), stage="descent"))
        times.append(drag_ms(window, find(window, "objective"), "here"))
    yield Row("Drag on the contours, 1e6 points", times[1], "the same with 100 points", times[0])
    tab.examples.open(Recipe.named("sine"))
    tab.part.change("Choose", basis=Basis.spread("gaussian", tab.state.data.X, 5))
    yield Row("Drag a centre, with the fit and its test errors following", drag_ms(window, tab.canvas, ("centre", 3)))
    window.close()
