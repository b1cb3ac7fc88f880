"""The sheets of an xlsx workbook, as rows of text that are then read like any other table."""

import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from hyperplane_gui.core.dataset import MAX_CELLS
from hyperplane_gui.core.labels import folded, listed, number_label
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.files.tables.body import Body
from hyperplane_gui.files.tables.records import Record
from hyperplane_gui.files.tables.source import Source, too_large
from hyperplane_gui.text.language import Refusal, tr

Row = tuple[int, Sequence[object]]  # its number, and its cells
MAX_UNPACKED = 1_000_000_000
_FILLED_CELL = re.compile(rb""" r=["']([A-Za-z]{1,7})([0-9]{1,10})["'][^>/]*+>""")


class Workbook:
    def __init__(self, source: Source) -> None:
        self._name = source.name
        with self._refusing_damage(), source.open() as file:
            self._check_extent(zipfile.ZipFile(file))
            file.seek(0)
            self._book = CalamineWorkbook.from_filelike(file)
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.sheets = tuple(s.name for s in sorted(sheets, key=lambda s: s.visible != SheetVisibleEnum.Visible))

    def find(self, wanted: str) -> str:
        """The name of a sheet given by name or by number from 1."""
        by_number = {str(number): name for number, name in enumerate(self.sheets, 1)}
        if found := (by_number | {folded(name): name for name in self.sheets}).get(folded(wanted)):
            return found
        raise Refusal(
            tr("There is no sheet “{name}”. The sheets are: {names}.", name=wanted, names=listed(self.sheets))
        )

    def rows(self, name: str) -> Iterator[Row]:
        with self._refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.end is None:
                return
            for row, cells in enumerate(sheet.iter_rows(), 1):
                if row % 64 == 0:
                    checkpoint(min(row / (sheet.end[0] + 1), 1.0))
                yield row, cells

    def _check_extent(self, archive: zipfile.ZipFile) -> None:
        """calamine makes room for a sheet's whole rectangle, so two far corners would exhaust the memory."""
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            raise too_large(self._name, MAX_UNPACKED)
        archive.getinfo("xl/workbook.xml")
        for part in archive.infolist():
            width = height = 0
            with archive.open(part) as stream:
                text = b""
                while part.filename.endswith(".xml") and (more := stream.read(1 << 17)):
                    checkpoint()
                    text = text[-200:] + more
                    if places := _FILLED_CELL.findall(text):
                        letters, rows = zip(*places, strict=True)
                        width = max(width, *map(_column_number, set(letters)))
                        height = max(height, *map(int, set(rows)))
                    if (width - 2) * (height - 1) > MAX_CELLS or height > 1 << 20 or width > 1 << 14:
                        raise Refusal(tr("There are more cells than the limit of {limit}.", limit=f"{MAX_CELLS:,}"))

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            damage = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)
            # A panic in calamine's Rust arrives as a class that cannot be imported.
            panic = type(error).__name__ == "PanicException"
            if isinstance(error, Refusal) or not (panic or isinstance(error, damage)):
                raise
            raise Refusal(tr("“{name}” is damaged, or is not an xlsx workbook.", name=self._name)) from None


def as_text(rows: Iterable[Row]) -> Iterator[Record]:
    return (Record(row, [_text(cell) for cell in cells]) for row, cells in rows)


def add_rows(body: Body, block: list[Row]) -> None:
    """Columns of nothing but numbers need not go through text."""
    numbers, cells = zip(*block, strict=True)
    columns = [
        np.array(column) if set(map(type, column)) == {float} else [*map(_text, column)]
        for column in zip(*cells, strict=True)
    ]
    if not body.add_columns(columns, np.array(numbers, np.intc)):
        body.add_records(as_text(block))


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("@"), letters.upper(), 0)


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = number_label(cell)
    # A fourth decimal keeps 1.234 from being read as thousands beside text cells that have decimal commas.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text
