"""The bowl cut along one weight: a parabola, and its tangent at the line's point."""

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.graphs import graph, near_view, offer_graph, places, slid
from hyperplane_gui.canvas.grips import Grip, Pointer
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.regression.section import Section
from hyperplane_gui.tabs.regression.base import MSE
from hyperplane_gui.tabs.regression.landscape import Landscape
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import LARGEST, short


class Cut:
    """`axis` is 0 for w and 1 for b."""

    def __init__(self, canvas: Landscape, axis: int) -> None:
        self._canvas, self._axis = canvas, axis

    def frame(self, section: Section) -> None:
        canvas, axis = self._canvas, self._axis
        canvas.configure(Frame.plain(), Axes(f"${canvas.symbols[axis]}$", f"${MSE}$"), equal=False)
        ends = canvas.middle[axis] + canvas.span[axis] * np.array([-1, 1])
        highest = float(section.mse(np.vstack((section.here, canvas.trail(section)[:1]))).max())  # now, or on restart
        rim = max(float(section.mse(self._along(section, ends)).max()), 1.2 * highest)
        top = min(rim, 3 * highest + 9 * section.objective.t_spread**2, LARGEST)
        canvas.fit([(ends[0], -0.1 * top), (ends[1], top)], 0.04)  # the slope is written under a level tangent

    def paint(self, s: Sketch, section: Section) -> None:
        canvas, axis, X = self._canvas, self._axis, places(s)
        name, held = canvas.symbols[axis], canvas.symbols[1 - axis]
        x, mse = float(section.here[axis]), float(section.mse(section.here))
        slope = float(section.of(section.objective.gradient(section.weights(section.here)))[axis])
        px = graph(s, X, section.mse(self._along(section, X[:, 0])), "r", 2.2)
        offer_graph(s, px, lambda at: Grip("parabola", canvas.values(section, self._along(section, np.array(at)))))
        with np.errstate(all="ignore"):
            graph(s, X, mse + slope * (X[:, 0] - x), "step", 1.6, ink.DASHED)
        if curvature := float(np.square(section.B[:, axis]).sum()):
            lowest = x - slope / (2 * curvature)
            s.dot(near_view(s, lowest, section.mse(self._along(section, np.array(lowest)))), "good", 5, "star", width=1)

        def drag(pointer: Pointer) -> None:
            canvas.go(section, self._along(section, np.array(slid(pointer, x))))

        knob = s.mapping.clamp(s.mapping.px(near_view(s, x, mse)), 7)
        s.screen.handle(knob, canvas.grip(section, drag))
        towards = (slope * s.mapping.pixel[0], s.mapping.pixel[1])  # at right angles to the tangent, and below it
        s.screen.label(knob, rf"$\partial{MSE}/\partial {name} = {short(slope, 4)}$", "step", towards, 10)
        s.note(tr("${name}$ is held at {value}.", name=held, value=short(section.here[1 - axis])), "top", "muted")

    def _along(self, section: Section, x: Array) -> Array:
        u = np.empty((*x.shape, 2))
        u[...], u[..., self._axis] = section.here, x
        return u
