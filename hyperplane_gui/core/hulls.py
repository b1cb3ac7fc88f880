"""Convex hulls to draw, and the shortest segment between two of them."""

from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import has_both_classes
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.proofs import separates
from hyperplane_gui.core.worst_pairs import widest

FLAT = 1e-9  # a bulge this small a part of the whole is rounding
UNSEEN = 1e-6  # one this small is left out of large data, or a ring of a million points would have as many corners
MOST_FACES = 400


@dataclass(frozen=True, eq=False)
class Gap:
    """The closest points of two disjoint hulls, and the hyperplane that bisects them at right angles.

    That is the hard-margin SVM's hyperplane, with y = ±1 at the two ends.
    """

    positive: Array
    negative: Array
    line: Hyperplane

    @property
    def length(self) -> float:
        return 2 / self.line.norm


def closest_pair(X: Array, t: Array) -> Gap | None:
    """The gap between the classes' hulls; None if they meet, a class is empty, or the digits do not suffice."""
    if not has_both_classes(t):
        return None
    low, high = X.min(axis=0), X.max(axis=0)
    centre = (low + high) / 2
    found = widest(X, t, centre, 1 / max(float((high - low).max()), 1e-120))
    if found is None:
        return None
    w0, w = found.path[-1][0], found.path[-1][1:] + 0.0
    line = Hyperplane(w, float(w0 - w @ centre))
    positive, negative = centre + found.shares @ (X[found.pairs.T] - centre)
    return Gap(positive, negative, line) if separates(line, X, t) else None


def outline(xy: Array) -> Array:
    """The rows of xy, of shape (N, 2), that are the corners of its convex hull, anticlockwise (quickhull)."""
    if not len(xy):
        return np.zeros(0, int)
    x, y = _in_unit_box(xy).T
    left, right = np.flatnonzero(x == x.min()), np.flatnonzero(x == x.max())
    first, last = int(left[y[left].argmin()]), int(right[y[right].argmax()])
    if (x[first], y[first]) == (x[last], y[last]):
        return np.array([first])

    def beyond(a: int, b: int, rows: Array) -> list[int]:
        """The corners to the right of a → b."""
        if not len(rows):
            return []
        checkpoint()
        dx, dy = x[b] - x[a], y[b] - y[a]
        height = (x[rows] - x[a]) * dy - (y[rows] - y[a]) * dx
        top, flat = height.max(), (FLAT if len(x) <= 2000 else UNSEEN) * (abs(dx) + abs(dy))
        if top <= flat:
            return []
        # Of points equally far, only the ends of their edge are corners.
        ties = rows[height >= top - flat / 1024]
        c, rows = int(ties[(x[ties] * dx + y[ties] * dy).argmin()]), rows[height > flat]
        return [*beyond(a, c, rows), c, *beyond(c, b, rows)]

    rows = np.arange(len(x))
    return np.array([first, *beyond(first, last, rows), last, *beyond(last, first, rows)])


def faces(X: Array) -> list[Array] | None:
    """The faces of the convex hull of X, of shape (N, 3), as rows in order round each; None past `MOST_FACES`.

    Gift wrapping: a plane that rests on the points is rolled over each edge of its face until it rests on the next.
    Flat data has one face, which may be a segment or a point.
    """
    if not len(X):
        return []
    Z = _in_unit_box(X)
    # The first face comes from rolling a side of the bounding box until it rests on more than a point or an edge.
    normal = np.array([-1.0, 0.0, 0.0])
    face = _face(Z, normal)
    while len(face) < 3:
        hinge = Z[face[1]] - Z[face[0]] if len(face) == 2 else _across(normal)[0]
        rolled = _rolled(Z, normal, Z[face[0]], hinge)
        if rolled is None or len(wider := _face(Z, rolled)) <= len(face):
            return [face]
        normal, face = rolled, wider
    found, crossed = [(face, normal)], set()
    seen = {frozenset(face.tolist())}
    for face, normal in found:
        for a, b in zip(face.tolist(), np.roll(face, -1).tolist(), strict=True):
            if (b, a) in crossed:
                continue
            crossed.add((a, b))
            rolled = _rolled(Z, normal, Z[a], Z[b] - Z[a])
            if rolled is not None and (corners := frozenset((new := _face(Z, rolled)).tolist())) not in seen:
                seen.add(corners)
                found.append((new, rolled))
        if len(found) > MOST_FACES:
            return None
    return [face for face, _ in found]


def _in_unit_box(X: Array) -> Array:
    """A hull's corners do not depend on the features' units, so these can be made alike."""
    X = np.asfortranarray(X)
    low, high = X.min(axis=0), X.max(axis=0)
    return (X - low) / np.where(high > low, high - low, 1.0)


def _across(normal: Array) -> Array:
    """Two orthonormal axes perpendicular to a unit normal, anticlockwise seen from its tip."""
    first = np.cross(normal, np.eye(3)[np.abs(normal).argmin()])
    first /= np.linalg.norm(first)
    return np.array([first, np.cross(normal, first)])


def _face(Z: Array, normal: Array) -> Array:
    """The corners of the face that lies farthest along `normal`."""
    height = Z @ normal
    rows = np.flatnonzero(height >= height.max() - FLAT)
    flat = Z[rows] @ _across(normal).T
    # Rounding must not pass for width when `outline` stretches each axis.
    flat[:, np.ptp(flat, axis=0) <= FLAT] = 0.0
    return rows[outline(flat)]


def _rolled(Z: Array, normal: Array, corner: Array, hinge: Array) -> Array | None:
    """The normal of a resting plane after it turns outwards about a hinge; None if every point is on the hinge."""
    checkpoint()
    outwards = np.cross(hinge, normal)
    outwards /= np.linalg.norm(outwards)
    ahead, below = Z @ outwards - corner @ outwards, np.abs(corner @ normal - Z @ normal)
    angles = np.where(np.abs(ahead) + below > FLAT, np.arctan2(below, ahead), np.inf)
    angle = angles.min()
    return np.cos(angle) * normal + np.sin(angle) * outwards if np.isfinite(angle) else None
