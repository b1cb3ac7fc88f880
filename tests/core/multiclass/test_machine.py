import numpy as np
import pytest

from hyperplane_gui.core.multiclass.machine import NOBODY, Machine, pairs, row_count


def test_the_largest_wins_and_a_tie_within_rounding_has_no_winner():
    machine = Machine([[0, 1, 1], [0.3, 0, 0], [-1, -1, 0]])
    assert machine.winners([[1, 1], [0, 0], [-5, 0], [0.1, 0.2]]).tolist() == [0, 1, 2, NOBODY]
    assert machine.scores([[1, 1]]).tolist() == [[2, 0.3, -2]]


def test_one_versus_rest_is_ambiguous_unless_exactly_one_class_claims_a_point():
    machine = Machine([[0, 1, 0], [0, 0, 1], [-9, -1, -1]], "one-versus-rest")
    points = [[1, -1], [-1, 1], [-6, -6], [1, 1], [-1, -1], [1, 0]]
    assert machine.winners(points).tolist() == [0, 1, 2, NOBODY, NOBODY, NOBODY]


@pytest.mark.parametrize("classes", [2, 3, 5, 10])
def test_one_versus_one_is_a_count_of_votes(classes):
    rng = np.random.default_rng(classes)
    machine = Machine(rng.normal(size=(row_count(classes, "one-versus-one"), 3)), "one-versus-one")
    X = rng.normal(size=(200, 2))
    for y, winner in zip(machine.scores(X), machine.winners(X), strict=True):
        votes = np.bincount([pair[int(v > 0)] for pair, v in zip(pairs(classes), y, strict=True)], minlength=classes)
        assert winner == (votes.argmax() if (votes == votes.max()).sum() == 1 else NOBODY)


def test_the_confusion_matrix_counts_ambiguous_points_last():
    machine = Machine([[0, 1], [0, -1], [-1, 0]])
    X, targets = np.array([[1.0], [1], [0], [-2]]), np.array([0, 2, 1, 1], np.uint8)
    assert machine.confusion(X, targets).tolist() == [[1, 0, 0, 0], [0, 1, 0, 1], [1, 0, 0, 0]]
    assert machine.errors(X, targets) == 2
    assert machine.confusion(X[:0], targets[:0]).sum() == 0


@pytest.mark.parametrize(
    ("W", "scheme"),
    [([[0, 1]], "largest"), ([[0, 1]] * 4, "one-versus-one"), ([[0, np.nan]] * 3, "largest"), ([[0]] * 3, "largest")],
)
def test_bad_weights_are_refused(W, scheme):
    with pytest.raises(ValueError):
        Machine(W, scheme)


@pytest.mark.parametrize("classes", [2, 10, 30])
def test_the_largest_is_found_in_every_block_and_any_number_of_ties_has_no_winner(classes):
    rng = np.random.default_rng(classes)
    machine, X = Machine(rng.integers(-3, 4, (classes, 3))), rng.integers(-3, 4, (40_000, 2))
    Y = X @ machine.W[:, 1:].T + machine.W[:, 0]
    alone = (Y.max(axis=1, keepdims=True) == Y).sum(axis=1) == 1
    assert np.array_equal(machine.winners(X), np.where(alone, Y.argmax(axis=1), NOBODY))
    assert (Machine.zero(classes, 2).winners(X) == NOBODY).all()
