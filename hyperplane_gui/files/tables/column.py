"""A column of a table, and how it is filled block by block."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import msgspec
import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import MAX_CLASSES
from hyperplane_gui.core.labels import MAX_LABELS, MISSING, Labels, check_label_count, number_label
from hyperplane_gui.files.tables import cells as spelling

SAMPLE = 200
_AS_NAN = dict.fromkeys(("", "NA", "N/A", "n/a", "?", "null", "NULL", "#N/A"), "nan")
_FLOATS = msgspec.json.Decoder(list[float])


def plain_numbers(text: str, count: int) -> Array | None:
    """`count` numbers between commas, if that is all the text holds. JSON's reader is exact, and the fastest here."""
    try:
        numbers = _FLOATS.decode(f"[{text}]")
    except ValueError:
        return None
    return np.fromiter(numbers, float, count) if len(numbers) == count else None


@dataclass(frozen=True, eq=False)
class Column:
    """Each cell is a number in `values`; or NaN there, and then text if `codes` points into `texts`, else blank."""

    name: str  # "" if the file gives none
    values: Array
    texts: tuple[str, ...] = ()  # past MAX_LABELS different ones, the last stands for all the others
    codes: Array | None = None
    unit: str = ""
    doubt: int | None = None  # the first cell, such as 1,234, whose mark could part decimals or thousands

    def cell(self, row: int) -> str:
        if self.codes is not None and self.codes[row] != MISSING:
            return self.texts[self.codes[row]]
        return "" if np.isnan(self.values[row]) else number_label(self.values[row]) + self.unit

    @cached_property
    def words(self) -> Array:
        """A mask of the cells that are neither numbers nor any way of writing a missing number."""
        if self.codes is None:
            return np.zeros(len(self.values), bool)
        return np.array([not spelling.is_gap(text) for text in self.texts] + [False])[self.codes]

    @cached_property
    def numeric(self) -> bool:
        """Whether the column is meant as numbers, so that a few words in it are mistakes."""
        numbers = np.count_nonzero(~np.isnan(self.values))
        if self.codes is None:
            return bool(numbers)
        nearly = np.array([spelling.resembles_number(text) for text in self.texts] + [False])
        nearly[MAX_LABELS:-1] = nearly[0]
        near = int(np.count_nonzero(nearly[self.codes]))
        return bool(numbers + near >= max(int(self.words.sum()) - near, 1))

    @property
    def empty(self) -> bool:
        return self.codes is None and bool(np.isnan(self.values).all())

    @cached_property
    def labels(self) -> Labels:
        numbers = Labels.of_numbers(self.values, self.unit)
        if self.codes is None:
            return numbers
        check_label_count(len(self.texts))
        # Among many kinds of number a dash is a gap; beside one kind, as in "1" and "-", it is the other class.
        text = self.words if len(numbers.names) > 1 else self.codes != MISSING
        return Labels.of_texts(
            numbers.names + self.texts, np.where(text, self.codes + len(numbers.names), numbers.codes)
        )


class ColumnBuilder:
    """`decimal` is the mark the user gave; `likely` is what the rest of the table suggests, if anything.

    Until something settles the mark, 1,234 is in doubt, and so is 1.234 if the column `may_be_grouped`.
    """

    def __init__(self, decimal: str | None = None, likely: str | None = None, may_be_grouped: bool = False) -> None:
        self._decimal, self._likely, self._may_be_grouped = decimal, likely, may_be_grouped
        self._unit: str | None = None
        self._values, self._codes = array("d"), array("h")
        self._texts: dict[str, int] = {}
        self._doubt: int | None = None

    @property
    def takes_plain_numbers(self) -> bool:
        return self._decimal == "." if self._decimal else self._likely != "," and not self._may_be_grouped

    def add_numbers(self, values: Array) -> None:
        self._values.frombytes(values.tobytes())

    def few_texts(self) -> tuple[str, ...]:
        """The texts met so far, if they are few enough to be labels."""
        return tuple(self._texts) if len(self._texts) <= MAX_CLASSES else ()

    def add_texts(self, codes: Array) -> None:
        """Cells given by their places in `few_texts`."""
        self._pad_codes()
        self._codes.frombytes(codes.astype(np.int16).tobytes())
        self.add_numbers(np.full(len(codes), np.nan))

    def add(self, cells: Sequence[str]) -> None:
        joined = "\n".join(cells)
        if self._unit is None:
            self._unit = spelling.shared_unit(cells[:20])
        if self._decimal is None and ("," in joined or not self.takes_plain_numbers or not joined.isascii()):
            self._find_decimal(cells)
        decimal = self._decimal or self._likely or "."
        values = None
        if ("," if decimal == "." else ".") not in joined and "_" not in joined:
            values = _quickly(cells, joined, decimal)
        if values is None:
            self._add_each(cells, decimal)
        else:
            self.add_numbers(values)

    def _find_decimal(self, cells: Sequence[str]) -> None:
        marked = [cell for cell in dict.fromkeys(cells) if any(mark in cell for mark in ".,．，")][:SAMPLE]
        self._decimal = spelling.decimal_mark(marked)
        if self._decimal is None and self._likely is None and self._doubt is None:
            numbers = filter(spelling.is_number, marked)
            doubtful = (cell for cell in numbers if self._may_be_grouped or "," in spelling.plain(cell))
            if cell := next(doubtful, None):
                self._doubt = len(self._values) + cells.index(cell)
        elif self._decimal and self._decimal != (self._likely or "."):
            # The earlier blocks were read with the other mark, which matters unless they held small whole numbers.
            before = np.frombuffer(self._values)
            changed = np.flatnonzero((np.floor(before) < before) | (np.abs(before) >= 1000) & bool(self._likely))
            if self._doubt is None and len(changed):
                self._doubt = int(changed[0])
        elif self._decimal:
            self._doubt = None

    def _add_each(self, cells: Sequence[str], decimal: str) -> None:
        """Read each distinct cell once, which makes a column of labels cheap."""
        index = {cell: i for i, cell in enumerate(dict.fromkeys(cells))}
        values, codes = np.full(len(index), np.nan), np.full(len(index), MISSING, np.int16)
        for cell, i in index.items():
            text = spelling.plain(cell)
            if self._unit and (split := spelling.split_unit(text))[1] == self._unit:
                text = split[0]
            if (value := spelling.number(text, decimal)) is not None:
                values[i] = value
            elif not spelling.is_blank(cell):
                text = spelling.as_meant(cell)
                kept = text if len(self._texts) < MAX_LABELS or text in self._texts else "…"
                codes[i] = self._texts.setdefault(kept, len(self._texts))
        which = np.fromiter(map(index.__getitem__, cells), np.intp, len(cells))
        if self._texts:
            self._pad_codes()
            self._codes.frombytes(codes[which].tobytes())
        self.add_numbers(values[which])

    def _pad_codes(self) -> None:
        self._codes.extend(array("h", [MISSING]) * (len(self._values) - len(self._codes)))

    def column(self, name: str, rows: slice) -> Column:
        """Some rows of the finished column."""
        codes = None
        if self._texts:
            self._pad_codes()
            codes = np.frombuffer(self._codes, np.int16)[rows]
        values = np.frombuffer(self._values)[rows]
        kept = range(len(self._values))[rows]
        doubt = kept.index(self._doubt) if self._doubt is not None and self._doubt in kept else None
        return Column(name, values, tuple(self._texts), codes, self._unit or "", doubt)


def _quickly(cells: Sequence[str], joined: str, decimal: str) -> Array | None:
    """The values of cells that are all ungrouped numbers or common blanks."""
    if decimal == ",":
        if joined.count("\n") != len(cells) - 1:
            return None
        joined = joined.replace(",", ".")
    if (values := plain_numbers(joined.replace("\n", ","), len(cells))) is not None:
        return values
    cells = joined.split("\n") if decimal == "," else cells
    try:
        return np.fromiter(map(float, map(_AS_NAN.get, cells, cells)), float, len(cells))
    except ValueError:
        return None
