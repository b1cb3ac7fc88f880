"""Tables with one variable in each row."""

from collections.abc import Iterable

import numpy as np

from hyperplane_gui.core.arrays import blocks
from hyperplane_gui.core.dataset import check_size
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.files.tables.cells import decimal_mark, is_gap, resembles_number
from hyperplane_gui.files.tables.choice import Form
from hyperplane_gui.files.tables.column import ColumnBuilder
from hyperplane_gui.files.tables.records import Record, is_comment, trimmed
from hyperplane_gui.files.tables.row_names import count_row_names
from hyperplane_gui.files.tables.table import NoTable, Table
from hyperplane_gui.text.language import Refusal, tr


def read_sideways(records: Iterable[Record], form: Form, spaced: bool) -> Table:
    """Each row becomes a column as it is read. Its first cell is kept apart until all show whether they are names."""
    variables: list[tuple[Record, int, ColumnBuilder]] = []
    skipped, likely = [], None
    for row, written in records:
        cells = trimmed(written)
        if len(cells) < 2 or is_comment(cells[0]):
            if cells:
                skipped.append(row)
            continue
        check_size(len(cells) - 1, len(variables) - 1)
        likely = likely or decimal_mark(cells[:200])
        builder = ColumnBuilder(form.decimal, likely)
        for block in blocks(len(cells), 8192):
            checkpoint()
            builder.add(cells[block])
        variables.append((Record(row, cells[:20]), len(cells), builder))
    # Rows of words above the first row of numbers are a title, unless they are as long as it is.
    width = next((size for record, size, _ in variables if any(map(resembles_number, record.cells[1:]))), 0)
    if not width:
        raise NoTable(tr("No rows of numbers were found."))
    while variables[0][1] != width:
        skipped.append(variables.pop(0)[0].row)
    longest = max(size for _, size, _ in variables)
    check_size(longest - 1, len(variables) - 2)
    for record, size, builder in variables:
        if spaced and size != width:
            message = tr(
                "Row {row} has {cells} cells, but the rows above it have {width}.",
                row=record.row,
                cells=size,
                width=width,
            )
            raise Refusal(message)
        builder.add_numbers(np.full(longest - size, np.nan))
    firsts = [record.cells[0] for record, _, _ in variables]
    named = not any(map(resembles_number, firsts)) and not all(map(is_gap, firsts))
    start = int(named if form.header is None else form.header)
    columns = tuple(
        builder.column(first.strip() if start else "", slice(start, None))
        for first, (_, _, builder) in zip(firsts, variables, strict=True)
    )
    origins = tuple(record.row for record, _, _ in variables)
    return Table(columns, np.arange(start + 1, longest + 1), tuple(sorted(skipped)), count_row_names(columns), origins)
