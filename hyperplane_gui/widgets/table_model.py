"""A table's model over numpy columns, which are read only where they are in view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.text.numerals import fixed, short

Index = QModelIndex | QPersistentModelIndex
_DISPLAY, _EDIT, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole, Qt.ItemDataRole.ToolTipRole
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _PLAIN | Qt.ItemFlag.ItemIsEditable


@dataclass(frozen=True)
class Column:
    """The functions read the current state. Rows are the data's, whatever the order on screen."""

    title: str  # plain text
    values: Callable[[Any], Array]  # of an array of rows, or of a slice
    text: Callable[[Any], str] = fixed
    edit: Callable[[int, str], None] | None = None  # a row, and what was typed
    roles: Callable[[Array], Sequence[str]] | None = None  # the colour of each row's text
    tip: str = ""  # rich text
    chars: int = 7  # the least width, in digits
    words: bool = False  # edited as its text, and not as its value


def numbering(count: Callable[[], int]) -> Column:
    """The rows' numbers, from 1."""

    def values(rows: Any) -> Array:
        return (np.arange(*rows.indices(count())) if isinstance(rows, slice) else rows) + 1

    return Column("#", values, str, roles=lambda rows: ["muted"] * len(rows), chars=3)


class ArrayModel(QAbstractTableModel):
    refused = Signal(str)

    def __init__(self, parent: QObject, current: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._current = current  # whether the columns fit the worksheet; Qt may ask for a cell when they do not
        self.columns: Sequence[Column] = ()
        self.count = 0
        self.order: Array | None = None  # the data's row at each place, when sorted

    def rows_at(self, places: Array) -> Array:
        return places if self.order is None else self.order[places]

    def place_of(self, row: int) -> int:
        return row if self.order is None else int((self.order == row).argmax())

    def rowCount(self, parent: Index | None = None) -> int:
        return self.count

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = _DISPLAY) -> str | None:
        if role not in (_DISPLAY, _EDIT) or not self._current():
            return None
        column = self.columns[index.column()]
        value = column.values(self.rows_at(np.array([index.row()]))).tolist()[0]
        return column.text(value) if role == _DISPLAY or column.words else short(value, 15)

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        edit = self.columns[index.column()].edit
        if not edit or not self._current() or value == self.data(index, _EDIT):
            return False
        try:
            edit(int(self.rows_at(np.array(index.row()))), str(value))
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        return True

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.isValid() and self.columns[index.column()].edit else _PLAIN

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> str | None:
        if role not in (_DISPLAY, _TIP) or orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        return self.columns[section].title if role == _DISPLAY else self.columns[section].tip or None
