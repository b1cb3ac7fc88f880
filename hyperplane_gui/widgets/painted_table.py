"""A table that paints its own cells, a column at a time: Qt would ask the model seven questions for each cell."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QHideEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.selection import Selection
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.controls import holder_of
from hyperplane_gui.widgets.table_model import ArrayModel

_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
Cells = tuple[list[Any], Sequence[str]]  # a column's numbers or texts in view, and their colours


def _shortened(text: str, value: Any, metrics: QFontMetrics, width: int) -> str:
    """A number that does not fit is rounded, since cutting it off could hide its exponent."""
    for digits in (4, 3, 2, 1) if isinstance(value, float) else ():
        if metrics.horizontalAdvance(text) <= width:
            return text
        text = short(value, digits)
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width + 3)


class PaintedTable(QTableView):
    def __init__(self, selection: Selection | None) -> None:
        super().__init__()
        self.source, self.selection = ArrayModel(self, self._current), selection or Selection(self)
        self._presented = False
        self._painted: dict[int, Cells] = {}
        self._fresh: dict[tuple[int, bytes], Cells] = {}  # read already for the paint to come
        self._shown_rows: Array = np.empty(0, int)
        self.setModel(self.source)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        rows = self.verticalHeader()
        rows.hide()
        rows.setMinimumSectionSize(8)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 6)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.selection.changed.connect(self.viewport().update)
        self.selection.hover_changed.connect(self.viewport().update)

    def update_changed(self) -> None:
        """Repaint only the columns that differ, as y and r do while the line is dragged."""
        rows, self._fresh, self._presented = self._rows_in_view()[1], {}, True
        if not np.array_equal(rows, self._shown_rows):
            self._shown_rows = rows
            self.viewport().update()
            return
        for j in self._columns_in(self.viewport().rect()) if len(rows) else ():
            if (cells := self._cells(j, rows)) != self._painted.get(j):
                self._fresh[j, rows.tobytes()] = cells
                self.viewport().update(self.columnViewportPosition(j), 0, self.columnWidth(j), self.height())

    def widths_needed(self) -> list[int]:
        """In pixels, for each column. One that is given 0 is left out."""
        width, digits = self.fontMetrics().horizontalAdvance, len(str(self.source.count))
        return [
            max(width("0" * (max(c.chars, digits) if c.title == "#" else c.chars)) + 6, width(c.title) + 14)
            for c in self.source.columns
        ]

    def spread(self) -> None:
        """Give each column what it needs, and share out what is left."""
        needs = self.widths_needed()
        spare = max(self.viewport().width() - sum(needs), 0) // max(len(needs) - needs.count(0), 1)
        for j, need in enumerate(needs):
            self.setColumnHidden(j, not need)
            if need:
                self.setColumnWidth(j, need + spare)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.spread()

    def hideEvent(self, event: QHideEvent) -> None:
        self._presented &= event.spontaneous()  # a minimised window's tables are still kept up to date
        super().hideEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        tall, area = self.verticalHeader().defaultSectionSize(), event.rect()
        top, rows = self._rows_in_view()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, ink.colour("field"))
            for i, row in enumerate(rows.tolist()):
                chosen = len(self.selection.rows) and row in self.selection
                if chosen or row == self.selection.hovered:
                    painter.fillRect(
                        0, top + i * tall, area.right() + 1, tall, ink.colour("accent", 0.2 if chosen else 0.08)
                    )
            for j in self._columns_in(area) if len(rows) else ():
                if not self.isColumnHidden(j):
                    self._paint_column(painter, j, rows, top)
            if self.hasFocus() and self.currentIndex().isValid():
                painter.setPen(ink.colour("accent"))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))

    def _current(self) -> bool:
        """A hidden table is not kept up to date, and nor is any while its tab is still catching up."""
        tab = holder_of(self, "refreshing")
        return self._presented and self.isVisible() and not (tab and tab.refreshing)

    def _rows_in_view(self) -> tuple[int, Array]:
        """The pixel where they start, and the data's rows."""
        first, count = max(self.rowAt(0), 0), self.viewport().height() // self.verticalHeader().defaultSectionSize() + 1
        return self.rowViewportPosition(first), self.source.rows_at(
            np.arange(first, min(first + count, self.source.count))
        )

    def _columns_in(self, area: QRect) -> range:
        first, last = self.columnAt(area.left()), self.columnAt(area.right())
        return range(0) if first < 0 else range(first, last + 1 if last >= 0 else len(self.source.columns))

    def _cells(self, j: int, rows: Array) -> Cells:
        column = self.source.columns[j]
        values = column.values(rows)
        cells = values.tolist()
        if values.dtype.kind in "iu":  # a whole number may stand for a name, which can change while the number stays
            texts = {value: column.text(value) for value in set(cells)}
            cells = [texts[value] for value in cells]
        return cells, column.roles(rows) if column.roles else ["ink"] * len(rows)

    def _paint_column(self, painter: QPainter, j: int, rows: Array, top: int) -> None:
        column, left, width = self.source.columns[j], self.columnViewportPosition(j), self.columnWidth(j)
        tall, current, metrics = self.verticalHeader().defaultSectionSize(), "", self.fontMetrics()
        surely_fits = (width - 8) // metrics.horizontalAdvance("0") // (2 if column.words else 1)
        self._painted[j] = self._fresh.pop(key) if (key := (j, rows.tobytes())) in self._fresh else self._cells(j, rows)
        for i, (value, role) in enumerate(zip(*self._painted[j], strict=True)):
            if role != current:
                painter.setPen(ink.colour(current := role))
            text = value if isinstance(value, str) else column.text(value)
            if len(text) > surely_fits:
                text = _shortened(text, value, metrics, width - 9)
            painter.drawText(left, top + i * tall, width - 5, tall, _RIGHT, text)
