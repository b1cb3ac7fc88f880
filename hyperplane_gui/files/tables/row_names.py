"""Columns that only name or number the rows, and so are no features."""

import re
from collections.abc import Sequence

import numpy as np

from hyperplane_gui.core.labels import folded
from hyperplane_gui.files.tables.column import Column

# What pandas, readr and R call a column of row names when they have read it as data and written it again.
_UNNAMED = re.compile(r"|Unnamed: 0(\.\d)*|\.\.\.\d|row\.?names")
_FROM_R = re.compile(r"X(\.\d)?")  # what read.csv calls it, but also a fair name for a coordinate
_COUNTERS = {"id", "no", "no.", "#", "index", "row", "番号", "通し番号"}
_FEWEST_ROWS = 20  # without a header, fewer points than this may well have been typed with x₁ = 1, 2, 3, …


def count_row_names(columns: Sequence[Column]) -> int:
    """How many of the first columns name the rows."""
    header = any(column.name for column in columns)
    for j, column in enumerate(columns[:-1]):
        if j and not column.name:
            return j
        written_as_index = header and _UNNAMED.fullmatch(column.name) and (not column.numeric or _whole(column))
        if not (written_as_index or _numbers_the_rows(column, columns[j + 1 :])):
            return j
    return max(len(columns) - 1, 0)


def may_be_data(first: Column, header: bool) -> bool:
    """Whether a column of row names was known only by its numbers, and not by how R and pandas write one."""
    return not (header and _UNNAMED.fullmatch(first.name))


def is_identifier(column: Column) -> bool:
    """Whole numbers under a name such as "id", in any order."""
    return folded(column.name) in _COUNTERS and _whole(column)


def _whole(column: Column) -> bool:
    return bool(np.all(np.floor(column.values) == column.values))


def _numbers_the_rows(column: Column, later: Sequence[Column]) -> bool:
    """1…N or 0…N−1 under a name that suits it, in a table that has a feature and a target without it."""
    values = column.values
    if _FROM_R.fullmatch(column.name):
        suits = not any(folded(other.name) == "y" for other in later[:1])
    else:
        suits = folded(column.name) in _COUNTERS if column.name else len(values) >= _FEWEST_ROWS
    if not (suits and len(values) > 1 and values[0] in (0, 1) and np.all(np.diff(values) == 1)):
        return False
    return len(later) > 1 and any(other.numeric for other in later[:-1])
