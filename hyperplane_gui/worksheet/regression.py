"""The saved state of the Regression tab."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.regression.examples import Recipe
from hyperplane_gui.core.regression.settings import DescentSettings
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST
from hyperplane_gui.worksheet.curves import Curves

Stage = Literal["hand", "descent", "curves"]
Overlay = Literal["residuals", "squares", "truth", "parts", "test", "samples"]
LN_LAMBDA_LIMIT = 200.0
FIRST_LINE = Hyperplane(np.array([0.5]), 50)


@dataclass(frozen=True, eq=False)
class Regression:
    """Points, the user's own line, and the model that is fitted to them.

    The stages `hand` and `descent` show `line`. The stage `curves` shows the exact fit of `basis`, which is derived.
    """

    data: Dataset
    line: Hyperplane  # f(x) = wᵀx + w0, always in the user's units
    basis: Basis
    stage: Stage = "hand"
    recipe: Recipe | None = None  # where generated points came from; it gives the true curve and the test points
    standardise: bool = True
    descent: DescentSettings = field(default_factory=DescentSettings)
    ln_lambda: float | None = None  # of ridge; None is λ = 0
    hold_out: bool = False  # without a recipe, keep some of the points for testing
    probe: tuple[float, ...] | None = None
    shown: tuple[Overlay, ...] = ("residuals",)
    objective_view: Literal["contours", "bowl", "cut-w", "cut-b"] = "contours"
    curves_view: Literal["size", "ridge"] = "size"

    def __post_init__(self) -> None:
        D = self.data.dimension
        if self.data.classes:
            raise Refusal(tr("Regression needs a target that is a number, not a class."))
        sizes = {self.line.dimension, self.basis.dimension, D if self.probe is None else len(self.probe)}
        if sizes | {self.recipe.source.dimension if self.recipe else D} != {D}:
            raise Refusal(tr("The line, the basis and the probe must have as many inputs as the points."))
        if self.basis.family == "mixed":
            raise Refusal(tr("The curves must be all powers, all Gaussians or all sigmoids."))
        if not all(abs(x) <= LARGEST for x in self.probe or ()):
            raise Refusal(tr("Every value must be a finite number no larger than 1e100."))
        if self.ln_lambda is not None and not abs(self.ln_lambda) <= LN_LAMBDA_LIMIT:
            raise Refusal(tr("ln λ must be a number from −200 to 200."))

    @property
    def l2(self) -> float:
        return 0.0 if self.ln_lambda is None else math.exp(self.ln_lambda)


def first() -> Regression:
    """Points around t = 0.2x, and a line that is plainly wrong."""
    recipe = Recipe.named("line")
    return Regression(recipe.sample(), FIRST_LINE, Basis.polynomial(1, 3), recipe=recipe)


def of(data: Dataset) -> Regression:
    """The user's own points, with the level line through their mean."""
    level = Hyperplane(np.zeros(data.dimension), float(data.targets.mean()) if len(data) else 0.0)
    return Regression(data, level, Basis.polynomial(data.dimension, 3 if data.dimension == 1 else 1))


def example(recipe: Recipe, before: Regression) -> Regression:
    """Generated points. With only another size, noise or seed, the model and the settings stay as they are."""
    data, source = recipe.sample(), recipe.source
    if before.recipe and before.recipe.name == recipe.name and before.recipe != recipe:
        return replace(before, data=data, recipe=recipe)
    if source.degree > 1:
        basis = Basis.polynomial(1, source.degree)
        return replace(of(data), recipe=recipe, basis=basis, stage="curves", shown=("truth",))
    state = first() if recipe.name == "line" else of(data)
    return replace(state, data=data, recipe=recipe, stage="descent" if before.stage == "descent" else "hand")


def added(state: Regression, points: Array) -> Regression:
    """With more points, each a row (x, t)."""
    return replace(state, data=state.data.added(points[:, :-1], points[:, -1]))


def moved(state: Regression, rows: Array, points: Array) -> Regression:
    return replace(state, data=state.data.moved(rows, points[:, :-1]).retargeted(rows, points[:, -1]))


def deleted(state: Regression, rows: Array) -> Regression:
    """Without some points. The recipe's true curve goes with the last of them."""
    data = state.data.without(rows)
    return replace(state, data=data, recipe=state.recipe if len(data) else None)


def with_curves(state: Regression, curves: Curves) -> Regression:
    """Fitting the Basis functions tab's curves. Centres and widths are stretched if the points lie elsewhere."""
    if state.data.dimension != 1:
        raise Refusal(tr("These curves have one input, but the points of the Regression tab have more."))
    basis, x, (left, right) = curves.basis, state.data.X, curves.span
    low, high = (float(x.min()), float(x.max())) if len(x) else curves.span
    if basis.family != "polynomial" and low < high and max(abs(low - left), abs(high - right)) > (right - left) / 4:
        k = (high - low) / (right - left)
        terms = (replace(t, centre=(low + k * (t.centre[0] - left),), width=k * t.width) for t in basis.terms)
        basis = Basis(1, tuple(terms))
    return replace(state, basis=basis, stage="curves", shown=tuple(dict.fromkeys((*state.shown, "parts"))))
