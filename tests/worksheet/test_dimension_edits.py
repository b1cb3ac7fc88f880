import numpy as np
import pytest

from hyperplane_gui.core.examples import EXAMPLES, Recipe
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.worksheet import classification, dimensions, edits
from hyperplane_gui.worksheet.problem import problem_of


def example(name):
    return classification.example(Recipe(name), classification.first())


def scores(state):
    Phi = problem_of(state).Phi
    return state.machine.scores(Phi) if state.machine else state.line.score(Phi)


@pytest.mark.parametrize("name", EXAMPLES)
def test_standardising_and_adding_features_keep_y_unless_there_is_a_basis(name):
    state = example(name)
    standard = dimensions.standardised(state, True)
    wider = dimensions.with_dimension(standard, 7)
    back = dimensions.standardised(dimensions.with_dimension(wider, state.data.dimension), False)
    assert problem_of(standard).Z.std(axis=0) == pytest.approx(1) and not wider.basis
    assert np.array_equal(back.data.X, state.data.X) and back.data.features == state.data.features
    for other in () if state.basis else (standard, wider, back):
        assert scores(other) == pytest.approx(scores(state), abs=1e-9)


def test_gaussians_stay_on_their_points_when_standardised():
    state = example("two-gaussians")
    standard = dimensions.standardised(state, True)
    centres = np.array([term.centre for term in standard.basis.terms])
    assert standard.scaling.raw(centres) == pytest.approx(np.array([[-1, -1], [0, 0]]))


def test_a_removed_feature_leaves_the_boundary_of_the_slice():
    state = dimensions.sliced(example("iris-4d"), (3, 0))
    fewer = dimensions.without_feature(state, 1)
    point = dimensions.slice_point(state)
    assert fewer.viewed == (2, 0) and dimensions.slice_point(fewer).tolist() == point[[0, 2, 3]].tolist()
    assert fewer.line.score(point[[0, 2, 3]]) == pytest.approx(state.line.score(point))
    assert dimensions.without_feature(state, 3).viewed == dimensions.without_feature(fewer, 1).viewed == ()


def test_a_slice_stays_while_points_move_and_its_axes_swap():
    state = dimensions.sliced(example("iris-4d"), (0, 1))
    moved = edits.move(state, np.array([0]), np.full((1, 4), 500.0))
    assert np.array_equal(dimensions.slice_point(moved), dimensions.slice_point(state))
    assert dimensions.viewing(state, 0, 1).viewed == (1, 0)


@pytest.mark.parametrize("dimension", [0, -3, 10**12])
def test_impossible_dimensions_are_refused(dimension):
    with pytest.raises(Refusal):
        dimensions.with_dimension(classification.first(), dimension)
