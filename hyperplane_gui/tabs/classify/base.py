"""What every part of the Classify tab can rely on."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QHBoxLayout

from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.runtime.store import Store
from hyperplane_gui.text import equations, tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.point_tab import PointTab
from hyperplane_gui.widgets.table_model import Column
from hyperplane_gui.worksheet import edits
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.problem import Problem, problem_of
from hyperplane_gui.worksheet.tally import Tally, tally_of

if TYPE_CHECKING:
    from hyperplane_gui.tabs.classify.space import Space

PROBE = "x"  # in `state.anchors`: the one point of the constructions that is not held to the boundary
Overlay = Callable[[Sketch, "Space"], None]


class Classify(PointTab[Classification]):
    space: "Space"  # the main view
    summary: QHBoxLayout  # the panel's row with the error count

    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(store, jobs, "classify", Canvas("canvas", tr("The points and the boundary")), edits.delete)
        self.overlays: list[tuple[int, Overlay]] = []
        self._label: int | None = None
        self._problem = self.state, problem_of(self.state)
        # The K-class parts put their own in place of these while there is a machine.
        self.machine_columns: Callable[[], list[Column]] = list
        self.machine_wrong: Callable[[Any], Array] = lambda rows: self.problem.t[rows] == 0
        self.machine_tally: Callable[[], Tally] | None = None
        self.machine_verdict: Callable[[], str] = str
        self.swinging: Hyperplane | None = None  # where a step of training has got to, on its way to the line
        self.keep("label", lambda: self._label, self.choose_label)

    @property
    def problem(self) -> Problem:
        if (state := self.state) is not self._problem[0]:  # it is asked for many times in each frame
            self._problem = state, problem_of(state)
        return self._problem[1]

    @property
    def tally(self) -> Tally:
        if self.state.machine and self.machine_tally:
            return self.machine_tally()
        return tally_of(self.problem, self.state.line)

    @property
    def label(self) -> int:
        """The class that a click adds."""
        if self._label is not None and self._label < len(self.state.data.classes):
            return self._label
        return self.state.positive if self.two_class() else 0

    def choose_label(self, label: int | None) -> None:
        self._label = label
        self.refresh()

    @property
    def input_symbol(self) -> str:
        """The TeX of what the weights are multiplied by: x, its z-scores, or φ."""
        return r"\boldsymbol{\varphi}" if self.state.basis else r"\mathbf{z}" if self.state.scaling else r"\mathbf{x}"

    def two_class(self) -> bool:
        """Whether there is one line, and not a discriminant for each class."""
        return self.state.machine is None

    def sides(self) -> tuple[str, str]:
        """The colours of the negative and the positive side."""
        state = self.state
        return "muted" if state.negative is None else f"class{state.negative}", f"class{state.positive}"

    def add_overlay(self, depth: int, overlay: Overlay) -> None:
        """A layer for every view in which the line is a flat hyperplane: the data's, or feature space with a basis.

        Its world is that of `problem.Phi`. `depth` is one of `canvas.plot.Depth`.
        """
        self.overlays.append((depth, overlay))

    def propose_line(self, name: str, line: Hyperplane) -> None:
        self.part.preview(name, replace(self.state, line=line))

    def drawn_line(self, s: Sketch) -> Hyperplane:
        """The line to paint. An export shows where a step ends."""
        return self.swinging if self.swinging and s.live else self.state.line

    def wrong(self, rows: Any, line: Hyperplane | None = None) -> Array:
        """Which of some rows, an array or a slice, are errors."""
        if not self.two_class():
            return self.machine_wrong(rows)
        t = self.problem.t[rows]
        return (t * (line or self.state.line).score(self.problem.Phi[rows]) <= 0) & (t != 0)

    def describe(self, row: int) -> str:
        """A point's values, as prose."""
        state, problem = self.state, self.problem
        if row >= len(problem):
            return ""
        k = int(state.data.targets[row])
        name = tex.tinted(f"class{k}", tex.escape(state.data.classes[k]))
        lines = [tr("Point {n}", n=row + 1) + f": {name}", rf"$\mathbf{{x}} = {equations.vector(state.data.X[row])}$"]
        if problem.scaling:
            lines.append(rf"$\mathbf{{z}} = {equations.vector(problem.Z[row])}$")
        if self.two_class():
            y, norm = float(state.line.score(problem.Phi[row])), state.line.norm
            distance = rf",\; \textcolor{{r}}{{r = {short(y / norm)}}}" if norm else ""
            lines.append(f"$y = {short(y)}{distance}$" + (" " + tr("(on the boundary)") if y == 0 and norm else ""))
        return "\n".join(lines)

    def fit(self) -> None:
        self.space.fit()
