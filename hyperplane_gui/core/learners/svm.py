"""The linear support vector machine (PRML 7.1): the line with the widest margin."""

import math
from functools import partial

import numpy as np

from hyperplane_gui.core.arrays import Array, column_reach, row_blocks
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import hinge
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.learners.task import run_of
from hyperplane_gui.core.learners.unit_box import UnitBox
from hyperplane_gui.core.run import Run, Steps
from hyperplane_gui.core.separability import decide
from hyperplane_gui.core.worst_pairs import widest

ON_MARGIN = 1e-9  # how near to 1 a t·y must be to count as 1


def start(X: Array, t: Array, settings: Settings, initial: Array | None = None) -> Run:
    """Hard margin: the least ½‖w‖² with t·y ≥ 1 (7.6). With C: the least ½‖w‖² + C·Σξ (7.21).

    A hard margin that does not exist stops with "inseparable", before any step.
    """
    if settings.c is None:
        return run_of(_hard, X, t, initial)
    return run_of(partial(hinge.minimise, C=settings.c), X, t, initial)


def loss(line: Hyperplane, X: Array, t: Array, settings: Settings) -> float | None:
    """½‖w‖² + C·Σξ. For the hard margin, ½‖w‖² once the line is scaled so that its least t·y is 1, if it can be."""
    if settings.c is not None:
        return line.norm * line.norm / 2 + settings.c * float(slacks(line, X, t).sum())
    width = margin(line, X, t)
    return 0.5 / width / width if width else None


def margin(line: Hyperplane, X: Array, t: Array) -> float | None:
    """The distance from the line to the nearest point (7.2); None unless every point is on its right side."""
    least = float((t * line.score(X)).min()) if len(X) and line.norm else 0.0
    return least / line.norm if least > 0 else None


def slacks(line: Hyperplane, X: Array, t: Array) -> Array:
    """ξ = max(0, 1 − t·y) for each point."""
    short = 1 - t * line.score(X)
    return np.where(short > _tolerance(line, X), short, 0.0)


def support(line: Hyperplane, X: Array, t: Array) -> Array:
    """The indices of the support vectors: every point on the margin or inside it."""
    edge = 1 + _tolerance(line, X)
    found = [rows.start + np.flatnonzero(t[rows] * (X[rows] @ line.w + line.w0) <= edge) for rows in row_blocks(X)]
    return np.concatenate(found)


def _tolerance(line: Hyperplane, X: Array) -> float:
    return min(ON_MARGIN + 4 * float(line.rounding(column_reach(X))), 0.01)


def _hard(X: Array, t: Array, initial: Array) -> Steps:
    if steps := _by_pairs(X, t):
        yield from steps
        return "converged"
    verdict = decide(X, t)
    if verdict.line is None:
        return "limit" if verdict.separable is None else "inseparable"
    # A hair's gap, or sizes many orders apart: start from the line that the verdict proved, and widen its margin.
    least = float((t * (X @ verdict.line.w + verdict.line.w0)).min())
    if not least > 1e-190:
        return "limit"
    return (yield from hinge.minimise(X, t, verdict.line.weights * (2 / least), math.inf))


def _by_pairs(X: Array, t: Array) -> list[Array]:
    """(w0; w) after each step of `widest`; nothing if there is no solution, or if rounding leaves any doubt of it."""
    box = UnitBox.of(X)
    scale = box.scale[box.varying]
    if not len(scale) or scale.max() > 1e5 * scale.min():
        return []
    unit = box.varying / scale.max()
    narrowest = max(1e-7, 1e-11 * float(np.abs(box.centre * unit).max()))
    found = widest(X, t, box.centre, unit, 1 / narrowest)
    return list(box.weights(np.array(found.path) * np.append(1.0, box.scale))) if found and found.exact else []
