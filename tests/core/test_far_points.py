import numpy as np
import pytest

from hyperplane_gui.core import learners
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.multiclass.training import solve
from hyperplane_gui.text.language import Refusal

TARGETS = np.arange(90) % 3
X = np.array([[0, 0], [3, 0], [0, 3.0]])[TARGETS] + np.random.default_rng(0).normal(size=(90, 2))


def with_stray(point):
    moved = X.copy()
    moved[1] = point
    return moved


@pytest.mark.parametrize("l2", [0.0, 1.0])
@pytest.mark.parametrize("point", [(1e7, 0), (1e9, 0), (1e10, 0), (1e10, -1e10)])
def test_a_far_point_on_its_own_side_does_not_move_softmax(point, l2):
    settings = Settings("logistic", l2=l2)
    found = solve(with_stray(point), TARGETS, 3, settings)
    without = solve(np.delete(X, 1, axis=0), np.delete(TARGETS, 1), 3, settings)
    assert found.stop == "converged"
    np.testing.assert_allclose(found.machine.W, without.machine.W, atol=1e-5)


@pytest.mark.parametrize("method", ["least-squares", "fisher", "logistic"])
def test_a_value_beyond_the_arithmetic_is_refused_as_with_two_classes(method):
    with pytest.raises(Refusal, match="1e20 is over 1e11 times further out"):
        solve(with_stray((1e20, -1e20)), TARGETS, 3, Settings(method))


@pytest.mark.parametrize("far", [1e7, 1e10, 1e11])
def test_nor_does_a_far_point_move_two_class_logistic_regression(far):
    t, settings = np.where(TARGETS == 1, 1.0, -1.0), Settings("logistic", l2=1.0)
    found = learners.solve(with_stray((far, 0)), t, settings)
    without = learners.solve(np.delete(X, 1, axis=0), np.delete(t, 1), settings)
    np.testing.assert_allclose(found.line.weights, without.line.weights, atol=1e-5)
