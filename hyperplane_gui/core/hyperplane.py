"""The hyperplane y(x) = wᵀx + w0 = 0 (PRML 4.1.1)."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array, frozen
from hyperplane_gui.text.language import Refusal, tr

LARGEST_WEIGHT = 1e200  # times the largest coordinate, this is still finite


@dataclass(frozen=True, eq=False)
class Hyperplane:
    """The weights w, of shape (D,), and the bias w0. With w = 0 there is no boundary, and no distance."""

    w: Array
    w0: float = 0.0

    def __post_init__(self) -> None:
        try:
            w, w0 = frozen(self.w), float(self.w0) + 0.0
        except (TypeError, ValueError):
            raise Refusal(tr("w must be a list of numbers, and w0 one number.")) from None
        if w.ndim != 1 or not w.size:
            raise Refusal(tr("w must be a list of numbers, and w0 one number."))
        if not (np.abs(w).max() <= LARGEST_WEIGHT and abs(w0) <= LARGEST_WEIGHT):
            raise Refusal(tr("Weights must be finite numbers no larger than 1e200."))
        object.__setattr__(self, "w", w)
        object.__setattr__(self, "w0", w0)

    def __repr__(self) -> str:
        return f"Hyperplane(w={self.w.tolist()}, w0={self.w0})"

    @classmethod
    def from_weights(cls, weights: Array) -> "Hyperplane":
        """From the augmented vector (w0; w1, w2, …)."""
        return cls(weights[1:], weights[0])

    @property
    def weights(self) -> Array:
        """The augmented vector (w0; w1, w2, …)."""
        return np.concatenate(([self.w0], self.w))

    @property
    def dimension(self) -> int:
        return len(self.w)

    @property
    def norm(self) -> float:
        """‖w‖, which never includes w0."""
        return math.hypot(*self.w.tolist())

    @property
    def offset(self) -> float | None:
        """−w0/‖w‖, the signed offset of the boundary from the origin (4.5); None when w = 0."""
        return -self.w0 / norm + 0.0 if (norm := self.norm) else None

    @property
    def normal(self) -> Array:
        """The unit normal w/‖w‖."""
        return self.w / self._needed_norm()

    def score(self, X: Any) -> Array:
        """y(x) = wᵀx + w0 (4.4) for each row of X, or for one point.

        A y within the rounding error of its own terms is 0, so that 0.1 + 0.2 − 0.3 is on the boundary.
        """
        X = self._points(X)
        rows = X.reshape(-1, self.dimension)
        y = rows @ self.w + self.w0
        if len(y):
            reach = float(max(rows.max(), -rows.min()))
            if not math.isfinite(reach):
                raise Refusal(tr("The points must be finite numbers."))
            near = np.flatnonzero(np.abs(y) <= self.rounding(np.full(self.dimension, reach)))
            y[near[np.abs(y[near]) <= self.rounding(rows[near])]] = 0.0
        return y if X.ndim == 2 else y[0]

    def rounding(self, X: Array) -> Array:
        """How far rounding can move y(x) from its true value, for each row of X."""
        return (self.dimension + 2) * EPS * (np.abs(X) @ np.abs(self.w) + abs(self.w0))

    def signed_distance(self, X: Any) -> Array:
        """r = y(x)/‖w‖ (4.7)."""
        return self.score(X) / self._needed_norm()

    def project(self, X: Any) -> Array:
        """x⊥ = x − r·w/‖w‖, the foot of the perpendicular from each point (4.6)."""
        return self._points(X) - np.multiply.outer(self.signed_distance(X), self.normal)

    def errors(self, X: Array, t: Array) -> int:
        """How many points have t·y ≤ 0."""
        return int(np.count_nonzero(t * self.score(X) <= 0))

    def scaled(self, k: float) -> "Hyperplane":
        """(k·w, k·w0): the same boundary, with its sides swapped if k < 0."""
        return Hyperplane(k * self.w + 0.0, k * self.w0)

    def through(self, x: Array) -> "Hyperplane":
        """The parallel hyperplane through x, with the same w."""
        return Hyperplane(self.w, -float(self.w @ x))

    def same(self, other: "Hyperplane") -> bool:
        return self.w0 == other.w0 and np.array_equal(self.w, other.w)

    def _needed_norm(self) -> float:
        if not (norm := self.norm):
            raise Refusal(tr("With w = 0 there is no boundary, and so no distance."))
        return norm

    def _points(self, X: Any) -> Array:
        try:
            X = np.asarray(X, dtype=float)
        except (TypeError, ValueError):
            raise Refusal(tr("The points must be finite numbers.")) from None
        if X.ndim not in (1, 2) or X.shape[-1] != self.dimension:
            message = tr("w has {d} weights, but the points have the shape {shape}.", d=self.dimension, shape=X.shape)
            raise Refusal(message)
        return X
