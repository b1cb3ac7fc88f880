"""The verdict on the points as they are now, worked out in the background when that takes long."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.separability import Verdict, decide
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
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


class Judge:
    def __init__(self, tab: Classify) -> None:
        self._tab, self._job = tab, tab.job(tr("Deciding whether the classes can be separated"))

    def verdict(self) -> Verdict | None:
        """None until it is known."""
        problem = self._tab.problem
        small = len(problem) * self._tab.state.line.dimension <= QUICK_CELLS
        return self._job.request(problem, lambda: verdict_of(problem), "try" if small else "background")

    def headline(self) -> str:
        verdict, problem = self.verdict(), self._tab.problem
        if verdict is None:
            return tex.tinted("muted", tr("Deciding…") if self._job.busy else tr("Verdict cancelled"))
        if verdict.separable is None:
            return tex.tinted("muted", tr("Too close to decide"))
        text = tex.tinted("good", tr("Separable")) if verdict.separable else tex.tinted("wrong", tr("Not separable"))
        return f"**{text}**" + (" " + tr("(in feature space)") if problem.basis else "")
