"""What a goal is shown, and what it answers."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.run import Stop
from hyperplane_gui.worksheet.lessons.lesson import Goal
from hyperplane_gui.worksheet.sheet import Worksheet


@dataclass(frozen=True)
class Attempt:
    """Where the learner has got to on a page."""

    goal: Goal
    start: Worksheet
    sheet: Worksheet
    answers: tuple[float | None, ...] = ()  # what was typed, or the number of the choice
    steps: int = 0  # of the run on screen
    stop: Stop | None = None

    @property
    def number(self) -> float:
        return self.goal.numbers[0]

    def slack(self, points: Array) -> float:
        """How near a dragged thing must come to its mark, among these points."""
        spread = float(np.ptp(points, axis=0).max()) if len(points) else 0.0
        return self.goal.within or (spread or 5.0) / 50


class Finding(NamedTuple):
    met: bool
    remark: str = ""  # prose: how things stand, or what went wrong


def agrees(given: float, right: float) -> bool:
    """A number with at most two decimals must be exact. For any other, three significant digits will do."""
    exact = abs(right - round(right, 2)) <= 1e-12 * abs(right)
    return abs(given - right) <= (1e-9 if exact else 5e-3) * abs(right)


def all_agree(given: Array, right: Array) -> bool:
    return len(given) == len(right) and all(map(agrees, given.tolist(), right.tolist()))
