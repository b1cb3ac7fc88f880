"""A sortable table of up to millions of rows, whose hover and selection are those of the canvas."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QMouseEvent, QStandardItemModel
from PySide6.QtWidgets import QAbstractItemDelegate, QAbstractItemView, QWidget

from hyperplane_gui.canvas.selection import Selection
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.runtime.jobs import Job
from hyperplane_gui.widgets.controls import describe, notify
from hyperplane_gui.widgets.painted_table import PaintedTable
from hyperplane_gui.widgets.table_model import Column

_SORT_AT_ONCE = 20_000


class ArrayTable(PaintedTable):
    """With a job for sorting, a click on a heading sorts by that column."""

    _echo = False  # whether a change of selection is this table's own; Qt reports one during construction

    def __init__(
        self, name: str, title: str, selection: Selection | None = None, sorter: Job[Array] | None = None
    ) -> None:
        super().__init__(selection)
        describe(self, name, title=title)
        self._sorter = sorter
        self._sorted: tuple[int, bool] | None = None  # the column, and whether it descends
        self._inputs: object = None
        self._made: tuple[object, Sequence[Column]] | None = None
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setEditTriggers(
            QAbstractItemView.EditTrigger.DoubleClicked
            | QAbstractItemView.EditTrigger.EditKeyPressed
            | QAbstractItemView.EditTrigger.AnyKeyPressed
        )
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        header = self.horizontalHeader()
        # A header that shares the selection would scan every selected row whenever it paints.
        self._headings = QStandardItemModel(self)
        header.setModel(self._headings)
        header.setHighlightSections(False)
        header.setMinimumSectionSize(20)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()
        header.sectionClicked.connect(self._sort_by)
        self.source.refused.connect(lambda message: notify(self, message))
        self.selection.changed.connect(self._show_selection)
        if sorter:
            sorter.finished.connect(self._resort)

    def columns_for(self, layout: object, make: Callable[[], Sequence[Column]]) -> Sequence[Column]:
        """Columns to present, made anew only when `layout`, which is what they depend on, has changed."""
        if not self._made or self._made[0] != layout:
            self._made = layout, make()
        return self._made[1]

    def present(self, columns: Sequence[Column], count: int, inputs: object = None) -> None:
        """Show the current values. Pass the same `columns` object while the columns are the same.

        `inputs` is what the values depend on, as a job's key; a sorted table sorts again when it changes.
        """
        source = self.source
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
            self._mirror_selection()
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

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        place = self.rowAt(round(event.position().y()))
        self.selection.hover(None if place < 0 else int(self.source.rows_at(np.array(place))))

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

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if self._sorted and self.isVisible():
            self._resort()

    def _show_selection(self) -> None:
        """Follow the canvas."""
        if not self._echo:
            self._mirror_selection()
            if len(self.selection.rows) == 1:
                self.reveal(int(self.selection.rows[0]))

    def _mirror_selection(self) -> None:
        """Qt's own selection, which is of places, only has to be right enough for Ctrl+click and Shift+click."""
        rows, chosen = self.selection.rows, QItemSelection()
        for row in rows[rows < self.source.count].tolist() if len(rows) <= 100 else ():
            place = self.source.place_of(row)
            chosen.select(self.source.index(place, 0), self.source.index(place, len(self.source.columns) - 1))
        echo, self._echo = self._echo, True
        self.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._echo = echo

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
            # A row that moved from under an open editor would hand what is typed to another point.
            order, typing = self._sorter.result, self.state() == QAbstractItemView.State.EditingState
            if order is not None and order is not self.source.order and not typing:
                self.source.order = order
                self._mirror_selection()
        self.update_changed()

    def _head(self) -> None:
        marks = {self._sorted[0]: "▾ " if self._sorted[1] else "▴ "} if self._sorted else {}
        self._headings.setColumnCount(len(self.source.columns))
        for j, column in enumerate(self.source.columns):
            self._headings.setHeaderData(j, Qt.Orientation.Horizontal, marks.get(j, "") + column.title)
            self._headings.setHeaderData(j, Qt.Orientation.Horizontal, column.tip, Qt.ItemDataRole.ToolTipRole)
        self.spread()
