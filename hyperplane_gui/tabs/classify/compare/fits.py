"""The compared lines and their numbers, worked out when first asked for, at once or in the background."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.core.learners.settings import Method, Settings
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.runtime.jobs import Job
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text.language import tr
from hyperplane_gui.worksheet import comparison
from hyperplane_gui.worksheet.comparison import Fit, Projection

T = TypeVar("T")
ROLES: dict[Method, str] = {
    "perceptron": "class9",
    "least-squares": "class3",
    "fisher": "class4",
    "logistic": "class7",
    "svm": "class6",
}
_COMPANY: dict[Method, str] = {"perceptron": "patient", "svm": "widest"}  # the slots of a learner's second runs
_SOLVERS = (*LEARNERS, *_COMPANY.values())
_FEW, _MANY = 2_000, 50_000  # numbers in Φ, below which work is surely quick, and above which it surely is not


def key_of(method: Method) -> str:
    """The entry of `state.shown` that ticks a learner."""
    return f"compare-{method}"


@dataclass(frozen=True, eq=False)
class Drawn:
    method: Method
    line: Hyperplane
    current: bool  # otherwise it is the last line, drawn faintly until the new one is here


class Fits:
    def __init__(self, tab: Classify) -> None:
        self.tab = tab
        self._jobs: dict[Hashable, Job[Any]] = {}
        self._last: dict[Method, Hyperplane] = {}
        self._ticked: set[Method] = set()
        self._turn = threading.Lock()
        tab.watch(None, self._follow)

    @property
    def ticked(self) -> list[Method]:
        return [method for method in LEARNERS if self.tab.shows(key_of(method))] if self.tab.two_class() else []

    def of(self, method: Method) -> Fit | None:
        """None while it is being worked out, or if it was refused or cancelled; `job` tells which."""
        problem, settings = self.tab.problem, comparison.concerning(method, self.tab.state.settings)
        found = self.value(method, comparison.fit, settings, True)
        if method != "perceptron":
            return found
        patient = self.job("patient")
        if patient.key != (problem, settings):
            patient.forget()
        # A long run is a Python loop, which would take frames from a drag; it waits for the release.
        if found and found.unfinished and (patient.key or not self.tab.store.previewing):
            return patient.request((problem, settings), partial(comparison.fit, problem, settings)) or found
        return found

    def widest(self) -> Fit | None:
        """The hard margin, whatever C is."""
        hard = self.tab.state.settings.c is None
        return self.of("svm") if hard else self.value("widest", comparison.fit, Settings("svm"))

    def projection(self) -> Projection | None:
        return self.value("projection", comparison.projection, self.tab.state.line)

    def value(self, slot: Hashable, work: Callable[..., T], *inputs: Hashable) -> T | None:
        """`work(problem, *inputs)`, if it is here. A slot remembers its latest result."""
        problem, dimension = self.tab.problem, self.tab.state.line.dimension
        key, task, size = (problem, *inputs), partial(work, problem, *inputs), len(problem) * dimension
        if size > _MANY:
            return self.job(slot).request(key, partial(self._in_turn, task))
        return self.job(slot).request(key, task, "now" if size <= _FEW and dimension <= 3 else "try")

    def job(self, slot: Hashable) -> Job[Any]:
        if slot not in self._jobs:
            # The rest take one pass over the points. With no title they are not cancelled, which would leave blanks.
            self._jobs[slot] = self.tab.job(tr("Comparing the learners") if slot in _SOLVERS else "")
        return self._jobs[slot]

    def drawn(self) -> list[Drawn]:
        found = []
        for method in self.ticked:
            fit, last = self.of(method), self._last.get(method)
            if fit and fit.line:
                self._last[method] = fit.line
                found.append(Drawn(method, fit.line, not fit.unfinished))
            elif self.job(method).busy and last and last.dimension == self.tab.state.line.dimension:
                found.append(Drawn(method, last, False))
            else:
                self._last.pop(method, None)
        return [drawn for drawn in found if drawn.line.norm]

    def _in_turn(self, task: Callable[[], T]) -> T:
        """Large jobs wait for each other. Side by side they are no faster, and their memory adds up."""
        while not self._turn.acquire(timeout=0.02):
            checkpoint()
        try:
            return task()
        finally:
            self._turn.release()

    def _follow(self) -> None:
        """Start the ticked learners, and stop work on points or settings that are gone."""
        for job in self._jobs.values():
            if isinstance(job.key, tuple) and job.key[0] is not self.tab.problem:
                job.forget()
        ticked = self.ticked
        for method in self._ticked.symmetric_difference(ticked):
            for slot in (method, _COMPANY.get(method)):
                # Unticking a learner stops it, and ticking it starts it again after a cancel.
                if (run := self._jobs.get(slot)) and (run.cancelled if method in ticked else run.busy):
                    run.forget()
        self._ticked = set(ticked)
        for method in ticked:
            self.of(method)
