"""What a choice would give, and which choice to suggest when the user has made none."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from hyperplane_gui.core.dataset import MAX_CLASSES
from hyperplane_gui.core.labels import folded
from hyperplane_gui.files.tables.choice import AS_FOUND, Choice, WrongForm
from hyperplane_gui.files.tables.column import Column
from hyperplane_gui.files.tables.notes import Chosen, doubts, looks_transposed
from hyperplane_gui.files.tables.reading import is_workbook, read_table
from hyperplane_gui.files.tables.row_names import is_identifier
from hyperplane_gui.files.tables.selection import (
    Selection,
    Unreadable,
    chosen_columns,
    likely_task,
    select,
    task_of,
)
from hyperplane_gui.files.tables.source import KEPT_BYTES, Source
from hyperplane_gui.files.tables.table import Table
from hyperplane_gui.text.language import Refusal

_TARGETS = {"t", "class", "label", "target", "species", "outcome", "クラス", "ラベル", "目的変数", "目標値", "正解"}


@dataclass(frozen=True, eq=False)
class Preview:
    """Either a `selection` or a `problem`, with as much as was found on the way."""

    source: Source
    choice: Choice
    sheets: tuple[str, ...] = ()
    table: Table | None = None
    features: tuple[int, ...] = ()
    target: int | None = None
    labels: tuple[str, ...] = ()  # of the target, when classifying
    selection: Selection | None = None
    problem: Refusal | None = None
    clear: bool = False  # nothing needs the user's eye

    @property
    def has_unreadable(self) -> bool:
        return self.choice.skip_unreadable or isinstance(self.problem, Unreadable)


def preview(source: Source, choice: Choice, table: Table | None = None) -> Preview:
    """Give the `table` if it has been read in this form already."""
    found = Preview(source, choice)
    try:
        table = table or read_table(source, choice.form)
        found = replace(found, table=table, sheets=table.sheets)
        features, target = chosen_columns(table, choice)
        found = replace(found, features=tuple(features), target=target)
        if task_of(table.columns[target], choice) == "classify":
            found = replace(found, labels=table.columns[target].labels.names)
        return replace(found, selection=select(table, choice))
    except Refusal as refusal:
        return replace(found, problem=refusal.with_traceback(None), sheets=found.sheets or _sheets(source, table))


def _sheets(source: Source, table: Table | None) -> tuple[str, ...]:
    with suppress(Refusal, OSError):
        if table is None and is_workbook(source):
            from hyperplane_gui.files.tables.workbook import Workbook

            return Workbook(source).sheets
    return ()


def first_look(source: Source, choice: Choice) -> Preview:
    """The preview to begin with. It refuses a file that no choice can mend."""
    found = suggested(source, choice)
    if choice.form == AS_FOUND and (found.table is None or looks_transposed(found.table)):
        turned = suggested(source, replace(choice, form=replace(choice.form, transpose=True)))
        if turned.table and turned.selection and len(turned.table) > 2 * len(turned.table.columns):
            return replace(turned, clear=False)
    if found.table is None and found.problem and not isinstance(found.problem, WrongForm) and len(found.sheets) < 2:
        raise found.problem
    return found


def look_before_opening(path: Path, choice: Choice) -> Preview | None:
    """For a file named on the command line: it refuses options that are wrong, before there is any window.

    A large file gives None, and is left for the window to read, where it shows progress and can be cancelled.
    """
    source = Source.of_path(path)
    if source.size > KEPT_BYTES:
        return None
    found = first_look(source, choice)
    if found.problem and choice != Choice():
        raise found.problem
    return found


def suggested(source: Source, choice: Choice) -> Preview:
    """Read the table, and fill in the columns unless the user has named any columns or classes."""
    found = preview(source, choice)
    if not (table := found.table):
        return found
    if replace(choice, form=AS_FOUND) != Choice():
        return replace(found, clear=found.selection is not None)
    target = _likely_target(table)
    numeric = chosen_columns(table, Choice(target=target + 1))[0]
    features = [j for j in numeric if not is_identifier(table.columns[j])] or numeric
    if (target, tuple(features)) != (found.target, found.features):
        chosen = None if features == numeric else tuple(j + 1 for j in features)
        return preview(source, replace(choice, target=target + 1, features=chosen), table)
    return replace(found, clear=_leaves_no_doubt(table, found))


def _leaves_no_doubt(table: Table, found: Preview) -> bool:
    if not found.selection or len(found.selection.dropped) or (len(table.sheets) > 1 and not found.choice.form.sheet):
        return False
    target = found.target or 0
    chosen = Chosen(list(found.features), target, task_of(table.columns[target], found.choice))
    if any(doubts(table, found.choice, chosen)):
        return False
    used = sum(not column.empty for column in table.columns[table.row_names :]) == len(found.features) + 1
    # Marks from 1 to 5, say, are as likely to be measured as to be classes.
    graded = table.columns[-1].numeric and len(found.labels) > 3
    return used and not graded and (len(found.labels) > 1 or not found.selection.data.classes)


def _likely_target(table: Table) -> int:
    """The last column, unless it holds no labels and another does, or another is named as a target."""
    columns = {j: column for j, column in enumerate(table.columns) if j >= table.row_names and not column.empty}
    named = [j for j, column in columns.items() if folded(column.name) in _TARGETS]
    kinds = {j: _kinds(column) for j, column in columns.items()}
    worded = [
        j for j, column in columns.items() if (column.truths or not column.numeric) and 2 <= kinds[j] <= MAX_CLASSES
    ]
    last = max(columns, default=len(table.columns) - 1)
    if last in named or last in worded or (kinds.get(last) == 2 and not named):
        return last
    names = [folded(column.name) for column in columns.values()]
    response = [j for j, name in zip(columns, names, strict=True) if name == "y" and names[-1].startswith("x")]
    # A column "t" of times is a feature.
    named = [j for j in named if folded(columns[j].name) != "t" or 2 <= kinds[j] <= MAX_CLASSES]
    numeric = [j for j, column in columns.items() if column.numeric]
    return next(iter(named + worded + response + numeric[::-1]), last)


def _kinds(column: Column) -> int:
    """About how many labels a column has; 0 if it holds measurements."""
    if column.numeric:
        return 0 if likely_task(column) == "regress" else len(column.distinct_numbers)
    kinds = len({folded(column.remarks.get(text) or text) for text in column.texts[:200]})
    return kinds if kinds < len(column.values) or kinds == 2 else 0
