import numpy as np
import pytest
from scipy.optimize import nnls

from hyperplane_gui.core.learners import novikoff, perceptron
from hyperplane_gui.core.learners.settings import Settings

SQUARE = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])


def test_and_by_hand():
    # The shortest weights with t·y ≥ 1 are (−3; 2, 2), and the longest input is (1; 1, 1).
    assert novikoff.bound(SQUARE, np.array([-1, -1, -1, 1])).updates == pytest.approx(3 * 17)


def test_there_is_no_bound_without_a_solution():
    assert novikoff.bound(SQUARE, np.array([-1, 1, 1, -1])) is None
    assert novikoff.bound(SQUARE, np.array([-1, -1, -1, 1]), bias=False) is None
    assert novikoff.bound(np.empty((0, 2)), np.empty(0)) is None


@pytest.mark.parametrize("seed", range(10))
def test_the_margin_is_the_widest_and_the_bound_holds(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(25, 1 + seed % 4))
    t = np.where(X.sum(axis=1) > 0.3, 1, -1)
    Z = t[:, None] * np.c_[np.ones(25), X]
    u = nnls(np.vstack((Z.T, np.ones(25))), np.r_[np.zeros(Z.shape[1]), 1])[0]
    found = novikoff.bound(X, t)
    assert found.gamma == pytest.approx(np.linalg.norm(u @ Z / u.sum()))
    run = perceptron.start(X, t, Settings(order="shuffled", seed=seed))
    run.finish()
    assert run.updates <= found.updates
