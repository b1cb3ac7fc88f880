from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from hyperplane_gui.core.basis import Basis, Term
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.regression.fitting import fit
from hyperplane_gui.text.language import Refusal

rng = np.random.default_rng(1)
INPUTS = {
    "unit": np.linspace(0, 1, 14),
    "years": np.arange(2012.0, 2026),
    "outlier": np.append(rng.uniform(0, 1, 13), 1e4),
    "heavy": rng.lognormal(0, 2, 14),
    "small": rng.uniform(-1e-3, 1e-3, 14),
}
T = rng.normal(size=14)


def exact(x, t, degree, l2):
    """The weights and the fitted values, from the normal equations in fractions."""
    X = np.frompyfunc(Fraction, 1, 1)(np.reshape(x, (len(t), -1)))
    terms = Basis.polynomial(X.shape[1], degree).terms
    Phi = np.column_stack([X[:, 0] ** 0, *((X ** np.array(term.powers, object)).prod(axis=1) for term in terms)])
    A = np.column_stack((Phi.T @ Phi + np.diag([0] + [Fraction(l2)] * len(terms)), Phi.T @ [Fraction(v) for v in t]))
    for j in range(len(A)):
        row = A[j] / A[j, j]
        A -= np.outer(A[:, j], row)
        A[j] = row
    return A[:, -1].astype(float), (Phi @ A[:, -1]).astype(float)


def polynomial(x, t, degree, **options):
    return fit(Dataset(np.reshape(x, (-1, 1)), t), Basis.polynomial(1, degree), **options)


@pytest.mark.parametrize("name", INPUTS)
@pytest.mark.parametrize(("degree", "l2"), [(0, 0), (1, 0), (8, 0), (3, 1), (8, 1e-8), (8, 10)])
def test_polynomials_agree_with_exact_arithmetic(name, degree, l2):
    x = INPUTS[name]
    weights, y = exact(x, T, degree, l2)
    found = polynomial(x, T, degree, l2=l2)
    assert found.predict(x[:, None]) == pytest.approx(y, abs=1e-8)
    assert [found.w0, *found.w] == pytest.approx(weights, rel=1e-6, abs=0)
    assert found.mse == pytest.approx(np.mean((T - y) ** 2))


@pytest.mark.parametrize("name", ["unit", "years"])
def test_ridge_with_fewer_points_than_weights(name):
    x = INPUTS[name][:4]
    weights, y = exact(x, T[:4], 7, 1e-6)
    found = polynomial(x, T[:4], 7, l2=1e-6)
    assert found.predict(x[:, None]) == pytest.approx(y, abs=1e-8)
    assert [found.w0, *found.w] == pytest.approx(weights, rel=1e-5, abs=0)


def test_ridge_at_a_tiny_scale_has_the_exact_weights():
    x = INPUTS["unit"] * 2.0**-330
    found = polynomial(x, T, 5, l2=2.0**-330)
    assert [found.w0, *found.w] == pytest.approx(exact(x, T, 5, 2.0**-330)[0], rel=1e-9, abs=0)


@pytest.mark.parametrize(("n", "l2"), [(8, 2**-10), (24, 0), (24, 1)])
@pytest.mark.parametrize("direction", [(1, 0), (1, 0.75)])
def test_an_outlier_among_two_features_is_fitted_exactly_or_refused(n, l2, direction):
    draw = np.random.default_rng(4)
    X, t, refused = draw.integers(-64, 64, (n, 2)) / 64, draw.normal(size=n), []
    for power in (1, 2, 4, 6, 9):
        X[0] = np.array(direction) * 10**power
        try:
            found = fit(Dataset(X, t), Basis.polynomial(2, 3), l2=l2)
        except Refusal as refusal:
            refused.append((power, "ounding would spoil" in str(refusal)))
        else:
            assert found.predict(X) == pytest.approx(exact(X, t, 3, l2)[1], abs=1e-4)
    assert all(power > 2 and explained for power, explained in refused)


def test_fits_beyond_the_reach_of_doubles_are_refused():
    draw = np.random.default_rng(5)
    X, t = draw.uniform(-1, 1, (90, 2)), draw.normal(size=90)
    with pytest.raises(Refusal, match="spoil this ridge fit"):
        polynomial(np.append(X[1:, 0], 10), t, 62, l2=1)
    with pytest.raises(Refusal, match="spoil"):
        fit(Dataset(10 ** (3 * X), t), Basis.polynomial(2, 10))


def test_filip_to_twelve_digits(public_data):
    lines = (public_data / "Filip.dat").read_text().splitlines()
    t, x = np.loadtxt(lines[60:]).T
    found = polynomial(x, t, 10)
    assert [found.w0, *found.w] == pytest.approx([float(line.split()[1]) for line in lines[30:41]], rel=1e-12, abs=0)


@pytest.mark.parametrize("l2", [1e-9, 0.5])
@pytest.mark.parametrize("kind", ["polynomial", "gaussian", "sigmoid", "gaps"])
def test_vectors_agree_with_scikit_learn_over_many_blocks(kind, l2):
    X = np.random.default_rng(2).normal(1, 2, (9000, 3))
    t = np.sin(X).sum(axis=1)
    bases = {"polynomial": Basis.polynomial(3, 3), "gaps": Basis(3, (Term.monomial(0, 3, 1), Term("squares")))}
    basis = bases.get(kind) or Basis.spread(kind, X, 7)
    peer = Ridge(l2, solver="svd").fit(basis.expand(X), t)
    found = fit(Dataset(X, t), basis, l2=l2 if l2 > 1e-6 else 0)
    assert [found.w0, *found.w] == pytest.approx([peer.intercept_, *peer.coef_], rel=1e-6)


def test_too_few_points_get_the_lowest_degree_that_passes_through_them():
    found = polynomial([0, 1, 2], [1, 2, 5], 9)
    assert [found.w0, *found.w] == pytest.approx([1, 0, 1] + [0] * 7, abs=1e-13)
    assert found.mse == 0 and "other weights" in found.note


@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize("basis", [Basis.polynomial(1, 3), Basis.spread("sigmoid", np.full((3, 1), 0.1), 4)])
def test_equal_inputs_predict_the_mean(basis, l2):
    found = fit(Dataset(np.full((3, 1), 0.1), [1, 2, 6]), basis, l2=l2)
    assert not found.w.any() and found.w0 == pytest.approx(3)


def test_a_repeated_feature_shares_its_weight():
    found = fit(Dataset(np.column_stack((T, T)), 4 * T))
    assert found.w == pytest.approx([2, 2]) and found.note


@pytest.mark.parametrize("seed", range(4))
def test_extreme_sizes_give_finite_numbers_or_a_refusal(seed):
    draw, fitted = np.random.default_rng(seed), 0
    for _ in range(60):
        X = draw.normal(size=(draw.integers(1, 9), draw.integers(1, 3))) * 10.0 ** draw.choice([-99, -30, 0, 30, 99])
        data = Dataset(X, draw.normal(size=len(X)) * 10.0 ** draw.choice([-99, 0, 99]))
        basis = [None, Basis.polynomial(X.shape[1], 5), Basis.spread("gaussian", X, 3)][draw.integers(3)]
        options = {"l2": draw.choice([0, 1e-90, 1, 1e90])}
        if draw.random() < 0.5:
            options |= {"method": "descent", "eta": draw.choice([None, 1e-99, 1, 1e99])}
        try:
            found = fit(data, basis, **options)
        except Refusal as refusal:
            assert "limit" in str(refusal)
            continue
        assert np.isfinite([found.w0, found.mse, *found.w]).all()
        fitted += 1
    assert fitted > 30


@pytest.mark.parametrize("options", [{"method": "guess"}, {"l2": -1}, {"eta": 1}, {"method": "descent", "steps": -1}])
def test_bad_options_are_refused(options):
    with pytest.raises(Refusal):
        polynomial([0, 1], [0, 1], 1, **options)


def test_ridge_with_many_terms_agrees_with_its_slower_solver(monkeypatch):
    draw = np.random.default_rng(3)
    data = Dataset(draw.normal([2020, 0, 5], [3, 1, 0.1], (80, 3)), draw.normal(size=80))
    slow = fit(data, Basis.polynomial(3, 4), l2=0.01)
    monkeypatch.setattr("hyperplane_gui.core.regression.ridge.MOST_IN_DECIMALS", 0)
    assert fit(data, Basis.polynomial(3, 4), l2=0.01).predict(data.X) == pytest.approx(slow.predict(data.X), abs=1e-6)
