import numpy as np
import pytest

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import Recipe, make
from hyperplane_gui.worksheet import classes, classification
from hyperplane_gui.worksheet.problem import problem_of

FIVE = classes.first_guess(classification.of(make(Recipe("five-blobs"))))


def test_a_first_guess_sees_every_class_of_a_file_in_which_they_take_turns():
    targets = np.arange(100_000) % 5
    state = classification.of(Dataset(np.eye(5)[targets], targets, tuple("abcde")))
    assert classes.first_guess(state).machine.errors(state.data.X, targets) == 0


def test_votes_between_pairs_start_with_the_same_winners():
    X = np.random.default_rng(0).normal(0, 3, (200, 2))
    assert np.array_equal(classes.with_scheme(FIVE, "one-versus-one").machine.winners(X), FIVE.machine.winners(X))


@pytest.mark.parametrize("pair", [(3, 1), (1, 3)])
@pytest.mark.parametrize("scheme", ["largest", "one-versus-one", "one-versus-rest"])
def test_two_classes_face_each_other_the_right_way_round(scheme, pair):
    state = classes.against(classes.with_scheme(FIVE, scheme), *pair)
    Phi, t = problem_of(state).training
    assert state.machine is None and len(t) == 40 and state.line.errors(Phi, t) == 0


@pytest.mark.parametrize("scheme", ["largest", "one-versus-one"])
def test_removing_a_class_keeps_the_others_right(scheme):
    state = classes.removed(classes.with_scheme(FIVE, scheme), 1)
    assert state.data.classes == ("C₁", "C₃", "C₄", "C₅") and len(state.data) == 80
    assert state.machine.errors(state.data.X, state.data.targets) == 0


@pytest.mark.parametrize("scheme", ["largest", "one-versus-one", "one-versus-rest"])
def test_a_first_guess_gives_nothing_to_a_class_without_points(scheme):
    X = np.vstack((FIVE.data.X, np.random.default_rng(0).normal(0, 3, (200, 2))))
    before, after = (classes.first_guess(state, scheme).machine for state in (FIVE, classes.added(FIVE)))
    assert np.array_equal(after.winners(X), before.winners(X))
