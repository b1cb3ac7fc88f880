"""Where Gaussians and sigmoids go when they are spread over data, and how wide they are by default."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from hyperplane_gui.core.arrays import Array, sampled
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.text.numerals import LARGEST

Family = Literal["gaussian", "sigmoid"]
_SAMPLE, _ROUNDS = 2048, 8


def spread_gaussians(X: Array, count: int) -> Iterator[tuple[Array, float]]:
    """Each centre with its width.

    On a line they are evenly spaced. A grid in D dimensions would need count^D of them, so there they sit at the
    means of `count` clusters of the points, and the width is the mean distance from a centre to its nearest neighbour.
    """
    if X.shape[1] == 1:
        places, spacing = _evenly(X[:, 0], count)
        return ((np.array([place]), spacing) for place in places)
    centres = _cluster_means(sampled(X, _SAMPLE), count)
    distinct = np.unique(centres, axis=0)
    if len(distinct) > 1:
        spacing = float(np.mean([np.sqrt(np.partition(_squares(distinct, c), 1)[1]) for c in distinct]))
    else:
        spacing = float(np.linalg.norm(np.ptp(X, axis=0))) / 2
    return ((centre, _usable(spacing)) for centre in centres)


def spread_sigmoids(X: Array, count: int) -> Iterator[tuple[Array, float, Array]]:
    """Each centre with its width and unit direction.

    They are shared out among the axes and then the diagonals of neighbouring axes, without which they could not
    tell XOR's classes apart. Along each direction they are evenly spaced.
    """
    axes, middle = np.eye(X.shape[1]), (X.min(axis=0) + X.max(axis=0)) / 2
    scaled = axes / [_usable(span) for span in np.ptp(X, axis=0)]
    diagonals = [scaled[i] + sign * scaled[i + 1] for i in range(len(axes) - 1) for sign in (1, -1)]
    directions = [*axes, *(diagonal / np.linalg.norm(diagonal) for diagonal in diagonals)][:count]
    for i, direction in enumerate(directions):
        checkpoint()
        places, spacing = _evenly(X @ direction, len(range(i, count, len(directions))))
        across = middle - (middle @ direction) * direction
        yield from ((across + place * direction, spacing, direction) for place in places)


def _evenly(x: Array, count: int) -> tuple[Array, float]:
    """Places over the range of x, ends included, and their spacing. A single one takes the middle."""
    low, high = float(x.min()), float(x.max())
    if count == 1:
        return np.array([(low + high) / 2]), _usable((high - low) / 2)
    return np.linspace(low, high, count), _usable((high - low) / (count - 1))


def _usable(spacing: float) -> float:
    return min(max(spacing, 1 / LARGEST), LARGEST) if spacing else 1.0


def _squares(X: Array, centre: Array) -> Array:
    return np.square(X - centre).sum(axis=1)


def _cluster_means(X: Array, count: int) -> Array:
    """Lloyd's k-means, started from points that are each farthest from those before, so that it needs no seed."""
    mean = X.mean(axis=0)
    X = X - mean
    centres, gaps = np.empty((count, X.shape[1])), np.square(X).sum(axis=1)
    for j in range(count):
        checkpoint()
        centres[j] = X[np.argmax(gaps)]
        gaps = np.minimum(gaps, _squares(X, centres[j])) if j else _squares(X, centres[j])
    for _ in range(_ROUNDS):
        checkpoint()
        nearest = np.argmin(np.square(centres).sum(axis=1) - 2 * X @ centres.T, axis=1)
        for j in np.unique(nearest):
            centres[j] = X[nearest == j].mean(axis=0)
    return centres + mean
