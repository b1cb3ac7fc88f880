"""What the learners that minimise something have in common."""

from collections.abc import Callable

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import LARGEST_WEIGHT
from hyperplane_gui.core.run import Iterates, Run, Steps
from hyperplane_gui.text.language import Refusal, tr

Algorithm = Callable[[Array, Array, Array], Steps]


def run_of(algorithm: Algorithm, X: Array, t: Array, initial: Array | None) -> Run:
    """The run of `algorithm(X, t, initial)`, which does no work until it is asked for a step."""
    X, t = np.asfortranarray(X, dtype=float), np.asarray(t, dtype=float)
    if not 0 < np.count_nonzero(t > 0) < len(t):
        raise Refusal(tr("This learner needs at least one point of each class."))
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
