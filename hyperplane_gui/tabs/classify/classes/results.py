"""How a machine does on the points: the table's columns, the error count and the verdict."""

from functools import partial
from typing import Any

import numpy as np

from hyperplane_gui.canvas.ink import GLYPHS
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.multiclass.machine import NOBODY, Machine, Scheme
from hyperplane_gui.core.multiclass.verdicts import Verdicts, decide_classes
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.classes import names
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import fixed
from hyperplane_gui.widgets.table_model import Column
from hyperplane_gui.worksheet.classes import winners_of
from hyperplane_gui.worksheet.problem import Problem
from hyperplane_gui.worksheet.tally import HALF, Tally

ANSWERS = {  # scheme: no, yes
    "largest": (later("Not separable by the largest $y_k$"), later("Separable by the largest $y_k$")),
    "one-versus-rest": (later("Not every class separates from the rest"), later("Each class separates from the rest")),
    "one-versus-one": (later("Not every pair is separable"), later("Every pair is separable")),
}


def _decide(problem: Problem) -> Verdicts:
    return decide_classes(problem.training[0], problem.data.targets[problem.training_rows], len(problem.data.classes))


class Results:
    def __init__(self, tab: Classify) -> None:
        self._tab, self._job = tab, tab.job(tr("Checking the classes"))

    @property
    def machine(self) -> Machine:
        assert self._tab.state.machine
        return self._tab.state.machine

    def winners(self, rows: Any) -> Array:
        return winners_of(self._tab.problem, self.machine)[rows]

    def wrong(self, rows: Any) -> Array:
        return self.winners(rows) != self._tab.state.data.targets[rows].view(np.int8)

    def tally(self) -> Tally:
        """Ambiguous points stand where a line has its points on the boundary."""

        def count(rows: Any) -> Array:
            wrong = self.wrong(rows)
            return np.array([np.count_nonzero(wrong), np.count_nonzero(self.winners(rows) == NOBODY), len(wrong)])

        split = self._tab.state.split
        held = count(split.rows if split else slice(0))
        errors, ambiguous, total = (count(slice(None)) - held).tolist()
        return Tally(errors, ambiguous, total, int(held[0]), int(held[2]), np.zeros((2, 2 * HALF), int), None)

    def verdicts(self) -> Verdicts | None:
        """The three verdicts on the points as they are now, once they are known."""
        problem = self._tab.problem
        found: Verdicts | None = self._job.request(problem, partial(_decide, problem), "try")
        return found

    def verdict(self) -> str:
        """The answer to the question that the machine's scheme asks."""
        return self.answer(self.machine.scheme)

    def answer(self, scheme: Scheme) -> str:
        verdicts = self.verdicts()
        if verdicts is None and self._job.busy:
            return tex.tinted("muted", tr("Checking…"))
        if verdicts is None or (yes := verdicts.of(scheme)) is None:
            return tex.tinted("muted", tr("{scheme}: undecided", scheme=tr(names.SCHEME_TITLES[scheme])))
        where = " " + tr("(in feature space)") if self._tab.state.basis else ""
        return tex.tinted("good" if yes else "wrong", tr(ANSWERS[scheme][yes]) + where)

    def columns(self) -> list[Column]:
        machine, classes = self.machine, self._tab.state.data.classes
        winner = Column(
            tr("Wins"),
            self.winners,
            lambda k: "?" if k == NOBODY else GLYPHS[k],
            roles=self._winner_colours,
            tip=tex.rich(tr("The class that the point is given. “?” is ambiguous.")),
            chars=3,
            words=True,
        )
        scores = [
            Column(
                symbol,
                partial(self._scores, r),
                partial(fixed, places=2),
                roles=partial(self._colours, r, sides),
                tip=tex.rich(
                    names.contest(classes, *sides) if machine.scheme != "largest" else names.prose(classes, r)
                ),
                chars=5 if len(machine.W) == 3 else 6,  # three just fit without scrolling
            )
            for r, (symbol, sides) in enumerate(zip(names.symbols(machine), names.sides(machine), strict=True))
        ]
        return [winner, *scores]

    def _scores(self, r: int, rows: Any) -> Array:
        return self.machine.lines[r].score(self._tab.problem.Phi[rows])

    def _winner_colours(self, rows: Array) -> list[str]:
        return np.where(self.wrong(rows), "wrong", [f"class{k}" for k in self.winners(rows).tolist()]).tolist()

    def _colours(self, r: int, sides: tuple[int, int | None], rows: Array) -> list[str]:
        """A y takes the colour of the class that it speaks for."""
        positive, negative = (("muted" if k is None else f"class{k}") for k in sides)
        if self.machine.scheme == "largest":
            return [positive if k == r else "muted" for k in self.winners(rows).tolist()]
        return [positive if y > 0 else negative if y < 0 else "muted" for y in self._scores(r, rows).tolist()]
