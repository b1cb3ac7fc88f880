from fractions import Fraction

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.svm import SVC

from hyperplane_gui.core.examples import Recipe, make
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.multiclass.machine import SCHEMES, Machine
from hyperplane_gui.core.multiclass.training import scheme_for, solve, start

IRIS = make(Recipe("iris-three-4d"))
WAYS = sorted({(method, scheme_for(method, scheme)) for method in LEARNERS for scheme in SCHEMES})


def cloud(seed, n=90):
    rng = np.random.default_rng(seed)
    classes, dimension = rng.integers(3, 7), rng.integers(1, 5)
    targets = np.r_[np.arange(classes), rng.integers(classes, size=n)]
    return rng.normal(size=(len(targets), dimension)) + rng.normal(size=(classes, dimension))[targets], targets, classes


def centred(model):
    W = np.c_[model.intercept_, model.coef_]
    return W - W.mean(axis=0)


@pytest.mark.parametrize("seed", range(5))
def test_the_learners_agree_with_scikit_learn(seed):
    X, targets, classes = cloud(seed)

    def ours(method, **options):
        solution = solve(X, targets, classes, Settings(method, **options))
        assert solution.stop == "converged"
        return solution.machine.W

    fitted = LinearRegression().fit(X, np.eye(classes)[targets])
    assert ours("least-squares") == pytest.approx(np.c_[fitted.intercept_, fitted.coef_], abs=1e-10)
    W = ours("fisher")
    assert W - W.mean(axis=0) == pytest.approx(centred(LinearDiscriminantAnalysis("lsqr").fit(X, targets)), abs=1e-9)
    for l2 in (1e-6, 2):
        fitted = LogisticRegression(C=1 / l2, tol=1e-10, solver="newton-cg").fit(X, targets)
        assert ours("logistic", l2=l2) == pytest.approx(centred(fitted), abs=1e-5)
    assert ours("logistic") == pytest.approx(ours("logistic", l2=1e-10), abs=1e-5)


def test_one_versus_one_svms_agree_with_libsvm():
    solution = solve(IRIS.X, IRIS.targets, 3, Settings("svm", c=1.0))
    fitted = SVC(kernel="linear", tol=1e-9).fit(IRIS.X, IRIS.targets)
    assert pytest.approx(-np.c_[fitted.intercept_, fitted.coef_], abs=1e-2) == solution.machine.W
    assert set(fitted.support_) <= set(solution.run.support)


def test_a_run_says_when_there_is_no_solution():
    solution = solve(IRIS.X, IRIS.targets, 3, Settings("svm"))
    assert (solution.stop, solution.run.stops) == ("inseparable", ["converged", "converged", "inseparable"])
    for order in ([0, 1, 2], [2, 0, 1], [1, 2, 0]):
        solution = solve(IRIS.X, np.array(order)[IRIS.targets], 3, Settings("logistic"))
        assert (solution.stop, solution.errors) == ("no-finite-optimum", 2)
    assert solve(IRIS.X, IRIS.targets, 3, Settings(max_epochs=5)).stop == "limit"
    assert solve(np.ones((3, 1)), np.arange(3), 3, Settings()).stop == "cycle"


def test_least_squares_masks_the_middle_class_and_softmax_does_not():
    data = make(Recipe("masked"))
    assert solve(data.X, data.targets, 3, Settings("least-squares")).confusion[1, 1] < 50 / 2
    assert solve(data.X, data.targets, 3, Settings("logistic")).errors == 0


@pytest.mark.parametrize(("method", "scheme"), WAYS)
def test_a_class_without_points_wins_none(method, scheme):
    data = make(Recipe("three-blobs"))
    assert solve(data.X, np.array([0, 2, 3])[data.targets], 5, Settings(method), scheme).errors == 0


@pytest.mark.parametrize("method", ["least-squares", "fisher", "logistic"])
def test_units_offsets_and_useless_features_change_no_winner(method):
    X, targets, classes = cloud(7)
    odd = np.c_[X * 10.0 ** (4 * np.arange(X.shape[1])) + 1e6, np.full(len(X), 3.0)]
    plain, moved = (solve(Z, targets, classes, Settings(method)).machine.winners(Z) for Z in (X, odd))
    assert np.array_equal(plain, moved)
    assert solve(np.ones((4, 2)), np.array([0, 1, 2, 2]), 3, Settings(method)).errors == 2


def test_lda_follows_a_direction_without_spread():
    X = np.array([[0, 0], [0, 9], [1, 4], [1, 1], [1, 20], [1, 23.0]])
    assert solve(X, np.repeat([0, 1, 2], 2), 3, Settings("fisher")).errors == 0


def test_softmax_on_many_points_reaches_the_same_minimum():
    X, targets, classes = cloud(3, 21_000)
    fitted = LogisticRegression(tol=1e-10, solver="newton-cholesky").fit(X, targets)
    assert pytest.approx(centred(fitted), abs=1e-5) == solve(X, targets, classes, Settings("logistic", l2=1)).machine.W


@pytest.mark.parametrize("eta", ["1", "0.1"])
def test_the_perceptron_makes_the_updates_that_exact_arithmetic_makes(eta):
    X, targets, classes = cloud(1, 25)
    X = X.round(1)
    run = start(X, targets, classes, Settings(eta=float(eta), max_epochs=60), "largest")
    run.finish()
    Z = np.array([[Fraction(repr(v)) for v in [1.0, *x]] for x in X.tolist()])
    W, used = np.zeros((classes, Z.shape[1]), object), []
    for row in list(range(len(X))) * run.epochs:
        y, own = W @ Z[row], targets[row]
        rival = max((k for k in range(classes) if k != own), key=y.__getitem__)
        if y[rival] >= y[own]:
            W[own] += Fraction(eta) * Z[row]
            W[rival] -= Fraction(eta) * Z[row]
            used.append((row, rival))
    assert len(run) == len(used) > 50
    assert [(run.update(k).row, run.update(k).rival) for k in range(1, 51)] == used[:50]
    assert run.weights(len(run)) == pytest.approx(W.astype(float))


def test_the_perceptron_shuffles_goes_on_from_given_weights_and_lets_the_user_choose():
    data = make(Recipe("five-blobs"))
    first = np.random.default_rng(0).normal(size=(5, 3))
    run = start(data.X, data.targets, 5, Settings(order="shuffled"), "largest", first)
    assert Machine(run.finish()).errors(data.X, data.targets) == 0 and np.array_equal(run.weights(0), first)
    with pytest.raises(ValueError, match="already right"):
        run.choose(0)
    row = int(np.flatnonzero(Machine(first).winners(data.X) != data.targets)[-1])
    run.choose(row, 0)
    assert len(run) == 1 and (run.weights(1) - first)[data.targets[row]] == pytest.approx([1, *data.X[row]])


def test_what_cannot_be_trained_is_refused():
    with pytest.raises(ValueError, match="two classes"):
        solve(IRIS.X, IRIS.targets, 3, Settings("svm"), "largest")
    with pytest.raises(ValueError, match="at least two"):
        solve(IRIS.X[:9], IRIS.targets[:9], 3, Settings("fisher"))
    with pytest.raises(ValueError, match="2500"):
        solve(np.eye(3, 900), np.arange(3), 3, Settings("logistic"))
