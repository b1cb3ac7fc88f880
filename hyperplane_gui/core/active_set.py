"""The shortest v with aᵀv ≥ 1 for each of many a, by Goldfarb and Idnani's dual active-set method.

The caller scans its points for a broken constraint and imposes it, so no step is larger than one scan, and work can be
cancelled between any two. There is no feasibility tolerance either: a general LP solver calls a gap of 1e-9 closed.
"""

import math
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array
from hyperplane_gui.core.progress import checkpoint


class ActiveSet:
    """`v` is the shortest vector that meets the constraints named by `keys`, and v = Σ u·a over them, with u ≥ 0."""

    def __init__(self, dimension: int) -> None:
        self.v = np.zeros(dimension)
        self.u = np.zeros(0)
        self.keys: list[Any] = []
        # The first len(keys) rows of A are the active constraints, and those of Q = TᵀA an orthonormal basis for them.
        self._A, self._Q, self._T = np.zeros((3, dimension, dimension))

    def impose(self, a: Array, key: Any) -> bool:
        """Add a constraint that v breaks, and release those it makes needless.

        False means that no v meets them all. Then Σ u·a = 0 over at most dimension + 1 `keys`, and the set is spent.
        """
        own = 0.0
        while True:
            k = len(self.keys)
            Q, T = self._Q[:k], self._T[:k, :k]
            along = Q @ a
            z = a - along @ Q
            again = Q @ z  # one pass of Gram–Schmidt leaves a short z far from orthogonal
            z -= again @ Q
            r = T @ (along + again)  # a = z + Σ r·(active constraints)
            zz = float(z @ z)
            independent = k < len(a) and zz > (2 * EPS) ** 2 * float(a @ a)
            full = max(1.0 - float(a @ self.v), 0.0) / zz if independent else math.inf
            room = [u / x if x > 0 else math.inf for u, x in zip(self.u.tolist(), r.tolist(), strict=True)]
            step = min([full, *room])
            if step == math.inf:
                self.u, self.keys = np.append(-r, 1.0), [*self.keys, key]
                return False
            self.u = np.maximum(self.u - step * r, 0.0)
            own += step
            if independent:
                self.v = self.v + step * z
            if step == full:
                self._append(a, key, own, z, r)
                return True
            self._release(room.index(step))

    def _append(self, a: Array, key: Any, u: float, z: Array, r: Array) -> None:
        k, length = len(self.keys), math.sqrt(z @ z)
        self._A[k], self._Q[k] = a, z / length
        self._T[k, :k], self._T[:k, k], self._T[k, k] = 0.0, r / -length, 1 / length
        self.u = np.concatenate((self.u, (u,)))
        self.keys.append(key)
        # Refinement stops the rounding of earlier steps from adding up.
        k += 1
        self.v = self.v + ((1.0 - self._A[:k] @ self.v) @ self._T[:k, :k]) @ self._Q[:k]

    def _release(self, j: int) -> None:
        """Reflect the basis so that only its last vector needs constraint j, then drop both."""
        checkpoint()
        k = len(self.keys)
        A, Q, T = self._A[:k], self._Q[:k], self._T[:k, :k]
        h = T[j] / math.sqrt(T[j] @ T[j])
        h[-1] += math.copysign(1.0, h[-1])
        scaled = h / abs(h[-1])
        Q -= scaled[:, None] * (h @ Q)
        T -= (T @ h)[:, None] * scaled
        A[j], T[j], self.u[j], self.keys[j] = A[-1], T[-1], self.u[-1], self.keys[-1]
        self.u = self.u[:-1]
        self.keys.pop()
