"""From a file of any supported form to a `Table`."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice

from hyperplane_gui.core.dataset import MAX_CELLS, MAX_ROWS, check_size
from hyperplane_gui.files.tables.body import Body
from hyperplane_gui.files.tables.choice import AS_FOUND, Form
from hyperplane_gui.files.tables.layout import find_layout
from hyperplane_gui.files.tables.libsvm import libsvm_width, read_libsvm
from hyperplane_gui.files.tables.records import MAX_COLUMNS, SPACES, Record, aligned_width, find_separator, records
from hyperplane_gui.files.tables.sideways import read_sideways
from hyperplane_gui.files.tables.source import HEAD, Source, unreadable
from hyperplane_gui.files.tables.table import NoTable, Table
from hyperplane_gui.text.language import Refusal, tr

BLOCK = 1 << 17  # characters: a millisecond or two of work, so that other threads are never kept waiting
HEAD_ROWS = 1000
_MARKUP = re.compile(r'\s*(?:\{\s*"|<(?:!doctype|html|\?xml)|(?:array\()?\[\s*[\[({])', re.IGNORECASE)


def read_table(source: Source, form: Form = AS_FOUND) -> Table:
    try:
        table = _read_workbook(source, form) if is_workbook(source) else _read_text(source, form)
    except OSError as error:
        raise unreadable(source.name, error) from None
    except MemoryError:
        raise Refusal(tr("There is not enough memory to read “{name}”.", name=source.name)) from None
    header = any(column.name for column in table.columns)
    return replace(table, form=replace(form, sheet=table.form.sheet, encoding=table.form.encoding, header=header))


def is_workbook(source: Source) -> bool:
    return source.head().startswith(b"PK\x03\x04")


def _usable(table: Table) -> Table:
    if not len(table):
        raise NoTable(tr("No rows of numbers were found."))
    if len(table.columns) < 2:
        raise NoTable(tr("The table has only one column. It needs a feature and a target."))
    return table


def _read_text(source: Source, form: Form) -> Table:
    encoding = source.encoding(form.encoding)
    head = _head(source, encoding)
    if _MARKUP.match(head):
        message = tr("“{name}” holds JSON, HTML or lists in brackets, not a table. Save it as CSV.", name=source.name)
        raise Refusal(message)
    if width := libsvm_width(head):
        _check_length(source, encoding, head, width + 1, 0)
        table = read_libsvm(source.blocks(encoding))
    else:
        separator = find_separator(head)
        if form.transpose:
            table = read_sideways(_all_records(source, encoding, separator), form, separator == SPACES)
        else:
            table = _read_rows(source, encoding, head, separator, form)
    return replace(_usable(table), form=Form(encoding=encoding))


def _head(source: Source, encoding: str) -> str:
    """Enough of the file to find its layout, even if the rows are long."""
    head = ""
    with closing(source.blocks(encoding, progress=False)) as blocks:
        for block in blocks:
            head += block
            if head.count("\n") > 20 or len(head) > 16 * HEAD:
                break
    return head


def _read_rows(source: Source, encoding: str, head: str, separator: str, form: Form) -> Table:
    if len(head) > 32 * HEAD:
        check_size(1, MAX_COLUMNS)  # only a row of very many cells is that long
    spaced = separator == SPACES
    top = records(head, separator, width=aligned_width(head) if spaced else 0)
    layout = find_layout(list(islice(top, HEAD_ROWS)), form.header, separator)
    _check_length(source, encoding, head, layout.width, layout.first_row)
    body, row = Body(layout, form.decimal, separator), 1
    for block in source.blocks(encoding, max(BLOCK, 2000 * layout.width)):
        if row < layout.first_row:
            *above, block = block.split("\n", layout.first_row - row)
            row += len(above)
        if block:
            row += body.add_text(block, row)
    return body.table()


def _check_length(source: Source, encoding: str, head: str, width: int, above: int) -> None:
    """Refuse a file that is too long by counting its lines, which is far quicker than reading them."""
    check_size(1, width - 2)
    most = min(MAX_ROWS, MAX_CELLS // max(width - 2, 1))
    if source.size * head.count("\n") / len(head) < most / 2:
        return
    lines = -above - 1
    for block in source.blocks(encoding, 8 * BLOCK, progress=False):
        lines += block.count("\n") - (block.count("\n\n") if "\n\n" in head else 0)
        check_size(lines, width - 2)


def _all_records(source: Source, encoding: str, separator: str) -> Iterator[Record]:
    row = 1
    for block in source.blocks(encoding):
        yield from records(block, separator, row)
        row += block.count("\n")


def _read_workbook(source: Source, form: Form) -> Table:
    """The sheet asked for, or else the first that holds a table."""
    from hyperplane_gui.files.tables.workbook import Workbook, add_rows, as_text

    book, refusals, covers = Workbook(source), [], []
    for sheet in book.sheets if form.sheet is None else [book.find(form.sheet)]:
        rows = book.rows(sheet)
        head = list(as_text(islice(rows, HEAD_ROWS)))
        try:
            if form.transpose:
                table = _usable(read_sideways(chain(head, as_text(rows)), form, spaced=False))
            else:
                body = Body(layout := find_layout(head, form.header), form.decimal)
                body.add_records(head[layout.first_row - 1 :])
                while block := list(islice(rows, 200 + 10_000 // layout.width)):
                    add_rows(body, block)
                table = _usable(body.table())
        except NoTable as refusal:
            refusals.append(refusal)
            continue
        table = replace(table, form=Form(sheet=sheet), sheets=book.sheets)
        if len(table) > 1:
            return table
        covers.append(table)  # one row with a number in it, such as "Year, 2024"
    if covers:
        return covers[0]
    raise refusals[0] if refusals else NoTable(tr("The table is empty."))
