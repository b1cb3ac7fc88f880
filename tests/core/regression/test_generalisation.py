import numpy as np
import pytest

from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.regression.examples import Recipe
from hyperplane_gui.core.regression.generalisation import by_ridge, by_size, fresh_fits
from hyperplane_gui.core.regression.least_squares import LeastSquares

RECIPE = Recipe.named("sine")
TRAINING, TEST = RECIPE.sample(), RECIPE.test()


def test_rms_by_degree_agrees_with_numpy_and_shows_over_fitting():
    sweep = by_size(TRAINING, TEST, Basis.polynomial(1, 3), 0)
    assert list(sweep.places) == list(range(10))
    for degree in sweep.places:
        curve = np.polynomial.Polynomial.fit(TRAINING.X[:, 0], TRAINING.targets, degree)
        expected = [np.sqrt(np.mean((curve(data.X[:, 0]) - data.targets) ** 2)) for data in (TRAINING, TEST)]
        assert [sweep.training[degree], sweep.test[degree]] == pytest.approx(expected, abs=1e-9)
    assert sweep.test[9] > 1.3 * sweep.test[3]


def test_ridge_trades_training_error_for_test_error():
    sweep = by_ridge(LeastSquares(TRAINING.X, TRAINING.targets, Basis.polynomial(1, 9)), TEST)
    assert (np.diff(sweep.training) > 0).all() and sweep.test.min() < 0.8 * sweep.test[0]


def test_fresh_fits_differ_and_average_to_the_true_curve():
    y = np.array([fit.values(TEST.X) for fit in fresh_fits(RECIPE, Basis.polynomial(1, 5), 0)])
    assert y.std(axis=0).min() > 0.05
    assert y.mean(axis=0) == pytest.approx(np.sin(2 * np.pi * TEST.X[:, 0]), abs=0.2)
