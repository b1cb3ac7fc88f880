"""The histogram of r: the positive class above the axis, and the negative class below."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import TWO_CLASSES
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.controls import describe
from hyperplane_gui.worksheet.tally import HALF

Align = Qt.AlignmentFlag
_LEFT, _CENTRE, _RIGHT = (int(a | Align.AlignBottom) for a in (Align.AlignLeft, Align.AlignHCenter, Align.AlignRight))


class Histogram(QWidget):
    def __init__(self, tab: Classify) -> None:
        super().__init__()
        self._tab = tab
        describe(self, "histogram", title=tr("Histogram of the signed distance r"))
        self.setFixedHeight(round(84 * theme.look.scale))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        tab.watch(self, self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        tally, width = self._tab.tally, self.width()
        floor = self.height() - round(16 * theme.look.scale)
        axis = floor // 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ink.colour("window"))
            painter.fillRect(0, 0, width, floor, ink.colour("paper"))
            painter.setFont(ink.font(0.88))
            painter.setPen(ink.colour("muted"))
            if tally.reach is None:
                painter.drawText(0, 0, width, floor, Align.AlignCenter, tr("No distances while w = 0"))
                return
            for align, text in ((_LEFT, short(-tally.reach)), (_CENTRE, "r = 0"), (_RIGHT, short(tally.reach))):
                painter.drawText(self.rect(), align, text)
            self._paint_sides(painter, floor)
            self._paint_bars(painter, tally.counts, axis)
            painter.fillRect(0, axis, width, 1, ink.colour("axis"))
            painter.fillRect(width // 2, 0, 1, floor, ink.colour("ink"))

    def _paint_bars(self, painter: QPainter, counts: Array, axis: int) -> None:
        """A bar on its class's wrong side has a red cap."""
        per_point, step = (axis - 4) / max(int(counts.max()), 2), self.width() / (2 * HALF)
        for up, role, row in zip((False, True), self._tab.sides(), counts.tolist(), strict=True):
            colour, cap = ink.colour(role), ink.colour("wrong")
            for i, count in enumerate(row):
                if count:
                    left, tall = round(i * step) + 1, max(round(count * per_point), 2)
                    wide = round((i + 1) * step) - left
                    painter.fillRect(left, axis - tall if up else axis, wide, tall, colour)
                    if (i >= HALF) != up:
                        painter.fillRect(left, axis - tall - 3 if up else axis + tall, wide, 3, cap)

    def _paint_sides(self, painter: QPainter, floor: int) -> None:
        """Shade the two sides as the canvas does, and name each class where its bars are wrong, and so rarest."""
        half, room = self.width() // 2, self.rect().adjusted(5, 2, -5, floor - self.height() - 2)
        corners = Align.AlignRight | Align.AlignBottom, Align.AlignLeft | Align.AlignTop
        for left, role, corner, name in zip((0, half), self._tab.sides(), corners, TWO_CLASSES, strict=True):
            painter.fillRect(left, 0, self.width() - half, floor, ink.colour(role, 0.09))
            painter.setPen(ink.colour(role))
            painter.drawText(room, int(corner), f"t = {name}")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (reach := self._tab.tally.reach):
            i = min(max(event.x() * 2 * HALF // self.width(), 0), 2 * HALF - 1)
            low = "−∞" if i == 0 else short((i - HALF) * reach / HALF)
            high = "∞" if i == 2 * HALF - 1 else short((i + 1 - HALF) * reach / HALF)
            below, above = (f"{n:,}" for n in self._tab.tally.counts[:, i])
            text = tr(
                "r from {low} to {high}: {above} with t = +1, {below} with t = −1",
                low=low,
                high=high,
                above=above,
                below=below,
            )
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)
