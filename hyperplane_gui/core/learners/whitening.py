"""Coordinates in which the data is round, so that no solver suffers from its units, its offset or its correlations.

They are for arithmetic only: what is minimised, and the weights that come out, are in the data's own units.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array, blocks
from hyperplane_gui.core.progress import checkpoint

NEGLIGIBLE = 256 * EPS  # a term this much smaller than the others is what rounding left of a 0
SMALLEST_SCALE = 1e-150


def row_blocks(X: Array) -> Iterator[slice]:
    """Slices of X's rows whose temporaries stay in the processor's cache, with a checkpoint before each."""
    for block in blocks(len(X), max(1024, min(16384, (1 << 17) // X.shape[1]))):
        checkpoint()
        yield block


@dataclass(frozen=True, eq=False)
class Scaling:
    """z = (x − centre)/scale, with |z| ≤ 1. A feature that varies only by rounding is not `varying`, and its z is 0."""

    centre: Array
    scale: Array
    varying: Array

    @classmethod
    def of(cls, X: Array) -> "Scaling":
        # A middle point, not the mean: subtracting it is nearly exact, and one far point cannot carry it away.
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


@dataclass(frozen=True, eq=False)
class Whitening:
    """u = (z − mean)·T, such that UᵀU + `penalty` = I. Directions in which the data does not vary are left out."""

    scaling: Scaling
    mean: Array
    T: Array  # (D, rank)
    inverse: Array  # (rank, D)
    l2: float
    noise: float  # how far rounding in the data and the arithmetic can move a column of U, whose length is 1

    @classmethod
    def of(cls, X: Array, l2: float = 0.0) -> "Whitening":
        N, D = X.shape
        scaling = Scaling.of(X)
        total, gram = np.zeros(D), np.zeros((D, D))
        for block in row_blocks(X):
            Z = scaling.apply(X[block])
            total += Z.sum(axis=0)
            gram += Z.T @ Z
        mean, ridge = total / N, math.sqrt(l2) / scaling.scale
        gram -= total[:, None] * mean
        length = np.where(scaling.varying, np.hypot(np.sqrt(np.abs(gram.diagonal())), ridge), 1.0)
        gram = gram / length / length[:, None]
        gram.flat[:: D + 1] = scaling.varying
        squares, V = np.linalg.eigh(gram)
        if squares[0] > 1e-3:
            sigma = np.sqrt(squares)
        else:  # the Gram matrix has lost half the digits of the short directions
            R: Any = np.diag(ridge * scaling.varying / length) if l2 else np.zeros((0, D))
            for block in row_blocks(X):
                R = np.linalg.qr(np.vstack((R, (scaling.apply(X[block]) - mean) / length)), mode="r")
            _, sigma, Vt = np.linalg.svd(R, full_matrices=False)
            V = Vt.T
        rounding = EPS * math.sqrt(N) * (1 + np.abs(scaling.centre) / scaling.scale) * scaling.varying / length
        noise = rounding @ np.abs(V) / 2 + 8 * EPS * math.sqrt(D)
        kept = sigma > noise
        V, sigma = V[:, kept] * scaling.varying[:, None], sigma[kept]
        shortest = _shortest(V, scaling.scale * length) if 0 < len(sigma) < scaling.varying.sum() else V
        worst = float((noise[kept] / sigma).max(initial=0.0))
        return cls(scaling, mean, shortest / sigma / length[:, None], (V * sigma).T * length, l2, worst)

    def design(self, X: Array) -> Array:
        """The rows (1, u), of shape (N, 1 + rank)."""
        Phi = np.empty((len(X), 1 + self.T.shape[1]), order="F")
        Phi[:, 0] = 1.0
        for block in row_blocks(X):
            Z = self.scaling.apply(X[block])
            Z -= self.mean
            np.matmul(self.T.T, Z.T, out=Phi[block, 1:].T)
        return Phi

    @property
    def penalty(self) -> Array:
        """P such that vᵀPv = λ‖w‖². Its first row and column are 0: w0 is never penalised."""
        root = np.zeros((len(self.T), 1 + self.T.shape[1]))
        root[:, 1:] = self.T * (math.sqrt(self.l2) / self.scaling.scale)[:, None]
        return root.T @ root

    def weights(self, v: Array) -> Array:
        """(w0; w) on x from the weights on `design`'s columns, for one discriminant or a row for each."""
        on_z = v[..., 1:] @ self.T.T
        return self.scaling.weights(np.concatenate((v[..., :1] - on_z @ self.mean[:, None], on_z), axis=-1))

    def coordinates(self, weights: Array) -> Array:
        """The v that gives the same y on the data as `weights` does."""
        v = self.scaling.coordinates(weights)
        return np.concatenate((v[..., :1] + v[..., 1:] @ self.mean[:, None], v[..., 1:] @ self.inverse.T), axis=-1)


def _shortest(V: Array, unit: Array) -> Array:
    """Columns that act on the data as V's do, but give the least ‖w‖ in the data's own units."""
    unit = unit / unit.max()
    order = np.argsort(-unit)
    with np.errstate(all="ignore"):
        Q, R = np.linalg.qr((V * unit[:, None])[order])
        if not R.diagonal().all():
            return V
        shortest = np.empty_like(V)
        shortest[order] = np.linalg.solve(R, Q.T).T * unit[order, None]
        # With sizes many orders apart the shortest w may need digits that do not exist. V fits equally well.
        sound = np.abs(shortest).max() < 1e6 and np.abs(V.T @ shortest - np.eye(len(R))).max() < 1e-9
    return shortest if sound else V
