"""The points of the constructions that a view makes room for, beside the data X. Each function returns rows."""

import math
from collections.abc import Set

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.base import PROBE
from hyperplane_gui.worksheet.classification import Classification


def roots(X: Array, line: Hyperplane | None, shown: Set[str]) -> Array:
    """The origin and its foot on the boundary, if a construction measures between them."""
    if not (line and shown & {"offset", "hesse"}):
        return X[:0]
    origin = np.zeros((1, X.shape[1]))
    return np.vstack((origin, line.offset * line.normal)) if line.offset and _near(X, line.offset) else origin


def landmarks(X: Array, line: Hyperplane | None, state: Classification) -> Array:
    """The roots, and the probe if it is shown."""
    marks = roots(X, line, state.shown)
    x = state.anchors.get(PROBE, ()) if line and state.shown & {"distance", "hesse"} else ()
    return np.vstack((marks, x)) if len(x) == X.shape[1] and _near(X, math.hypot(*x)) else marks


def _near(X: Array, distance: float) -> bool:
    """Whether the data would still be more than a speck in a view that reaches so far from the origin."""
    reach = float(np.abs(X[:: len(X) // 256 + 1]).max(initial=0)) or 3.0
    return abs(distance) <= 10 * reach * math.sqrt(X.shape[1])
