"""The constraints t·y > 0 on a 2-D slice of weight space: how many are broken where, and where none is."""

from collections.abc import Iterable

import numpy as np

from hyperplane_gui.canvas.mapping import cut
from hyperplane_gui.core.arrays import EPS, Array
from hyperplane_gui.core.progress import checkpoint


def constraints(X: Array, t: Array, weights: Array, axes: tuple[int, int]) -> Array:
    """One row (a, b, c) for each point: its t·y is a·u + b·v + c when the two weights `axes` are (u, v).

    Weights are numbered as in (w0; w), and those that are not among the axes stay as they are.
    """
    fixed = weights.copy()
    fixed[list(axes)] = 0
    columns = [t if j == 0 else t * X[:, j - 1] for j in axes]
    return np.array([*columns, t * (X @ fixed[1:] + fixed[0])], float).T


def error_counts(lines: Array, u: Array, v: Array) -> Array:
    """How many constraints are broken at each node of a grid, of shape (len(v), len(u)). u rises in even steps.

    Along a row of the grid each constraint changes once, so the changes are counted and then added up.
    """
    a, b, c = lines.T
    width, level = len(u) + 1, a == 0
    rest = v[:, None] * b + c
    always = np.count_nonzero(rest[:, level] <= 0, axis=1) + np.count_nonzero(a > 0)
    with np.errstate(over="ignore"):
        place = (-rest[:, ~level] / a[~level] - u[0]) / (u[1] - u[0])
    cells = np.ceil(place).clip(0, len(u)).astype(np.intp) + width * np.arange(len(v))[:, None]
    changes = np.bincount(cells.ravel(), np.tile(-np.sign(a[~level]), len(v)), width * len(v))
    return always[:, None] + changes.reshape(len(v), width)[:, :-1].cumsum(axis=1).astype(int)


def solutions(batches: Iterable[Array], low: Array, high: Array) -> Array:
    """The corners of the convex region, within a box, where every constraint holds. There are none if it is empty.

    The constraints come in batches, so that a million of them need little memory, and often only the first is made.
    """
    corners = np.array([low, [high[0], low[1]], high, [low[0], high[1]]], float)
    for lines in batches:
        corners = _narrowed(corners, lines)
        spokes = (corners - corners[:1]) / (high - low)
        if abs(spokes[:-1, 0] @ spokes[1:, 1] - spokes[:-1, 1] @ spokes[1:, 0]) <= 16 * EPS:
            return corners[:0]
    return corners


def _narrowed(corners: Array, lines: Array) -> Array:
    """Cut the polygon by the constraint that it breaks most, until it breaks none."""
    sizes = np.abs(lines[:, :2]) @ np.abs(corners).max(axis=0) + np.abs(lines[:, 2])
    if not sizes.all():
        return corners[:0]
    while len(lines) and len(corners):
        checkpoint()
        least = ((corners @ lines[:, :2].T).min(axis=0) + lines[:, 2]) / sizes
        worst = int(least.argmin())
        if least[worst] < 0:
            corners = cut(corners, corners @ lines[worst, :2] + lines[worst, 2])[0]
        least[worst] = 0
        lines, sizes = lines[least < 0], sizes[least < 0]  # what holds at every corner holds for good
    return corners
