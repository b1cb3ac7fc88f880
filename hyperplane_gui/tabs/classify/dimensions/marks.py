"""Which points a cloud marks as wrong."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from hyperplane_gui.canvas.cloud import Cloud
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.worksheet.problem import Problem


def wrong_marks(tab: Classify, line: Hyperplane, cloud: Cloud) -> Callable[[Any], Array] | None:
    """For a cloud that is prepared; None while the marks are switched off."""
    if not tab.shows("errors"):
        return None
    if cloud.dense and tab.two_class():
        return lambda rows: _roughly_wrong(tab.problem, line)[rows]
    return lambda rows: tab.wrong(rows, line)


@lru_cache(maxsize=1)
def _roughly_wrong(problem: Problem, line: Hyperplane) -> Array:
    """One product in place of `score`'s three passes: a density picture cannot show what rounding decides."""
    y = problem.Phi @ line.w
    y += line.w0
    y *= problem.t
    return (y <= 0) & (problem.t != 0)
