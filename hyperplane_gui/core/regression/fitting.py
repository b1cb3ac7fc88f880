"""`fit`, as the command line and the Python API offer it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.checks import check_penalty
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.regression.descent import TO_THE_DIGIT, BatchDescent
from hyperplane_gui.core.regression.least_squares import LeastSquares
from hyperplane_gui.core.regression.objective import Objective
from hyperplane_gui.core.regression.settings import DescentSettings
from hyperplane_gui.core.run import Stop
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import short


@dataclass(frozen=True, eq=False)
class Fit:
    """y(x) = w0 + Σ w_j·φ_j(x), with its mean squared error on the points it was fitted to."""

    w: Array
    w0: float
    mse: float
    stop: Stop
    basis: Basis = field(repr=False)
    _values: Callable[[Array], Array] = field(repr=False)
    note: str = ""
    steps: int | None = None
    eta: float | None = None

    @property
    def rms(self) -> float:
        return math.sqrt(self.mse)

    def predict(self, X: Array) -> Array:
        """y(x) for each row of X. It stays accurate where adding up the weighted powers would not."""
        X = np.asarray(X, dtype=float)
        if X.ndim != 2 or X.shape[1] != self.basis.dimension:
            raise Refusal(tr("A prediction needs one value for each of the {d} features.", d=self.basis.dimension))
        if not np.isfinite(X).all():
            raise Refusal(tr("The points must be finite numbers."))
        with np.errstate(all="ignore"):
            y = self._values(X)
        if not np.isfinite(y).all():
            raise Refusal(tr("The prediction is too large to be written as a number."))
        return y


def fit(
    data: Dataset,
    basis: Basis | None = None,
    method: str = "least-squares",
    eta: float | None = None,
    steps: int | None = None,
    l2: float = 0.0,
) -> Fit:
    """Minimise Σ(t − y)² + l2·‖w‖², exactly or by batch gradient descent from zero on the raw features."""
    if method not in ("least-squares", "descent"):
        raise Refusal(tr("The method of fitting must be least-squares or descent."))
    check_penalty(l2)
    basis = basis or Basis.polynomial(data.dimension, 1)
    if method == "descent":
        return _by_descent(data, basis, DescentSettings(eta, steps), l2)
    if eta is not None or steps is not None:
        raise Refusal(tr("η and a number of steps need the method descent."))
    best = LeastSquares(data.X, data.targets, basis).solve(l2)
    note = "" if best.unique else many_answers()
    return Fit(best.weights[1:], float(best.weights[0]), best.mse, "converged", basis, best.values, note)


def many_answers() -> str:
    return tr("The points do not fix every weight: other weights fit them just as well.")


def _by_descent(data: Dataset, basis: Basis, settings: DescentSettings, l2: float) -> Fit:
    objective = Objective(basis.expand(data.X), data.targets, l2=l2)
    eta = settings.eta or objective.largest_eta / 2
    run = BatchDescent(objective, np.zeros(len(basis) + 1), eta, settings.steps, TO_THE_DIGIT)
    v = run.finish() + 0.0
    notes = {
        "diverged": tr("Descent is stable only for η below {eta}.", eta=short(objective.largest_eta)),
        "limit": tr("These weights are not the minimum yet. The method least-squares goes straight to it."),
    }
    stop = run.stop or "limit"
    note = notes.get("diverged" if stop == "cycle" else stop, "")
    mse = float(objective.mse(v))
    return Fit(v[1:], float(v[0]), mse, stop, basis, lambda X: basis.values(X) @ v[1:] + v[0], note, len(run), eta)
