"""Filling the columns from the rows of data. Regular blocks of text take short cuts to the same result."""

import re
from array import array
from collections.abc import Iterable, Sequence

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import check_size
from hyperplane_gui.files.tables.bulk import Bulk
from hyperplane_gui.files.tables.cells import is_gap, resembles_number
from hyperplane_gui.files.tables.column import ColumnBuilder
from hyperplane_gui.files.tables.layout import Layout
from hyperplane_gui.files.tables.records import SPACES, Record, is_comment, records, trimmed
from hyperplane_gui.files.tables.row_names import count_row_names
from hyperplane_gui.files.tables.table import Table
from hyperplane_gui.files.tables.totals import summary_rows
from hyperplane_gui.text.language import Refusal, tr


class Body:
    def __init__(self, layout: Layout, decimal: str | None, separator: str = "") -> None:
        self._layout, self._separator = layout, separator
        # Where commas part the cells, one inside a quoted number parts thousands unless some cell shows otherwise.
        likely = layout.decimal or ("." if separator == "," else None)
        self._builders = [ColumnBuilder(decimal, likely, j in layout.grouped) for j in range(layout.width)]
        self._rows, self._skipped = array("i"), list(layout.skipped)
        self._bulk = Bulk(self._builders, layout.numeric, separator)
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
        text = text if separator == SPACES else self._unquoted(text)
        if '"' in text:
            return 0
        structure = text.encode().translate(None, self._not_structure)
        count = structure.count(b"\n")
        full = structure == f"{separator * (width - 1)}\n".encode() * count
        if full and self._bulk.add(text, count):
            return count
        if separator == SPACES:
            cells = text.replace("\n", " \0 ").split()
            if "\0" in text or cells[width :: width + 1] != ["\0"] * count:
                return 0
            columns = [cells[j :: width + 1] for j in range(width)]
        else:
            cells = text[:-1].replace("\n", separator).split(separator) if full else []
            columns = [cells[j::width] for j in range(width)]
            if not full or "" in columns[-1] or " " in columns[-1]:
                return 0
        for builder, column in zip(self._builders, columns, strict=True):
            builder.add(column)
        return count

    def _unquoted(self, text: str) -> str:
        """Without its quotation marks, if they only wrap whole cells that hold no separator, as R writes them."""
        if '"' not in text or not self._separator.isascii():
            return text
        raw = text.encode()
        marks = raw.translate(None, self._not_structure.replace(b'"', b""))
        codes = np.frombuffer(b"\n" + raw, np.uint8)
        before = codes.take(np.flatnonzero(codes == ord('"'))[::2] - 1)
        opening = (before == ord(self._separator)) | (before == ord("\n"))
        return raw.translate(None, b'"').decode() if opening.all() and marks.count(b'""') == len(before) else text

    def add_records(self, block: Iterable[Record]) -> None:
        width, rows, kept = self._layout.width, [], []
        for row, cells in block:
            regular = len(cells) == width and cells[-1].strip() and not _may_comment(cells[0])
            if fitted := cells if regular else self._fitted(row, cells):
                rows.append(row)
                kept.append(fitted)
        if kept:
            self._count(np.array(rows, np.intc))
            for builder, column in zip(self._builders, zip(*kept, strict=True), strict=True):
                builder.add(column)

    def add_columns(self, columns: Sequence[Array | list[str]], rows: Array) -> bool:
        """Add columns of numbers or of text, if each row is a full one that needs no thought. Say whether they were."""
        first, last, pairs = columns[0], columns[-1], list(zip(self._builders, columns, strict=False))
        if (
            len(columns) != self._layout.width
            or (isinstance(first, list) and any(map(_may_comment, set(first))))
            or (isinstance(last, list) and not all(map(str.strip, last)))
            or any(builder.plain_mark != "." and not isinstance(column, list) for builder, column in pairs)
        ):
            return False
        self._count(rows)
        for builder, column in pairs:
            builder.add(column) if isinstance(column, list) else builder.add_numbers(column)
        return True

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
        names, rows = self._layout.names or ("",) * self._layout.width, np.frombuffer(self._rows, np.intc)
        summaries = summary_rows([builder.column("", slice(None)) for builder in self._builders])
        kept = ~summaries if summaries.any() else slice(None)
        columns = [builder.column(name, kept) for builder, name in zip(self._builders, names, strict=True)]
        while columns and not columns[-1].name and columns[-1].empty:
            columns.pop()
        skipped = sorted((*self._skipped, *rows[summaries].tolist()))
        return Table(tuple(columns), rows[kept], tuple(skipped), count_row_names(columns))


def _may_comment(cell: str) -> bool:
    return cell.lstrip()[:1] in ("#", "%", "/", "`")
