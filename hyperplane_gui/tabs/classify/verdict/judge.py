"""The verdict on the points as they are now, worked out in the background when that takes long."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hulls import Gap, closest_pair
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.separability import Verdict, decide
from hyperplane_gui.runtime.jobs import Where
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.worksheet.problem import Problem

QUICK_CELLS = 50_000  # more than this goes straight to the background


def in_play(problem: Problem, X: Array) -> tuple[Array, Array]:
    """The rows of X whose class is in play, test points included, and their t."""
    return (X[problem.t != 0], problem.t[problem.t != 0]) if 0 in problem.signs else (X, problem.t)


def verdict_of(problem: Problem) -> Verdict:
    """The verdict with its proof in terms of Φ, and of the rows of the whole table."""
    # Centring hides how large the rounding of the typed numbers was, and hulls that touch would seem a hair apart.
    scaling = None if problem.basis else problem.scaling
    verdict = decide(*in_play(problem, problem.data.X if scaling else problem.Phi))
    line, witness = verdict.line, verdict.witness
    if witness:
        point = scaling.standard(witness.point) if scaling else witness.point
        witness = replace(witness, point=point, rows=np.flatnonzero(problem.t)[witness.rows])
    return Verdict(verdict.separable, scaling.standard_line(line) if scaling and line else line, witness)


def where(problem: Problem) -> Where:
    """Small work is tried at once, so that it keeps up with a drag."""
    return "try" if len(problem) * len(problem.symbols) <= QUICK_CELLS else "background"


class Judge:
    def __init__(self, tab: Classify) -> None:
        self._tab, self._job = tab, tab.job(tr("Deciding whether the classes can be separated"))
        self._gap = tab.job(tr("Finding the gap between the hulls"))
        self.jobs = self._job, self._gap

    @property
    def busy(self) -> bool:
        return self._job.busy or self._gap.busy

    def verdict(self) -> Verdict | None:
        """None until it is known."""
        problem = self._tab.problem
        return self._job.request(problem, lambda: verdict_of(problem), where(problem))

    def gap(self) -> Gap | None:
        """The shortest segment between the hulls, once it is known that there is one."""
        problem, verdict = self._tab.problem, self.verdict()
        if not (verdict and verdict.separable):
            self._gap.forget()
            return None
        return self._gap.request(problem, lambda: closest_pair(*in_play(problem, problem.Phi)), where(problem))

    def line(self) -> Hyperplane | None:
        """A separating hyperplane: the widest, unless the gap is too fine to measure."""
        gap, verdict = self.gap(), self.verdict()
        return gap.line if gap else verdict.line if verdict and not self.busy else None

    def take(self) -> None:
        if line := self.line():
            self._tab.part.change(later("Take the separating line"), line=line)

    def headline(self) -> str:
        verdict, problem = self.verdict(), self._tab.problem
        if verdict is None:
            return tex.tinted("muted", tr("Deciding…") if self._job.busy else tr("Verdict cancelled"))
        if verdict.separable is None:
            return tex.tinted("muted", tr("Too close to decide"))
        text = tex.tinted("good", tr("Separable")) if verdict.separable else tex.tinted("wrong", tr("Not separable"))
        return f"**{text}**" + (" " + tr("(in feature space)") if problem.basis else "")
