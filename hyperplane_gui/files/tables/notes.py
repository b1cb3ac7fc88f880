"""Sentences on what a selection left out, assumed, or may have misunderstood."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.labels import listed
from hyperplane_gui.files.tables.choice import Choice, Task
from hyperplane_gui.files.tables.row_names import may_be_data
from hyperplane_gui.files.tables.table import Table
from hyperplane_gui.files.tables.totals import unlabelled_foot
from hyperplane_gui.text.language import tr


class Chosen(NamedTuple):
    """What a `Choice` came to."""

    features: list[int]
    target: int
    task: Task


def notes(table: Table, choice: Choice, found: Chosen, dropped: Array) -> tuple[str, ...]:
    features, target, _ = found
    said = []
    if len(table.sheets) > 1 and choice.form.sheet is None:
        said.append(tr("The sheet read is “{name}”, of: {names}.", name=table.form.sheet, names=listed(table.sheets)))
    if table.skipped:
        passed = {"count": f"{len(table.skipped):,}", "rows": _row_list(table.skipped)}
        said.append(tr("Rows passed over as titles, remarks or totals ({count}): {rows}.", **passed))
    if len(dropped):
        fields = {"count": f"{len(dropped):,}", "rows": _row_list(dropped)}
        said.append(
            tr("Columns left out for a missing value ({count}): {rows}.", **fields)
            if table.form.transpose
            else tr("Rows left out for a missing value ({count}): {rows}.", **fields)
        )
    if _names_rows(table, choice, found) and not may_be_data(table.columns[0], bool(table.form.header)):
        said.append(tr("The first column has no name, and is taken to name the rows."))
    others = [j for j in range(table.row_names, len(table.columns)) if j != target and j not in features]
    if choice.features is None and (
        unused := [j for j in others if table.columns[j].name or not table.columns[j].empty]
    ):
        said.append(
            tr("Columns not used, as they are not numbers: {names}.", names=listed([*map(table.title, unused)]))
        )
    for j in features:
        if unit := table.columns[j].unit:
            said.append(tr("“{name}” is read without its unit, {unit}.", name=table.title(j), unit=unit))
    if truths := [table.title(j) for j in features if table.columns[j].truths]:
        said.append(tr("TRUE is read as 1, and FALSE as 0, in: {names}.", names=listed(truths)))
    return (*said, *doubts(table, choice, found))


def doubts(table: Table, choice: Choice, found: Chosen) -> Iterator[str]:
    """Sentences on what was read as written, but may have been meant otherwise."""
    if foot := unlabelled_foot(table.columns):
        yield tr(
            "Row {row} looks like a total of the rows above, but was read as data. If it is one, delete it.",
            row=table.rows[-foot],
        )
    first_row = [column.cell(0) for column in table.columns]
    if not table.form.header and choice.form.header is None and first_row == [*map(str, range(len(first_row)))]:
        yield tr(
            "{place} begins “{cells}”, which is read as a point. If it names the columns, say so (--header).",
            place=table.place(0, 0),
            cells=listed(first_row, 4),
        )
    if looks_transposed(table) and not table.form.transpose:
        yield tr("The table is much wider than it is long. If each row is one variable, transpose it (--transpose).")
    if _names_rows(table, choice, found) and may_be_data(table.columns[0], bool(table.form.header)):
        yield tr(
            "“{name}” only numbers the rows, and is taken to name them. To use it, choose the features (--x).",
            name=table.title(0),
        )
    if found.task == "classify":
        yield from _odd_labels(table, found.target)


def _names_rows(table: Table, choice: Choice, found: Chosen) -> bool:
    """Whether the first column was left out as row names, unasked."""
    unused = 0 not in (*found.features, found.target)
    return bool(table.row_names) and choice.features is None and unused and not table.columns[0].empty


def _odd_labels(table: Table, target: int) -> Iterator[str]:
    column = table.columns[target]
    mended = column.holding({text for text, label in column.remarks.items() if label})
    kept = column.holding({text for text, label in column.remarks.items() if not label})
    if mended.any():
        i = int(mended.argmax())
        yield tr(
            "{place}: “{text}” is read as “{label}”. What follows a # in a label is taken for a remark.",
            place=table.place(i, target),
            text=listed([column.cell(i)]),
            label=listed([column.remarks[column.cell(i)]]),
        )
    if kept.any():
        i = int(kept.argmax())
        yield tr(
            "{place}: “{text}” is read as a class of its own, with what follows its #.",
            place=table.place(i, target),
            text=listed([column.cell(i)]),
        )
    if column.numeric and len(column.distinct_numbers) and (words := column.words & ~mended & ~kept).any():
        i = int(words.argmax())
        yield tr(
            "{place}: “{text}” is not a number like the other labels, and is read as a class of its own.",
            place=table.place(i, target),
            text=listed([column.cell(i)]),
        )


def looks_transposed(table: Table) -> bool:
    return not table.form.header and len(table.columns) > 2 * len(table) > 2


def _row_list(rows: Array | tuple[int, ...], most: int = 12) -> str:
    """Rising row numbers, with runs drawn together: 1–60, 72."""
    rows = np.asarray(rows)
    breaks = np.flatnonzero(np.diff(rows) != 1)[: most + 1]
    runs = zip(rows[np.append(0, breaks + 1)], rows[np.append(breaks, -1)], strict=True)
    return listed([f"{first}–{last}" if last > first else str(first) for first, last in runs], most)
