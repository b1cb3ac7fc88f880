from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

from hyperplane_gui.core import separability
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.progress import Cancelled, listening
from hyperplane_gui.core.proofs import Witness, mismatch, separates_exactly
from hyperplane_gui.core.separability import decide

SQUARE = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
AND, XOR = np.array([-1, -1, -1, 1]), np.array([-1, 1, 1, -1])
exact = np.vectorize(Fraction, otypes=[object])


def by_linprog(X, t):
    A = t[:, None] * np.c_[X, np.ones(len(X))]
    return linprog(np.zeros(A.shape[1]), A_ub=-A, b_ub=-np.ones(len(X)), bounds=(None, None)).status == 0


def proved(X, t):
    """The verdict, once its proof has been checked in fractions."""
    X, t = np.array(X, dtype=float), np.array(t)
    verdict = decide(X, t)
    if verdict.separable:
        assert verdict.witness is None
        assert (t * (exact(X) @ exact(verdict.line.w) + Fraction(verdict.line.w0)) > 0).all()
    elif verdict.separable is False:
        point, rows, weights = verdict.witness.point, verdict.witness.rows, verdict.witness.weights
        assert verdict.line is None and len(set(rows)) == len(rows) <= X.shape[1] + 2 and (weights > 0).all()
        for side in (t[rows] > 0, t[rows] < 0):
            assert weights[side].sum() == pytest.approx(1, abs=1e-14)
            average = exact(weights[side]) @ exact(X[rows[side]])
            assert (abs(average - exact(point)) <= 1e-13 * np.abs(X[rows]).max(axis=0)).all()
    return verdict.separable


def test_and_is_separable_and_xor_meets_in_the_middle():
    assert proved(SQUARE, AND) is True
    witness = decide(SQUARE, XOR).witness
    assert witness.point.tolist() == [0.5, 0.5] and witness.weights.tolist() == [0.5] * 4


@pytest.mark.parametrize(
    ("X", "t", "point"),
    [
        ([[0, 0], [2, 2], [1, 1], [0, 3]], [-1, -1, 1, 1], [1, 1]),
        ([[0.1, 0.7], [0.3, 0.1], [0.2, 0.4], [0.9, 0.9]], [-1, -1, 1, 1], [0.2, 0.4]),
        ([[1000.1, 0.1], [1000.3, 0.3], [1000.2, 0.2], [1000, 5]], [-1, -1, 1, 1], [1000.2, 0.2]),
        ([[0], [0.3], [0.1 + 0.2], [1]], [-1, -1, 1, 1], [0.3]),
        ([[1, 2], [1, 2]], [1, -1], [1, 2]),
        ([[0, 0], [0, 0]], [1, -1], [0, 0]),
        ([[0, 0, 0], [1, 1, 1], [3, 3, 3]], [1, -1, 1], [1, 1, 1]),
    ],
)
def test_hulls_that_touch_are_not_separable(X, t, point):
    assert proved(X, t) is False
    assert decide(np.array(X), np.array(t)).witness.point == pytest.approx(point, rel=1e-15)


@pytest.mark.parametrize("seed", range(60))
def test_the_verdict_on_a_lattice_is_the_lp_s_in_any_units(seed):
    rng = np.random.default_rng(seed)
    D = rng.integers(1, 6)
    X = rng.integers(-2, 3, (rng.integers(2, 4 * D + 4), D))
    # Points on the hidden hyperplane take either class, which makes hulls touch.
    t = np.where(X @ rng.integers(-2, 3, D) + rng.random(len(X)) - 0.5 > 0, 1, -1)
    truth, units = by_linprog(X, t), 10.0 ** rng.integers(-80, 80, D)
    redundant = np.c_[X, X @ rng.integers(-2, 3, D), np.full(len(X), 7)] / 10
    for changed in (X, X / 10, X * units, (X * 0.1 + 10.0 ** rng.integers(0, 11, D)) * units, redundant):
        assert proved(changed, t) == truth


@pytest.mark.parametrize("gap", [1e-6, 1e-10, 1e-13])
@pytest.mark.parametrize("D", [1, 2, 7])
def test_a_narrow_gap_stays_open_and_a_narrow_overlap_stays_shut(gap, D):
    rng = np.random.default_rng(D)
    n, t = np.linalg.qr(rng.normal(size=(D, 1)))[0][:, 0], rng.choice([-1, 1], 200)
    X = rng.normal(size=(200, D))
    X -= np.outer(X @ n, n)
    close = rng.random(200) < 0.6
    assert proved(X + np.outer(t * np.where(close, gap, 1), n), t) is True
    assert proved(X + np.outer(t * np.where(close, -gap, 1), n), t) is False


def test_sizes_may_differ_wildly_within_a_feature():
    assert proved([[-1e90], [0], [1e-90], [1e90]], [-1, -1, 1, 1]) is True
    assert proved(np.r_[SQUARE, [[1e30, -1e30]]], [*XOR, 1]) is False
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 3)) * 10.0 ** rng.uniform(-20, 20, (60, 1))
    assert proved(X, np.sign(X @ [1, -2, 0.5]).astype(int)) is True


def test_timestamps_one_microsecond_apart_are_separable():
    assert proved(1.7e15 + np.arange(1000.0)[:, None], np.repeat([-1, 1], 500)) is True
    assert proved(SQUARE * 2 + 1e16, XOR) is False


def test_neighbouring_floats_cannot_be_decided():
    verdict = decide(np.array([[1.0], [np.nextafter(1, 2)]]), np.array([-1, 1]))
    assert (verdict.separable, verdict.line, verdict.witness) == (None, None, None)


def test_more_dimensions_than_points():
    rng = np.random.default_rng(0)
    X, t = rng.normal(size=(12, 80)), np.resize([1, -1], 12)
    assert proved(X, t) is True
    X[1] = (X[0] + X[2] + X[4]) / 3
    assert proved(X, t) is False
    assert decide(X, t).witness.rows.tolist() == [0, 1, 2, 4]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("offset", [0, -1e40])
def test_one_class_is_separable(sign, offset):
    assert proved(SQUARE + offset, [sign] * 4) is True


def test_no_points_are_separable():
    assert decide(np.zeros((0, 3)), np.zeros(0)).line.dimension == 3


def test_one_stray_point_among_many_is_found():
    X = np.random.default_rng(0).normal(size=(50_000, 3))
    t = np.where(X @ [1, 2, 3] > 1, 1, -1).astype(np.int8)
    assert decide(X, t).line.errors(X, t) == 0
    stray = int(np.linalg.norm(X, axis=1).argmin())
    t[stray] *= -1
    assert proved(X, t) is False and stray in decide(X, t).witness.rows


def test_sonar_is_separable(public_data):
    table = np.loadtxt(public_data / "sonar.csv", delimiter=",", dtype=str)
    assert proved(table[:, :-1].astype(float), np.where(table[:, -1] == "M", 1, -1)) is True


def test_it_can_be_cancelled():
    def cancel(done):
        raise Cancelled

    with listening(cancel), pytest.raises(Cancelled):
        decide(SQUARE, AND)


def test_a_solver_s_false_answer_is_never_passed_on(monkeypatch):
    lie = (Hyperplane([1, 0], -0.5), np.array([0, 3]), np.ones(2))
    monkeypatch.setattr(separability, "_search", lambda *_: lie)
    assert decide(SQUARE, AND).separable is None


def test_the_checks_refuse_false_proofs():
    rows, middle = np.arange(4), np.array([0.5, 0.5])
    assert mismatch(Witness(middle, rows, np.full(4, 0.5)), SQUARE, XOR).tolist() == [0, 0]
    for weights in ([0.5, 0.4, 0.6, 0.5], [0.25] * 4, [0.5, 1.5, -0.5, 0.5]):
        assert mismatch(Witness(middle, rows, np.array(weights)), SQUARE, XOR) is None
    assert not separates_exactly(Hyperplane([1, 1], -0.3), np.array([[0.1, 0.2]]), np.array([1]))
