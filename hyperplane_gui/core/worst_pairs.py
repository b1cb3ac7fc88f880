"""The widest gap between two classes, which is both the hard margin and the shortest segment between their hulls.

It is the shortest w with wᵀ(x₊ − x₋) ≥ 2 for every pair. w0 has dropped out, and each step demands that of the worst
pair, which is the worst point of each class.
"""

import math
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.active_set import ActiveSet
from hyperplane_gui.core.arrays import EPS, Array, blocks
from hyperplane_gui.core.progress import checkpoint

WORKING_ROWS = 2048
SHORT = 6e-11  # how far below 2 a pair may be, and still count as 2


@dataclass(frozen=True, eq=False)
class Widest:
    path: list[Array]  # (w0; w) on x − centre after each step, with the boundary midway between the worst pair
    pairs: Array  # the rows (x₊, x₋) that hold the last w in place
    shares: Array  # of each pair in the two ends of the shortest segment
    exact: bool  # otherwise rounding has left some pair short of 2


def widest(X: Array, t: Array, centre: Array, unit: Array | float, longest: float = math.inf) -> Widest | None:
    """None if the hulls meet, or if a weight on (x − centre)·unit passes `longest`. Both classes must have a point.

    A few thousand rows are solved at a time; a scan of all the others then brings in the worst.
    """
    N, D = X.shape
    working = np.zeros(N, bool)
    working[:: -(-N // WORKING_ROWS)] = working[t.argmin()] = working[t.argmax()] = True
    active, path, steps = ActiveSet(D), [], 200 * (D + 10)
    while True:
        rows = np.flatnonzero(working)
        plus, minus = rows[t[rows] > 0], rows[t[rows] < 0]
        P, M = (X.T[:, side] - centre[:, None] for side in (plus, minus))
        while True:
            checkpoint()
            w = active.v * unit
            high, low = w @ P, w @ M
            i, j = int(high.argmin()), int(low.argmax())
            if active.keys:
                path.append(np.concatenate(([-(high[i] + low[j]) / 2], w)))
            exact, pair = bool(high[i] - low[j] >= 2 - SHORT), (int(plus[i]), int(minus[j]))
            if exact or pair in active.keys:
                break
            a = (P[:, i] - M[:, j]) * unit / 2
            steps -= 1
            if not steps or a @ a < EPS**4 or not active.impose(a, pair) or np.abs(active.v).max() > longest:
                return None
        near = _nearer(X, t, centre, path[-1], (high[i] - low[j]) / 2) if len(rows) < N else rows
        if working[near].all():
            return Widest(path, np.array(active.keys), active.u / active.u.sum(), exact)
        working[near] = True
        path.pop()  # the same w comes again, with the bias that the new rows call for


def _nearer(X: Array, t: Array, centre: Array, weights: Array, least: float) -> Array:
    """The worst of the rows whose t·y is below `least`, a few from each block."""
    size = max(256, 32768 // X.shape[1])
    found, most = [], 1 + WORKING_ROWS * size // (len(X) + size)
    for block in blocks(len(X), size):
        checkpoint()
        margins = weights[1:] @ (X[block].T - centre[:, None])
        margins += weights[0]
        margins *= t[block]
        near = np.flatnonzero(margins < least)
        found.append(block.start + (near if len(near) <= most else near[np.argpartition(margins[near], most)[:most]]))
    return np.concatenate(found)
