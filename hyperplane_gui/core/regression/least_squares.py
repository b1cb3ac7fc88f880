"""Exact least squares (PRML 3.15) and ridge (3.28), which minimises Σ(t − y)² + λ‖w‖² and leaves w0 free."""

import math
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array, blocks, sampled
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.hyperplane import LARGEST_WEIGHT
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.regression.columns import Columns, NewtonColumns, columns_for
from hyperplane_gui.core.regression.ridge import ridge
from hyperplane_gui.core.regression.triangle import triangle
from hyperplane_gui.text.language import Refusal, tr

_FAINT, _CLEAR = 1e-11, 1e-7  # singular values, as shares of the largest


def significant(singular_values: Array, n: int, unit: float) -> Array:
    """Which singular values stand above the rounding error of n rows whose columns have norms up to `unit`."""
    noise = 4 * EPS * (len(singular_values) + math.sqrt(n))
    return singular_values > noise * singular_values.max(initial=unit)


def _rank_without_outliers(X: Array, basis: Basis) -> int:
    """How many of a polynomial's weights the points clearly fix, when far points are scaled down to the others."""
    X = sampled(X, 2000)
    bulk = X.clip(*np.quantile(X, [0.15, 0.85], axis=0, method="nearest"))

    def fill(out: Array, rows: slice) -> None:
        with np.errstate(all="ignore"):
            columns.fill(out, X[rows])
            out[:] = np.nan_to_num(out / np.abs(out).max(axis=1, keepdims=True))

    columns = NewtonColumns(basis, bulk)
    s = np.linalg.svd(triangle(len(X), len(basis) + 1, fill), compute_uv=False)
    return int(np.count_nonzero(s > _CLEAR * s[0])) - 1


@dataclass(frozen=True, eq=False)
class Solution:
    """A fitted y(x) = w0 + Σ w_j·φ_j(x). Predict with `values`: the weights are for display, and can cancel badly."""

    weights: Array  # (w0; w)
    mse: float
    unique: bool  # False when other weights fit the points just as well
    columns: Columns
    coefficients: Array

    def values(self, X: Array) -> Array:
        """y(x) for each row of X. Far from the data it may overflow, and is then not finite."""
        y = np.empty(len(X))
        with np.errstate(all="ignore"):
            for rows in blocks(len(X), max(256, 2**17 // len(self.weights))):
                checkpoint()
                Psi = np.empty((rows.stop - rows.start, len(self.weights)), order="F")
                self.columns.fill(Psi, X[rows])
                y[rows] = Psi @ self.coefficients
        return y


class LeastSquares:
    """The points, read once. After that, solving for any λ takes no time that depends on N."""

    def __init__(self, X: Array, t: Array, basis: Basis) -> None:
        if not len(t):
            raise Refusal(tr("There are no points to fit."))
        basis.check(X)
        self._n, self._level, self._columns = len(t), float(t[0]), columns_for(basis, X)

        def fill(out: Array, rows: slice) -> None:
            self._columns.fill(out, X[rows])
            out[:, -1] = t[rows] - self._level

        # Row 0 belongs to the constant, so the rows below it describe the centred columns, and w0 drops out of them.
        self._R = triangle(len(t), len(basis) + 2, fill)
        live = self._R[:, 1:-1].any(axis=0)
        U, s, Vt = np.linalg.svd(self._R[1:-1, 1:-1][:, live], full_matrices=False)
        # Knots tame the outliers of one feature, but with several features a far point can drown all the others.
        seen, most = np.count_nonzero(s > _FAINT * math.sqrt(len(t))), min(len(s), len(t) - 1)
        newton = self._columns if isinstance(self._columns, NewtonColumns) else None
        if newton and X.shape[1] > 1 and seen < most and seen < _rank_without_outliers(X, basis):
            raise Refusal(
                tr("Some points lie so far out that rounding would spoil this fit. Remove them, or lower the degree.")
            )
        kept = significant(s, len(t), math.sqrt(len(t)))
        # Terms that truly repeat each other leave a gap among the singular values. Without one, real ones were lost.
        self._blurred = newton and newton.has_products and seen < kept.sum() < most
        self._s, self._c, self._Vt = s[kept], U[:, kept].T @ self._R[1:-1, -1], np.zeros((kept.sum(), len(basis)))
        self._Vt[:, live] = Vt[kept]

    def solve(self, l2: float = 0.0) -> Solution:
        if self._blurred and not l2:
            raise Refusal(tr("These terms are so alike that rounding would spoil the fit. Lower the degree."))
        R, rank = self._R, len(self._s)
        with np.errstate(all="ignore"):
            B = self._s[:, None] * self._Vt
            a, weights = ridge(B, self._c, self._columns, l2) if l2 and rank else self._plain()
            a = np.concatenate(([(R[0, -1] - R[0, 1:-1] @ a) / R[0, 0]], a))
            mse = float(np.square(R[:, :-1] @ a - R[:, -1]).sum()) / self._n
            a[0] += self._level
            weights[0] += a[0]
        if not (np.abs(weights).max() <= LARGEST_WEIGHT and math.isfinite(mse)):
            raise Refusal(tr("A weight would be larger than the limit of 1e200. Lower the degree, or rescale x."))
        exact = math.sqrt(mse * self._n) <= 8 * EPS * math.hypot(*R[:, -1])
        return Solution(weights + 0.0, 0.0 if exact else mse, bool(l2) or rank == len(a) - 1, self._columns, a)

    def _plain(self) -> tuple[Array, Array]:
        a = self._Vt.T @ (self._c / self._s)
        # Rounding noise in a high coefficient would be magnified into the low weights of an exact fit.
        used = np.abs(a) > 8 * EPS * np.abs(a).max(initial=0)
        return a * used, self._columns.to_weights[:, 1:][:, used] @ a[used]
