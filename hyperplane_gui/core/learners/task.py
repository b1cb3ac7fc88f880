"""What the learners that minimise something have in common."""

from collections.abc import Callable

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import has_both_classes
from hyperplane_gui.core.hyperplane import LARGEST_WEIGHT
from hyperplane_gui.core.learners.far_points import refuse_far_points
from hyperplane_gui.core.run import Iterates, Run, Steps
from hyperplane_gui.text.language import Refusal, tr

Algorithm = Callable[[Array, Array, Array], Steps]
WIDE = 12  # from this many features on, products of matrices outweigh the work on single columns


def arranged(X: Array) -> Array:
    """X as floats. A narrow table is read several times faster by columns; a wide one is not worth copying."""
    X = np.asarray(X, dtype=float)
    return np.asfortranarray(X) if X.shape[1] < WIDE and X.strides[0] != X.itemsize else X


def run_of(algorithm: Algorithm, X: Array, t: Array, initial: Array | None) -> Run:
    """The run of `algorithm(X, t, initial)`, which does no work until it is asked for a step."""
    X, t = arranged(X), np.asarray(t)
    if not has_both_classes(t):
        raise Refusal(tr("This learner needs at least one point of each class."))
    refuse_far_points(X)
    first = np.zeros(X.shape[1] + 1) if initial is None else np.array(initial, dtype=float)
    return Iterates(first, _in_range(algorithm(X, t, first)))


def _in_range(steps: Steps) -> Steps:
    while True:
        try:
            weights = next(steps)
        except StopIteration as end:
            return end.value
        if not np.abs(weights).max() <= LARGEST_WEIGHT:
            return "diverged"
        yield weights
