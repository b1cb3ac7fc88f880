"""From lines of text to rows of cells, and which separator does it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hyperplane_gui.core.dataset import MAX_FEATURES
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.files.tables.cells import is_blank, is_number, is_truth
from hyperplane_gui.text.language import Refusal, tr

SPACES = " "  # as a separator: any run of white space
SEPARATORS = ("\t", ";", "|", ",", "，", "、", SPACES)  # the earlier wins a tie
PIECE = 1 << 17
MAX_COLUMNS = MAX_FEATURES + 2  # with a target and row names
_WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
_GAP = re.compile(r"\s{2,}|\t")
_UNSPLIT = re.compile(r"\d[\t;|,]|[\t;|,]\d|^\d+ +-?\d+$")
_COMMENT = re.compile(r"\s*(?:[#%]|//|```|@(?:relation|attribute|data)\b)", re.IGNORECASE)  # "@" is Weka's
_HINT = re.compile(r'"?sep=(.)"?\n')


class Record(NamedTuple):
    row: int  # the line of the file, from 1
    cells: Sequence[str]


def trimmed(cells: Sequence[str]) -> Sequence[str]:
    """Without the empty cells at the end."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells if end == len(cells) else cells[:end]


def is_comment(first_cell: str) -> bool:
    return bool(_COMMENT.match(first_cell)) and not is_blank(first_cell)


def spread(items: Sequence, count: int) -> Sequence:
    """About `count` items from all over a sequence."""
    return items[:: len(items) // count + 1]


def records(text: str, separator: str, first_row: int = 1, width: int = 0) -> Iterator[Record]:
    """The rows of a block of whole lines. Between aligned columns, the table's `width` lets a cell hold a space."""
    lines = text.split("\n")[:-1]
    if separator == SPACES:
        yield from (Record(row, _words(line, width)) for row, line in enumerate(lines, first_row))
        return
    if '"' not in text:
        yield from (Record(row, _split(line, separator)) for row, line in enumerate(lines, first_row))
        return
    # A quotation mark in a comment opens no cell.
    lines = [line.replace('"', "") if line.startswith("# ") else line for line in lines]
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1 and any(_swallows_rows(cell, separator) for cell in cells):
                raise csv.Error
            yield Record(first_row + done, cells)
            done = reader.line_num
    except csv.Error:
        raise Refusal(tr("Row {row} opens a quotation mark that is not closed.", row=first_row + done)) from None


def _split(line: str, separator: str | None) -> list[str]:
    """`str.split`, a piece at a time, since one call on a very long row would keep other threads waiting."""
    cells: list[str] = []
    start = 0
    while (end := line.find(separator or " ", start + PIECE)) > 0:
        checkpoint()
        cells += line[start:end].split(separator)
        start = end + 1
    cells += line[start:].split(separator)
    return cells


def _words(line: str, width: int = 0) -> list[str]:
    if '"' in line:
        return [bare or quoted.replace('""', '"') for quoted, bare in _WORD.findall(line)]
    words = _split(line, None)
    return phrases if len(words) > width > 0 and len(phrases := _phrases(line)) == width else words


def _phrases(line: str) -> list[str]:
    return _GAP.split(line.strip())


def aligned_width(head: str) -> int:
    """The number of columns between spaces: of words, unless only wider gaps give every row the same number."""
    lines = [line for line in _sample(head) if any(map(is_number, line.split()[:20]))]
    words, phrases = (Counter(len(split(line)) for line in lines) for split in (_words, _phrases))
    counts = phrases if len(words) > 1 and len(phrases) == 1 and 1 not in phrases else words
    return max(counts, key=counts.__getitem__, default=0)


def _sample(head: str) -> Sequence[str]:
    lines = [line for line in head.split("\n") if re.search(r"(?i)\d|true|wahr|fals", line)]
    plain = [line for line in lines if not is_comment(line[:20])]
    return spread(plain if len(plain) > 1 else [line for line in lines if not line.startswith("# ")], 40)


def _swallows_rows(cell: str, separator: str) -> bool:
    later_lines = cell.split("\n")[1:]
    return any(separator in line and any(map(is_number, line.split(separator))) for line in later_lines)


def find_separator(head: str) -> str:
    """The separator that cuts the most numbers out of rows of one length."""
    if hint := _HINT.match(head):
        return hint[1]
    lines = [line[:2000] for line in _sample(head)]
    scores = {s: _score(lines, s) for s in SEPARATORS if s == SPACES or any(s in line for line in lines)}
    # Between tabs, spaces belong to the cells, unless the tabs only help to line the columns up.
    if "\t" in scores and scores["\t"][0] > 0 and scores["\t"][1] >= scores[SPACES][1]:
        del scores[SPACES]
    return max(scores, key=lambda separator: scores[separator][0])


def _score(lines: list[str], separator: str) -> tuple[int, int]:
    """How many numbers the rows of the best length hold, and how many such rows there are."""
    numbers: Counter[int] = Counter()
    rows: Counter[int] = Counter()
    for line in lines:
        (record,) = records(line + "\n", separator)
        if (width := len(record.cells)) > 1:
            rows[width] += 1
            numbers[width] += sum(map(_worth, record.cells[:20]))
    width = max(numbers, key=numbers.__getitem__, default=0)
    return numbers[width], rows[width]


def _worth(cell: str) -> int:
    return 1 if is_number(cell) or is_truth(cell) else -bool(_UNSPLIT.search(cell))
