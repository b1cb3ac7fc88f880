"""From a table and a choice of columns and classes to a data set, with an account of all that was left out."""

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
from hyperplane_gui.files.tables.notes import Chosen, notes
from hyperplane_gui.files.tables.reading import read_table
from hyperplane_gui.files.tables.row_names import may_be_data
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
        numeric = [j for j, column in enumerate(table.columns) if column.numeric and j != target]
        features = [j for j in numeric if j >= table.row_names]
        if not features and may_be_data(table.columns[0], bool(table.form.header)):
            features = numeric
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
    task = task_of(table.columns[target], choice)
    labels = table.columns[target].labels if task == "classify" else None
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
    return Selection(data, table.rows[kept], dropped, notes(table, choice, Chosen(features, target, task), dropped))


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
