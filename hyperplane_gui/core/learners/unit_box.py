"""Each feature shifted and scaled to lie between −1 and 1. Unlike standardising, this is for the solvers' eyes only."""

from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array

NEGLIGIBLE = 256 * EPS  # a term this much smaller than the others is what rounding left of a 0
SMALLEST_SCALE = 1e-150


@dataclass(frozen=True, eq=False)
class UnitBox:
    """z = (x − centre)/scale, with |z| ≤ 1. A feature that varies only by rounding is not `varying`, and its z is 0."""

    centre: Array
    scale: Array
    varying: Array

    @classmethod
    def of(cls, X: Array) -> "UnitBox":
        # A middle point, not the mean: subtracting it is nearly exact, and one far point cannot carry it away.
        # Any point among the others will do, so every k-th row is sample enough.
        sample = np.sort(X[:: 1 + len(X) // 256], axis=0)
        centre = sample[len(sample) // 2]
        scale = np.maximum(X.max(axis=0) - centre, centre - X.min(axis=0))
        varying = scale > np.maximum(2 * EPS * np.abs(centre), SMALLEST_SCALE)
        return cls(centre, np.where(varying, scale, 1.0), varying)

    def apply(self, X: Array) -> Array:
        Z = X - self.centre
        Z *= self.varying / self.scale
        return Z

    def weights(self, v: Array) -> Array:
        """(w0; w) on x from the weights on z, for one discriminant or a row for each."""
        size = np.abs(v[..., 1:])
        largest = size.max(axis=-1, keepdims=True)
        w = v[..., 1:] / self.scale
        w[(size <= NEGLIGIBLE * largest) & (np.abs(w) <= 1e-10 * np.abs(w).max(axis=-1, keepdims=True))] = 0.0
        w0 = v[..., :1] - w @ self.centre[:, None]
        noise = 16 * EPS * (largest + np.abs(w) @ np.abs(self.centre)[:, None])
        return np.concatenate((np.where(np.abs(w0) > np.minimum(noise, NEGLIGIBLE * largest), w0, 0.0), w), axis=-1)

    def coordinates(self, weights: Array) -> Array:
        """The inverse of `weights`."""
        w = weights[..., 1:]
        return np.concatenate((weights[..., :1] + w @ self.centre[:, None], w * self.scale * self.varying), axis=-1)
