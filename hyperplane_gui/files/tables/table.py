"""A table as it was read: every column, before any is chosen."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.labels import folded, listed
from hyperplane_gui.files.tables.choice import AS_FOUND, Form
from hyperplane_gui.files.tables.column import Column
from hyperplane_gui.text.language import Refusal, tr


class NoTable(Refusal):
    """Nothing here looks like data, so another sheet may be meant."""


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    rows: Array  # the number that each row has in the file, from 1; in a transposed file, that of its column
    skipped: tuple[int, ...] = ()  # rows of the file that are not data: titles, remarks, units, totals
    row_names: int = 0  # how many of the first columns only name the rows
    origins: tuple[int, ...] = ()  # in a transposed file, the row that each column was
    form: Form = AS_FOUND  # with the sheet, encoding and header filled in
    sheets: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def title(self, j: int) -> str:
        unnamed = tr("row {number}", number=self.origins[j]) if self.origins else tr("column {number}", number=j + 1)
        return self.columns[j].name or unnamed

    def place(self, i: int, j: int) -> str:
        """Where a cell is, for a message."""
        row, column = (self.origins[j], self.rows[i]) if self.origins else (self.rows[i], j + 1)
        place = tr("Row {row}, column {column}", row=row, column=column)
        return f"{place} ({listed([self.columns[j].name])})" if self.columns[j].name else place

    def find(self, wanted: str | int) -> int:
        """The index of a column given by its name, or else by its number from 1."""
        if isinstance(wanted, str):
            if (j := self._named(wanted)) is not None:
                return j
            number = int(folded(wanted)) if re.fullmatch(r"[0-9]{1,9}", folded(wanted)) else 0
        else:
            number = wanted
        if 1 <= number <= len(self.columns):
            return number - 1
        if not any(column.name for column in self.columns):
            message = tr(
                "There is no column “{name}”. The columns have no names; use numbers from 1 to {count}.",
                name=wanted,
                count=len(self.columns),
            )
            raise Refusal(message)
        names = listed([self.title(j) for j in range(len(self.columns))], 40)
        raise Refusal(tr("There is no column “{name}”. The columns are: {names}.", name=wanted, names=names))

    def find_all(self, wanted: Sequence[str | int]) -> list[int]:
        """As `find`, but a text may also list several columns: "height,weight", "1,3" or "2-5"."""
        found: list[int] = []
        for item in wanted:
            if isinstance(item, int) or self._named(item) is not None:
                found.append(self.find(item))
            elif len(parts := re.split("[,，、]", item)) > 1:
                found += self.find_all(parts)
            elif span := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", folded(item)):
                first, last = sorted(self.find(int(end)) for end in span.groups())
                found += range(first, last + 1)
            else:
                found.append(self.find(item))
        return found

    def _named(self, wanted: str) -> int | None:
        for spelling in (str.strip, folded):
            matches = [j for j, c in enumerate(self.columns) if c.name and spelling(c.name) == spelling(wanted)]
            if len(matches) > 1:
                numbers = listed([str(j + 1) for j in matches])
                raise Refusal(
                    tr("Columns {numbers} are all called “{name}”. Give a number.", numbers=numbers, name=wanted)
                )
            if matches:
                return matches[0]
        return None
