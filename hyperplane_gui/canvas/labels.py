"""Text on the canvas. Labels are placed last, each on the free side of its point, so that they do not collide."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QStaticText, QTextOption, QTransform

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.mapping import Box
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.text import tex

_TURNS = np.radians([0, 40, -40, 80, -80, 130, -130, 180]).tolist()
# A label that strays from its point names nothing, so it would rather touch a spot or two than go to the outer ring.
_TRIALS = [(45 * ring + 2 * k, ring, turn) for ring in (0, 1) for k, turn in enumerate(_TURNS)]


@lru_cache(maxsize=256)
def _laid_out(html: str, size: float, _scale: float, width: float) -> QStaticText:
    text = QStaticText(html)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WordWrap if width > 0 else QTextOption.WrapMode.NoWrap)
    text.setTextOption(option)
    text.setTextFormat(Qt.TextFormat.RichText)
    text.setTextWidth(width)
    text.prepare(QTransform(), ink.font(size))
    return text


def typeset(prose: str, size: float = 1.0, most: float = math.inf) -> QStaticText:
    """Prose, laid out; it wraps if it is wider than `most` pixels."""
    text = _laid_out(tex.rich(prose), size, theme.look.scale, -1)
    return text if text.size().width() <= most else _laid_out(tex.rich(prose), size, theme.look.scale, most)


def write(painter: QPainter, text: QStaticText, x: float, y: float, role: str, size: float, backing: float) -> None:
    """Draw text by its top left corner, on paper of the opacity `backing`."""
    if backing:
        painter.setPen(ink.pen("border") if backing == 1 else Qt.PenStyle.NoPen)
        painter.setBrush(ink.colour("paper", backing))
        across, up = (6, 4) if backing == 1 else (2, -1)
        painter.drawRoundedRect(QRectF(QPointF(x, y), text.size()).adjusted(-across, -up, across, up), 5, 5)
    painter.setFont(ink.font(size))
    painter.setPen(ink.colour(role))
    painter.drawStaticText(QPointF(round(x), round(y)), text)


@dataclass
class _Label:
    at: tuple[float, float]
    prose: str
    role: str
    angle: float
    gap: float
    size: float


class Labels:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._waiting: list[_Label] = []
        self.notes: list[tuple[QStaticText, float, float, str, float]] = []  # text whose place is fixed
        self.taken: list[Box] = []
        self.spots: Array | None = None  # the pixels of data points, which labels avoid where they can

    def add(self, at: Array, prose: str, role: str, towards: Array, gap: float, size: float) -> None:
        angle = math.atan2(towards[1], towards[0])
        self._waiting.append(_Label((float(at[0]), float(at[1])), prose, role, angle, gap * theme.look.scale, size))

    def draw(self, painter: QPainter) -> None:
        for label in self._waiting:
            text = typeset(label.prose, label.size, self._box[2] - self._box[0] - 8)
            place = self._place(label, text.size().width(), text.size().height())
            self.taken.append(place)
            write(painter, text, place[0], place[1], label.role, label.size, 0.6)
        for note in self.notes:
            write(painter, *note, 0.85)

    def _place(self, label: _Label, width: float, height: float) -> Box:
        left, top, right, bottom = self._box
        best, least = self._box, math.inf
        for reluctance, ring, turn in _TRIALS:
            if least <= reluctance:
                break
            gap, dx, dy = label.gap + ring * height, math.cos(label.angle + turn), math.sin(label.angle + turn)
            reach = 1 / max(abs(dx), abs(dy))  # slide along the edge of the text's own rectangle
            x = label.at[0] + gap * dx + (dx * reach - 1) * width / 2
            y = label.at[1] + gap * dy + (dy * reach - 1) * height / 2
            x, y = max(min(x, right - width - 2), left + 2), max(min(y, bottom - height), top)
            place = (x, y, x + width, y + height)
            if (cost := reluctance + self._cost(place)) < least:
                best, least = place, cost
        return best

    def _cost(self, place: Box) -> float:
        left, top, right, bottom = place
        cost = sum(
            (min(right, r) - max(left, x)) * (min(bottom, b) - max(top, y))
            for x, y, r, b in self.taken
            if x < right and r > left and y < bottom and b > top
        )
        if self.spots is not None:
            x, y = self.spots.T
            cost += 20 * int(np.count_nonzero((x > left - 6) & (x < right + 6) & (y > top - 4) & (y < bottom + 4)))
        return cost
