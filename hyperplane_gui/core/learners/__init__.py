"""Ways of choosing a hyperplane for two classes, behind one interface. X is (N, D), and t is ±1."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from hyperplane_gui.core.arrays import Array, row_blocks
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import fisher, least_squares, logistic, perceptron, svm
from hyperplane_gui.core.learners.settings import Method, Settings
from hyperplane_gui.core.learners.task import arranged
from hyperplane_gui.core.run import Run, Stop
from hyperplane_gui.text.language import later


@dataclass(frozen=True)
class Learner:
    """`start(X, t, settings, initial)` begins a run. `loss(line, X, t, settings)` is what it judges any line by."""

    title: str
    iterates: bool
    start: Callable[[Array, Array, Settings, Array | None], Run]
    loss_name: str
    loss: Callable[[Hyperplane, Array, Array, Settings], float | None]


def _perceptron_criterion(line: Hyperplane, X: Array, t: Array, settings: Settings) -> float:
    """−Σ t·y over the wrong points (PRML 4.54)."""
    return float(np.maximum(-t * line.score(X), 0.0).sum())


LEARNERS: dict[Method, Learner] = {
    "perceptron": Learner(
        later("Perceptron"), True, perceptron.start, later("Perceptron criterion"), _perceptron_criterion
    ),
    "least-squares": Learner(
        later("Least squares"), False, least_squares.start, later("Mean squared error"), least_squares.loss
    ),
    "fisher": Learner(later("Fisher"), False, fisher.start, later("Fisher’s criterion"), fisher.criterion),
    "logistic": Learner(later("Logistic"), True, logistic.start, later("Cross-entropy"), logistic.loss),
    "svm": Learner(later("SVM"), True, svm.start, later("SVM objective"), svm.loss),
}


@dataclass(frozen=True, eq=False)
class Solution:
    """Where a run ended. An SVM that converged also has its `margin`, 1/‖w‖, and the indices of its `support`."""

    line: Hyperplane
    stop: Stop
    errors: int
    run: Run
    margin: float | None = None
    support: Array | None = None


def solve(X: Array, t: Array, settings: Settings) -> Solution:
    """Run `settings.method` from zero to its end."""
    X, t = arranged(X), np.asarray(t)
    run = LEARNERS[settings.method].start(X, t, settings, None)
    line = Hyperplane.from_weights(run.finish())
    assert run.stop is not None
    solution = Solution(line, run.stop, sum(line.errors(X[rows], t[rows]) for rows in row_blocks(X)), run)
    if settings.method == "svm" and run.stop == "converged":
        return replace(solution, margin=1 / line.norm if line.norm else None, support=svm.support(line, X, t))
    return solution
