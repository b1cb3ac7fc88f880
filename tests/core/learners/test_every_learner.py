"""The checks that all five learners pass."""

import numpy as np
import pytest

from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS, solve
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.progress import Cancelled, listening
from hyperplane_gui.text.language import Refusal

CHOICES = {
    **{method: Settings(method, max_epochs=200) for method in LEARNERS},
    "penalised": Settings("logistic", l2=0.5),
    "soft": Settings("svm", c=10),
}
MINIMISERS = [name for name in CHOICES if name != "perceptron"]
every = pytest.mark.parametrize("settings", CHOICES.values(), ids=CHOICES)
minimisers = pytest.mark.parametrize("settings", [CHOICES[name] for name in MINIMISERS], ids=MINIMISERS)


def blobs(n=40, d=2, gap=4.0, seed=0):
    t = np.resize([1, -1, 1], n)
    return np.random.default_rng(seed).normal(size=(n, d)) + gap * t[:, None], t


@every
@pytest.mark.parametrize("d", [1, 2, 7, 60])
def test_well_separated_classes_are_separated_in_any_dimension(settings, d):
    X, t = blobs(d=d)
    solution = solve(X, t, settings)
    assert solution.stop in ("converged", "no-finite-optimum")
    assert solution.errors == 0
    assert (t * (X @ solution.line.w + solution.line.w0) > 0).all()


@every
def test_stepping_reaches_what_solve_does_and_can_be_rewound(settings):
    X, t = blobs(gap=2.5)
    learner = LEARNERS[settings.method]
    run, seen = learner.start(X, t, settings, None), [np.zeros(3)]
    assert (len(run), run.stop) == (0, None)
    while run.stop is None:
        run.extend(1)
        assert len(run) <= len(seen)
        seen[len(run) :] = [run.weights(len(run)).copy()]
    assert np.array_equal([run.weights(k) for k in range(len(run) + 1)], seen)
    assert np.array_equal(seen[-1], solve(X, t, settings).line.weights)
    assert learner.iterates or len(run) == 1


@every
@pytest.mark.parametrize("initial", [[0.5, -1, 2], [0, 1, 1], [3e4, -1e4, 1]])
def test_a_run_starts_from_the_given_line_and_changes_nothing(settings, initial):
    X, t = blobs()
    given = [X, t, np.array(initial, float)]
    for array in given:
        array.flags.writeable = False
    run = LEARNERS[settings.method].start(X, t, settings, given[2])
    end = Hyperplane.from_weights(run.finish())
    assert run.weights(0).tolist() == initial
    assert end.errors(X, t) == 0 or (settings.method, run.stop) == ("perceptron", "limit")


@every
def test_swapping_the_classes_flips_the_line(settings):
    X, t = blobs(gap=2)
    assert solve(X, -t, settings).line.weights == pytest.approx(-solve(X, t, settings).line.weights)


@every
@pytest.mark.parametrize("t", [[], [1, 1], [-1]])
def test_without_two_classes_there_is_a_right_answer_or_a_refusal(settings, t):
    X, t = np.ones((len(t), 2)), np.array(t)
    if settings.method == "perceptron":
        assert solve(X, t, settings).errors == 0
    else:
        with pytest.raises(Refusal, match="each class"):
            solve(X, t, settings)


@every
@pytest.mark.parametrize("X", [[[0, 0], [1, 1], [0, 1], [1, 0]], [[0.3, 7]] * 4], ids=["xor", "one place"])
def test_hopeless_data_gives_w_0_and_no_direction_made_of_rounding(settings, X):
    solution = solve(np.array(X) * 0.1 + 0.7, np.array([1, 1, -1, -1]), settings)
    assert solution.errors >= 1
    assert settings.method == "perceptron" or solution.line.weights.tolist() == [0, 0, 0]


@every
def test_duplicate_points_and_copied_or_constant_features_do_no_harm(settings):
    X, t = blobs()
    X = np.tile(np.column_stack((X, X[:, 0], np.full(len(X), 0.1))), (3, 1))
    solution = solve(X, np.tile(t, 3), settings)
    assert solution.errors == 0
    assert solution.line.w[0] == pytest.approx(solution.line.w[2])


@every
def test_a_large_run_can_be_cancelled(settings):
    X, t = blobs(n=70_000, gap=0.5)
    calls = []

    def listener(done):
        calls.append(done)
        if len(calls) == 3:
            raise Cancelled

    with listening(listener), pytest.raises(Cancelled):
        solve(X, t, settings)


@minimisers
def test_a_shift_or_a_turn_carries_the_line_along(settings):
    X, t = blobs(gap=2)
    moved = X @ np.array([[0.6, 0.8], [-0.8, 0.6]]) + [1e6, -2020]
    assert solve(moved, t, settings).line.score(moved) == pytest.approx(solve(X, t, settings).line.score(X), abs=1e-5)


@minimisers
@pytest.mark.parametrize("units", [[1e-9, 1e9], [1e90, 1e90], [1e80, 1e-80]])
def test_features_of_wildly_different_size(settings, units):
    X, t = blobs()
    solution = solve(X * units, t, settings)
    assert solution.stop in ("converged", "no-finite-optimum")
    assert solution.errors == 0


@minimisers
def test_no_nearby_line_has_a_better_loss(settings):
    X, t = blobs(gap=3 if settings == CHOICES["svm"] else 0.7)
    line, loss = solve(X, t, settings).line, LEARNERS[settings.method].loss
    sign = -1 if settings.method == "fisher" else 1  # J is maximised
    for nudge in np.random.default_rng(1).normal(scale=1e-3, size=(30, 3)):
        assert sign * loss(Hyperplane.from_weights(line.weights + nudge), X, t, settings) >= sign * loss(
            line, X, t, settings
        )


@minimisers
def test_a_value_that_stands_for_missing_is_refused_by_name(settings):
    X, t = blobs()
    X[3, 1] = -1e20
    with pytest.raises(Refusal, match="−1e20"):
        solve(X, t, settings)


@pytest.mark.parametrize(
    ("name", "holds"), [("least-squares", False), ("fisher", False), ("penalised", True), ("svm", True), ("soft", True)]
)
@pytest.mark.parametrize("far", [300, 1e9])
def test_a_far_correct_point_drags_only_least_squares_and_fisher(name, holds, far):
    X, t = blobs(gap=2.5)
    before = solve(X, t, CHOICES[name]).line
    after = solve(np.vstack((X, [far, 0])), np.append(t, 1), CHOICES[name]).line
    assert (after.normal == pytest.approx(before.normal, abs=1e-6)) is holds
