import numpy as np
import pytest

from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.regression.fitting import fit
from hyperplane_gui.core.regression.triangle import MANY, triangle


def columns(kind):
    rng = np.random.default_rng(0)
    A = rng.normal(size=(MANY + 7, 5))
    if kind == "nearly parallel":
        A[:, 1] = A[:, 0] + 1e-9 * A[:, 1]
    elif kind == "one far row":  # which the sample misses
        A[1] = 1e9
    elif kind == "tiny":
        A[:, 2] *= 1e-160
    elif kind == "empty":
        A[:, 3] = 0
    return A


@pytest.mark.parametrize("kind", ["round", "nearly parallel", "one far row", "tiny", "empty"])
def test_the_triangle_of_many_rows_is_that_of_qr(kind):
    A = columns(kind)
    R = triangle(*A.shape, lambda out, rows: np.copyto(out, A[rows]))
    assert np.array_equal(R, np.triu(R))
    if kind != "empty":
        assert np.abs(R.diagonal()) == pytest.approx(np.abs(np.linalg.qr(A, "r").diagonal()), rel=1e-6, abs=0)
    assert np.linalg.norm(R @ np.ones(5)) == pytest.approx(np.linalg.norm(A.sum(axis=1)), rel=1e-12)


@pytest.mark.parametrize("noise", [0, 1e-6, 0.02, 1])
@pytest.mark.parametrize("offset", [0, 2000])
def test_a_plane_through_many_points_is_that_of_lstsq(noise, offset):
    rng = np.random.default_rng(1)
    X = rng.uniform(0, 1, (MANY, 4))
    t = X @ [1, -2, 3, 4] + 5 + noise * rng.normal(size=MANY)
    expected, squares = np.linalg.lstsq(np.c_[np.ones(MANY), X], t)[:2]
    found = fit(Dataset(X + offset, t), Basis.polynomial(4, 1))
    assert found.w == pytest.approx(expected[1:], rel=1e-10)
    assert found.mse == pytest.approx(squares[0] / MANY, rel=1e-6, abs=1e-24)
