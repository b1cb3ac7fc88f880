"""Values derived from the Regression tab's state: which points train and which test, and the fit of the basis."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hyperplane_gui.core.arrays import Array, sealed
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.regression.examples import Recipe
from hyperplane_gui.core.regression.generalisation import HELD_OUT, rms
from hyperplane_gui.core.regression.least_squares import LeastSquares, Solution
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet import curves


@dataclass(frozen=True)
class Sample:
    """The points, and where the test points come from: a recipe, or the points themselves."""

    data: Dataset
    recipe: Recipe | None
    hold_out: bool

    @cached_property
    def table(self) -> Array:
        """Each point as a row (x, t)."""
        table = np.empty((len(self.data), self.data.dimension + 1), order="F")
        table[:, :-1], table[:, -1] = self.data.X, self.data.targets
        return sealed(table)

    @cached_property
    def bounds(self) -> Array:
        """The least and the greatest (x, t), as two rows; the unit cube without points."""
        table = self.table
        return (
            np.array([table.min(axis=0), table.max(axis=0)]) if len(table) else np.outer([0, 1.0], [1] * table.shape[1])
        )

    @property
    def middle(self) -> Array:
        """A round (x, t) near the middle of the points."""
        spans = np.ptp(self.bounds, axis=0)
        return np.where(spans > 0, to_resolution(self.bounds.mean(axis=0), spans / 5), self.bounds[0])

    @cached_property
    def trains(self) -> Array | None:
        """1 for each point that the fit sees and 0 for the others, if some are held out."""
        if not self.hold_out:
            return None
        flags = np.ones(len(self.data), np.uint8)
        flags[HELD_OUT] = 0
        return flags

    @cached_property
    def training(self) -> Dataset:
        return self.data.without(HELD_OUT) if self.hold_out else self.data

    @cached_property
    def test(self) -> Dataset | None:
        if self.hold_out:
            return replace(self.data, X=self.data.X[HELD_OUT], targets=self.data.targets[HELD_OUT])
        return self.recipe.test() if self.recipe else None

    def outside(self, x: Array) -> bool:
        """Whether any input lies beyond the range of the points."""
        return not len(self.data) or bool(np.any((x < self.bounds[0, :-1]) | (x > self.bounds[1, :-1])))


@dataclass(frozen=True, eq=False)
class Fitted:
    sample: Sample
    basis: Basis
    problem: LeastSquares
    solution: Solution
    y: Array  # the prediction at every point, held out or not
    test_rms: float | None

    def as_curves(self) -> curves.Curves:
        """The fit as weighted curves, for the Basis functions tab."""
        low, high = self.sample.bounds[:, 0].tolist()
        made = curves.fitted(self.basis, self.solution.weights, low, high)
        X = np.linspace(low, high, 50)[:, None]
        y = self.solution.values(X)
        if not np.abs(made.values(X) @ made.weights - y).max() <= 1e-4 * np.abs(y).max():
            raise Refusal(tr("These weighted parts are so large that rounding spoils their sum. Use fewer of them."))
        return made


def fitted(sample: Sample, basis: Basis, l2: float, last: Fitted | None = None) -> Fitted:
    """With only λ changed since `last`, the points are not read again."""
    training = sample.training
    if last and (last.sample, last.basis) == (sample, basis):
        problem = last.problem
    else:
        basis.check_reach(training.X)
        problem = LeastSquares(training.X, training.targets, basis)
    solution = problem.solve(l2)
    test_rms = rms(solution, sample.test) if sample.test else None
    return Fitted(sample, basis, problem, solution, solution.values(sample.data.X), test_rms)
