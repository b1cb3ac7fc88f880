"""The bowl from above: its contours, the path of descent, and the gradient at the line's point."""

import math

import numpy as np

from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.graphs import near_view
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer, Rank
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.regression.section import Section
from hyperplane_gui.tabs.regression.base import MSE
from hyperplane_gui.tabs.regression.landscape import Landscape
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short

_LEVELS = 10
_ARROW = 44.0  # pixels


class Contours:
    def __init__(self, canvas: Landscape) -> None:
        self._canvas = canvas

    def frame(self, section: Section) -> None:
        canvas, (w, b) = self._canvas, self._canvas.symbols
        canvas.configure(Frame.plain(), Axes(f"${w}$", f"${b}$"), equal=math.isclose(*canvas.span, rel_tol=1e-9))
        canvas.fit([canvas.middle - canvas.span, canvas.middle + canvas.span], 0)

    def paint(self, s: Sketch, section: Section) -> None:
        canvas = self._canvas
        self._paint_levels(s, section)
        trail = near_view(s, *canvas.trail(section).T)
        s.curve(trail, "step", 1.6)
        s.dot(trail[:60], "step", 1.8)
        bottom = near_view(s, *section.bottom)
        s.dot(bottom, "good", 5, "star", width=1)
        s.grab(bottom, bottom, Grip("minimum", canvas.values(section, section.bottom)), Rank.MARK)
        s.label(bottom, tr("Minimum") + f" {short(section.least, 4)}", "good", (-1, 1))

        def drag(pointer: Pointer) -> None:
            canvas.go(section, pointer.carry(section.here if seen else pointer.mapping.view(pointer.start)))

        px = s.mapping.px(near_view(s, *section.here))
        if seen := s.mapping.holds(px):
            self._paint_gradient(s, section, px)
        s.screen.handle(s.mapping.clamp(px, 0 if seen else 7), canvas.grip(section, drag), "ink" if seen else "muted")
        s.pick(lambda at: (0.0, self._ground(section, s.mapping.tidy(s.mapping.view(at)))), Rank.BACKDROP)
        if (ratio := section.elongation) == math.inf:
            s.note(tr("A trough: this input never varies, so many lines are equally good."), "top", "muted", 0.9)
        elif ratio > 2:
            scales = "" if canvas.equal else "\n" + tr("The axes have different scales.")
            s.note(
                tr("A valley {k} times as long as it is wide.", k=short(ratio, 3)) + scales, "bottom-left", "muted", 0.9
            )

    def _ground(self, section: Section, u: Array) -> Grip:
        tip, hint = self._canvas.values(section, u), tr("Click to put the line here. Drag to pan, and scroll to zoom.")
        return Grip("ground", tip, hint, click=lambda _: self._canvas.go(section, u), cursor=Cursor.CrossCursor)

    def _paint_levels(self, s: Sketch, section: Section) -> None:
        """Levels are evenly spaced in √(MSE − least), and the one through the line's point is stressed."""
        corners = s.mapping.view(s.mapping.corners + 20 * np.sign(s.mapping.corners - s.mapping.middle))
        farthest, own = float(section.radius(corners).max()), float(section.radius(section.here))
        if not 1e-150 < farthest < 1e150:
            return
        radii = farthest * np.append(np.arange(_LEVELS, 0, -1) / (_LEVELS + 1), min(max(own / farthest, 1e-9), 2))
        *levels, through = section.contours(radii, corners, s.mapping.pixel)
        for shape in levels:
            s.polygon(shape, "r", 0.028)
        for shape, role, alpha in (*((shape, "r", 0.4) for shape in levels), (through, "ink", 0.55)):
            for side in np.split(shape, 2):
                s.curve(side, role, 1, alpha=alpha)

    def _paint_gradient(self, s: Sketch, section: Section, px: Array) -> None:
        canvas, objective = self._canvas, section.objective
        gradient = section.of(objective.gradient(section.weights(section.here)))
        if (
            not np.hypot(*(px - s.mapping.px(near_view(s, *section.bottom)))) > 6
            or not 0 < np.abs(gradient).max() < 1e200
        ):
            return
        uphill = unit(gradient / np.abs(gradient).max() * s.mapping.zoom)
        tip = px + _ARROW * uphill
        s.screen.arrow(px, tip, "step", 2)
        s.screen.label(tip, rf"$\nabla{MSE}$", "step", (uphill[1], -uphill[0]), 9)
        s.screen.grab(
            px, tip, Grip("gradient", rf"$\nabla{MSE} = ({short(gradient[0])}, {short(gradient[1])})$"), Rank.MARK
        )
        if not canvas.descender.mini:
            landing = s.mapping.px(near_view(s, *(section.here - canvas.descender.eta(objective) * gradient)))
            if np.hypot(*(landing - px)) > 14:
                s.screen.arrow(px, landing, "ink", 1.4)
                s.screen.label((px + landing) / 2, rf"$−\eta\nabla{MSE}$", "ink", (-uphill[1], uphill[0]), 9)
