"""Fisher's linear discriminant (PRML 4.1.4): the direction on which the classes lie far apart for their spread."""

import math

import numpy as np

from hyperplane_gui.core.arrays import Array, row_blocks
from hyperplane_gui.core.dataset import has_both_classes
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import least_squares
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.learners.task import run_of
from hyperplane_gui.core.learners.unit_box import NEGLIGIBLE
from hyperplane_gui.core.run import Run, Steps


def start(X: Array, t: Array, settings: Settings, initial: Array | None = None) -> Run:
    """A run of one step, to w ∝ S_W⁻¹(m₊ − m₋) (4.30) of unit length, with the boundary midway between the means.

    When the means coincide no direction is better than another, and w is 0.
    """
    return run_of(_steps, X, t, initial)


def means(X: Array, t: Array) -> Array:
    """m₋ and m₊ (4.21), as two rows."""
    members = np.array((t < 0, t > 0))
    # Summing about one of the points keeps the digits that a large offset would take.
    sums = sum(members[:, block].astype(float) @ (X[block] - X[0]) for block in row_blocks(X))
    return X[0] + sums / np.array([[np.count_nonzero(row)] for row in members])


def criterion(line: Hyperplane, X: Array, t: Array, settings: Settings | None = None) -> float | None:
    """J(w) = (m₊ − m₋)²/(s₊² + s₋²) on the projected points (4.25): infinite with no spread, None with no meaning."""
    if not line.norm or not has_both_classes(t):
        return None
    y = (X - X[0]) @ line.normal
    size = float(np.abs(y).max())
    if not size:
        return None
    plus, minus = y[t > 0] / size, y[t < 0] / size
    high, low = plus.sum() / len(plus), minus.sum() / len(minus)
    plus -= high
    minus -= low
    within = float(plus @ plus + minus @ minus)
    return float(high - low) ** 2 / within if within > len(y) * NEGLIGIBLE**2 else math.inf


def _steps(X: Array, t: Array, initial: Array) -> Steps:
    # The total scatter is S_W plus a multiple of (m₊ − m₋)(m₊ − m₋)ᵀ, so least squares points the same way (4.1.5).
    # That holds with εI added to both, so its shortest w is also the limit for a singular S_W.
    fitted = Hyperplane.from_weights(least_squares.fit(X, t))
    w = fitted.normal if fitted.norm else fitted.w
    middle = means(X, t).sum(axis=0) / 2
    w0 = -float(w @ middle)
    noise = NEGLIGIBLE * float(np.abs(w) @ np.abs(X[0] - middle))
    yield np.concatenate(([w0 if abs(w0) > noise else 0.0], w))
    return "converged"
