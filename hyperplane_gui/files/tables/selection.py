"""From a table and a choice of columns and classes to a data set, with an account of all that was left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from hyperplane_gui.core.arrays import Array, sealed
from hyperplane_gui.core.dataset import MAX_CLASSES, Dataset, check_size
from hyperplane_gui.core.labels import MISSING, UNCHOSEN, Labels, listed
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.files.tables.cells import is_number
from hyperplane_gui.files.tables.choice import Choice, Task
from hyperplane_gui.files.tables.column import Column
from hyperplane_gui.files.tables.reading import read_table
from hyperplane_gui.files.tables.source import Source
from hyperplane_gui.files.tables.table import Table
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST


class Unreadable(Refusal):
    """A cell holds something else where a number belongs. `Choice.skip_unreadable` leaves its row out."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index  # of the row in the table


@dataclass(frozen=True, eq=False)
class Selection:
    data: Dataset
    rows: Array  # the number in the file of each row used
    dropped: Array  # and of each incomplete row among the chosen classes
    notes: tuple[str, ...]  # sentences on all that was left out or assumed


def load(path: Path, choice: Choice) -> Selection:
    return select(read_table(Source.of_path(path), choice.form), choice)


def chosen_columns(table: Table, choice: Choice) -> tuple[list[int], int]:
    """The indices of the features and of the target: by default the last column, and every other numeric one."""
    features = None if choice.features is None else table.find_all(choice.features)
    target = len(table.columns) - 1 if choice.target is None else table.find(choice.target)
    if features is None:
        features = [j for j, c in enumerate(table.columns) if c.numeric and j != target and j >= table.row_names]
    return features, target


def likely_task(target: Column) -> Task:
    """Regression, if the target holds numbers too many or too fine to be labels."""
    distinct = target.distinct_numbers
    fine = len(distinct) > 2 and bool(np.any(np.floor(distinct) != distinct))
    return "regress" if target.numeric and (fine or len(distinct) > MAX_CLASSES) else "classify"


def task_of(target: Column, choice: Choice) -> Task:
    return choice.task or ("classify" if choice.names_classes else likely_task(target))


def select(table: Table, choice: Choice) -> Selection:
    features, target = chosen_columns(table, choice)
    _check_columns(table, features, target)
    named = choice.names_classes
    labels = table.columns[target].labels if task_of(table.columns[target], choice) == "classify" else None
    if labels is not None and named:
        labels = labels.classes(choice.positive, choice.negative)
    chosen = np.ones(len(table), bool) if labels is None else labels.codes != UNCHOSEN
    complete = chosen.copy() if labels is None else chosen & (labels.codes != MISSING)
    for j in features if labels is not None else [*features, target]:
        checkpoint()
        complete &= _readable(table, j, chosen, choice.skip_unreadable)
    if not complete.any():
        raise Refusal(tr("No row has a value in all of the chosen columns."))
    kept = slice(None) if complete.all() else complete
    if labels is not None and not named:
        labels = (labels if complete.all() else labels.among(complete)).classes()
    data = _dataset(table, features, target, labels, kept)
    dropped = table.rows[chosen & ~complete]
    return Selection(data, table.rows[kept], dropped, _notes(table, choice, features, target, dropped))


def _check_columns(table: Table, features: list[int], target: int) -> None:
    if not features:
        raise Refusal(tr("There is no column of numbers to use as a feature, beside the target."))
    if target in features:
        message = tr(
            "“{name}” is both a feature and the target. Choose another target (--t).", name=table.title(target)
        )
        raise Refusal(message)
    if len(set(features)) < len(features):
        raise Refusal(tr("A column is chosen twice as a feature."))
    check_size(len(table), len(features))
    for j in (*features, target):
        if table.columns[j].empty:
            raise Refusal(tr("“{name}” has no values.", name=table.title(j)))


def _readable(table: Table, j: int, chosen: Array, skip: bool) -> Array:
    """A mask of the rows that have a number in a column. Anything but a number or a gap is refused, unless `skip`."""
    column = table.columns[j]
    if column.doubt is not None:
        message = tr(
            "{place}: it is not clear whether the comma or point marks decimals or thousands. "
            "Choose the decimal mark (--decimal).",
            place=table.place(column.doubt, j),
        )
        raise Refusal(message)
    fine = np.abs(column.values) <= LARGEST
    if not skip and not fine.all() and (wrong := chosen & ~fine & (column.words | ~np.isnan(column.values))).any():
        i = int(wrong.argmax())
        place, text = table.place(i, j), listed([column.cell(i)])
        if not column.numeric:
            raise Refusal(tr("{place}: “{text}” is not a number. Choose a column of numbers.", place=place, text=text))
        if not column.words[i]:
            fault = tr("{place}: “{text}” is larger than the limit of 1e100.", place=place, text=text)
        elif is_number(column.cell(i)):
            fault = tr("{place}: “{text}” has another unit or decimal mark than its column.", place=place, text=text)
        else:
            fault = tr("{place}: “{text}” is not a number.", place=place, text=text)
        raise Unreadable(f"{fault} {tr('Correct it, or leave such rows out (--skip-unreadable).')}", i)
    return fine


def _dataset(table: Table, features: list[int], target: int, labels: Labels | None, kept: slice | Array) -> Dataset:
    targets = (table.columns[target].values if labels is None else labels.codes)[kept]
    X = np.empty((len(targets), len(features)), order="F")
    for k, j in enumerate(features):
        checkpoint()
        X[:, k] = table.columns[j].values[kept]
    # The first columns of a file without names are x₁, x₂, …; others must say which they are.
    plain = not any(table.columns[j].name or j != k for k, j in enumerate(features))
    names = () if plain else tuple(table.title(j) for j in features)
    return Dataset(sealed(X), targets, () if labels is None else labels.names, names, table.columns[target].name or "t")


def row_list(rows: Array | tuple[int, ...], most: int = 12) -> str:
    """Rising row numbers, with runs drawn together: 1–60, 72."""
    rows = np.asarray(rows)
    breaks = np.flatnonzero(np.diff(rows) != 1)[: most + 1]
    runs = zip(rows[np.append(0, breaks + 1)], rows[np.append(breaks, -1)], strict=True)
    return listed([f"{first}–{last}" if last > first else str(first) for first, last in runs], most)


def _notes(table: Table, choice: Choice, features: list[int], target: int, dropped: Array) -> tuple[str, ...]:
    notes = []
    if len(table.sheets) > 1 and choice.form.sheet is None:
        notes.append(tr("The sheet read is “{name}”, of: {names}.", name=table.form.sheet, names=listed(table.sheets)))
    if table.skipped:
        notes.append(tr("Rows passed over as titles, remarks or totals: {rows}.", rows=row_list(table.skipped)))
    if len(dropped):
        fields = {"count": f"{len(dropped):,}", "rows": row_list(dropped)}
        notes.append(
            tr("Columns left out for a missing value ({count}): {rows}.", **fields)
            if table.form.transpose
            else tr("Rows left out for a missing value ({count}): {rows}.", **fields)
        )
    first = table.columns[0]
    if table.row_names and choice.features is None and not first.empty and not np.all(np.diff(first.values) == 1):
        notes.append(tr("The first column has no name, and is taken to name the rows."))
    others = [j for j in range(table.row_names, len(table.columns)) if j != target and j not in features]
    if choice.features is None and (
        unused := [j for j in others if table.columns[j].name or not table.columns[j].empty]
    ):
        notes.append(
            tr("Columns not used, as they are not numbers: {names}.", names=listed([*map(table.title, unused)]))
        )
    for j in features:
        if unit := table.columns[j].unit:
            notes.append(tr("“{name}” is read without its unit, {unit}.", name=table.title(j), unit=unit))
    if truths := [table.title(j) for j in features if table.columns[j].truths]:
        notes.append(tr("TRUE is read as 1, and FALSE as 0, in: {names}.", names=listed(truths)))
    return (*notes, *doubts(table, choice, target))


def doubts(table: Table, choice: Choice, target: int) -> Iterator[str]:
    """Sentences on what was read as written, but may have been meant otherwise."""
    first_row = [column.cell(0) for column in table.columns]
    if not table.form.header and choice.form.header is None and first_row == [*map(str, range(len(first_row)))]:
        yield tr(
            "{place} begins “{cells}”, which is read as a point. If it names the columns, say so (--header).",
            place=table.place(0, 0),
            cells=listed(first_row, 4),
        )
    if looks_transposed(table) and not table.form.transpose:
        yield tr("The table is much wider than it is long. If each row is one variable, transpose it (--transpose).")
    column = table.columns[target]
    if column.numeric and task_of(column, choice) == "classify" and column.words.any():
        i = int(column.words.argmax())
        yield tr(
            "{place}: “{text}” is not a number like the other labels, and is read as a class of its own.",
            place=table.place(i, target),
            text=listed([column.cell(i)]),
        )


def looks_transposed(table: Table) -> bool:
    return not table.form.header and len(table.columns) > 2 * len(table) > 2
