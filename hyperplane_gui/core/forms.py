"""Other ways to write the boundary wᵀx + w0 = 0, and the hyperplane that an edit of each one means.

These forms say less than (w0; w) does. An edit keeps what they leave out: the positive side, and the scale of y.
"""

import math
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.text.language import Refusal, tr


@dataclass(frozen=True, eq=False)
class Explicit:
    """x[axis] = slopesᵀ·x[:axis] + intercept: y = mx + k in the plane, and z = f(x, y) in space."""

    axis: int
    slopes: Array
    intercept: float


def explicit(line: Hyperplane) -> Explicit | None:
    """The boundary solved for the last coordinate that it depends on, so a vertical line is x = k; None when w = 0."""
    # A weight so small that dividing by it would overflow leaves the boundary as vertical as it can be drawn.
    usable = np.flatnonzero(np.abs(line.w) > 1e-300 * np.abs(line.weights).max())
    if not len(usable):
        return None
    axis = int(usable[-1])
    pivot = float(line.w[axis])
    return Explicit(axis, -line.w[:axis] / pivot + 0.0, -line.w0 / pivot + 0.0)


def with_weight(line: Hyperplane, j: int, value: float) -> Hyperplane:
    """Set one of (w1, …, wD, w0), which is the order of a, b, c in ax + by + c = 0."""
    coefficients = np.append(line.w, line.w0)
    coefficients[j] = value
    return Hyperplane(coefficients[:-1], coefficients[-1])


def with_slope(line: Hyperplane, j: int, slope: float) -> Hyperplane:
    """Turn the boundary about its intercept."""
    return with_weight(line, j, -slope * _pivot(line) + 0.0)


def with_intercept(line: Hyperplane, intercept: float) -> Hyperplane:
    return Hyperplane(line.w, -intercept * _pivot(line))


def with_offset(line: Hyperplane, offset: float) -> Hyperplane:
    """Set Δ = −w0/‖w‖ in the Hesse form nᵀx − Δ = 0."""
    _pivot(line)
    return Hyperplane(line.w, -offset * line.norm)


def with_normal(line: Hyperplane, j: int, value: float) -> Hyperplane:
    """Set one component of the unit normal n. The others make up its length, and Δ and ‖w‖ stay."""
    others = np.delete(line.normal, j)
    if abs(value) > 1 or (not len(others) and abs(value) != 1):
        raise Refusal(tr("n has length 1, so the squares of its components must add up to 1."))
    length = math.hypot(*others.tolist())
    others = others / length if length else np.eye(1, len(others))[0]
    n = np.insert(others * math.sqrt((1 - value) * (1 + value)), j, value)
    return Hyperplane(line.norm * n + 0.0, line.w0)


def _pivot(line: Hyperplane) -> float:
    if (form := explicit(line)) is None:
        raise Refusal(tr("With w = 0 there is no boundary, and so no distance."))
    return float(line.w[form.axis])
