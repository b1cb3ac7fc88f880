"""Edits of the basis. Where Φ is large, it is worked out in the background before the edit is made."""

from collections.abc import Callable
from functools import reduce

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.runtime.jobs import Job
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import guarded, notify
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.problem import Problem, problem_of

Edit = Callable[[Classification], Classification]
QUICK_CELLS = 2_000_000


class Expander:
    def __init__(self, tab: Classify) -> None:
        self._tab = tab
        self._job: Job[Array] = tab.job(tr("Working out the features"))
        self._job.finished.connect(self._finished)
        self._waiting: tuple[str, list[Edit]] = "", []

    def apply(self, name: str, edit: Edit) -> None:
        """An edit that comes while others wait is made with them, as one undo."""
        self._try(name, [*(self._waiting[1] if self._job.busy else ()), edit])

    def _try(self, name: str, edits: list[Edit]) -> None:
        tab = self._tab
        state = reduce(lambda state, edit: edit(state), edits, tab.state)
        problem = problem_of(state)
        quick = len(problem) * state.line.dimension <= QUICK_CELLS or problem is tab.problem
        if self._job.cancelled or self._job.refusal:
            self._job.forget()
        if quick or self._job.request(problem, lambda: problem.reach) is not None:
            tab.part.apply(name, state)
            self._job.forget()
        else:
            self._waiting = name, edits

    def _finished(self) -> None:
        """The edits are made on the worksheet as it is by now, unless it has other points."""
        if self._job.refusal:
            notify(self._tab, self._job.refusal)
        problem = self._job.key
        if self._job.result is not None and isinstance(problem, Problem) and problem.data is self._tab.state.data:
            guarded(self._tab, self._try, *self._waiting)
        if not self._job.busy:
            self._job.forget()
            self._waiting = "", []
