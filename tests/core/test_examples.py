import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.datasets import load_iris

from hyperplane_gui.core.examples import EXAMPLES, Recipe, make
from hyperplane_gui.core.hyperplane import Hyperplane

GENERATED = [name for name, example in EXAMPLES.items() if example.generated]
INSEPARABLE = {"xor", "overlap"}


def separable(X, targets):
    rows = (2.0 * targets - 1)[:, None] * np.c_[np.ones(len(X)), X]
    return linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(X)), bounds=(None, None)).status == 0


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_shows_what_it_is_for(name):
    example, data = EXAMPLES[name], make(Recipe(name))
    assert len(data) == example.size and set(data.targets) == set(range(len(data.classes)))
    if example.basis:
        assert not separable(data.X, data.targets) and separable(example.basis.expand(data.X), data.targets)
    elif len(data.classes) == 2:
        assert separable(data.X, data.targets) == (name not in INSEPARABLE)


def test_the_first_line_is_a_little_wrong_and_soon_mended():
    data = make(Recipe("first"))
    t, w, updates = 2.0 * data.targets - 1, np.array([-1.0, 1, 2]), 0
    margins = t * Hyperplane.from_weights(w).score(data.X)
    assert (margins < 0).sum() == 2 and margins.all()
    for row in np.tile(t[:, None] * np.c_[np.ones(len(t)), data.X], (9, 1)):
        if row @ w <= 0:
            w, updates = w + row, updates + 1
    assert updates == 4 and Hyperplane.from_weights(w).errors(data.X, t) == 0


@pytest.mark.parametrize("name", GENERATED)
def test_a_recipe_fixes_the_points(name):
    X = make(Recipe(name, 50, 0.5, 3)).X
    assert np.array_equal(X, make(Recipe(name, 50, 0.5, 3)).X)
    assert not np.array_equal(X, make(Recipe(name, 50, 0.5, 4)).X)
    assert not np.array_equal(X, make(Recipe(name, 50, 0.6, 3)).X)
    for size, noise in ((2, 0), (3, 100), (30_001, 1)):
        assert len(make(Recipe(name, size, noise))) == size


def test_iris_is_fishers():
    data, iris = make(Recipe("iris-three-4d")), load_iris()
    assert np.array_equal(data.X, iris.data) and np.array_equal(data.targets, iris.target)


@pytest.mark.parametrize(
    "fields", [("nothing",), ("blobs", 1), ("blobs", 10**9), ("blobs", 2.5), ("blobs", 9, np.nan), ("blobs", 9, 1, -1)]
)
def test_bad_recipes_are_refused(fields):
    with pytest.raises(ValueError):
        Recipe(*fields)


@pytest.mark.parametrize("stride", [2, 3, 5])
def test_an_evenly_spaced_sample_of_a_large_example_holds_every_class(stride):
    for name in ("blobs", "three-blobs", "five-blobs"):
        data = make(Recipe(name, 6000))
        assert np.bincount(data.targets[::stride], minlength=len(data.classes)).min() > 150
