"""The table of the preview: each cell as it was understood, with the rows left out in red."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.files.tables.preview import Preview
from hyperplane_gui.files.tables.selection import Unreadable
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import MINUS, NOTHING
from hyperplane_gui.widgets.table import ArrayTable
from hyperplane_gui.widgets.table_model import Column

_UNUSED, _USED, _DROPPED = range(3)


class Cells(ArrayTable):
    def __init__(self) -> None:
        super().__init__("cells", tr("The table as it was read"))
        self._found: Preview | None = None
        self._fates = np.empty(0, np.uint8)
        self._listed: Array | None = None  # the rows on show, if not all
        self._columns: Sequence[Column] = ()

    def follow(self, found: Preview) -> None:
        before, self._found, table = self._found, found, found.table
        self._fates = np.full(len(table) if table else 0, _UNUSED if found.selection else _USED, np.uint8)
        if table and found.selection:
            self._fates[np.searchsorted(table.rows, found.selection.rows)] = _USED
            self._fates[np.searchsorted(table.rows, found.selection.dropped)] = _DROPPED
        if before is None or before.table is not table:
            self._columns = self._columns_of(found)
        self.show_only_dropped(False)
        if isinstance(found.problem, Unreadable):
            self._fates[found.problem.index] = _DROPPED
            self.reveal(found.problem.index)

    def show_only_dropped(self, only: bool) -> None:
        self._listed = np.flatnonzero(self._fates == _DROPPED) if only else None
        self.present(self._columns, len(self._fates if self._listed is None else self._listed))
        self.viewport().update()

    def _rows(self, places: Any) -> Array:
        if self._listed is not None:
            return self._listed[places]
        return np.arange(*places.indices(len(self._fates))) if isinstance(places, slice) else places

    def _columns_of(self, found: Preview) -> Sequence[Column]:
        if not (table := found.table):
            return ()
        title = tr("Column") if table.form.transpose else tr("Row")
        columns = [Column(title, lambda places: table.rows[self._rows(places)], str, roles=partial(self._roles, None))]
        for j, column in enumerate(table.columns):
            text = partial(self._text, j)
            chars = min(max(len(text(i)) for i in range(min(len(table), 20))) + 2, 24)
            columns.append(
                Column(
                    table.title(j),
                    self._rows,
                    text,
                    roles=partial(self._roles, j),
                    chars=chars,
                    words=not column.numeric,
                )
            )
        return columns

    def _text(self, j: int, row: int) -> str:
        assert self._found and self._found.table
        column = self._found.table.columns[j]
        text = " ".join(column.cell(row)[:80].split()) or NOTHING
        return text if np.isnan(column.values[row]) else text.replace("-", MINUS)

    def _roles(self, j: int | None, places: Array) -> list[str]:
        assert self._found
        chosen = j == self._found.target or j in self._found.features
        roles = {_UNUSED: "axis", _USED: "ink" if chosen else "muted" if j is None else "axis", _DROPPED: "wrong"}
        return [roles[fate] for fate in self._fates[self._rows(places)].tolist()]
