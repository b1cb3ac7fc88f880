"""Shading by p(+1|x) = σ(y(x)): of the logistic line if that is ticked, and otherwise of the user's."""

import math
from functools import lru_cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import Grip, Rank
from hyperplane_gui.canvas.mapping import Mapping
from hyperplane_gui.canvas.regions import cell_size
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.compare.fits import ROLES, Fits
from hyperplane_gui.tabs.classify.compare.tracing import Stroke, trace
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short

_LEVELS = (0.01, 0.1, 0.3, 0.7, 0.9, 0.99)
_STOPS = np.linspace(-6, 6, 25)  # values of y; σ is nearly flat beyond them
_DEEPEST, _APART = 0.24, 14.0  # opacity at certainty; pixels between level lines


def _shaded_line(fits: Fits) -> Hyperplane | None:
    if "logistic" not in fits.ticked:
        return fits.tab.state.line
    fit = fits.of("logistic")
    return fit.line if fit else None


def paint(s: Sketch, space: Space, fits: Fits) -> None:
    line = _shaded_line(fits)
    if line is None:
        return
    theirs = "logistic" in fits.ticked
    role = ROLES["logistic"] if theirs else "muted"
    if not space.solid:
        (_shade if space.linear else _shade_curved)(s, space, line)
        s.pick(partial(_tip, s, space, line), Rank.BACKDROP)
    steepness = math.hypot(*_slope(s, line)) if space.linear else math.inf
    if line.norm and (not space.linear or steepness * _APART < math.log(9)):
        for p in _LEVELS if steepness * _APART < 0.85 and not space.solid else (0.1, 0.9):
            grip = Grip(("level", p), f"$p = {p}$")
            ends = trace(s, space, line, Stroke(role, 1, ink.DOTTED), grip, math.log(p / (1 - p)))
            if ends is not None:
                s.screen.label(
                    _in_row(s, ends) if space.linear and space.flat else ends[0], short(p), role, (1, 0), 1, 0.85
                )
    whose = tr("Shading: $p(+1 | \\mathbf{x}) = \\sigma(y)$ of the logistic line")
    yours = tr("Shading: $p(+1 | \\mathbf{x}) = \\sigma(y)$ of your line")
    s.note(whose if theirs else yours, "bottom-left", role, 0.9)


def _sigmoid(y: Any) -> Any:
    return np.exp(-np.logaddexp(0.0, -y))


def _slope(s: Sketch, line: Hyperplane) -> Array:
    """How y changes over one pixel, across and down."""
    return s.mapping.frame.axes[:2] @ line.w / s.mapping.zoom


def _in_row(s: Sketch, ends: Array) -> Array:
    """The place on a level line that puts all their labels in one row across them."""
    along = unit(ends[1] - ends[0]) * (1 if (ends[1] - ends[0]) @ (0.01, 1) > 0 else -1)
    reach = 0.33 * float(np.ptp(s.mapping.corners, axis=0).min())
    return ends[0] + (reach + (s.mapping.middle - ends[0]) @ along) * along


def _tip(s: Sketch, space: Space, line: Hyperplane, px: Array) -> tuple[float, Grip]:
    x, basis = s.mapping.world(px[None]), space.tab.state.basis
    with np.errstate(all="ignore"):
        y = float((basis.values(x) if basis and not space.linear else x)[0] @ line.w + line.w0)
        return 0.0, Grip("probability", rf"$p = \sigma({short(y, 4)}) = {short(_sigmoid(y), 4)}$")


@lru_cache(maxsize=1)
def _sampled(mapping: Mapping, basis: Basis) -> Array:
    """φ at the middles of a grid of cells over the view, of shape (rows, columns, M)."""
    left, top, right, bottom = mapping.box
    cell = cell_size(mapping, len(basis))
    edges = [np.linspace(a, b, math.ceil((b - a) / cell) + 1) for a, b in ((left, right), (top, bottom))]
    px = np.stack(np.meshgrid(*((edge[1:] + edge[:-1]) / 2 for edge in edges)), axis=-1)
    return basis.values(mapping.world(px.reshape(-1, 2))).reshape(*px.shape[:2], -1)


def _shade_curved(s: Sketch, space: Space, line: Hyperplane) -> None:
    with np.errstate(all="ignore"):
        sure = np.tanh(np.nan_to_num(_sampled(s.mapping, space.tab.state.basis) @ line.w + line.w0) / 2)  # 2σ − 1
    colours = np.array([ink.colour(side).rgb() & 0xFFFFFF for side in space.tab.sides()], np.uint32)
    pixels = colours[(sure > 0).astype(int)] | (np.abs(sure) * 255 * _DEEPEST).astype(np.uint32) << 24
    image = QImage(pixels.tobytes(), pixels.shape[1], len(pixels), QImage.Format.Format_ARGB32).copy()
    s.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    s.painter.drawImage(QRectF(QPointF(*s.mapping.corners[0]), QPointF(*s.mapping.corners[2])), image)
    s.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)


def _shade(s: Sketch, space: Space, line: Hyperplane) -> None:
    """A gradient, which stays a true vector in an export."""
    slope, sides = _slope(s, line), space.tab.sides()

    def colour(y: float) -> QColor:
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
