"""The mean squared error as a function of the weights: a quadratic bowl, known from a few numbers whatever N is."""

import math

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array
from hyperplane_gui.core.regression.least_squares import significant
from hyperplane_gui.core.regression.triangle import triangle
from hyperplane_gui.text.language import Refusal, tr


class Objective:
    """E(v) = MSE + (λ/N)‖w‖² = ‖Av − b‖², for weights v = (w0; w) of the inputs z = (x − shift)/scale.

    Unless the inputs are standardised, z is x.
    """

    def __init__(self, X: Array, t: Array, standardise: bool = False, l2: float = 0.0) -> None:
        if not len(t):
            raise Refusal(tr("There are no points to fit."))
        self.X, self.t, (N, D) = X, t, X.shape

        def fill(out: Array, rows: slice) -> None:
            # Measured from the first point, an offset costs no digits, and a constant input is exactly 0.
            out[:, 0], out[:, 1:-1], out[:, -1] = 1, X[rows] - X[0], t[rows] - t[0]

        R = triangle(N, D + 2, fill)
        R /= R[0, 0]
        mean, spread = R[0, 1:-1] + X[0], np.hypot.reduce(R[1:, 1:-1], axis=0)
        spread = np.where(spread > 0, spread, 1.0)
        self.shift: Array = mean if standardise else np.zeros(D)
        self.scale: Array = spread if standardise else np.ones(D)
        self.t_spread = math.hypot(*R[1:, -1])
        R[0, 1:-1], R[0, -1] = mean - self.shift, R[0, -1] + t[0]
        R[:, 1:-1] /= self.scale
        self._data_rows = len(R)
        if l2:
            R = np.vstack((R, math.sqrt(l2 / N) * np.eye(D, D + 2, 1)))
        self.A, self.b = R[:, :-1], R[:, -1]
        # A = U·diag(s)·Vᵀ. The rows of Vᵀ are the bowl's axes, and 2s² its curvatures, steepest first.
        _, self.s, self.axes = np.linalg.svd(self.A, full_matrices=False)
        self._reachable = self._range()

    def inward(self, weights: Array) -> Array:
        """The v of weights in the user's units."""
        return np.concatenate(([weights[0] + weights[1:] @ self.shift], weights[1:] * self.scale))

    def outward(self, v: Array) -> Array:
        """The weights in the user's units."""
        w = v[1:] / self.scale
        return np.concatenate(([v[0] - w @ self.shift], w))

    def mse(self, v: Array) -> Array:
        """The mean squared error, without the penalty, at one v or at each of many (…, D + 1). It may be infinite."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.square((v @ self.A.T - self.b)[..., : self._data_rows]).sum(axis=-1)

    def gradient(self, v: Array, rows: Array | None = None) -> Array:
        """∇E(v), or the gradient of the mean squared error of some rows alone. Mere rounding error counts as 0."""
        with np.errstate(over="ignore", invalid="ignore"):
            if rows is None:
                slopes = (self.A @ v - self.b) @ self.A
                rounding = 4 * EPS * (np.abs(self.A) @ np.abs(v) + np.abs(self.b)) @ np.abs(self.A)
                return np.where(np.abs(slopes) < rounding, 0.0, 2 * slopes)
            Z = (self.X[rows] - self.shift) / self.scale
            errors = Z @ v[1:] + v[0] - self.t[rows]
            return 2 / len(rows) * np.concatenate(([errors.sum()], errors @ Z))

    def gap(self, v: Array) -> float:
        """√(E(v) − E(minimum)), computed without that subtraction."""
        return math.hypot(*((self.A @ v - self.b) @ self._reachable[0]))

    @property
    def minimum(self) -> Array:
        """The lowest point, or one of them if the bowl is a trough."""
        U, to_v = self._reachable
        return to_v @ (self.b @ U)

    @property
    def largest_eta(self) -> float:
        """2/λmax of the Hessian 2ΦᵀΦ/N. Batch descent is stable below it."""
        return 1 / float(self.s[0]) ** 2

    def _range(self) -> tuple[Array, Array]:
        """An orthonormal basis of the range of A, and the v that lead to each of its vectors.

        Both are found on centred and scaled columns, where a small singular value means what it seems to.
        """
        sizes = np.hypot.reduce(self.A[1:, 1:], axis=0)
        to_v = np.diag([1.0, *1 / np.where(sizes > 0, sizes, 1.0)])
        A = self.A @ to_v
        to_v[0, 1:], A[0, 1:] = -A[0, 1:], 0
        U, s, Vt = np.linalg.svd(A, full_matrices=False)
        kept = significant(s, len(self.t), 1.0)
        return U[:, kept], to_v @ (Vt[kept].T / s[kept])
