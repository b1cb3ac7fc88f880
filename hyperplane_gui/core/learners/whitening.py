"""Coordinates in which the data is round, so that no solver suffers from its units, its offset or its correlations.

They are for arithmetic only: what is minimised, and the weights that come out, are in the data's own units.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array, row_blocks
from hyperplane_gui.core.learners.unit_box import UnitBox


@dataclass(frozen=True, eq=False)
class Whitening:
    """u = (z − mean)·T, such that UᵀU + `penalty` = I. Directions in which the data does not vary are left out."""

    box: UnitBox
    mean: Array
    T: Array  # (D, rank)
    inverse: Array  # (rank, D)
    l2: float
    noise: float  # how far rounding in the data and the arithmetic can move a column of U, whose length is 1

    @classmethod
    def of(cls, X: Array, l2: float = 0.0) -> "Whitening":
        N, D = X.shape
        box = UnitBox.of(X)
        total, gram = np.zeros(D), np.zeros((D, D))
        for block in row_blocks(X):
            Z = box.apply(X[block])
            total += Z.sum(axis=0)
            gram += Z.T @ Z
        mean, ridge = total / N, math.sqrt(l2) / box.scale
        gram -= total[:, None] * mean
        length = np.where(box.varying, np.hypot(np.sqrt(np.abs(gram.diagonal())), ridge), 1.0)
        gram = gram / length / length[:, None]
        gram.flat[:: D + 1] = box.varying
        squares, V = np.linalg.eigh(gram)
        if squares[0] > 1e-3:
            sigma = np.sqrt(squares)
        else:  # the Gram matrix has lost half the digits of the short directions
            R: Any = np.diag(ridge * box.varying / length) if l2 else np.zeros((0, D))
            for block in row_blocks(X):
                R = np.linalg.qr(np.vstack((R, (box.apply(X[block]) - mean) / length)), mode="r")
            _, sigma, Vt = np.linalg.svd(R, full_matrices=False)
            V = Vt.T
        rounding = EPS * math.sqrt(N) * (1 + np.abs(box.centre) / box.scale) * box.varying / length
        noise = rounding @ np.abs(V) / 2 + 8 * EPS * math.sqrt(D)
        kept = sigma > noise
        V, sigma = V[:, kept] * box.varying[:, None], sigma[kept]
        shortest = _shortest(V, box.scale * length) if 0 < len(sigma) < box.varying.sum() else V
        worst = float((noise[kept] / sigma).max(initial=0.0))
        return cls(box, mean, shortest / sigma / length[:, None], (V * sigma).T * length, l2, worst)

    def design(self, X: Array) -> Array:
        """The rows (1, u), of shape (N, 1 + rank)."""
        Phi = np.empty((len(X), 1 + self.T.shape[1]), order="F")
        Phi[:, 0] = 1.0
        for block in row_blocks(X):
            Z = self.box.apply(X[block])
            Z -= self.mean
            np.matmul(self.T.T, Z.T, out=Phi[block, 1:].T)
        return Phi

    @property
    def penalty(self) -> Array:
        """P such that vᵀPv = λ‖w‖². Its first row and column are 0: w0 is never penalised."""
        root = np.zeros((len(self.T), 1 + self.T.shape[1]))
        root[:, 1:] = self.T * (math.sqrt(self.l2) / self.box.scale)[:, None]
        return root.T @ root

    def weights(self, v: Array) -> Array:
        """(w0; w) on x from the weights on `design`'s columns, for one discriminant or a row for each."""
        on_z = v[..., 1:] @ self.T.T
        return self.box.weights(np.concatenate((v[..., :1] - on_z @ self.mean[:, None], on_z), axis=-1))

    def coordinates(self, weights: Array) -> Array:
        """The v that gives the same y on the data as `weights` does."""
        v = self.box.coordinates(weights)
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
