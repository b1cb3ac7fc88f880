"""Beside the data: the mean squared error over the weights, with the line on screen as one point of it."""

import math
from collections.abc import Callable
from typing import Protocol

import numpy as np

from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.grips import Grip, Pointer
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.regression.section import Section
from hyperplane_gui.tabs.regression.base import MSE, Regressing
from hyperplane_gui.tabs.regression.training import Descender, symbol
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import LARGEST, short

_DISTORTION = 4.0  # the most that the axes' scales are let differ from those that would make the bowl roundest


class View(Protocol):
    def frame(self, section: Section) -> None:
        """Set the canvas's axes and range."""

    def paint(self, s: Sketch, section: Section) -> None: ...


class Landscape(Canvas):
    """It holds what the views share. Each view frames and paints a `Section` in its own way."""

    def __init__(self, tab: Regressing, descender: Descender) -> None:
        super().__init__("objective", tr("The mean squared error over the weights"), equal=False)
        self.tab, self.descender = tab, descender
        self.views: dict[str, View] = {}
        self.section: Section | None = None
        self.span = np.ones(2)  # how far the views reach from `middle`, along w and b
        self.middle = np.zeros(2)
        self._j, self._least_span = 1, self.span
        self._subject: object = None
        self.add(Depth.LINES, self._paint)
        tab.attach(self)
        tab.fitters.append(self.reframe)
        tab.watch(self, self._follow)
        tab.keep("drawn-weight", lambda: self._j, self.choose)

    @property
    def j(self) -> int:
        """Which of the w is drawn."""
        return min(self._j, self.tab.state.data.dimension)

    @property
    def symbols(self) -> tuple[str, str]:
        return symbol(self.tab, self.j), symbol(self.tab, 0)

    def choose(self, j: int) -> None:
        self._j = j
        self.tab.refresh()

    def reframe(self) -> None:
        self._subject = None
        self.tab.refresh()

    def trail(self, section: Section) -> Array:
        return section.of(self.descender.trail()[1])

    def values(self, section: Section, u: Array) -> str:
        """A place in the section and its error, as prose."""
        w, b = self.symbols
        return f"${w} = {short(u[0], 4)}, {b} = {short(u[1], 4)}$\n${MSE} = {short(float(section.mse(u)))}$"

    def go(self, section: Section, u: Array) -> None:
        line = Hyperplane.from_weights(section.objective.outward(section.weights(u)))
        self.tab.propose(later("Move the line"), line=line)

    def grip(self, section: Section, drag: Callable[[Pointer], None]) -> Grip:
        """For the point that stands for the line."""
        return Grip("here", self.values(section, section.here), tr("Drag this point, and the line follows."), drag)

    def _follow(self) -> None:
        tab, state, objective = self.tab, self.tab.state, self.tab.objective
        self.section = None
        if not objective:
            return
        v = objective.inward(state.line.weights)
        if not (np.abs(v).max() <= LARGEST and objective.mse(v) <= LARGEST):
            return
        self.section = section = Section(objective, v, self.j)
        subject = state.objective_view, state.standardise, self.j, state.data.features
        if subject == self._subject and tab.store.previewing:
            return
        lost = tab.one_input() and np.any(np.abs(section.bottom - self.middle) > self._least_span)
        if afresh := subject != self._subject or lost:
            self._subject = subject
            self._measure(section)
        # The view widens in a few jumps to keep an overshooting path in sight, and closes in again afterwards.
        farthest = np.abs(np.vstack((section.here, self.trail(section))) - self.middle) / self._least_span
        span = np.minimum(self._least_span * 3.0 ** math.ceil(math.log(max(farthest.max(), 1), 3)), LARGEST)
        if afresh or not np.array_equal(span, self.span):
            self.span = span
            self.views[state.objective_view].frame(section)

    def _measure(self, section: Section) -> None:
        """Reach from the bottom to beyond the line, the start of its run, and the level line through the mean."""
        objective, trail = section.objective, self.trail(section)
        steepness = np.hypot.reduce(section.B, axis=0)
        steepness[0] = steepness[0] or 1.0
        units = np.array([min(max(1, 1 / (_DISTORTION * steepness[0])), _DISTORTION / steepness[0]), 1.0])
        gaps = np.abs(np.vstack((section.here, trail[:1])) - section.bottom) / units
        reach = max(float(gaps.max()), objective.t_spread) or 1.0
        self.middle = section.bottom.clip(-LARGEST, LARGEST)
        self._least_span = (1.5 * reach * units).clip(1e-9 * np.abs(self.middle) + 1 / LARGEST, LARGEST)

    def _paint(self, s: Sketch) -> None:
        if self.section:
            self.views[self.tab.state.objective_view].paint(s, self.section)
            if not self.tab.one_input():
                s.note(tr("The other weights are held as they are."), "bottom-left", "muted", 0.9)
        elif self.tab.objective:
            s.note(tr("The weights or the error are too large to be drawn here."), "top", "muted")
