"""Undo and redo. Worksheets share their unchanged arrays, and the past has a budget in bytes."""

from collections import deque
from dataclasses import dataclass, is_dataclass

import numpy as np

from hyperplane_gui.core.arrays import Room
from hyperplane_gui.worksheet.sheet import Worksheet

BUDGET = 200_000_000
_OVERHEAD = 4_000  # bytes charged for each step, so that many small ones are bounded too


@dataclass(frozen=True)
class _Step:
    name: str
    sheet: Worksheet  # the other side of the edit from the present
    cost: int


def _arrays(value: object) -> dict[int, int]:
    if isinstance(value, np.ndarray):
        memory = value.base if isinstance(value.base, Room) else value
        return {id(memory): memory.nbytes}
    if not is_dataclass(value):
        return {}
    return {key: size for field in vars(value).values() for key, size in _arrays(field).items()}


def _step(name: str, sheet: Worksheet, neighbour: Worksheet) -> _Step:
    shared = _arrays(neighbour)
    return _Step(name, sheet, _OVERHEAD + sum(size for key, size in _arrays(sheet).items() if key not in shared))


class History:
    def __init__(self, sheet: Worksheet, budget: int = BUDGET) -> None:
        self.present, self._budget = sheet, budget
        self._past: deque[_Step] = deque()
        self._future: list[_Step] = []
        self._spent = 0
        self._merge: object = None

    @property
    def undo_name(self) -> str | None:
        return self._past[-1].name if self._past else None

    @property
    def redo_name(self) -> str | None:
        return self._future[-1].name if self._future else None

    def push(self, name: str, sheet: Worksheet, merge: object = None) -> None:
        if merge is None or merge != self._merge:
            self._remember(_step(name, self.present, sheet))
        self.present, self._merge = sheet, merge
        self._future.clear()

    def undo(self) -> None:
        if self._past:
            step = self._past.pop()
            self._spent -= step.cost
            self._future.append(_Step(step.name, self.present, 0))
            self.present, self._merge = step.sheet, None

    def redo(self) -> None:
        if self._future:
            step = self._future.pop()
            self._remember(_step(step.name, self.present, step.sheet))
            self.present, self._merge = step.sheet, None

    def _remember(self, step: _Step) -> None:
        self._past.append(step)
        self._spent += step.cost
        while self._spent > self._budget and len(self._past) > 1:  # the last edit can be undone whatever it costs
            self._spent -= self._past.popleft().cost
