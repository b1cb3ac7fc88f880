from fractions import Fraction

import numpy as np
import pytest

from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import perceptron
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.progress import listening
from hyperplane_gui.text.language import Refusal

SQUARE = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
AND, XOR = np.array([-1, -1, -1, 1]), np.array([-1, 1, 1, -1])


@pytest.fixture(params=["gram", "scan"], autouse=True)
def sweeper(request, monkeypatch):
    if request.param == "scan":
        monkeypatch.setattr(perceptron, "MOST_FOR_GRAM", -1)
    return request.param


def finished(X, t, initial=None, **settings):
    run = perceptron.start(X, t, Settings(**settings), initial)
    run.finish()
    return run


def by_pencil(X, t, initial, settings):
    """The definition, in exact fractions: the weights after each update, the updates in each epoch, and the stop."""
    points = [[Fraction(settings.bias), *(Fraction(str(value)) for value in x)] for x in X]
    w, eta = [Fraction(str(value)) for value in initial], Fraction(str(settings.eta))
    random, trace, counts, seen = np.random.default_rng(settings.seed), [w], [], [w]
    while len(counts) < settings.max_epochs:
        counts.append(0)
        for row in random.permutation(len(X)) if settings.order == "shuffled" else range(len(X)):
            if int(t[row]) * sum(a * b for a, b in zip(w, points[row], strict=True)) <= 0:
                w = [a + eta * int(t[row]) * b for a, b in zip(w, points[row], strict=True)]
                trace.append(w)
                counts[-1] += 1
        if not counts[-1]:
            return trace, counts, "converged"
        if settings.order == "in-turn" and w in seen:
            return trace, counts, "cycle"
        seen.append(w)
    return trace, counts, "limit"


@pytest.mark.parametrize(("eta", "weights"), [(1, [-4, 3, 2]), (0.1, [-0.4, 0.3, 0.2])])
def test_and_takes_the_same_updates_at_any_rate(eta, weights):
    run = finished(SQUARE, AND, eta=eta)
    assert (run.updates, run.epochs, run.stop, run.weights(18).tolist()) == (18, 9, "converged", weights)


def test_shifted_and_converges_slowly_and_a_limit_is_no_solution():
    X = SQUARE[[0, 2, 1, 3]] + 10
    run = finished(X, AND)
    assert (run.updates, run.epochs, run.weights(3630).tolist()) == (3630, 1735, [-164, 2, 13])
    short = finished(X, AND, max_epochs=100)
    assert (short.stop, short.epochs) == ("limit", 100)


def test_an_epoch_is_under_way_until_its_last_update():
    run = finished(SQUARE, AND)
    ends = [0, *np.cumsum(run.epoch_errors()).tolist()]
    assert [run.in_mid_epoch(k) for k in range(19)] == [k not in ends for k in range(19)]


def test_xor_cycles():
    run = finished(SQUARE, XOR)
    assert (run.stop, run.updates, run.epochs, run.repeats) == ("cycle", 4, 1, 1)


def test_iris_gives_the_decimals_a_pencil_gives(public_data):
    X = np.loadtxt(public_data / "iris.data", delimiter=",", usecols=(0, 2))[:100]
    run = finished(X, np.repeat([-1, 1], 50))
    assert (run.updates, run.epochs, run.weights(10).tolist()) == (10, 6, [-2, -3.4, 9.1])


@pytest.mark.parametrize("seed", range(40))
def test_decimal_data_follows_exact_arithmetic_through_every_tie(seed):
    random = np.random.default_rng(seed)
    n, dimension = random.integers(1, 9), random.integers(1, 4)
    X, t = random.integers(-4, 5, (n, dimension)) / 10, random.choice([-1, 1], n)
    order = "in-turn" if seed % 3 else "shuffled"
    settings = Settings(eta=[1, 0.1, 0.3, 2.5][seed % 4], max_epochs=40, order=order, seed=seed, bias=seed % 5 > 0)
    initial = random.integers(-9, 9, dimension + 1) / 10 * (random.random() < 0.5)
    initial[0] *= settings.bias
    trace, counts, stop = by_pencil(X, t, initial, settings)
    run = perceptron.start(X, t, settings, initial)
    while run.stop is None:
        run.extend(int(random.integers(1, 5)))
    assert (run.stop, run.epoch_errors().tolist()) == (stop, counts)
    assert [run.weights(k).tolist() for k in range(len(run) + 1)] == np.array(trace, float).tolist()
    assert np.allclose(run.path(0, len(run)), np.array(trace, float))


@pytest.mark.parametrize("order", ["in-turn", "shuffled"])
@pytest.mark.parametrize("start", [[0, 0, 0], [0.05, -0.7, 0.2]])
def test_a_crowd_of_mistakes_in_the_plane_follows_exact_arithmetic(order, start):
    random = np.random.default_rng(5)
    X = random.integers(-4, 5, (1400, 2)) / 10
    t = np.where(X[:, 0] > 0, 1, -1)
    t[:1100] = random.choice([-1, 1], 1100)  # then a quiet stretch, so that the way of visiting changes back
    settings = Settings(eta=0.3, max_epochs=3, order=order)
    trace, counts, _ = by_pencil(X, t, start, settings)
    run = perceptron.start(X, t, settings, np.array(start, float))
    while run.stop is None:
        run.extend(int(random.integers(1, 60)))
    assert run.epoch_errors().tolist() == counts
    assert [run.weights(k).tolist() for k in range(0, len(run), 7)] == np.array(trace[:-1:7], float).tolist()


def test_real_data_agrees_with_scikit_learn_across_checkpoints():
    from sklearn.linear_model import Perceptron

    random = np.random.default_rng(1)
    X = random.normal(size=(400, 5))
    t = np.where(X[:, 0] + random.normal(size=400) > 0, 1, -1)
    run = finished(X, t, max_epochs=30, eta=0.7)
    for epochs in (11, 30):
        peer = Perceptron(eta0=0.7, max_iter=epochs, tol=None, shuffle=False).fit(X, t)
        k = run.epoch_errors()[:epochs].sum()
        assert k > 1024
        assert np.allclose(run.weights(k), [*peer.intercept_, *peer.coef_[0]])


def test_a_score_within_rounding_is_a_mistake():
    third = 1 / 3
    run = finished(np.array([[0.1 * third, 0.2 * third]]), np.array([1]), np.array([-0.3 * third, 1, 1]))
    assert (run.updates, run.update(1).y_before) == (1, 0)


def test_a_step_describes_itself():
    run = finished(SQUARE, AND)
    step = run.update(2)
    assert (step.row, step.epoch, step.t, step.y_before, step.y_after) == (3, 1, 1, -1, 2)
    assert run.update(3).epoch == 2
    assert run.epoch_errors(3).tolist() == [2, 1]


def test_the_pocket_holds_the_best_line_so_far():
    random = np.random.default_rng(2)
    X, t = random.normal(size=(30, 2)), random.choice([-1, 1], 30)
    run = perceptron.start(X, t, Settings(max_epochs=20))
    while run.stop is None:
        run.extend(1)
    errors = [Hyperplane.from_weights(run.weights(k)).errors(X, t) for k in range(len(run) + 1)]
    for k in (0, 5, 50, len(run)):
        assert run.best(k) == np.argmin(errors[: k + 1])


def test_with_few_points_the_pocket_misses_no_step_of_a_fast_run(monkeypatch):
    monkeypatch.undo()
    random = np.random.default_rng(3)
    X, t = random.normal(size=(301, 2)), random.choice([-1, 1], 301)
    run = finished(X, t, max_epochs=20)
    errors = np.count_nonzero(t * (run.path(0, len(run)) @ np.c_[np.ones(301), X].T) <= 0, axis=1)
    assert [run.best(k) for k in (7, 1500, len(run))] == [np.argmin(errors[: k + 1]) for k in (7, 1500, len(run))]


def test_by_hand_takes_wrong_points_only_and_can_branch():
    run = perceptron.start(SQUARE, AND, Settings(order="by-hand"))
    run.choose(3)
    with pytest.raises(Refusal, match="already right"):
        run.choose(3)
    run.finish()
    run.choose(1, 1)
    assert (len(run), run.stop, run.weights(2).tolist(), run.update(2).epoch) == (2, None, [0, 1, 0], None)
    assert run.epoch_errors(0).tolist() == []
    assert Hyperplane.from_weights(run.finish()).errors(SQUARE, AND) == 0


def test_the_number_of_updates_is_limited(monkeypatch):
    monkeypatch.setattr(perceptron, "MAX_UPDATES", 7)
    run = finished(SQUARE, AND)
    assert (run.stop, run.updates) == ("limit", 7)


def test_extremes_stay_finite_or_are_refused():
    assert finished(np.empty((0, 2)), np.empty(0)).stop == "converged"
    huge = finished(SQUARE * 1e100, XOR, np.full(3, 1e190), eta=1e-100, max_epochs=5)
    assert np.isfinite(huge.weights(len(huge))).all()
    with pytest.raises(Refusal, match="1e200"):
        finished(SQUARE * 1e100, AND, eta=1e100)


def test_a_run_that_cannot_converge_reports_its_way_to_the_limit():
    X, seen = np.random.default_rng(0).normal(size=(2000, 2)), []
    run = perceptron.start(X, np.resize([1, -1], 2000), Settings(max_epochs=200))
    with listening(seen.append):
        run.finish()
    assert seen == sorted(seen) and seen[0] == 0 and run.done == 1
