import numpy as np
import pytest
from scipy.spatial import ConvexHull
from sklearn.svm import SVC

from hyperplane_gui.core.gates import corners
from hyperplane_gui.core.hulls import closest_pair, faces, outline


@pytest.mark.parametrize("seed", range(20))
def test_the_outline_is_qhull_s(seed):
    rng = np.random.default_rng(seed)
    xy = rng.integers(-4, 5, (30, 2)) if seed % 2 else rng.normal(size=(300, 2))
    ours, theirs = xy[outline(xy * [1e-9, 0.1] + [0, 1e3])], xy[ConvexHull(xy).vertices]
    start = np.flatnonzero((theirs == ours[0]).all(axis=1))[0]
    assert np.array_equal(ours, np.roll(theirs, -start, axis=0))


def test_flat_outlines():
    assert outline(np.zeros((0, 2))).tolist() == []
    assert outline(np.ones((3, 2))).tolist() == [0]
    assert outline(np.array([[0.2, 0.4], [0.1, 0.1], [0.3, 0.7]])).tolist() == [1, 2]
    assert outline(np.array([[1.0, 2], [1, 0], [1, 1]])).tolist() == [1, 0]


def test_a_dense_ring_has_a_bounded_outline():
    angles = np.linspace(0, 2 * np.pi, 20_000)
    assert 500 < len(outline(np.c_[np.cos(angles), np.sin(angles)])) < 5000


@pytest.mark.parametrize("seed", range(20))
def test_the_faces_are_qhull_s(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(-2, 3, (20, 3)) / 10 if seed % 2 else rng.normal(size=(30, 3))
    hull, found = ConvexHull(X), faces(X)
    area = sum(np.linalg.norm(np.cross(X[face], np.roll(X[face], -1, axis=0)).sum(axis=0)) / 2 for face in found)
    assert area == pytest.approx(hull.area)
    assert len(found) == len(np.unique(hull.equations.round(9) + 0.0, axis=0))


def test_flat_data_has_one_face():
    cube = corners(3)
    assert [len(face) for face in faces(cube)] == [4] * 6
    for rows in ([5], [0, 7], [1, 2], [0, 1], [1, 2, 4], [0, 1, 6, 7], [0, 1, 2, 3], [0, 2, 4, 6]):
        assert [sorted(face) for face in faces(cube[rows])] == [list(range(len(rows)))]


@pytest.mark.parametrize("D", [1, 2, 3, 10])
def test_the_gap_is_the_hard_margin_s(D):
    rng = np.random.default_rng(D)
    X, n = rng.normal(size=(80, D)), rng.normal(size=D)
    t = np.sign(X @ n)
    X += 0.2 * np.outer(t, n / np.linalg.norm(n)) + 5
    gap, svm = closest_pair(X, t), SVC(kernel="linear", C=1e6, tol=1e-9).fit(X, t)
    assert gap.line.w == pytest.approx(svm.coef_[0], abs=2e-3)
    assert gap.line.score([gap.positive, gap.negative]) == pytest.approx([1, -1])
    assert gap.positive - gap.negative == pytest.approx(gap.length * gap.line.normal)


def test_the_gap_of_and_and_none_for_xor():
    gap = closest_pair(corners(2), np.array([-1, -1, -1, 1]))
    assert np.r_[gap.positive, gap.negative, gap.line.weights] == pytest.approx([1, 1, 0.5, 0.5, -3, 2, 2])
    assert closest_pair(corners(2), np.array([-1, 1, 1, -1])) is None
    assert closest_pair(corners(2), np.ones(4)) is None
