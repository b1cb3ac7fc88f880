"""Can a hyperplane separate the two classes? Exactly when their convex hulls are disjoint.

With a = t·(x, 1), either some v has aᵀv ≥ 1 for every point, and is the hyperplane, or some Σ u·a is 0 with u ≥ 0, and
the u are the weights of a point in both hulls. One search finds whichever exists.

Hulls closer than the rounding of their own coordinates touch, just as 0.1 + 0.2 − 0.3 is on the boundary.
"""

from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.active_set import ActiveSet
from hyperplane_gui.core.arrays import Array, row_blocks
from hyperplane_gui.core.dataset import has_both_classes
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.proofs import Witness, mismatch, separates, separates_exactly, witness_from

ZOOMS = 8
WORKING_ROWS = 512
ENOUGH = 0.5  # aᵀv above this everywhere gives at least half the widest margin, which is proof enough
# A gap that rounding explains is a touch if it is this small a part of the range: at once, or failing all else.
SURELY_TOUCHING, TOUCHING = 1e-9, 1e-3
SMALLEST_UNIT = 1e-300


@dataclass(frozen=True, eq=False)
class Verdict:
    """True with a separating `line`, False with a `witness`, or None when the arithmetic cannot decide."""

    separable: bool | None
    line: Hyperplane | None = None
    witness: Witness | None = None


def decide(X: Array, t: Array) -> Verdict:
    """The verdict on points X, of shape (N, D), with targets t = ±1. Its proof has been checked against X.

    A class with no points is separable from anything.
    """
    X, t = np.asfortranarray(X, dtype=float), np.asarray(t)
    if not has_both_classes(t):
        return Verdict(True, _beside(X, t))
    low, high = X.min(axis=0), X.max(axis=0)
    spread = high - low
    centre, unit = low + spread / 2, np.where(spread > 0, spread / 2, np.inf)
    fallback = Verdict(None)
    for _ in range(ZOOMS):
        line, rows, weights = _search(X, t, centre, np.maximum(unit, SMALLEST_UNIT))
        if line and separates(line, X, t):
            return Verdict(True, line)
        witness = witness_from(X, t, rows, weights)
        apart = mismatch(witness, X, t) if witness else None
        if apart is not None and (apart <= SURELY_TOUCHING * spread).all():
            return Verdict(False, witness=witness)
        if line and separates_exactly(line, X, t):
            return Verdict(True, line)
        if apart is not None and (apart <= TOUCHING * spread).all():
            fallback = Verdict(False, witness=witness)
        # Far points have squeezed the place where the classes meet into a few digits: look again from there.
        centre = X[rows[np.argmax(weights)]]
        near = weights @ np.abs(X[rows] - centre) / weights.sum()
        unit = np.where(near > 0, near, unit)
    return fallback


def _beside(X: Array, t: Array) -> Hyperplane:
    """A hyperplane with all the points of the only class on its proper side."""
    w = np.eye(1, X.shape[1])[0]
    if not len(X):
        return Hyperplane(w, 0.0)
    sign = float(t[0])
    nearest = float((sign * X[:, 0]).min())
    return Hyperplane(w, sign * (max(0.5, 1e-9 * abs(nearest)) - nearest))


def _search(X: Array, t: Array, centre: Array, unit: Array) -> tuple[Hyperplane | None, Array, Array]:
    """Solve on z = (x − centre)/unit. Returns a hyperplane if one was found, and the weighted rows that hem it in.

    A few hundred rows are solved at a time; a scan of all the others then brings in the worst.
    """
    N, D = X.shape
    active = ActiveSet(D + 1)
    batch = max(WORKING_ROWS, 4 * D)
    rows = np.arange(0, N, -(-N // batch))
    line, steps = None, 200 * (D + 10)  # far more than any search needs, unless rounding has it going in circles
    while True:
        A, _ = _constraints(X[rows], t[rows], centre, unit)
        solved = False
        while steps := steps - 1:
            checkpoint()
            margins = A @ active.v
            worst = int(margins.argmin())
            solved = margins[worst] >= ENOUGH or rows[worst] in active.keys
            if solved or not active.impose(A[worst], int(rows[worst])):
                break
        if not solved:
            break
        line, wrong = _midway(X, t, centre, unit, active.v, batch)
        fresh = wrong[~np.isin(wrong, rows)] if len(rows) < N else ()
        if not len(fresh):
            break
        rows = np.concatenate((rows, fresh))
    rows = np.array(active.keys)
    return line if solved else None, rows, active.u / _constraints(X[rows], t[rows], centre, unit)[1]


def _constraints(X: Array, t: Array, centre: Array, unit: Array) -> tuple[Array, Array]:
    """The rows t·(z, 1), each shrunk so that no entry is larger than 1, and the factor it was shrunk by."""
    A = np.ones((len(X), X.shape[1] + 1), order="F")
    with np.errstate(over="ignore"):
        A[:, :-1] = np.clip((X - centre) / unit, -1e300, 1e300)
    size = np.abs(A).max(axis=1)
    A *= (t / size)[:, None]
    return A, size


def _midway(X: Array, t: Array, centre: Array, unit: Array, v: Array, most: int) -> tuple[Hyperplane, Array]:
    """v's hyperplane in the data's units, moved midway between the classes, and the `most` worst rows under v."""
    w = v[:-1] / (np.abs(v).max() * unit)
    size = float(np.abs(w).max()) or 1.0
    w /= size
    y = np.empty(len(X))
    for block in row_blocks(X):
        y[block] = (X[block] - centre) @ w
    positive = t > 0
    middle = (np.where(positive, y, np.inf).min() + np.where(positive, -np.inf, y).max()) / 2
    one = 1 / float(np.abs(v).max()) / size  # what aᵀv = 1 has become
    margins = t * (y + v[-1] * one)
    wrong = np.flatnonzero(margins < ENOUGH * one)
    if len(wrong) > most:
        wrong = wrong[np.argpartition(margins[wrong], most)[:most]]
    return Hyperplane(w + 0.0, -float(middle + w @ centre)), wrong
