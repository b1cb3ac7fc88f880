"""The loss curve: the mean squared error at each step of the run."""

import math

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.graphs import limits
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer, Rank
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.tabs.regression.base import MSE, Regressing
from hyperplane_gui.tabs.regression.training import Descender
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import LARGEST, short

_DECADES = 8  # below the highest error, so that an exact fit does not run off to −∞


class LossCurve(Canvas):
    def __init__(self, tab: Regressing, descender: Descender) -> None:
        super().__init__("loss", tr("The loss curve"), equal=False)
        self._tab, self._descender, self.movable = tab, descender, False
        self._curve, self._least = np.empty((0, 2)), 0.0
        self.add(Depth.LINES, self._paint)
        tab.attach(self)
        tab.watch(self, self._follow)

    def _follow(self) -> None:
        tab, objective, run = self._tab, self._tab.objective, self._descender.run
        self._curve = np.empty((0, 2))
        if not objective:
            return
        steps, path = (
            self._descender.trail() if run is not None else ([0], objective.inward(tab.state.line.weights)[None])
        )
        errors = objective.mse(np.vstack((path, objective.minimum))).clip(1 / LARGEST, LARGEST)
        steep = bool(errors.max() > 100 * errors[-1])
        heights = np.maximum(np.log10(errors), np.log10(errors.max()) - _DECADES) if steep else errors
        self._curve, self._least = np.column_stack((steps, heights[:-1])), float(heights[-1])
        self.configure(axes=Axes(tr("Steps taken"), f"${MSE}$", log_up=steep, whole=True))
        if not self.dragging:
            reach = 2 ** math.ceil(math.log2(max(steps[-1], 50)))
            reach = reach if run is None or run.stop is None else min(reach, max(len(run), 4))
            self.fit([(0, self._least if steep else 0), (reach, heights.max() * (1 if steep else 1.15))], 0.07)

    def _paint(self, s: Sketch) -> None:
        if not len(curve := self._curve):
            return
        (left, bottom), (right, _) = limits(s)
        room_below = self._least - bottom > 30 * s.mapping.pixel[1]
        s.segment((left, self._least), (right, self._least), "good", 1.2, ink.DASHED)
        s.label((left, self._least), tr("Minimum"), "good", (1, 1 if room_below else -1), 4, 0.9)
        s.curve(curve, "step", 2)
        s.dot(curve if len(curve) <= 60 else curve[:1], "step", 1.8)
        s.dot(curve[-1], "ink", 3.5)
        s.pick(lambda px: (0.0, self._grip(s.mapping.view(px))), Rank.MARK)

    def _grip(self, at: Array) -> Grip:
        run = self._descender.run
        if run is None:
            return Grip(None)

        def seek(pointer: Pointer) -> None:
            self._descender.player.seek(max(round(pointer.world[0]), 0))

        k = min(max(round(at[0]), 0), len(run))
        tip = tr("Step {k}", k=f"{k:,}") + f": ${MSE} = {short(float(run.objective.mse(run.position(k))))}$"
        return Grip("step", tip, tr("Click or drag to go to that step."), seek, seek, cursor=Cursor.PointingHandCursor)
