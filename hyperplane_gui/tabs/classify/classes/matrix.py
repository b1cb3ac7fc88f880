"""A small table with a row and a column for each class, and one more column."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.ink import GLYPHS
from hyperplane_gui.widgets.controls import describe, guarded

Cell = tuple[str, str, float]  # its text, and the role and the strength of its tint


class Matrix(QTableWidget):
    """A click on a cell, or Enter, calls `chosen` with its row and its column."""

    def __init__(self, name: str, title: str, tip: str, last: str, chosen: Callable[[int, int], None]) -> None:
        super().__init__()
        describe(self, name, tip, title)
        self._last, self._chosen = last, chosen
        self._cells: Sequence[Sequence[Cell]] = ()
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for header, mode in ((self.horizontalHeader(), "Stretch"), (self.verticalHeader(), "Fixed")):
            header.setMinimumSectionSize(10)
            header.setSectionResizeMode(QHeaderView.ResizeMode[mode])
            header.setSectionsClickable(False)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self.cellClicked.connect(lambda row, column: guarded(self, chosen, row, column))

    def present(self, cells: Sequence[Sequence[Cell]]) -> None:
        if len(cells) != len(self._cells):
            self._cells = ()
            self._shape(len(cells))
        for i, line in enumerate(cells):
            for j, cell in enumerate(line):
                if not self._cells or cell != self._cells[i][j]:
                    item = QTableWidgetItem(cell[0])
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                    item.setBackground(ink.colour(cell[1], cell[2]))
                    item.setForeground(ink.colour("ink" if cell[2] else "muted"))
                    self.setItem(i, j, item)
        self._cells = cells

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() >= 0:
            guarded(self, self._chosen, self.currentRow(), self.currentColumn())
        else:
            super().keyPressEvent(event)

    def _shape(self, classes: int) -> None:
        self.setRowCount(classes)
        self.setColumnCount(classes + 1)
        for k in range(classes):
            for put in (self.setHorizontalHeaderItem, self.setVerticalHeaderItem):
                heading = QTableWidgetItem(GLYPHS[k])
                heading.setForeground(ink.colour(f"class{k}"))
                put(k, heading)
        self.setHorizontalHeaderItem(classes, QTableWidgetItem(self._last))
        rows = classes * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(rows + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth())
