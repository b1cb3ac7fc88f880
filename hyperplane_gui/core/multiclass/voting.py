"""K classes from any two-class learner: each class against the rest, or each against each (PRML figure 4.2)."""

from collections.abc import Iterator

import numpy as np

from hyperplane_gui.core import learners
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import has_both_classes
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.multiclass.machine import Machine, Scheme, pairs
from hyperplane_gui.core.run import Iterates, Steps, Stop

# A run of several learners ends with the gravest of their reasons.
_GRAVEST_FIRST: tuple[Stop, ...] = ("inseparable", "diverged", "cycle", "limit", "no-finite-optimum", "converged")


def contests(X: Array, targets: Array, classes: int, scheme: Scheme) -> Iterator[tuple[Array | None, Array, Array]]:
    """For each discriminant: the rows that it sees (None for all), their points, and their t = ±1."""
    if scheme == "one-versus-rest":
        for k in range(classes):
            yield None, X, np.where(targets == k, 1.0, -1.0)
        return
    for j, k in pairs(classes):
        rows = np.flatnonzero((targets == j) | (targets == k))
        yield rows, X.T.take(rows, axis=1).T, np.where(targets[rows] == k, 1.0, -1.0)


class VotingRun(Iterates):
    """One step trains one discriminant, from zero to its end. `stops` and `margins` have an entry for each step."""

    def __init__(self, X: Array, targets: Array, classes: int, settings: Settings, scheme: Scheme) -> None:
        self.scheme = scheme
        self.stops: list[Stop] = []
        self.margins: list[float | None] = []
        self.support = np.empty(0, int)  # the points that support any of the SVMs
        W = Machine.zero(classes, X.shape[1], scheme).W
        super().__init__(W, self._train(W, contests(X, targets, classes, scheme), settings))

    def _train(self, W: Array, tasks: Iterator[tuple[Array | None, Array, Array]], settings: Settings) -> Steps:
        for index, (rows, X, t) in enumerate(tasks):
            W = W.copy()
            if has_both_classes(t):
                solution = learners.solve(X, t, settings)
                W[index], stop, margin = solution.line.weights, solution.stop, solution.margin
                if (support := solution.support) is not None:
                    self.support = np.union1d(self.support, support if rows is None else rows[support])
            else:  # a class without points loses everywhere
                W[index, 0], stop, margin = t[0] if len(t) else -1.0, "converged", None
            self.stops.append(stop)
            self.margins.append(margin)
            yield W
        return min(self.stops, key=_GRAVEST_FIRST.index)
