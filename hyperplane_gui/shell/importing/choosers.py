"""The controls of the preview. Each shows a `Preview`, and reports the fields that the user changes."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLabel, QListWidget, QListWidgetItem, QWidget

from hyperplane_gui import theme
from hyperplane_gui.core.labels import Labels, listed
from hyperplane_gui.files.tables.preview import Preview
from hyperplane_gui.files.tables.selection import task_of
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import Choice, chip, describe, row, tick
from hyperplane_gui.widgets.flow import Flow

Change = Callable[..., None]
MOST_LABELS = 200
_ENCODINGS = {"utf-8": "UTF-8", "cp932": "Shift_JIS (cp932)", "cp1252": "Windows-1252", "utf-16": "UTF-16"}


def _narrow(box: Choice, characters: int) -> Choice:
    """A user's long name must not widen the dialog."""
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(characters)
    return box


class FormChooser(Flow):
    def __init__(self, change: Change) -> None:
        def labelled(name: str, title: str, options: dict) -> tuple[Choice, QWidget]:
            box = Choice(options, lambda value: change(**{name: value}), name, title)
            return box, row(QLabel(title), box)

        self._sheet, self._sheet_row = labelled("sheet", tr("Sheet"), {})
        self._encoding, self._encoding_row = labelled("encoding", tr("Encoding"), _ENCODINGS)
        marks = {None: tr("Automatic"), ".": tr("Point: 1.5"), ",": tr("Comma: 1,5")}
        self._decimal, decimal_row = labelled("decimal", tr("Decimal mark"), marks)
        self._header = tick(tr("Has a header"), lambda on: change(header=on), "header")
        self._transpose = tick(
            tr("One variable in each row"), lambda on: change(transpose=on, header=None), "transpose"
        )
        _narrow(self._sheet, 14)
        super().__init__(self._sheet_row, self._encoding_row, decimal_row, self._header, self._transpose, spacing=18)

    def follow(self, found: Preview) -> None:
        form = found.table.form if found.table else found.choice.form
        self._sheet_row.setVisible(bool(found.sheets))
        self._sheet.offer({name: name for name in found.sheets})
        self._sheet.set(form.sheet)
        self._encoding_row.setVisible(not found.sheets)
        encoding = (form.encoding or "").removesuffix("-sig")
        self._encoding.offer(({encoding: encoding} if encoding not in ("", *_ENCODINGS) else {}) | _ENCODINGS)
        self._encoding.set(encoding)
        self._decimal.set(form.decimal)
        self._header.setChecked(form.header is not False)
        self._transpose.setChecked(form.transpose)


class ColumnChooser(QWidget):
    def __init__(self, change: Change) -> None:
        super().__init__()
        self._change = change
        self._found: Preview | None = None
        tasks = {"classify": tr("Classify"), "regress": tr("Regression")}
        self._target = _narrow(Choice({}, self._set_target, "target", tr("Target")), 12)
        self._task = Choice(tasks, lambda task: change(task=task, positive=None, negative=None), "task", tr("Task"))
        self._positive = _narrow(Choice({}, self._set_positive, "positive", tr("Positive class")), 12)
        self._negative = _narrow(Choice({}, self._set_negative, "negative", tr("Against")), 12)
        self._features = QListWidget()
        self._features.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._features.itemChanged.connect(self._ticked)
        describe(self._features, "features", title=tr("Features"))
        every = chip(tr("Tick all"), lambda: change(features=None), "all-features", checkable=False)
        none = chip(tr("Untick all"), lambda: change(features=()), "no-features", checkable=False)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for box in (self._target, self._task, self._positive, self._negative):
            self._form.addRow(box.accessibleName(), box)
        self._form.addRow(row(QLabel(tr("Features")), None, every, none, spacing=2))
        self._form.addRow(self._features)
        self.setFixedWidth(round(290 * theme.look.scale))

    def follow(self, found: Preview) -> None:
        before, self._found, table = self._found, found, found.table
        self.setEnabled(table is not None)
        titles = [table.title(j) for j in range(len(table.columns))] if table else []
        self._target.offer(dict(enumerate(titles)))
        self._target.set(found.target)
        task = task_of(table.columns[found.target], found.choice) if table and found.target is not None else None
        self._task.set(task)
        self._present_classes(found)
        self._features.blockSignals(True)
        if before is None or before.table is not table:
            self._features.clear()
            self._features.addItems(titles)
        for j in range(len(titles)):
            item, flags = self._features.item(j), Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsSelectable
            usable = j in found.features or (j != found.target and table is not None and table.columns[j].numeric)
            item.setFlags(flags | Qt.ItemFlag.ItemIsEnabled if usable else flags)
            item.setCheckState(Qt.CheckState.Checked if j in found.features else Qt.CheckState.Unchecked)
        self._features.blockSignals(False)

    def _present_classes(self, found: Preview) -> None:
        names, many = found.labels, len(found.labels) > 2
        labels = (
            found.table.columns[found.target].labels if found.table and found.target is not None and names else None
        )
        positive, negative = (_spelt(labels, label) for label in (found.choice.positive, found.choice.negative))
        offered = {name: listed([name]) for name in (*names[:MOST_LABELS], positive, negative) if name is not None}
        every = {None: tr("All {count} classes", count=len(names))} if many else {}
        self._positive.offer(every | offered)
        self._positive.set(positive if positive or many else next((n for n in names[::-1] if n != negative), None))
        self._negative.offer(
            {None: tr("the rest")} | {name: title for name, title in offered.items() if name != positive}
        )
        self._negative.set(negative)
        self._form.setRowVisible(self._positive, len(names) > 1)
        self._form.setRowVisible(self._negative, many and found.choice.names_classes)

    def _set_target(self, j: int) -> None:
        found = self._found
        kept = found and found.choice.features and tuple(k + 1 for k in found.features if k != j)
        self._change(target=j + 1, features=kept or None, task=None, positive=None, negative=None)

    def _set_positive(self, name: str | None) -> None:
        negative = self._found.choice.negative if self._found and name is not None else None
        self._change(positive=name, negative=None if negative == name else negative)

    def _set_negative(self, name: str | None) -> None:
        self._change(negative=name)

    def _ticked(self, _item: QListWidgetItem) -> None:
        states = (self._features.item(j).checkState() for j in range(self._features.count()))
        self._change(features=tuple(j for j, state in enumerate(states, 1) if state == Qt.CheckState.Checked))


def _spelt(labels: Labels | None, label: str | None) -> str | None:
    """A label as the table spells it, if it is there."""
    return labels.names[labels.index(label)] if labels and label is not None and label in labels else None
