"""The bowl in three dimensions, built from its contours, each at its own height."""

import math

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import Grip, Pointer, Rank
from hyperplane_gui.canvas.mapping import clip_polygon
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.regression.section import Section
from hyperplane_gui.tabs.regression.base import MSE
from hyperplane_gui.tabs.regression.landscape import Landscape
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import LARGEST

_RINGS, _RIBS = 12, 12


class Bowl:
    def __init__(self, canvas: Landscape) -> None:
        self._canvas, self._solid = canvas, canvas.tab.solid_on(canvas)

    def frame(self, section: Section) -> None:
        canvas = self._canvas
        # The rim touches the nearer pair of walls' middles, or passes above the line's point if that is higher.
        walls = section.mse(canvas.middle + np.diag(canvas.span)).min()
        highest = section.mse(np.vstack((section.here, canvas.trail(section)))).max()
        top = min(max(float(walls), 1.1 * float(highest), 1 / LARGEST), LARGEST)
        titles = [f"${name}$" for name in (*canvas.symbols, MSE)]
        self._solid.enclose(
            (*(canvas.middle - canvas.span), 0), (*(canvas.middle + canvas.span), top), titles, (1, 1, 0.9)
        )
        self._solid.fit()

    def paint(self, s: Sketch, section: Section) -> None:
        canvas, solid = self._canvas, self._solid
        solid.paint_box(s)
        self._paint_surface(s, section)
        trail, here, bottom = (self._lifted(section, u) for u in (canvas.trail(section), section.here, section.bottom))
        s.curve(trail * [1, 1, 0], "step", 1, alpha=0.45)
        s.curve(trail, "step", 2)
        s.dot(trail[:60], "step", 1.8)
        s.dot(bottom, "good", 5, "star", width=1)
        s.grab(bottom, bottom, Grip("minimum", canvas.values(section, section.bottom)), Rank.MARK)
        s.label(bottom, tr("Minimum"), "good", (-1, 1))
        s.segment(here, here * [1, 1, 0], "ink", 1, ink.DOTTED)
        s.dot(here * [1, 1, 0], "muted", 2)

        def drag(pointer: Pointer) -> None:
            floor = Hyperplane(np.array([0.0, 0.0, 1.0]))
            start, now = (solid.meet(pointer.mapping, px, floor) for px in (pointer.start, pointer.at))
            if start is not None and now is not None:
                canvas.go(section, section.here + (now - start)[:2])

        s.screen.handle(s.mapping.clamp(s.mapping.px(here), 7), canvas.grip(section, drag))

    def _lifted(self, section: Section, u: Array) -> Array:
        """Points of the plane, raised to the surface. Very distant ones are brought nearer, still unseen."""
        solid, X = self._solid, np.concatenate((u, section.mse(u)[..., None]), axis=-1)
        return X.clip(solid.low - 1e3 * (solid.high - solid.low), solid.high + 1e3 * (solid.high - solid.low))

    def _paint_surface(self, s: Sketch, section: Section) -> None:
        (left, near, _), (right, far, top) = self._solid.low, self._solid.high
        if not top > section.least:
            return
        radii = math.sqrt(top - section.least) * np.sqrt(np.linspace(0, 1, _RINGS + 1)[1:] ** 1.4)
        corners = np.array([(left, near), (left, far), (right, near), (right, far)])
        rings = section.contours(radii, corners, self._canvas.span)
        for radius, ring in zip(radii.tolist(), rings, strict=True):
            if len(ring := clip_polygon(ring, (left, near, right, far))):
                ring = np.column_stack((ring, np.full(len(ring), section.least + radius**2)))
                s.polygon(ring, "r", 0.035)
                s.curve(np.vstack((ring, ring[:1])), "r", 1, alpha=0.45)
        angles = np.arange(_RIBS) * math.tau / _RIBS
        for way in np.column_stack((np.cos(angles), np.sin(angles))):
            step = self._canvas.span * way / np.abs(way).max()
            rise = float(section.radius(section.bottom + step))
            reach = min(radii[-1] / rise, 1.0) if rise else 1.0
            s.curve(
                self._lifted(section, section.bottom + np.outer(np.linspace(0, reach, 16), step)), "r", 1, alpha=0.3
            )
