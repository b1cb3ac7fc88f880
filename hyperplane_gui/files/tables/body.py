"""Filling the columns from the rows of data. Regular blocks of text take short cuts to the same result."""

import re
from array import array
from collections.abc import Iterable, Sequence

import numpy as np

from hyperplane_gui.core.dataset import check_size
from hyperplane_gui.core.labels import folded
from hyperplane_gui.files.tables.cells import is_gap, resembles_number
from hyperplane_gui.files.tables.column import ColumnBuilder, plain_numbers
from hyperplane_gui.files.tables.layout import Layout
from hyperplane_gui.files.tables.records import SPACES, Record, is_comment, records, trimmed
from hyperplane_gui.files.tables.table import Table, names_rows
from hyperplane_gui.text.language import Refusal, tr

_SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average", "合計", "総計", "計", "平均", "平均値"}


class Body:
    def __init__(self, layout: Layout, decimal: str | None, separator: str = "") -> None:
        self._layout, self._separator = layout, separator
        # Where commas part the cells, one inside a quoted number parts thousands unless some cell shows otherwise.
        likely = layout.decimal or ("." if separator == "," else None)
        grouped = layout.grouped if separator in (";", "\t") else ()
        self._builders = [ColumnBuilder(decimal, likely, j in grouped) for j in range(layout.width)]
        self._rows, self._skipped = array("i"), list(layout.skipped)
        self._not_structure = bytes(set(range(256)) - set(f"{separator}\n".encode()))

    def add_text(self, text: str, first_row: int) -> int:
        """Add a block of whole lines, and say how many they were."""
        if count := self._add_regular(text):
            self._count(np.arange(first_row, first_row + count, dtype=np.intc))
            return count
        self.add_records(records(text, self._separator, first_row, self._layout.width))
        return text.count("\n")

    def _add_regular(self, text: str) -> int:
        """Add the block if each line is a full row that needs no thought, and give their number; otherwise 0."""
        separator, width = self._separator, self._layout.width
        if any(mark in text for mark in "#%/`") and re.search(r"\n[ \t]*(?:[#%`]|//)| # ", "\n" + text):
            return 0
        if separator == SPACES:
            count, cells = text.count("\n"), text.replace("\n", " \0 ").split()
            if '"' in text or "\0" in text or cells[width :: width + 1] != ["\0"] * count:
                return 0
            columns = [cells[j :: width + 1] for j in range(width)]
        else:
            text = self._unquoted(text)
            structure = text.encode().translate(None, self._not_structure)
            count = len(structure) // width
            if structure != f"{separator * (width - 1)}\n".encode() * count or '"' in text:
                return 0
            if self._add_numbers(text, count):
                return count
            cells = text[:-1].replace("\n", separator).split(separator)
            columns = [cells[j::width] for j in range(width)]
            if "" in columns[-1] or " " in columns[-1]:
                return 0
        for builder, column in zip(self._builders, columns, strict=True):
            builder.add(column)
        return count

    def _unquoted(self, text: str) -> str:
        """Without its quotation marks, if they only wrap whole cells that hold no separator, as R writes them."""
        if '"' not in text or '""' in text:
            return text
        opening = text.count(f'{self._separator}"') + text.count('\n"') + text.startswith('"')
        marks = text.encode().translate(None, self._not_structure.replace(b'"', b""))
        return text.replace('"', "") if marks.count(b'"') == 2 * marks.count(b'""') == 2 * opening else text

    def _add_numbers(self, text: str, count: int) -> bool:
        """Read the block in one call, if it is all plain numbers but for a few known labels in the last column."""
        separator, width, numeric = self._separator, self._layout.width, self._layout.numeric
        labelled = numeric == tuple(range(width - 1))
        if not (labelled or len(numeric) == width) or not all(self._builders[j].takes_plain_numbers for j in numeric):
            return False
        if separator != "," and "," in text:
            return False
        for code, label in enumerate(self._builders[-1].few_texts() if labelled else ()):
            text = text.replace(f"{separator}{label}\n", f",{code},")
        if labelled and "\n" in text:
            return False
        values = plain_numbers(text[:-1].replace("\n", ",").replace(separator, ","), count * width)
        if values is None:
            return False
        for j in numeric:
            self._builders[j].add_numbers(values[j::width])
        if labelled:
            self._builders[-1].add_texts(values[width - 1 :: width])
        return True

    def add_records(self, block: Iterable[Record]) -> None:
        width, rows, kept = self._layout.width, [], []
        for row, cells in block:
            regular = len(cells) == width and cells[-1].strip() and cells[0].lstrip()[:1] not in ("#", "%", "/", "`")
            if fitted := cells if regular else self._fitted(row, cells):
                rows.append(row)
                kept.append(fitted)
        if kept:
            self._count(np.array(rows, np.intc))
            for builder, column in zip(self._builders, zip(*kept, strict=True), strict=True):
                builder.add(column)

    def _fitted(self, row: int, written: Sequence[str]) -> Sequence[str]:
        """An irregular row at the table's width, or nothing if it is not data."""
        width, numeric, spaced = self._layout.width, self._layout.numeric, self._separator == SPACES
        if not (cells := list(trimmed(written))):
            return ()
        if spaced and "#" in cells[1:]:
            cells = cells[: cells.index("#", 1)]
        # "#12" can name a row, but where a number belongs it comments the row out.
        named = len(written) == width and 0 not in numeric and re.match(r"\s*[#%]\S", cells[0])
        wordy = not any(map(resembles_number, cells)) and not all(map(is_gap, cells))
        remark = wordy and (len(cells) == 1 or (len(written) != width and cells[0]))
        if remark or (is_comment(cells[0]) and not named):
            self._skipped.append(row)
            return ()
        if len(cells) > width:
            message = tr(
                "Row {row} has {cells} cells, but the table has {width} columns. "
                "Correct the row, or put quotation marks round a cell that holds the separator.",
                row=row,
                cells=len(cells),
                width=width,
            )
            raise Refusal(message)
        if spaced and len(cells) < width:
            return [""] * width  # spaces do not show which cell is the missing one
        return cells + [""] * (width - len(cells))

    def _count(self, rows: np.ndarray) -> None:
        self._rows.frombytes(rows.tobytes())
        check_size(len(self._rows) - 1, self._layout.width - 2)  # the last row may be a total

    def table(self) -> Table:
        names = self._layout.names or ("",) * self._layout.width
        first, count = self._builders[0].column("", slice(None)), len(self._rows)
        while count > 1 and folded(first.cell(count - 1)).rstrip(":") in _SUMMARIES:
            if np.count_nonzero(first.codes == np.asarray(first.codes)[count - 1]) > 1:
                break  # a label that happens to be such a word
            count -= 1
        columns = [builder.column(name, slice(count)) for builder, name in zip(self._builders, names, strict=True)]
        while columns and not columns[-1].name and columns[-1].empty:
            columns.pop()
        indexed = any(names) and bool(columns) and names[0] in ("", "Unnamed: 0", "rownames", "row.names")
        return Table(
            tuple(columns),
            np.frombuffer(self._rows, np.intc)[:count],
            (*self._skipped, *self._rows[count:]),
            indexed and names_rows(columns[0]),
        )
