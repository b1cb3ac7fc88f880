"""Finding the table among titles, comments and units: where its data starts, and what its columns are called."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from hyperplane_gui.core.dataset import check_size
from hyperplane_gui.files.tables.cells import (
    as_meant,
    decimal_mark,
    is_gap,
    is_number,
    number,
    plain,
    resembles_number,
    split_unit,
)
from hyperplane_gui.files.tables.choice import WrongForm
from hyperplane_gui.files.tables.records import MAX_COLUMNS, SPACES, Record, is_comment, spread, trimmed
from hyperplane_gui.files.tables.table import NoTable
from hyperplane_gui.text.language import tr

_ORANGE_FLAGS = {"", "class", "meta", "ignore", "weight", "c", "m", "i", "w"}


@dataclass(frozen=True)
class Layout:
    first_row: int  # of the data
    width: int
    numeric: tuple[int, ...]  # the columns that hold numbers
    names: tuple[str, ...]  # () without a header
    skipped: tuple[int, ...]  # the rows above the data that say something, the header aside
    decimal: str | None  # the mark that some cell proves
    grouped: tuple[int, ...]  # columns such as 990, 1.200, 13.400, whose points may part thousands


def find_layout(head: Sequence[Record], header: bool | None, separator: str = "") -> Layout:
    """`head` is the start of the file. A workbook has no separator."""
    spaced = separator == SPACES  # then no cell is empty
    filled = [record for record in head if trimmed(record.cells)]
    rows = [record for record in filled if not is_comment(record.cells[0])]
    if not any(any(map(resembles_number, record.cells[:MAX_COLUMNS])) for record in rows):
        rows = [record for record in filled if not record.cells[0].startswith("# ")]  # rows may be called #1, #2, …
    sample = [record.cells for record in spread(rows, 60) if any(map(resembles_number, record.cells[:MAX_COLUMNS]))]
    if not sample:
        raise NoTable(tr("No rows of numbers were found.") if filled else tr("The table is empty."))
    width = Counter(len(cells) for cells in reversed(sample)).most_common(1)[0][0]
    check_size(1, width - 2)
    sample = list(spread([cells for cells in sample if len(cells) == width], max(2000 // width, 6)))
    numeric = tuple(j for j in range(width) if _holds_numbers([cells[j] for cells in sample]))
    decimal = decimal_mark(cells[j] for cells in sample for j in numeric)

    at = _first_data(rows, numeric, width, spaced)
    above = [record for record in filled if record.row < rows[at].row]
    if len(rows) > at + 1 and _numbered_header(rows[at:], numeric, above, header):
        above, at = [*above, rows[at]], at + 1
        header_row, names = above[-1].row, list(above[-1].cells)
    elif header is False:
        header_row, names = 0, []
    else:
        header_row, names = _header(above, [record.cells for record in rows[at : at + 20]], width, separator)
    first_row = _past_units([record for record in above if record.row > header_row], numeric) or rows[at].row
    width = max(width, len(trimmed(names)))
    names = [" ".join(as_meant(name).split()) for name in names[:width]] + [""] * (width - len(names)) if names else []
    said = [record.row for record in above if record.row < first_row and record.row != header_row]
    skipped = tuple(row for row in range(said[0], said[-1] + 1) if row != header_row) if said else ()
    grouped = () if decimal else tuple(j for j in numeric if _may_be_grouped([c[j] for c in sample], separator))
    return Layout(first_row, width, numeric, tuple(names), skipped, decimal, grouped)


def _may_be_grouped(cells: list[str], separator: str) -> bool:
    """Semicolons come from where 1.200 is a whole number. Tabs come from everywhere, so it takes a 990 beside it."""
    digits = [split_unit(plain(cell))[0].lstrip("-") for cell in cells]
    suspect = separator == ";" or (separator == "\t" and any(map(str.isdecimal, digits)))
    return suspect and any("." in text for text in digits)


def _holds_numbers(cells: list[str]) -> bool:
    said = [cell for cell in cells if not is_gap(cell)]
    return bool(said) and 2 * sum(map(resembles_number, said)) >= len(said)


def _first_data(rows: list[Record], numeric: tuple[int, ...], width: int, spaced: bool) -> int:
    """The first flawless row, or a flawed one above it: that is a mistake to report, not a title to pass over."""

    def numbers(record: Record) -> int:
        return sum(resembles_number(record.cells[j]) for j in numeric if j < len(record.cells))

    def flawless(record: Record) -> bool:
        cells = record.cells
        fits = len(cells) >= width >= len(trimmed(cells))
        return fits and numbers(record) > 0 and all(resembles_number(cells[j]) or is_gap(cells[j]) for j in numeric)

    def flawed(record: Record) -> bool:
        cells = trimmed(record.cells)
        if spaced or len(cells) < width - 1:
            return len(cells) > 1 and 2 * sum(map(is_number, cells)) > len(cells)
        return numbers(record) > 0

    at = next((i for i, record in enumerate(rows) if flawless(record) and len(trimmed(record.cells)) > 1), 0)
    while at and flawed(rows[at - 1]):
        at -= 1
    return at


def _numbered_header(rows: list[Record], numeric: tuple[int, ...], above: list[Record], header: bool | None) -> bool:
    """Whether the first row with numbers in it is a header all the same: years, or the 0, 1, 2 of pandas."""
    first = [plain(cell) for cell in trimmed(rows[0].cells)]
    if header is False or any(len(trimmed(r.cells)) >= len(first) for r in above[-3:] if not is_comment(r.cells[0])):
        return False
    if header:
        return True
    below = [[plain(r.cells[j]) for r in rows[1:30] if j < len(r.cells)] for j in range(len(first))]
    counted = [j for j, cell in enumerate(first) if re.fullmatch("[0-9]{1,4}", cell)]
    others = [j for j in range(len(first)) if j not in counted]
    # A name such as "100m" is a number with a unit that the cells below it do not have.
    if any(is_number(first[j]) and {split_unit(first[j])[1]} <= _units(below[j]) for j in others):
        return False
    misfits = [j for j in others if j in numeric and not is_gap(first[j])]
    if not counted or len(misfits) >= max(len(counted), 2):
        return bool(misfits)
    start = int(first[counted[0]])
    if [int(first[j]) for j in counted] != list(range(start, start + len(counted))):
        return False
    if len(counted) < 2:  # "0,label"
        return start == 0 and counted[0] < min(misfits, default=0) and first[misfits[0]].isidentifier()
    if misfits or (not first[0] and start == 0 and below[0][:2] == ["0", "1"]):
        return start == 0 or start >= 1900
    alike = "(19|20)[0-9]{2}" if start else "-?[0-9]*"
    fitting = sum(all(re.fullmatch(alike, cell) for cell in below[j]) for j in counted)
    if first == ["0", "1"]:  # a curve sampled from x = 0 may well begin so
        xs = [number(cell, ".") or 0 for cell in below[0]]
        return not any(cell.lstrip("-").isdecimal() for cells in below for cell in cells) and xs != sorted(xs)
    if first == [*map(str, range(len(first)))] and len(below[-1]) > 2 and set(below[-1]) == {"0", "1"}:
        return True
    new_words = all(first[j] not in below[j] for j in others)
    return (start == 0 or start >= 1900) and new_words and len(first) > 2 and len(counted) - fitting >= 2


def _units(cells: list[str]) -> set[str]:
    return {split_unit(cell)[1] for cell in cells} or {""}


def _header(above: list[Record], data: list[Sequence[str]], width: int, separator: str) -> tuple[int, list[str]]:
    """Of the last few rows above the data, the one with the most different names; of equals, the highest."""
    spaced = separator == SPACES
    candidates: list[tuple[int, list[str]]] = []
    plain_rows = [record for record in above if not is_comment(record.cells[0])]
    for record in reversed((plain_rows or above)[-30:]):
        names = _names(record.cells, data, width, separator)
        if candidates and (not names or record.row < candidates[-1][0] - 1):
            break
        if names and not plain_rows:
            return record.row, names
        if names:
            candidates.append((record.row, names))
        elif not plain_rows or (spaced and not re.fullmatch(r"[-=_+| ]+", "".join(record.cells))):
            break
    if not candidates and plain_rows and not spaced and 1 < len(plain_rows[-1].cells) < width:
        row, cells = plain_rows[-1]
        if row == above[-1].row and len(trimmed(cells)) > 1 and not any(map(is_number, cells)):
            message = tr(
                "Row {row} names {names} columns, but the rows below it have {cells} cells. "
                "Correct it, or read the table without a header (--no-header).",
                row=row,
                names=len(cells),
                cells=width,
            )
            raise WrongForm(message)
    if not candidates and plain_rows and above[-1] is not plain_rows[-1]:
        return _header(above[-1:], data, width, separator)
    return max(reversed(candidates), key=lambda found: len(set(found[1]) - {""}), default=(0, []))


def _names(cells: Sequence[str], data: list[Sequence[str]], width: int, separator: str) -> list[str]:
    """A row as the names of the columns, if it fits them."""
    names, spaced = [cell.strip() for cell in cells], separator == SPACES
    if commented := is_comment(names[0]) and (names[0] not in ("#", "%") or len(names) != width or spaced):
        names[0] = names[0].lstrip("#%/ " if spaced else "#/ ")  # as numpy.savetxt writes a header
    if commented and len(names) == 1 and len(words := re.split(r"\s*[,;]\s*|\s+", names[0])) == width:
        names = words if all(len(word) < 3 or not word.isalpha() for word in words) else names  # not a sentence
    if spaced:
        names = [name.rstrip(",") for name in names]
    if spaced and len(names) == width + 1 and (not names[0] or (names[0].endswith(":") and not commented)):
        names = names[1:]
    elif commented and (len(names) != width or not names[0] or ":" in names[0]):
        return []
    if len(names) == width - 1 > 1 and _indexed(data, separator):
        names = ["", *names]  # as R's write.table does
    if len(names) == width - 1 > 1 and not spaced and not any(cells[-1].strip() for cells in data):
        names.append("")
    said = [name for name in names if not is_gap(name) and name.strip("-=_:")]
    fits = len(names) == width or (not spaced and len(names) > width)
    used = sum(any(j < len(cells) and cells[j].strip() for cells in data) for j in range(width))
    mostly_words = 2 * sum(plain(name).isdecimal() for name in said) < len(said)
    return names if fits and 2 * len(said) >= used and (mostly_words or len(said) > 2) else []


def _indexed(data: list[Sequence[str]], separator: str) -> bool:
    names = [plain(cells[0]) for cells in data]
    if separator == "," and names[0].isdecimal() and not any("." in cell for cells in data for cell in cells):
        return False  # the cell too many may be the end of "2,5" or "1,200"
    return len(set(names)) == len(names) and all(name.isdecimal() or not is_number(name) for name in names)


def _past_units(under_header: list[Record], numeric: tuple[int, ...]) -> int | None:
    """Where the data starts if its first rows have no numbers at all; rows of units or types are not among them."""
    first = None
    for at in range(len(under_header) - 1, -1, -1):
        row, cells = under_header[at]
        flags = at == 1 and {cell.strip() for cell in cells} <= _ORANGE_FLAGS  # the third row of Orange's .tab
        if flags or not all(j < len(cells) and is_gap(cells[j]) and "-" not in cells[j] for j in numeric):
            break
        first = row
    return first
