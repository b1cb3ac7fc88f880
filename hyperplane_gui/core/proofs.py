"""The two proofs of a verdict, and their checks, which look at the data alone and trust no solver."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array, row_blocks
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.progress import checkpoint


@dataclass(frozen=True, eq=False)
class Witness:
    """A `point` in both convex hulls: within each class, the `weights` of its `rows` are positive and sum to 1."""

    point: Array
    rows: Array
    weights: Array


def separates(line: Hyperplane, X: Array, t: Array) -> bool:
    """Whether t·y > 0 for every point, as the error count sees it."""
    return all(not line.errors(X[block], t[block]) for block in row_blocks(X))


def separates_exactly(line: Hyperplane, X: Array, t: Array) -> bool:
    """Whether t·y > 0 in exact arithmetic, even if every coordinate is wrong in its last bit.

    Far from the origin, as with timestamps, the rounding of y itself can be wider than a true gap.
    """
    w, w0 = [Fraction(x) for x in line.w.tolist()], Fraction(line.w0)
    for block in row_blocks(X):
        points, signs = X[block], t[block]
        for i in np.flatnonzero(signs * line.score(points) <= 0):
            checkpoint()
            y = sum((a * Fraction(b) for a, b in zip(w, points[i].tolist(), strict=True)), w0)
            if int(signs[i]) * y <= EPS * float(np.abs(points[i]) @ np.abs(line.w)):
                return False
    return True


def mismatch(witness: Witness, X: Array, t: Array) -> Array | None:
    """How far apart the two weighted averages are in each feature; None if that is more than rounding explains."""
    points, signs, weights = X[witness.rows], t[witness.rows], witness.weights
    rounding = 2 * (X.shape[1] + 2) * EPS
    sums = np.array([weights[signs > 0].sum(), weights[signs < 0].sum()])
    if len(weights) > X.shape[1] + 2 or not (weights > 0).all() or not (np.abs(sums - 1) <= rounding).all():
        return None
    # Measured from the shared point, so that a large offset costs no digits.
    apart = np.abs((signs * weights) @ (points - witness.point))
    return apart if (apart <= rounding * (weights @ np.abs(points))).all() else None


def witness_from(X: Array, t: Array, rows: Array, weights: Array) -> Witness | None:
    """Polish a solver's rough weights in the data's own units, and drop the rows that only rounding put there."""
    order = np.argsort(rows)
    rows, weights = rows[order], weights[order]
    for _ in range(4):
        rows, weights = rows[weights > 0], weights[weights > 0]
        points, positive = X[rows], t[rows] > 0
        if positive.all() or not positive.any():
            return None
        weights = weights / np.where(positive, weights[positive].sum(), weights[~positive].sum())
        polished = _corrected(points, positive, weights)
        needed = polished > 1e-6 * weights
        weights = np.where(needed, polished, 0.0)
        if needed.all() and (weights > 1e-15).all():
            break
    rows, weights = rows[weights > 0], weights[weights > 0]
    tidy = weights.round(12)  # 0.5 reads better than 0.5000000000000001
    weights = np.where(np.abs(tidy - weights) <= 2 * EPS * weights, tidy, weights)
    # The class with fewer rows gives the point with less rounding; a single row gives it exactly.
    positive = t[rows] > 0
    side = positive if 2 * positive.sum() <= len(rows) else ~positive
    return Witness(weights[side] @ X[rows[side]] + 0.0, rows, weights)


def _corrected(points: Array, positive: Array, weights: Array) -> Array:
    """One least-squares step that brings the two averages together, each feature in units of its own rounding."""
    p, q = int(np.argmax(weights * positive)), int(np.argmax(weights * ~positive))
    # Each class's heaviest row takes up the slack, which keeps both sums at 1.
    moves = np.where(positive[:, None], points - points[p], points[q] - points) * weights[:, None]
    size = weights @ np.abs(points)
    size[size == 0] = 1.0
    apart = points[p] - points[q] + moves.sum(axis=0)
    corrected = weights * (1 - np.linalg.lstsq((moves / size).T, apart / size)[0])
    corrected[p] += 1 - corrected[positive].sum()
    corrected[q] += 1 - corrected[~positive].sum()
    return corrected
