"""The bowl over two of its weights, the others held: what the contours and the 3-D view draw."""

import math

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.regression.objective import Objective

_FLATTEST = 1e-9  # a trough is drawn as an ellipse this much narrower than it is long


class Section:
    """In the plane u = (w_j, b) through v, MSE = least + ‖B(u − bottom)‖²."""

    def __init__(self, objective: Objective, v: Array, j: int) -> None:
        self.objective, self._v, self._pair = objective, v, [j, 0]
        self.here, self.B = v[self._pair], objective.A[:, self._pair]
        held = v.copy()
        held[self._pair] = 0
        # Row 0 holds the means, and b can always cancel it; the other rows involve w alone.
        rest, slope = objective.b - objective.A @ held, self.B[1:, 0]
        steepness = math.hypot(*slope)
        w = float((slope / steepness) @ rest[1:]) / steepness if steepness else 0.0
        self.bottom = np.array([w, rest[0] - self.B[0, 0] * w])
        self.least = float(self.mse(self.bottom))

    def weights(self, u: Array) -> Array:
        """The whole v at u, or at each of many (…, 2)."""
        v = np.empty((*np.shape(u)[:-1], len(self._v)))
        v[...], v[..., self._pair] = self._v, u
        return v

    def mse(self, u: Array) -> Array:
        return self.objective.mse(self.weights(u))

    def of(self, v: Array) -> Array:
        """The two coordinates of v, or of each of many."""
        return v[..., self._pair]

    def radius(self, u: Array) -> Array:
        """√(MSE − least), which is the same all round a contour."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.hypot.reduce((u - self.bottom) @ self.B.T, axis=-1)

    @property
    def elongation(self) -> float:
        """How many times longer than wide the contours are; infinite for a trough."""
        steep, gentle = np.linalg.svd(self.B, compute_uv=False).tolist()
        return steep / gentle if self.B[1:, 0].any() and gentle else math.inf

    def contours(self, radii: Array, corners: Array, units: Array) -> list[Array]:
        """For each radius, the ellipse as a polygon: first one side of the valley, then the other.

        Only the stretch beside the rectangle with these `corners` is traced, so that a long valley stays smooth at
        any zoom. `units` are the lengths along each axis that look the same on screen.
        """
        _, s, (across, along) = np.linalg.svd(self.B * units, full_matrices=False)
        reach = (corners - self.bottom) / units @ along
        shapes = []
        for radius in radii.tolist():
            wide = radius / s[0]
            long = wide / max(s[1] / s[0], _FLATTEST)
            low, high = np.clip([reach.min() / long, reach.max() / long], -1, 1)
            angles = np.linspace(math.asin(low), math.asin(high), 41)
            spine, rib = np.outer(long * np.sin(angles), along), np.outer(wide * np.cos(angles), across)
            shapes.append(self.bottom + units * np.vstack((spine + rib, (spine - rib)[::-1])))
        return shapes
