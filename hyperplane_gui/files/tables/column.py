"""A column of a table, and how it is filled block by block."""

import re
from array import array
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import msgspec
import numpy as np

from hyperplane_gui.core.arrays import Array, sampled
from hyperplane_gui.core.labels import MAX_LABELS, MISSING, Labels, check_label_count, label_rank, number_label
from hyperplane_gui.files.tables import cells as spelling

SAMPLE = 200
COMMON_BLANKS = ("", "NA", "N/A", "n/a", "nan", "NaN", "?", "null", "NULL", "#N/A")
_AS_NAN = dict.fromkeys(COMMON_BLANKS, "nan")
_MARK = re.compile("[.,．，]")
_REMARK = re.compile(r"(.*?\S)\s+#(?!\s*\d+$)")  # "team #2" is a name
_FLOATS = msgspec.json.Decoder(list[float])


def plain_numbers(text: bytes, count: int) -> Array | None:
    """`count` numbers between commas, if that is all the text holds. JSON's reader is exact, and the fastest here."""
    try:
        numbers = _FLOATS.decode(b"[%s]" % text)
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
    truths: bool = False  # the texts are TRUE and FALSE, and `values` has them as 1 and 0 too

    def cell(self, row: int) -> str:
        if self.codes is not None and self.codes[row] != MISSING:
            return self.texts[self.codes[row]]
        return "" if np.isnan(self.values[row]) else number_label(self.values[row]) + self.unit

    @cached_property
    def words(self) -> Array:
        """A mask of the cells that are neither numbers nor any way of writing a missing number."""
        return self.holding(() if self.truths else {text for text in self.texts if not spelling.is_gap(text)})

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

    @cached_property
    def distinct_numbers(self) -> Array:
        """The different numbers in a sample of the cells."""
        some = sampled(self.values, 5000)
        return np.unique(some[~np.isnan(some)])

    @property
    def empty(self) -> bool:
        return self.codes is None and bool(np.isnan(self.values).all())

    @cached_property
    def remarks(self) -> dict[str, str]:
        """Each text such as "yes # checked", with the label before its #; "" if no other row has that label."""
        bare = {text: found[1] for text in self.texts if "#" in text and (found := _REMARK.match(text))}
        if not bare:
            return {}
        numbers = [number_label(x) + self.unit for x in np.unique(self.values[~np.isnan(self.values)])[:MAX_LABELS]]
        known = {label_rank(label) for label in (*numbers, *self.texts)}
        return {text: label if label_rank(label) in known else "" for text, label in bare.items()}

    def holding(self, texts: Collection[str]) -> Array:
        """A mask of the cells that hold one of these texts."""
        if self.codes is None or not texts:
            return np.zeros(len(self.values), bool)
        return np.array([text in texts for text in self.texts] + [False])[self.codes]

    @cached_property
    def labels(self) -> Labels:
        if self.truths and self.codes is not None:
            return Labels.of_texts(self.texts, self.codes)
        numbers = Labels.of_numbers(self.values, self.unit)
        if self.codes is None:
            return numbers
        check_label_count(len(self.texts))
        # Among many kinds of number a dash is a gap; beside one kind, as in "1" and "-", it is the other class.
        text = self.words if len(numbers.names) > 1 else self.codes != MISSING
        names = (*numbers.names, *(self.remarks.get(written) or written for written in self.texts))
        return Labels.of_texts(names, np.where(text, self.codes + len(numbers.names), numbers.codes))


class ColumnBuilder:
    """`decimal` is the mark the user gave; `likely` is what the rest of the table suggests, if anything.

    Until something settles the mark, 1,234 is in doubt, and so is 1.234 if the column `may_be_grouped`.
    """

    def __init__(self, decimal: str | None = None, likely: str | None = None, may_be_grouped: bool = False) -> None:
        self._decimal, self._likely, self._may_be_grouped = decimal, likely, may_be_grouped
        self._unit: str | None = None
        self._values, self._codes = array("d"), array("h")
        self.texts: dict[str, int] = {}
        self._doubt: int | None = None

    @property
    def plain_mark(self) -> str | None:
        """The decimal mark with which ungrouped numbers can be read with no further thought, if there is one."""
        if self._unit in spelling.SCALES:
            return None
        return self._decimal or (None if self._may_be_grouped else self._likely or ".")

    def add_numbers(self, values: Array, codes: Array | None = None) -> None:
        """Cells that are read already. `codes` are places in `texts`, or MISSING."""
        if codes is not None and self.texts:
            self._pad_codes()
            self._codes.frombytes(codes.tobytes())
        self._values.frombytes(values.tobytes())

    def add(self, cells: Sequence[str]) -> None:
        joined = "\n".join(cells)
        if self._unit is None:
            self._unit = spelling.shared_unit(cells[:20])
        if self._decimal is None and ("," in joined or self.plain_mark != "." or not joined.isascii()):
            self._find_decimal(cells)
        decimal = self._decimal or self._likely or "."
        values = None
        if ("," if decimal == "." else ".") not in joined and "_" not in joined and self._unit not in spelling.SCALES:
            values = _quickly(cells, joined, decimal)
        if values is None:
            self._add_each(cells, decimal)
        else:
            self.add_numbers(values)

    def _find_decimal(self, cells: Sequence[str]) -> None:
        marked = list(islice(filter(_MARK.search, dict.fromkeys(cells)), SAMPLE))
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
            digits, unit = spelling.split_unit(text) if self._unit else (text, "")
            value = spelling.number(digits if unit == self._unit else text, decimal)
            if value is not None and (unit or not value or self._unit not in spelling.SCALES):
                values[i] = value
            elif not spelling.is_blank(cell):
                text = spelling.as_meant(cell)
                kept = text if len(self.texts) < MAX_LABELS or text in self.texts else "…"
                codes[i] = self.texts.setdefault(kept, len(self.texts))
        which = np.fromiter(map(index.__getitem__, cells), np.intp, len(cells))
        self.add_numbers(values[which], codes[which])

    def _pad_codes(self) -> None:
        self._codes.extend(array("h", [MISSING]) * (len(self._values) - len(self._codes)))

    def column(self, name: str, rows: slice | Array) -> Column:
        """Some rows of the finished column."""
        codes, truths = None, False
        values = np.frombuffer(self._values)[rows]
        if self.texts:
            self._pad_codes()
            codes = np.frombuffer(self._codes, np.int16)[rows]
            truths = all(spelling.is_truth(text) or spelling.is_gap(text) for text in self.texts)
            if truths := truths and any(map(spelling.is_truth, self.texts)) and bool(np.isnan(values).all()):
                meanings = [spelling.TRUTHS.get(spelling.plain(text).lower(), np.nan) for text in self.texts]
                values = np.array([*meanings, np.nan])[codes]
                codes = np.where(np.isnan(values), MISSING, codes)
        doubts = () if self._doubt is None else np.flatnonzero(np.arange(len(self._values))[rows] == self._doubt)
        return Column(name, values, tuple(self.texts), codes, self._unit or "", next(map(int, doubts), None), truths)


def _quickly(cells: Sequence[str], joined: str, decimal: str) -> Array | None:
    """The values of cells that are all ungrouped numbers or common blanks."""
    if decimal == ",":
        if joined.count("\n") != len(cells) - 1:
            return None
        joined = joined.replace(",", ".")
    if (values := plain_numbers(joined.replace("\n", ",").encode(), len(cells))) is not None:
        return values
    cells = joined.split("\n") if decimal == "," else cells
    try:
        return np.fromiter(map(float, map(_AS_NAN.get, cells, cells)), float, len(cells))
    except ValueError:
        return None
