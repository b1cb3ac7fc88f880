from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import nice, to_grid, to_resolution
from hyperplane_gui.core.scaling import Scaling, unlike_units

tenths = st.integers(-30, 30).map(lambda n: Fraction(n, 10))


def test_the_worked_example():
    line = Hyperplane([-2, 4], 6)
    assert (line.norm, line.offset) == pytest.approx((4.47214, -1.34164), abs=1e-5)
    assert line.project([0, 0]) == pytest.approx([0.6, -1.2])


@given(st.lists(st.tuples(tenths, tenths), min_size=1, max_size=6), st.integers(-1, 1))
def test_the_sign_is_that_of_exact_decimal_arithmetic(pairs, side):
    w0 = Fraction(side, 10**9) - sum(w * x for w, x in pairs)
    w, x = np.array(pairs, float).T
    assert np.sign(Hyperplane(w, float(w0)).score(x)) == side


@given(st.integers(0, 1000), st.integers(1, 6), st.floats(0.01, 100))
def test_points_decompose_and_distances_ignore_scale(seed, D, k):
    rng = np.random.default_rng(seed)
    line, X = Hyperplane(rng.normal(size=D), rng.normal()), rng.normal(size=(5, D))
    assert line.project(X) + np.outer(line.signed_distance(X), line.normal) == pytest.approx(X)
    assert line.project(X) @ line.w + line.w0 == pytest.approx(0, abs=1e-9)
    assert line.scaled(k).signed_distance(X) == pytest.approx(line.signed_distance(X))


@pytest.mark.parametrize("w, w0", [([], 0), ([np.nan], 0), ([1], np.inf), ([[1, 2]], 0), ("ab", 0), ([1e308], 0)])
def test_bad_weights_are_refused(w, w0):
    with pytest.raises(ValueError, match=r"w|Weights"):
        Hyperplane(w, w0)


def test_w_zero_has_scores_and_no_distance():
    line = Hyperplane([0, 0], -2)
    assert line.offset is None and line.score([[1, 2]]).tolist() == [-2]
    with pytest.raises(ValueError, match="no boundary"):
        line.signed_distance([[1, 2]])


def test_a_hyperplane_owns_its_weights():
    w = np.array([1.0, 2.0])
    line = Hyperplane(w)
    w[0] = 5
    assert line.w.tolist() == [1, 2] and not line.w.flags.writeable


def test_standardising_keeps_y():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(50, 3)) * [1, 500, 0] + [3, 4000, 0.1]
    scaling, line = Scaling.of(X), Hyperplane([1, -2, 3], 4)
    assert unlike_units(X) and not unlike_units(X[:, [0, 2]])
    assert scaling.standard(X).std(axis=0) == pytest.approx([1, 1, 0])
    assert scaling.standard_line(line).score(scaling.standard(X)) == pytest.approx(line.score(X))
    assert scaling.raw_line(scaling.standard_line(line)).weights == pytest.approx(line.weights)


def test_a_frame_lifts_what_it_projects():
    rng = np.random.default_rng(1)
    frame = Frame(rng.normal(size=5), np.linalg.qr(rng.normal(size=(5, 2)))[0].T)
    x, line = rng.normal(size=5), Hyperplane(rng.normal(size=5), 1)
    assert frame.lift(frame.project(x), x) == pytest.approx(x)
    assert frame.trace(line).score([1, 2]) == pytest.approx(line.score(frame.lift(np.array([1, 2]))))


def test_round_numbers_are_the_decimals_they_look_like():
    assert (nice(0.31), nice(0.31, up=False), nice(200)) == (0.5, 0.2, 200)
    assert to_grid([0.31, -0.01], 0.1).tolist() == [0.3, 0]
    assert to_resolution([1.23456, 1234.5], np.array([0.03, 200])).tolist() == [1.23, 1200]
