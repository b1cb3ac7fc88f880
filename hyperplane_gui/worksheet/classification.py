"""The saved state of the Classify tab."""

from dataclasses import dataclass, field, replace

import numpy as np

from hyperplane_gui.core.arrays import Array, frozen, sample
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import EXAMPLES, Recipe, make
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.multiclass.machine import Machine
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.core.scaling import Scaling, unlike_units
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST
from hyperplane_gui.worksheet.guesses import SAMPLE, nearest_means, rough_line, roughly_through, turned


@dataclass(frozen=True, eq=False)
class Split:
    """The test points. They are listed, so that adding or deleting a point moves no other into training."""

    fraction: float
    seed: int
    rows: Array

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", frozen(self.rows, np.int64))
        if not (0 < self.fraction < 1 and self.seed >= 0 and self.rows.ndim == 1):
            raise Refusal(tr("The share of test points must be between 0 and 1, and the seed 0 or more."))

    @classmethod
    def drawn(cls, n: int, fraction: float, seed: int) -> "Split":
        checked = cls(fraction, seed, np.empty(0))
        return replace(checked, rows=np.sort(np.random.default_rng(seed).choice(n, round(fraction * n), replace=False)))


@dataclass(frozen=True, eq=False)
class Classification:
    """Points x become z by `scaling`, if there is one, and then φ(z) by `basis`. The weights apply to the last."""

    data: Dataset
    line: Hyperplane
    scaling: Scaling | None = None
    basis: Basis | None = None
    positive: int = 1
    negative: int | None = 0  # None sets the positive class against all the rest
    machine: Machine | None = None  # if there is one, all the classes are in play and `line` is not shown
    settings: Settings = field(default_factory=Settings)
    split: Split | None = None
    recipe: Recipe | None = None  # where the points came from, until they are edited
    shown: frozenset[str] = frozenset({"shading", "arrow", "errors"})
    anchors: dict[str, tuple[float, ...]] = field(default_factory=dict)  # named points of constructions, as φ(z)
    viewed: tuple[int, ...] = ()  # the features of a slice; none for the default view

    def __post_init__(self) -> None:
        K, D = len(self.data.classes), self.data.dimension
        M = len(self.basis) if self.basis else D
        if K < 2 or self.positive == self.negative or not {self.positive, self.negative} <= {*range(K), None}:
            raise Refusal(tr("Classifying needs two different classes."))
        inputs = {D, len(self.scaling.mean) if self.scaling else D, self.basis.dimension if self.basis else D}
        weights = {M, self.line.dimension, self.machine.dimension if self.machine else M}
        if len(inputs) > 1 or len(weights) > 1 or (self.machine and self.machine.classes != K):
            raise Refusal(
                tr("w has {given} weights, but there are {needed} features.", given=self.line.dimension, needed=M)
            )
        rows = self.split.rows if self.split else np.empty(0)
        fits = (
            (not len(rows) or 0 <= rows.min() <= rows.max() < len(self.data))
            and all(0 <= j < D for j in self.viewed)
            and len(set(self.viewed)) == len(self.viewed) <= 3
            and all(abs(v) <= LARGEST for point in self.anchors.values() for v in point)
        )
        if not fits:
            raise Refusal(tr("The test points, the slice or a construction do not fit the data."))
        _ = self.raw_line  # it refuses weights that overflow in raw units

    @property
    def raw_line(self) -> Hyperplane:
        """The line in the user's own units; with a basis, the weights of φ as they are."""
        return self.scaling.raw_line(self.line) if self.scaling and not self.basis else self.line


def first() -> Classification:
    """A few points, and a line that gets two of them wrong."""
    return Classification(make(Recipe("first")), Hyperplane(np.array([1.0, 2.0]), -1), recipe=Recipe("first"))


def of(data: Dataset, line: Hyperplane | None = None, basis: Basis | None = None) -> Classification:
    """Loaded points. A given line keeps raw units; otherwise features in unlike units start standardised."""
    scaling = Scaling.of(data.X) if line is None and basis is None and unlike_units(data.X) else None
    rows = sample(len(data), SAMPLE)
    X, targets = data.X[rows], data.targets[rows]
    Phi = basis.expand(X) if basis else scaling.standard(X) if scaling else X
    K = len(data.classes)
    machine = nearest_means(Phi, targets, K) if K > 2 and line is None else None
    negative = 0 if K == 2 else None
    return Classification(data, line or rough_line(Phi, targets == 1), scaling, basis, 1, negative, machine)


def example(recipe: Recipe, before: Classification) -> Classification:
    """An example's points, with what was shown and set before."""
    state = first() if recipe.name == "first" else of(make(recipe), basis=EXAMPLES[recipe.name].basis)
    if not state.basis and not state.scaling and recipe.name != "first":
        state = _askew(state)
    settings = replace(before.settings, method=EXAMPLES[recipe.name].method or before.settings.method)
    return replace(state, recipe=recipe, shown=before.shown, settings=settings)


def _askew(state: Classification) -> Classification:
    """The first guess, turned or slid until there is something to mend."""
    rows = sample(len(state.data), 2_000)
    X, targets = state.data.X[rows], state.data.targets[rows]
    line, machine, middle = state.line, state.machine, X.mean(axis=0)
    for angle in np.radians([25, 40, 55, 70, 85]):
        if machine.errors(X, targets) if machine else np.any((2.0 * (targets == 1) - 1) * line.score(X) < 0):
            break
        if state.data.dimension == 1:
            line = roughly_through(line.w, state.line.project(middle) + angle * X.std() / 1.2, X)
        elif state.machine:
            before = state.machine.W
            w = turned(before[:, 1:], angle)
            machine = Machine(np.column_stack((to_resolution(before[:, 0] + (before[:, 1:] - w) @ middle, 0.1), w)))
        else:
            line = roughly_through(turned(state.line.w, angle), state.line.project(middle), X)
    return replace(state, line=line, machine=machine)
