"""Rows that sum up the others, known by their labels or by their arithmetic."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.labels import MISSING, folded
from hyperplane_gui.files.tables.column import Column

_TOTALS = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "gesamtergebnis", "合計", "総計", "総数", "計"}
_SUBTOTALS = {"subtotal", "zwischensumme", "小計"}
# These are fair labels too, so they count only at the foot of the table.
_STATISTICS = {"mean", "average", "median", "min", "max", "sd", "std", "stdev", "variance"}
_STATISTICS |= {"mittelwert", "durchschnitt"}
_STATISTICS |= {"平均", "平均値", "平均点", "中央値", "最大", "最大値", "最小", "最小値", "標準偏差", "分散"}
_FEWEST_SUMMED = 8  # rows; fewer can add up to the last by chance, as 1, 2, 3, 4 do to 10
_DISPLAYED = 0.01  # how far a sum may be from that of its terms, when each was saved as it was displayed


def summary_rows(columns: Sequence[Column]) -> Array:
    """A mask of the rows that are surely no data."""
    found = np.zeros(len(columns[0].values), bool)
    for column in columns[:-1][:2]:
        found |= _labelled(column)
    if not found.any() and len(found) - (count := unlabelled_foot(columns)) >= _FEWEST_SUMMED:
        found[len(found) - count :] = True
    return found


def unlabelled_foot(columns: Sequence[Column]) -> int:
    """How many last rows hold nothing but the sums of the rows above, perhaps with a row of their means."""
    feet = ((_sum,), (_sum, _mean), (_mean, _sum))
    return next((len(foot) for foot in feet if _ends_with(columns, foot)), 0)


def _ends_with(columns: Sequence[Column], foot: Sequence[Callable[[Array], Any]]) -> bool:
    end = len(columns[0].values) - len(foot)
    if end < 3 or any(column.codes is not None and (column.codes[end:] != MISSING).any() for column in columns):
        return False
    dwarfing = 0  # labels and the columns of a truth table have small sums, which prove nothing
    with np.errstate(all="ignore"):
        for column in columns:
            terms = column.values[:end]
            for statistic, written in zip(foot, column.values[end:].tolist(), strict=True):
                if not math.isnan(written) and not abs(statistic(terms) - written) <= _DISPLAYED * abs(written) + 1e-9:
                    return False
                dwarfing += bool(abs(written) > 2 * np.fmax.reduce(np.abs(terms)))
    return dwarfing > 1


def _sum(terms: Array) -> Any:
    return terms.sum(where=~np.isnan(terms))


def _mean(terms: Array) -> Any:
    return _sum(terms) / np.count_nonzero(~np.isnan(terms))


def _labelled(column: Column) -> Array:
    """A mask of the rows that a column calls totals or averages. A word that comes again is a label."""
    found = np.zeros(len(column.values), bool)
    if column.codes is None or len(found) < 2:
        return found
    words = ["".join(folded(text).split()).rstrip(":") for text in column.texts] + [""]
    once = np.append(np.bincount(column.codes + 1, minlength=len(words))[1:] == 1, False)
    totals = np.array([word in _SUBTOTALS or (word in _TOTALS and once[k]) for k, word in enumerate(words)])
    statistics = np.array([word in _STATISTICS for word in words]) & once
    foot = np.logical_and.accumulate((totals | statistics)[column.codes[:0:-1]])[::-1]
    return totals[column.codes] | np.append(False, foot)
