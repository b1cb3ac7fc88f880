"""Shading by p(+1|x) = σ(y(x)): of the logistic line if that is ticked, and otherwise of the user's."""

import math
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QBrush, QLinearGradient

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import Grip, Rank
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.compare.fits import ROLES, Fits
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short

if TYPE_CHECKING:
    from hyperplane_gui.tabs.classify.space import Space

_LEVELS = (0.01, 0.1, 0.3, 0.7, 0.9, 0.99)
_STOPS = np.linspace(-6, 6, 25)  # values of y; σ is nearly flat beyond them
_DEEPEST, _APART = 0.24, 14.0  # opacity at certainty; pixels between level lines


def shaded_line(fits: Fits) -> Hyperplane | None:
    if "logistic" not in fits.ticked:
        return fits.tab.state.line
    fit = fits.of("logistic")
    return fit.line if fit else None


def paint(s: Sketch, space: "Space", fits: Fits) -> None:
    line = shaded_line(fits)
    if line is None:
        return
    theirs = "logistic" in fits.ticked
    role, mapping = ROLES["logistic"] if theirs else "muted", s.mapping
    slope = mapping.frame.axes[:2] @ line.w / mapping.zoom  # of y, for each pixel
    if not space.solid:
        _shade(s, line, slope, space.tab.sides())
    if math.hypot(*slope) * _APART < math.log(9):
        fine = math.hypot(*slope) * _APART < 0.85 and not space.solid
        for p in _LEVELS if fine else (0.1, 0.9):
            ends = space.paint_hyperplane(s, Hyperplane(line.w, line.w0 - math.log(p / (1 - p))), role, 1, ink.DOTTED)
            if ends is not None:  # the labels stand in one row, across the lines
                along = unit(ends[1] - ends[0]) * (1 if (ends[1] - ends[0]) @ (0.01, 1) > 0 else -1)
                reach = 0.33 * float(np.ptp(mapping.corners, axis=0).min())
                at = ends[0] + (reach + (mapping.middle - ends[0]) @ along) * along
                s.screen.label(at, short(p), role, slope, 1, 0.85)

    def value(px: Array) -> tuple[float, Grip]:
        y = float(mapping.heights(line, px))
        return 0.0, Grip("probability", rf"$p = \sigma({short(y, 4)}) = {short(_sigmoid(y), 4)}$")

    s.pick(value, Rank.BACKDROP)
    whose = tr("Shading: $p(+1 | \\mathbf{x}) = \\sigma(y)$ of the logistic line")
    yours = tr("Shading: $p(+1 | \\mathbf{x}) = \\sigma(y)$ of your line")
    s.note(whose if theirs else yours, "bottom-left", role, 0.9)


def _sigmoid(y: float) -> float:
    return math.exp(-np.logaddexp(0.0, -y))


def _shade(s: Sketch, line: Hyperplane, slope: Array, sides: tuple[str, str]) -> None:
    def colour(y: float) -> ink.QColor:
        return ink.colour(sides[y > 0], _DEEPEST * abs(2 * _sigmoid(y) - 1))

    corners = s.mapping.corners
    heights = s.mapping.heights(line, corners)
    low, high, steepness = float(heights.min()), float(heights.max()), math.hypot(*slope)
    if high - low < 1e-3 or not steepness:
        s.screen.polygon(corners, QBrush(colour(low)))
        return
    start = corners[heights.argmin()]
    end = start + (high - low) / steepness * (slope / steepness)
    gradient = QLinearGradient(QPointF(*start), QPointF(*end))
    for y in (low, *_STOPS[(low < _STOPS) & (high > _STOPS)].tolist(), high):
        gradient.setColorAt((y - low) / (high - low), colour(y))
    s.screen.polygon(corners, QBrush(gradient))
