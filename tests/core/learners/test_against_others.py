"""Each learner against scikit-learn, scipy, or an answer that is published or worked by hand."""

import numpy as np
import pytest
from scipy.optimize import linprog, nnls
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.svm import SVC

from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import fisher, least_squares, solve, svm
from hyperplane_gui.core.learners.settings import Settings

SQUARE = np.array([[0, 0], [0, 1], [1, 0], [1, 1]], float)
AND = np.array([-1, -1, -1, 1])
seeds = pytest.mark.parametrize("seed", range(12))


def cloud(seed, n=60, noise=1.0):
    """Odd seeds lie on a coarse grid, which is full of duplicates and ties."""
    random = np.random.default_rng(seed)
    d = 1 + seed % 5
    X = random.integers(0, 4, (n, d)).astype(float) if seed % 2 else random.normal(size=(n, d)) * 2
    y = X @ random.normal(size=d) + noise * random.normal(size=n)
    return X, np.where(y > (y.min() + y.max()) / 2, 1, -1)


def weights_of(model):
    return np.append(model.intercept_, model.coef_)


@seeds
@pytest.mark.parametrize("n", [3, 60])
def test_least_squares_is_scikit_learns_and_the_shortest_when_several_fit(seed, n):
    X, t = cloud(seed, n)
    assert solve(X, t, Settings("least-squares")).line.weights == pytest.approx(
        weights_of(LinearRegression().fit(X, t)), abs=1e-10
    )


def test_least_squares_fits_several_targets_at_once():
    X, _ = cloud(2)
    T = np.eye(3)[np.arange(len(X)) % 3]
    peer = LinearRegression().fit(X, T)
    assert least_squares.fit(X, T) == pytest.approx(np.column_stack((peer.intercept_, peer.coef_)))


def test_least_squares_keeps_its_digits_on_powers_of_calendar_years():
    years = np.arange(2015.0, 2026)
    fitted = least_squares.fit(years[:, None] ** [1, 2, 3], (years - 2020) ** 3)
    assert fitted == pytest.approx([-8242408000, 12241200, -6060, 1], rel=1e-6)


@seeds
def test_fisher_points_as_discriminant_analysis_does_and_passes_between_the_means(seed):
    X, t = cloud(seed)
    line = solve(X, t, Settings("fisher")).line
    peer = LinearDiscriminantAnalysis().fit(X, t)
    assert line.w == pytest.approx(peer.coef_[0] / np.linalg.norm(peer.coef_))
    assert line.score(peer.means_.mean(axis=0)) == pytest.approx(0, abs=1e-12)


@seeds
def test_fisher_with_singular_scatter_is_the_limit_of_adding_epsilon(seed):
    X, t = np.random.default_rng(seed).normal(size=(5, 6)) * [1, 2, 3, 1, 2, 3], np.array([1, 1, 1, -1, -1])
    within = sum(np.cov(X[t == k].T, bias=True) * np.sum(t == k) for k in (1, -1))
    w = np.linalg.solve(within + 1e-8 * np.eye(6), X[t > 0].mean(axis=0) - X[t < 0].mean(axis=0))
    assert solve(X, t, Settings("fisher")).line.w == pytest.approx(w / np.linalg.norm(w), abs=1e-5)


def test_fishers_criterion_by_hand():
    X, t = np.array([[0, 0], [0, 1], [0, 2], [1, 1], [1, 2], [1, 3]], float), np.repeat([-1, 1], 3)
    assert solve(X, t, Settings("fisher")).line.weights.tolist() == [-0.5, 1, 0]
    assert fisher.criterion(Hyperplane([0, 5]), X, t) == pytest.approx(1 / 4)
    assert fisher.criterion(Hyperplane([1, 0]), X, t) == np.inf
    assert fisher.criterion(Hyperplane([0, 0]), X, t) is None


@seeds
@pytest.mark.parametrize("l2", [0, 0.3])
def test_logistic_is_scikit_learns(seed, l2):
    X, t = cloud(seed, noise=3)
    solution = solve(X, t, Settings("logistic", l2=l2))
    peer = LogisticRegression(C=1 / l2 if l2 else 1e30, solver="newton-cholesky", tol=1e-12).fit(X, t)
    assert solution.stop == "converged"
    assert solution.line.weights == pytest.approx(weights_of(peer), abs=1e-7)


def test_logistic_on_many_points_starts_from_a_sample_and_ends_at_the_same_minimum():
    X, t = cloud(2, n=25_000)
    peer = LogisticRegression(C=1.0, solver="newton-cholesky", tol=1e-12).fit(X, t)
    assert solve(X, t, Settings("logistic", l2=1)).line.weights == pytest.approx(weights_of(peer), abs=1e-7)


@pytest.mark.parametrize("seed", range(40))
def test_logistic_has_no_finite_optimum_exactly_when_an_lp_finds_an_endless_descent(seed):
    X, t = cloud(seed, n=14, noise=0.6)
    A = t[:, None] * np.column_stack((np.ones(len(X)), X))
    endless = -linprog(-A.sum(axis=0), A_ub=-A, b_ub=np.zeros(len(A)), bounds=(-1, 1)).fun > 1e-7
    assert solve(X, t, Settings("logistic")).stop == ("no-finite-optimum" if endless else "converged")


def test_ties_on_the_boundary_have_no_finite_optimum_but_the_least_overlap_has_one():
    t = np.array([-1, -1, 1, 1])
    assert solve(np.array([[-2], [0.1], [0.1], [3]]), t, Settings("logistic")).stop == "no-finite-optimum"
    assert solve(np.array([[-2], [0.100001], [0.1], [3]]), t, Settings("logistic")).stop == "converged"


def test_logistic_on_the_exam_scores(public_data):
    table = np.loadtxt(public_data / "ex2data1.txt", delimiter=",")
    solution = solve(table[:, :2], 2 * table[:, 2] - 1, Settings("logistic"))
    assert solution.line.weights == pytest.approx([-25.161334, 0.206232, 0.201472], rel=1e-5)
    assert solution.errors == 11


@seeds
@pytest.mark.parametrize("c", [0.001, 0.3, 20])
def test_the_soft_margin_is_at_least_as_good_as_svcs(seed, c):
    X, t = cloud(seed)
    settings = Settings("svm", c=c)
    ours = solve(X, t, settings).line
    peer = Hyperplane.from_weights(weights_of(SVC(kernel="linear", C=c, tol=1e-7).fit(X, t)))
    assert ours.w == pytest.approx(peer.w, abs=2e-3)
    assert svm.loss(ours, X, t, settings) <= svm.loss(peer, X, t, settings) * (1 + 1e-8)


@seeds
@pytest.mark.parametrize("spread", [1, 1e3])
def test_the_hard_margin_meets_the_conditions_for_an_optimum(seed, spread):
    X, t = cloud(seed, noise=0)
    X[:, 0] *= spread
    X[:, -1] /= spread
    solution = solve(X, t, Settings("svm"))
    assert (t * solution.line.score(X)).min() == pytest.approx(1)
    assert solution.margin == pytest.approx(svm.margin(solution.line, X, t))
    held = (t[:, None] * np.column_stack((np.ones(len(X)), X)))[solution.support]
    size = np.maximum(np.abs(held).max(axis=0), 1e-9)
    wanted = np.append(0, solution.line.w) / size
    assert nnls((held / size).T, wanted)[1] <= 1e-9 * np.linalg.norm(wanted)  # w = Σ a·t·x and Σ a·t = 0, with a ≥ 0


def test_the_margin_of_and_by_hand():
    solution = solve(SQUARE + 10, AND, Settings("svm"))
    assert solution.line.weights == pytest.approx([-43, 2, 2])
    assert (solution.margin, solution.support.tolist()) == (pytest.approx(8**-0.5), [1, 2, 3])
    assert svm.slacks(Hyperplane([1, 1], -1.5), SQUARE, AND).tolist() == [0, 0.5, 0.5, 0.5]
    assert svm.margin(Hyperplane([1, 1], -1), SQUARE, AND) is None


def test_there_is_no_hard_margin_for_xor():
    solution = solve(SQUARE, np.array([-1, 1, 1, -1]), Settings("svm"))
    assert (solution.stop, solution.margin, solution.support) == ("inseparable", None, None)


def test_the_ends_of_the_range_of_c():
    assert solve(SQUARE, AND, Settings("svm", c=1e100)).line.weights == pytest.approx([-3, 2, 2])
    assert solve(SQUARE, AND, Settings("svm", c=1e-100)).line.w * 1e100 == pytest.approx([0.5, 0.5])


@seeds
def test_a_small_c_only_shrinks_w(seed):
    X, t = cloud(seed, n=31)
    X[:, 0] /= 1000
    small, smaller = (solve(X, t, Settings("svm", c=c)).line.w / c for c in (1e-5, 1e-60))
    assert smaller == pytest.approx(small, rel=1e-6, abs=1e-9)


def test_a_free_bias_lies_in_the_middle_of_its_range():
    assert solve(np.array([[1.0], [3]]), np.array([-1, 1]), Settings("svm", c=0.1)).line.weights == pytest.approx(
        [-0.4, 0.2]
    )


def test_thousands_of_points_tied_on_the_margin_do_not_stall_the_search():
    random = np.random.default_rng(0)
    X, t = random.integers(0, 3, (5000, 2)), np.where(random.random(5000) < 0.2, 1, -1)
    solution = solve(X, t, Settings("svm", c=1))
    assert (solution.stop, solution.line.weights.tolist()) == ("converged", [-1, 0, 0])


@pytest.mark.parametrize("c", [None, 1e9])
def test_the_margin_of_sonar(public_data, c):
    table = np.loadtxt(public_data / "sonar.csv", delimiter=",", dtype=str)
    solution = solve(table[:, :-1].astype(float), np.where(table[:, -1] == "R", 1, -1), Settings("svm", c=c))
    assert solution.margin == pytest.approx(0.00108045, rel=1e-5)
