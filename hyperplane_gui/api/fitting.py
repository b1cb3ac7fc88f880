"""Regression."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from hyperplane_gui.api.inputs import as_numbers, check_numbers, measured
from hyperplane_gui.api.results import Result
from hyperplane_gui.api.space import Space
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.regression import fitting
from hyperplane_gui.core.run import Stop


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Regression(Result):
    method: str
    mse: float
    rms: float
    stop: Stop
    steps: int | None
    eta: float | None
    prediction: float | Array | None = None
    _values: Callable[[Array], Array] = field(repr=False)

    def predict(self, X: Any) -> float | Array:
        """y(x) for each row of X, or one number for one point. With one feature, a flat list is many points."""
        points = as_numbers([X] if np.isscalar(X) else X, "X")
        if points.ndim == 2:
            return self._values(points)
        y = self._values(points[:, None] if len(self.features) == 1 else points[None])
        return float(y[0]) if len(y) == 1 else y


def fit(
    X: Any,
    t: Any,
    method: str = "least-squares",
    *,
    eta: float | None = None,
    steps: int | None = None,
    l2: float = 0.0,
    predict: Any = None,
    basis: str | None = None,
    degree: int | None = None,
    count: int | None = None,
    width: float | None = None,
    standardise: bool = False,
) -> Regression:
    """Minimise Σ(t − y)² + l2·‖w‖² over points X, of shape (N, D) or (N,), by least-squares or by descent.

    `basis` is polynomial (`degree`), gaussian or sigmoid (`count`, `width`). `predict` is a point to predict at.
    """
    space = Space.of(measured(X, t), standardise, basis=basis, degree=degree, count=count, width=width)
    return fit_in(space, method, eta, steps, l2, predict)


def fit_in(space: Space, method: str, eta: float | None, steps: int | None, l2: float, predict: Any) -> Regression:
    check_numbers(eta=eta)
    check_numbers(whole=True, steps=steps)
    found = fitting.fit(space.data, space.basis, method, eta, steps, l2)

    def values(X: Array) -> Array:
        if space.scaling and X.shape[1:] == (space.data.dimension,):  # `predict` refuses any other shape
            X = space.scaling.standard(X)
        return found.predict(X)

    result = Regression(
        **space.described(np.append(found.w0, found.w)),
        notes=(found.note,) if found.note else (),
        method=method,
        mse=found.mse,
        rms=found.rms,
        stop=found.stop,
        steps=found.steps,
        eta=found.eta,
        _values=values,
    )
    return result if predict is None else replace(result, prediction=result.predict(predict))
