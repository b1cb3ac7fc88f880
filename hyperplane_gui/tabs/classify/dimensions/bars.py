"""Many weights, as bars that are named by feature and can be dragged or typed."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QStyle, QToolTip, QVBoxLayout, QWidget

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.core import forms
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.dimensions.camera import feature_title
from hyperplane_gui.tabs.classify.dimensions.rows import Name, Rows
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short, subscript
from hyperplane_gui.widgets.controls import describe
from hyperplane_gui.widgets.fields import NumberField, Slider
from hyperplane_gui.widgets.text import label

_ALL_ROWS, _SOME_ROWS = 4, 3  # with more weights than the first, so many scroll under an overview
_STEPS = 100  # on each side of zero


class Bar(Slider):
    """A slider that is drawn as a bar from zero."""

    def paintEvent(self, event: QPaintEvent) -> None:
        inset = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self) / 2
        middle, height = self.width() / 2, self.height()
        length = (self.value() / _STEPS - 1) * (middle - inset)
        with QPainter(self) as painter:
            painter.setPen(ink.pen("accent" if self.hasFocus() else "border"))
            painter.setBrush(ink.colour("paper"))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.fillRect(QRectF(middle, 3, length, height - 6).normalized(), ink.colour("w", 0.6))
            painter.fillRect(QRectF(middle, 0, 1, height), ink.colour("axis"))
            painter.fillRect(QRectF(middle + length - 1, 2, 3, height - 4), ink.colour("w"))


class Overview(QWidget):
    """All the weights at a glance. A click or a drag chooses which are listed."""

    def __init__(self, rows: Rows, tip: Callable[[int], str]) -> None:
        super().__init__()
        self._rows, self._tip = rows, tip
        self.shares: Array = np.zeros(1)
        self.setFixedHeight(round(34 * theme.look.scale))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        describe(self, "weight-overview", title=tr("All the weights"))

    def paintEvent(self, event: QPaintEvent) -> None:
        step, half = self.width() / len(self.shares), self.height() / 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ink.colour("paper"))
            listed = QRectF(self._rows.first * step, 0, max(self._rows.shown * step, 3), self.height())
            painter.fillRect(listed, ink.colour("accent", 0.2))
            painter.fillRect(QRectF(0, half, self.width(), 1), ink.colour("axis"))
            colour, width = ink.colour("w"), max(step - 1, 1)
            for j, share in enumerate(self.shares.tolist()):
                painter.fillRect(QRectF(j * step, half, width, -share * (half - 1)).normalized(), colour)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._rows.bar.setValue(self._feature(event.position().x()) - self._rows.shown // 2)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), f"<qt>{tex.rich(self._tip(self._feature(event.x())))}</qt>", self)
            return True
        return super().event(event)

    def _feature(self, x: float) -> int:
        return min(max(int(x / self.width() * len(self.shares)), 0), len(self.shares) - 1)


class WeightBars(QWidget):
    """The bars share one scale, which stays as it is for the length of a drag."""

    def __init__(self, tab: Classify) -> None:
        super().__init__()
        self._tab, self._limit = tab, 1.0
        self._parts: list[tuple[QLabel, Name, Bar, NumberField]] = []
        self._named: object = None
        self._rows = Rows(self._build, self.refresh, "weight-scroll")
        self._overview = Overview(self._rows, self._describe)
        for column in (1, 2):
            self._rows.grid.setColumnStretch(column, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(self._overview)
        layout.addWidget(self._rows)

    def refresh(self) -> None:
        tab, rows, w = self._tab, self._rows, self._tab.state.line.w
        rows.offer(len(w), _ALL_ROWS if len(w) <= _ALL_ROWS else _SOME_ROWS)
        self._overview.setVisible(len(w) > rows.shown)
        largest = float(np.abs(w).max())
        if not tab.store.previewing and largest and not 0.4 * self._limit < largest < self._limit:
            self._limit = 1.5 * max(largest, 1e-90)
        if not np.array_equal(shares := w / (largest or 1.0), self._overview.shares):
            self._overview.shares = shares
            self._overview.update()
        if (named := (rows.first, tab.problem.symbols, tab.state.data.features)) != self._named:
            self._named = named
            self._name()
        for (*_, bar, field), value in zip(self._parts, w[rows.first :][: rows.shown].tolist(), strict=False):
            bar.set(value / self._limit)
            field.set(value)

    def _name(self) -> None:
        state, symbols = self._tab.state, self._tab.problem.symbols
        self._overview.update()
        for j, (symbol, name, bar, field) in enumerate(self._parts[: self._rows.shown], self._rows.first):
            symbol.setText(tex.rich(f"${tex.tinted('w', f'w_{{{j + 1}}}')}$"))
            name.set((symbols if state.basis else state.data.features)[j], feature_title(self._tab, j, lifted=True))
            describe(bar, f"bar{j + 1}", title=f"w{subscript(j + 1)} {name.text}")
            describe(field, f"w{j + 1}", title=f"w{subscript(j + 1)} {name.text}")
            field.revert()

    def _describe(self, j: int) -> str:
        return f"$w_{{{j + 1}}} = {short(self._tab.state.line.w[j])}$ · {feature_title(self._tab, j, lifted=True)}"

    def _build(self, place: int) -> tuple[QLabel, Name, Bar, NumberField]:
        bar = Bar(-1, 1, partial(self._drag, place), self._tab.store, "", "", 2 * _STEPS)
        bar.setCursor(Qt.CursorShape.SizeHorCursor)
        describe(bar, tip=tr("Drag to change this weight."))
        tip = tr("A weight: one coordinate of the arrow $\\mathbf{w}$.")
        self._parts.append((label(""), Name(), bar, NumberField(partial(self._type, place), "", "", tip)))
        return self._parts[-1]

    def _drag(self, place: int, share: float) -> None:
        value = float(to_resolution(share * self._limit, self._limit / _STEPS))
        line = forms.with_weight(self._tab.state.line, self._rows.first + place, value)
        self._tab.propose_line(later("Change w"), line)

    def _type(self, place: int, value: float) -> None:
        self._tab.set_weight(self._rows.first + place + 1, value)
