"""Which points are selected and hovered. Every view of the same points shares one."""

from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from hyperplane_gui.core.arrays import Array


class Selection(QObject):
    changed = Signal()
    hover_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: Array = np.empty(0, int)  # ascending
        self.hovered: int | None = None
        self._count = 0

    def __contains__(self, row: int) -> bool:
        place = int(np.searchsorted(self.rows, row))
        return place < len(self.rows) and self.rows[place] == row

    def select(self, rows: Any) -> None:
        rows = np.asarray(rows, int).ravel()
        rows = rows if np.all(rows[1:] > rows[:-1]) else np.unique(rows)
        if not np.array_equal(rows, self.rows):
            self.rows = rows
            self.changed.emit()

    def toggle(self, row: int) -> None:
        self.select(np.setxor1d(self.rows, [row]))

    def hover(self, row: int | None) -> None:
        if row != self.hovered:
            self.hovered = row
            self.hover_changed.emit()

    def follow(self, count: int) -> None:
        """Keep up with the number of points. When it changes, rows may be other points, so none stays selected."""
        if count != self._count:
            self._count = count
            self.rows, self.hovered = self.rows[:0], None
