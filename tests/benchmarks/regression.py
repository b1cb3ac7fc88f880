"""Least squares beside scikit-learn."""

from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import PolynomialFeatures

from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.regression.fitting import fit
from tests.benchmarks.timing import Row, best_ms


def ours(X, t, degree, l2):
    fit(Dataset(X, t), Basis.polynomial(X.shape[1], degree), l2=l2)


def peer(X, t, degree, l2):
    (Ridge(l2) if l2 else LinearRegression()).fit(PolynomialFeatures(degree, include_bias=False).fit_transform(X), t)


def rows():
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
