"""The grid, the ticks and the axes' titles."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.rounding import to_grid
from hyperplane_gui.text.numerals import short, superscript

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class Axes:
    """Titles are prose. An axis whose title is None has no ticks and no grid."""

    across: str | None = ""
    up: str | None = ""
    log_up: bool = False  # the view's vertical coordinate is the base-10 logarithm of the value
    whole: bool = False  # the horizontal axis counts

    def margins(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom, in pixels."""
        left = 6 if self.up is None else 58 if self.up else 44
        bottom = 6 if self.across is None else 42 if self.across else 22
        return round(left * theme.look.scale), 6, 8, round(bottom * theme.look.scale)


def _ticks(s: Sketch, axes: Axes, axis: int) -> list[tuple[float, float, str]]:
    """The pixel, the value and the text of each tick."""
    mapping = s.mapping
    low, high = sorted(mapping.view(mapping.corners[[0, 2]])[:, axis].tolist())
    step, logarithmic = float(mapping.grid[axis]), axis == 1 and axes.log_up
    if (axis == 0 and axes.whole) or (logarithmic and high - low > 2):
        step = max(step, 1.0)
    values = to_grid(np.arange(math.ceil(low / step), math.floor(high / step) + 1.0) * step, step)
    digits = max(4, math.ceil(math.log10(max(abs(low), abs(high)) / step)) + 1)
    pixels = (values - mapping.centre[axis]) * mapping.zoom[axis] + mapping.middle[axis]
    if logarithmic:
        texts = [f"10{superscript(int(v))}" if step >= 1 else short(10 ** min(v, 300), 3) for v in values]
    else:
        texts = [short(v, digits) for v in values]
    return list(zip(pixels.tolist(), values.tolist(), texts, strict=True))


def paint_axes(s: Sketch, axes: Axes) -> None:
    painter, (left, top, right, bottom), scale = s.painter, s.mapping.box, theme.look.scale
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for axis, title in enumerate((axes.across, axes.up)):
        if title is None:
            continue
        ticks = _ticks(s, axes, axis)
        painter.setFont(ink.font(0.88))
        widest = max((painter.fontMetrics().horizontalAdvance(text) for *_, text in ticks), default=0)
        sideways = axis == 1 and widest > 38 * scale
        step = float(s.mapping.grid[axis])
        every = math.ceil((widest + 12) / abs(step * s.mapping.zoom[axis])) if axis == 0 or sideways else 1
        for at, value, text in ticks:
            painter.setPen(ink.pen("axis" if value == 0 else "grid"))
            at = round(at)
            painter.drawLine(QLineF(left, at, right, at) if axis else QLineF(at, top, at, bottom))
            if round(value / step) % every:
                continue
            painter.setPen(ink.colour("muted"))
            if sideways:
                painter.rotate(-90)
                painter.drawText(
                    QRectF(-at - 100, left - 20 * scale, 200, 16 * scale), Qt.AlignmentFlag.AlignCenter, text
                )
                painter.rotate(90)
            elif axis:
                painter.drawText(QRectF(0, max(at, top + 2) - 15, left - 5, 30), _RIGHT, text)
            elif at + painter.fontMetrics().horizontalAdvance(text) / 2 < right + 8:
                painter.drawText(QRectF(at - 100, bottom + 3, 200, 16 * scale), Qt.AlignmentFlag.AlignCenter, text)
    if axes.across is not None:
        painter.setPen(ink.pen("border"))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(left, top, right - left, bottom - top))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if axes.across:
        s.text(((left + right) / 2, bottom + 29 * scale), axes.across, "ink")
    if axes.up:
        painter.rotate(-90)
        s.text((-(top + bottom) / 2, 12 * scale), axes.up, "ink")
        painter.rotate(90)
