"""LIBSVM's sparse format: a label, then index:value for each feature that is not 0."""

import re
from collections.abc import Iterable

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import check_size
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.files.tables.column import Column, ColumnBuilder
from hyperplane_gui.files.tables.table import Table
from hyperplane_gui.text.language import Refusal, tr

# No group is possessive: Debian 12’s Python 3.11.2 matches those wrongly.
_VALUE = r"[+-]?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:[eE][+-]?[0-9]++)?"
_LINE = re.compile(rf"\s*+([^\s:,;]++)(?:\s++qid:[0-9]++)?((?:\s++[0-9]{{1,12}}:{_VALUE})*)\s*+")


def libsvm_width(head: str) -> int:
    """The number of columns that the start of a LIBSVM file shows, or 0 if it is another kind of file."""
    lines = [line for line in (line.partition("#")[0] for line in head.split("\n", 30)[:30]) if line.strip()]
    pairs = [found[2] for line in lines if (found := _LINE.fullmatch(line)) and found[2]]
    if not pairs or not _LINE.fullmatch(lines[0]) or 2 * len(pairs) < sum(len(line.split()) > 1 for line in lines):
        return 0
    return 1 + max(int(line.split()[-1].partition(":")[0]) for line in pairs)


def read_libsvm(blocks: Iterable[str]) -> Table:
    labels, rows, width, row = ColumnBuilder("."), [], 0, 0
    parts: list[tuple[int, Array, Array, Array]] = []
    count = 0
    for block in blocks:
        found = []
        for line in block.split("\n")[:-1]:
            row += 1
            if data := line.partition("#")[0].strip():
                found.append((row, _LINE.fullmatch(data) or _refuse(row)))
        if not found:
            continue
        rows.append(np.array([row for row, _ in found], np.intc))
        labels.add([line[1] for _, line in found])
        pairs = " ".join(line[2] for _, line in found).replace(":", " ").split()
        indices, values = np.fromiter(map(float, pairs), float, len(pairs)).reshape(-1, 2).T
        owners = np.repeat(np.arange(len(found), dtype=np.intc), [line[2].count(":") for _, line in found])
        width = max(width, int(indices.max(initial=0)))
        check_size(count + len(found), width)
        places = np.sort(owners * (width + 1.0) + indices)
        if len(twice := places[1:][np.diff(places) == 0]):
            _refuse(rows[-1][int(twice[0]) // (width + 1)])
        parts.append((count, owners, indices.astype(np.int16), values.copy()))
        count += len(found)
    X = np.zeros((width + 1, count))
    for start, owners, indices, values in parts:
        checkpoint()
        X[indices, start + owners] = values
    first = 0 if any((indices == 0).any() for _, _, indices, _ in parts) else 1  # scikit-learn counts from 0
    return Table((*(Column("", x) for x in X[first:]), labels.column("", slice(None))), np.concatenate(rows))


def _refuse(row: int) -> re.Match[str]:
    raise Refusal(tr("Row {row} is not in LIBSVM's form: a label, then index:value with each index once.", row=row))
