"""Standardising: a change of features from x to z = (x − mean)/spread."""

from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array, frozen, sealed
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.text.language import Refusal, tr


def spreads(X: Array) -> Array:
    """Each column's standard deviation; 0 for a column that is constant up to rounding."""
    if not len(X):
        return np.zeros(X.shape[1])
    spread = np.array([column.std() for column in X.T])
    return np.where(spread > 64 * EPS * np.abs(X[0]), spread, 0.0)


def unlike_units(X: Array) -> bool:
    """Whether the features' spreads differ more than tenfold."""
    spread = spreads(X)
    return bool(spread.any() and spread.max() > 10 * spread[spread > 0].min())


@dataclass(frozen=True, eq=False)
class Scaling:
    """It is fixed when it is made, so that moving one point does not move the others."""

    mean: Array
    spread: Array

    def __post_init__(self) -> None:
        mean, spread = frozen(self.mean), frozen(self.spread)
        if mean.ndim != 1 or mean.shape != spread.shape or not np.all(np.isfinite(mean + spread) & (spread > 0)):
            raise Refusal(tr("Standardising needs a mean and a positive spread for each feature."))
        object.__setattr__(self, "mean", mean)
        object.__setattr__(self, "spread", spread)

    @classmethod
    def of(cls, X: Array) -> "Scaling":
        spread = spreads(X)
        return cls(X.mean(axis=0) if len(X) else spread, np.where(spread > 0, spread, 1.0))

    def standard(self, X: Array) -> Array:
        Z = X - self.mean
        Z /= self.spread
        return sealed(Z)

    def raw(self, Z: Array) -> Array:
        return Z * self.spread + self.mean

    def standard_line(self, line: Hyperplane) -> Hyperplane:
        """The same y, as a function of z."""
        return Hyperplane(line.w * self.spread, line.w0 + float(line.w @ self.mean))

    def raw_line(self, line: Hyperplane) -> Hyperplane:
        """The same y, as a function of x."""
        w = line.w / self.spread
        return Hyperplane(w, line.w0 - float(w @ self.mean))
