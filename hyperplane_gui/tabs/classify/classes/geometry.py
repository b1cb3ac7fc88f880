"""The exact regions and boundaries of linear discriminants within a convex polygon.

A polygon's corner carries its coordinates and then every y_k. The y_k are linear, so a cut carries them along.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.canvas.mapping import cut
from hyperplane_gui.canvas.solid import Solid
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.multiclass.machine import Machine, pairs

MOST_LINES = 10  # of one-versus-one; more cut the view into so many cells that sampling is faster
FARTHEST = 40.0  # pixels from where a traced curve turns to the corner that it has cut


@dataclass(frozen=True, eq=False)
class Edge:
    """A boundary in view: y_k = y_j for `rows` (j, k), or y_k = 0 for `rows` (k,)."""

    rows: tuple[int, ...]
    ends: Array
    thirds: tuple[int | None, int | None] = None, None  # the class that begins at each end, if one does


def regions(machine: Machine, corners: Array, Y: Array) -> list[tuple[int, Array]]:
    """Convex polygons with their winners. Y has the y_k at the corners, a row for each corner."""
    whole, width, K = np.hstack((corners, Y)), corners.shape[1], machine.classes
    if machine.scheme == "one-versus-one":
        cells = [whole]
        for column in range(width, whole.shape[1]):
            cells = [part for cell in cells for part in _halves(cell, cell[:, column])]
        winners = machine.leaders(np.array([cell[:, width:].mean(axis=0) for cell in cells]).T).tolist()
        return [(k, cell[:, :width]) for k, cell in zip(winners, cells, strict=True) if k >= 0]
    found = []
    for k in range(K):
        cell = whole if machine.scheme == "largest" else _where_positive(whole, whole[:, width + k])
        for j in range(K):
            if j != k and len(cell):
                own = cell[:, width + k] if machine.scheme == "largest" else 0
                cell = _where_positive(cell, own - cell[:, width + j])
        if len(cell) > 2:
            found.append((k, cell[:, :width]))
    return found


def edges(machine: Machine, corners: Array, Y: Array) -> list[Edge]:
    whole, width = np.hstack((corners, Y)), corners.shape[1]
    if machine.scheme != "largest":
        crossings = (cut(corners, y)[1] for y in Y.T)
        return [Edge((k,), ends) for k, ends in enumerate(crossings) if ends is not None]
    found = []
    for j, k in pairs(machine.classes):
        if np.array_equal(machine.W[j, 1:], machine.W[k, 1:]):  # only rounding could make them cross
            continue
        ends = cut(whole, Y[:, k] - Y[:, j])[1]
        thirds: list[int | None] = [None, None]
        for m in range(machine.classes):
            if ends is None or m in (j, k):
                continue
            first, last = (ends[:, width + k] - ends[:, width + m]).tolist()
            if first < 0 and last < 0:
                ends = None
            elif first < 0 or last < 0:
                ends[int(last < 0)] = ends[0] + first / (first - last) * (ends[1] - ends[0])
                thirds[int(last < 0)] = m
        if ends is not None:
            found.append(Edge((j, k), ends[:, :width], (thirds[0], thirds[1])))
    return found


def walls(machine: Machine, solid: Solid) -> list[Edge]:
    """The boundaries within a 3-D box. Their `ends` are all the corners of a polygon."""
    if machine.scheme != "largest":
        found = [Edge((k,), solid.section(line)) for k, line in enumerate(machine.lines)]
        return [wall for wall in found if len(wall.ends)]
    found = []
    for j, k in pairs(machine.classes):
        wall = solid.section(Hyperplane.from_weights(machine.W[k] - machine.W[j]))
        for m in range(machine.classes):
            if m not in (j, k) and len(wall):
                Y = machine.heights(wall)
                wall = _where_positive(wall, Y[k] - Y[m])
        if len(wall) > 2:
            found.append(Edge((j, k), wall))
    return found


def cornered(curves: list[Array], heights: Callable[[Array], Array]) -> list[Array]:
    """Traced boundaries of the largest y, with the corners that a grid cuts off. `heights` gives the y_k at pixels."""
    if not curves:
        return curves
    px, ends = np.concatenate(curves), np.cumsum([len(curve) for curve in curves])
    with np.errstate(all="ignore"):
        ranks = np.argsort(np.argsort(heights(px), axis=0), axis=0)
        leading = ranks >= len(ranks) - 2
        involved = leading[:, :-1] | leading[:, 1:]
        turns = np.setdiff1d(np.flatnonzero(involved.sum(axis=0) == 3), ends - 1)
        if not len(turns):
            return curves
        trios, each = involved[:, turns].T.nonzero()[1].reshape(-1, 3).T, np.arange(len(turns))
        corners = px[turns]
        for _ in range(4):  # Newton's method on the two differences between three y
            Y = heights((corners[:, None] + 0.01 * np.eye(3, 2, -1)).reshape(-1, 2)).reshape(-1, len(turns), 3)
            (f, fx, fy), (g, gx, gy) = ((Y[k, each] - Y[trios[0], each]).T for k in trios[1:])
            fx, fy, gx, gy = fx - f, fy - f, gx - g, gy - g
            step = 0.01 * np.column_stack((g * fy - f * gy, f * gx - g * fx)) / (fx * gy - fy * gx)[:, None]
            corners = corners + step
        found = (np.hypot(*step.T) < 0.1) & (np.hypot(*(corners - px[turns]).T) < FARTHEST)
        found &= (Y[..., 0].argmax(axis=0) == trios).any(axis=0)
    turns = turns[found]
    return np.split(np.insert(px, turns + 1, corners[found], axis=0), (ends + np.searchsorted(turns, ends))[:-1])


def area(polygon: Array) -> float:
    x, y = polygon.T
    return abs(float(x @ np.roll(y, 1) - y @ np.roll(x, 1))) / 2


def _where_positive(cell: Array, heights: Array) -> Array:
    return cell[:0] if heights.max() <= 0 else cell if heights.min() >= 0 else cut(cell, heights)[0]


def _halves(cell: Array, heights: Array) -> list[Array]:
    return [cut(cell, heights)[0], cut(cell, -heights)[0]] if heights.min() < 0 < heights.max() else [cell]
