import numpy as np
import pytest
from sklearn.decomposition import PCA

from hyperplane_gui.core.directions import Scatter
from hyperplane_gui.core.hyperplane import Hyperplane


@pytest.mark.parametrize(("N", "D"), [(200, 4), (208, 60), (20, 300)])
def test_across_is_r_and_up_is_the_first_component_of_what_remains(N, D):
    rng = np.random.default_rng(D)
    X, line = rng.normal(size=(N, D)) @ rng.normal(size=(D, D)) + 5, Hyperplane(rng.normal(size=D), 2)
    frame = Scatter.of(X).frame(line)
    assert frame.project(X)[:, 0] == pytest.approx(line.signed_distance(X))
    assert abs(frame.axes[1] @ PCA(1, svd_solver="full").fit(line.project(X)).components_[0]) == pytest.approx(1)
    components = PCA(2, svd_solver="full").fit(X).components_
    assert np.abs(Scatter.of(X).frame(None).axes @ components.T) == pytest.approx(np.eye(2), abs=1e-6)


@pytest.mark.parametrize("X", [np.empty((0, 5)), np.ones((1, 5)), np.ones((9, 5)), np.outer(np.arange(9), np.ones(5))])
def test_points_without_spread_still_get_an_orthonormal_frame(X):
    for line in (None, Hyperplane(np.zeros(5)), Hyperplane(np.ones(5)), Hyperplane(np.eye(5)[0], 1e99)):
        axes = Scatter.of(X).frame(line).axes
        assert axes @ axes.T == pytest.approx(np.eye(2))


def test_the_picture_does_not_turn_over_as_w_turns():
    scatter, frame = Scatter.of(np.random.default_rng(0).normal(size=(99, 4)) * (3, 3, 1, 1)), None
    for angle in np.linspace(0, 7, 50):
        before, frame = frame, scatter.frame(Hyperplane([np.cos(angle), np.sin(angle), 0, 0]), frame)
        assert before is None or before.axes[1] @ frame.axes[1] > 0.9
