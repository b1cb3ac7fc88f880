"""A sortable table of up to millions of rows, whose hover and selection are those of the canvas."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QRect, Qt
from PySide6.QtGui import QFontMetrics, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.selection import Selection
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.runtime.jobs import Job
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.controls import describe, holder_of, notify
from hyperplane_gui.widgets.table_model import ArrayModel, Column

_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
_SORT_AT_ONCE = 20_000
Cells = tuple[list[Any], Sequence[str]]  # a column's values in view, and their colours


def _shortened(text: str, value: Any, metrics: QFontMetrics, width: int) -> str:
    """A number that does not fit is rounded, since cutting it off could hide its exponent."""
    for digits in (4, 3, 2, 1) if isinstance(value, float) else ():
        if metrics.horizontalAdvance(text) <= width:
            return text
        text = short(value, digits)
    return metrics.elidedText(text, Qt.TextElideMode.ElideRight, width + 3)


class ArrayTable(QTableView):
    """It paints its cells itself, a column at a time: Qt would ask the model seven questions for each cell.

    With a job for sorting, a click on a heading sorts by that column.
    """

    def __init__(
        self, name: str, title: str, selection: Selection | None = None, sorter: Job[Array] | None = None
    ) -> None:
        super().__init__()
        describe(self, name, title=title)
        self.source, self.selection, self._sorter = (
            ArrayModel(self, self._current),
            selection or Selection(self),
            sorter,
        )
        self._sorted: tuple[int, bool] | None = None  # the column, and whether it descends
        self._inputs: object = None
        self._echo = self._presented = False
        self._painted: dict[int, Cells] = {}
        self._fresh: dict[tuple[int, bytes], Cells] = {}  # read already for the paint to come
        self._shown_rows: Array = np.empty(0, int)
        self.setModel(self.source)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(
            QAbstractItemView.EditTrigger.DoubleClicked
            | QAbstractItemView.EditTrigger.EditKeyPressed
            | QAbstractItemView.EditTrigger.AnyKeyPressed
        )
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        rows, header = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(8)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 6)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        # A header that shares the selection would scan every selected row whenever it paints.
        header.setModel(headings := QStandardItemModel(self))
        self._headings = headings
        header.setHighlightSections(False)
        header.setMinimumSectionSize(20)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()
        header.sectionClicked.connect(self._sort_by)
        self.source.refused.connect(lambda message: notify(self, message))
        self.selection.changed.connect(self._show_selection)
        self.selection.hover_changed.connect(self.viewport().update)
        if sorter:
            sorter.finished.connect(self._resort)

    def present(self, columns: Sequence[Column], count: int, inputs: object = None) -> None:
        """Show the current values. Pass the same `columns` object while the columns are the same.

        `inputs` is what the values depend on, as a job's key; a sorted table sorts again when it changes.
        """
        source, self._presented = self.source, True
        if columns is not source.columns or count != source.count:
            if [c.title for c in columns] != [c.title for c in source.columns]:
                self._sorted = None
            scrolled = self.verticalScrollBar().value()
            source.beginResetModel()
            source.columns, source.count, source.order = columns, count, None
            source.endResetModel()
            self._head()
            self.updateGeometries()
            self.verticalScrollBar().setValue(scrolled)
        self._inputs = inputs
        self._resort()

    def reveal(self, row: int) -> None:
        if 0 <= row < self.source.count:
            place, first = self.source.place_of(row), self.verticalScrollBar().value()
            page = max(self.viewport().height() // self.verticalHeader().defaultSectionSize(), 1)
            self.verticalScrollBar().setValue(min(max(first, place - page + 1), place))

    def edit_cell(self, row: int, column: int) -> None:
        index = self.source.index(self.source.place_of(row), column)
        self.setFocus()
        self.setCurrentIndex(index)
        self.edit(index)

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
        return column.values(rows).tolist(), column.roles(rows) if column.roles else ["ink"] * len(rows)

    def _paint_column(self, painter: QPainter, j: int, rows: Array, top: int) -> None:
        column, left, width = self.source.columns[j], self.columnViewportPosition(j), self.columnWidth(j)
        tall, current, metrics = self.verticalHeader().defaultSectionSize(), "", self.fontMetrics()
        surely_fits = (width - 8) // metrics.horizontalAdvance("0") // (2 if column.words else 1)
        self._painted[j] = self._fresh.pop(key) if (key := (j, rows.tobytes())) in self._fresh else self._cells(j, rows)
        for i, (value, role) in enumerate(zip(*self._painted[j], strict=True)):
            if role != current:
                painter.setPen(ink.colour(current := role))
            text = column.text(value)
            if len(text) > surely_fits:
                text = _shortened(text, value, metrics, width - 9)
            painter.drawText(left, top + i * tall, width - 5, tall, _RIGHT, text)

    def _update_changed(self) -> None:
        """Repaint only the columns that differ, as y and r do while the line is dragged."""
        rows, self._fresh = self._rows_in_view()[1], {}
        if not np.array_equal(rows, self._shown_rows):
            self._shown_rows = rows
            self.viewport().update()
            return
        for j in self._columns_in(self.viewport().rect()) if len(rows) else ():
            if (cells := self._cells(j, rows)) != self._painted.get(j):
                self._fresh[j, rows.tobytes()] = cells
                self.viewport().update(self.columnViewportPosition(j), 0, self.columnWidth(j), self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._spread()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        place = self.rowAt(round(event.position().y()))
        self.selection.hover(None if place < 0 else int(self.source.rows_at(np.array(place))))

    def hideEvent(self, event: QHideEvent) -> None:
        self._presented &= event.spontaneous()  # a minimised window's tables are still kept up to date
        super().hideEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.selection.hover(None)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        if self._echo:
            return
        ranges = self.selectionModel().selection()
        spans = [np.arange(ranges.at(i).top(), ranges.at(i).bottom() + 1) for i in range(ranges.count())]
        self._echo = True
        self.selection.select(self.source.rows_at(np.concatenate(spans)) if spans else [])
        self._echo = False

    def _show_selection(self) -> None:
        """Follow the canvas. Qt's own selection only has to be right enough for Ctrl+click and Shift+click."""
        rows = self.selection.rows
        if not self._echo and (not len(rows) or rows[-1] < self.source.count):
            self._echo, chosen = True, QItemSelection()
            for row in rows.tolist() if len(rows) <= 100 else ():
                place = self.source.place_of(row)
                chosen.select(self.source.index(place, 0), self.source.index(place, len(self.source.columns) - 1))
            self.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self._echo = False
            if len(rows) == 1:
                self.reveal(int(rows[0]))
        self.viewport().update()

    def _sort_by(self, j: int) -> None:
        if self._sorter:
            self._sorted = j, self._sorted == (j, False)
            self._head()
            self._resort()

    def _resort(self) -> None:
        if self._sorter and self._sorted:
            (j, descending), count = self._sorted, self.source.count
            key = self._sorted, count, self._inputs
            if key != self._sorter.key:
                values = self.source.columns[j].values(slice(None))

                def work() -> Array:
                    return np.argsort(-values.astype(float) if descending else values, stable=count < _SORT_AT_ONCE)

                self._sorter.request(key, work, "now" if count < _SORT_AT_ONCE else "background")
            if self._sorter.result is not None:
                self.source.order = self._sorter.result
        self._update_changed()

    def _head(self) -> None:
        marks = {self._sorted[0]: "▾ " if self._sorted[1] else "▴ "} if self._sorted else {}
        self._headings.setColumnCount(len(self.source.columns))
        for j, column in enumerate(self.source.columns):
            self._headings.setHeaderData(j, Qt.Orientation.Horizontal, marks.get(j, "") + column.title)
            self._headings.setHeaderData(j, Qt.Orientation.Horizontal, column.tip, Qt.ItemDataRole.ToolTipRole)
        self._spread()

    def _spread(self) -> None:
        """Give each column what it needs, and share out what is left."""
        metrics, digits = self.fontMetrics(), len(str(self.source.count))
        needs = [
            max(
                metrics.horizontalAdvance("0" * (max(c.chars, digits) if c.title == "#" else c.chars)) + 6,
                metrics.horizontalAdvance(c.title) + 14,
            )
            for c in self.source.columns
        ]
        spare = max(self.viewport().width() - sum(needs), 0) // max(len(needs), 1)
        for j, need in enumerate(needs):
            self.setColumnWidth(j, need + spare)
