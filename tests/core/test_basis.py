import msgspec
import numpy as np
import pytest
from scipy.special import expit
from sklearn.preprocessing import PolynomialFeatures

from hyperplane_gui.core.basis import Basis, Term, from_options
from hyperplane_gui.text.language import Refusal

X = np.random.default_rng(0).normal(size=(40, 3))
LINE = np.linspace(2, 6, 9)[:, None]


def test_monomials_come_by_degree_then_x1_first():
    expected = PolynomialFeatures(4, include_bias=False).fit_transform(X)
    assert Basis.polynomial(3, 4).expand(X) == pytest.approx(expected)
    assert Basis.polynomial(2, 2).names() == ("x₁", "x₂", "x₁²", "x₁x₂", "x₂²")
    assert Basis.polynomial(2, 2).names(("age", "mass"))[3] == "age·mass"


def test_the_sum_of_squares():
    basis = Basis(3, (Term("squares"),))
    assert basis.expand(X)[:, 0] == pytest.approx((X**2).sum(axis=1))
    assert basis.names() == ("x₁² + x₂² + x₃²",)


def test_centres_span_the_range_and_the_width_is_their_spacing():
    a = (LINE - [2, 4, 6]) / 2
    assert from_options(LINE, "gaussian", count=3).expand(LINE) == pytest.approx(np.exp(-(a**2) / 2))
    assert from_options(LINE, "sigmoid", count=3, width=0.5).expand(LINE) == pytest.approx(expit(4 * a))


@pytest.mark.parametrize("family", ["gaussian", "sigmoid"])
@pytest.mark.parametrize("points", [X, X[:2], np.ones((5, 2)), np.ones((1, 1)), np.empty((0, 2)), X * 1e99])
@pytest.mark.parametrize("count", [1, 7])
def test_any_data_gets_the_count_it_asked_for_and_can_be_saved(family, points, count):
    basis = Basis.spread(family, points, count)
    assert basis.expand(points).shape == (len(points), count)
    assert np.isfinite(basis.expand(points)).all()
    assert msgspec.json.decode(msgspec.json.encode(basis), type=Basis) == basis


@pytest.mark.parametrize("family", ["gaussian", "sigmoid"])
def test_a_spread_basis_can_tell_xor_apart(family):
    corners = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
    Phi = Basis.spread(family, corners, 8).expand(corners)
    assert np.linalg.matrix_rank(np.column_stack((np.ones(4), Phi))) == 4


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Basis.polynomial(60, 9), "1,000"),
        (lambda: Basis.polynomial(1, 10**9), "100"),
        (lambda: Basis.polynomial(1, 2.5), "whole"),
        (lambda: from_options(LINE, "gaussian", count=10**9), "1,000"),
        (lambda: from_options(LINE, "gaussian", count=0), "1 or more"),
        (lambda: from_options(LINE, "gaussian", count=3, width=1e-9), "too small"),
        (lambda: from_options(LINE, "sigmoid", width=1e-300), "1e−100"),
        (lambda: from_options(LINE, "sigmoid", width=float("nan")), "1e−100"),
        (lambda: from_options(LINE, None, degree=2), "polynomial"),
        (lambda: from_options(LINE, "polynomial", count=2), "gaussian"),
        (lambda: from_options(LINE, "fourier"), "sigmoid"),
        (lambda: Basis.polynomial(1, 9).expand(LINE * 1e90), "1e100"),
        (lambda: Basis.polynomial(1, 100).expand(np.zeros((600_000, 1))), "50,000,000"),
        (lambda: Basis(2, (Term.monomial(1),)), "features"),
    ],
)
def test_refusals_name_their_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        make()
