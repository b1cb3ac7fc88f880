"""The Classes page: their names, the confusion matrix, and the verdict for each pair."""

from functools import partial

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QGridLayout, QLineEdit, QScrollArea, QWidget

from hyperplane_gui.core.dataset import MAX_CLASSES
from hyperplane_gui.core.multiclass.machine import SCHEMES
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.classes import names
from hyperplane_gui.tabs.classify.classes.matrix import Cell, Matrix
from hyperplane_gui.tabs.classify.classes.results import Results
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import button, chip, column, describe, guarded, row
from hyperplane_gui.widgets.text import Text, label
from hyperplane_gui.worksheet import classes

_MARKS: dict[bool | None, Cell] = {True: ("✓", "good", 0.16), False: ("✗", "wrong", 0.2), None: ("…", "muted", 0)}


def add_class(tab: Classify) -> None:
    """Add a class, and have the next clicks paint it."""
    tab.part.apply(later("Add a class"), classes.added(tab.state))
    tab.choose_label(len(tab.state.data.classes) - 1)


class ClassesPage:
    def __init__(self, tab: Classify, results: Results) -> None:
        self._tab, self._results = tab, results
        self._fields = [QLineEdit() for _ in range(MAX_CLASSES)]
        self._removers = [
            chip("×", partial(self._remove, k), f"remove-class-{k}", tr("Remove this class and its points."), False)
            for k in range(MAX_CLASSES)
        ]
        self._rows = [
            row(label(names.glyph(k)), self._fields[k], self._removers[k], spacing=2) for k in range(MAX_CLASSES)
        ]
        self._add = button(tr("Add a class"), partial(add_class, tab), "add-class")
        self._grid = QGridLayout()
        self._shown: tuple[str, ...] = ()
        self._grid.setSpacing(3)
        self._grid.addWidget(self._add, MAX_CLASSES, 0)  # without a parent it would keep the tab alive for ever
        for k, field in enumerate(self._fields):
            describe(field, f"class-name-{k}", title=tr("The name of class {n}", n=k + 1))
            field.editingFinished.connect(partial(self._rename, k))
            self._grid.addWidget(self._rows[k], k // 2, k % 2)
        tip = tr("Click a cell to select its points. “?” counts the ambiguous ones.")
        self._confusion = Matrix("confusion", tr("Confusion matrix"), tip, "?", self._select)
        tip = tr("Click a cell to set those classes against each other.")
        self._pairs = Matrix("pair-verdicts", tr("Separable?"), tip, tr("rest"), self._oppose)
        self._answers = Text(name="three-verdicts")
        self._counts = column(
            Text(tr("**Confusion matrix**: true class by row, winner by column")), self._confusion, spacing=2
        )
        self._questions = column(
            Text(tr("**Separable?** Each pair, and each class from the rest")), self._pairs, self._answers, spacing=2
        )
        self.widget: QWidget = column(self._counts, self._questions, self._grid, None, spacing=8)
        tab.watch(self.widget, self._update)

    def start_naming(self) -> None:
        """Put the cursor in the name of the class being painted. The names may lie below two tall matrices."""
        field = self._fields[self._tab.label]
        field.setFocus()
        field.selectAll()
        area = next(area for area in self._tab.pages.findChildren(QScrollArea) if area.widget() is self.widget)
        QTimer.singleShot(0, area, lambda: area.ensureWidgetVisible(field))  # once the page is laid out

    def _update(self) -> None:
        state = self._tab.state
        K = len(state.data.classes)
        if state.data.classes != self._shown:
            self._list(state.data.classes)
        self._counts.setVisible(state.machine is not None)
        self._questions.setVisible(K > 2)
        if state.machine:
            counts = classes.confusion_of(self._tab.problem, state.machine).tolist()
            self._confusion.present([[_count(i, j, line) for j in range(K + 1)] for i, line in enumerate(counts)])
        if K > 2:
            self._show_verdicts(K)

    def _list(self, given: tuple[str, ...]) -> None:
        self._shown, K = given, len(given)
        for k, (line, field, remover) in enumerate(zip(self._rows, self._fields, self._removers, strict=True)):
            line.setVisible(k < K)
            field.setText(given[k] if k < K else "")
            field.setCursorPosition(0)
            remover.setVisible(K > 2)
            remover.setAccessibleName(f"{tr('Remove a class')}: {field.text()}")
        self._grid.addWidget(self._add, K // 2, K % 2)
        self._add.setVisible(K < MAX_CLASSES)

    def _show_verdicts(self, K: int) -> None:
        found = self._results.verdicts()

        def cell(i: int, j: int) -> Cell:
            if i == j:
                return "", "muted", 0
            if not found:
                return _MARKS[None]
            return _MARKS[(found.rest[i] if j == K else found.pairs[min(i, j), max(i, j)])]

        self._pairs.present([[cell(i, j) for j in range(K + 1)] for i in range(K)])
        self._answers.set("\n".join(self._results.answer(scheme) for scheme in SCHEMES))

    def _rename(self, k: int) -> None:
        field, tab = self._fields[k], self._tab
        if field.isModified():
            field.setModified(False)
            guarded(field, lambda: tab.part.apply(later("Rename a class"), classes.renamed(tab.state, k, field.text())))
            field.setText(tab.state.data.classes[k])

    def _remove(self, k: int) -> None:
        self._tab.part.apply(later("Remove a class"), classes.removed(self._tab.state, k))

    def _select(self, i: int, j: int) -> None:
        problem = self._tab.problem
        rows = problem.training_rows
        winners = self._results.winners(rows) % (len(problem.signs) + 1)
        self._tab.selection.select(rows[np.flatnonzero((problem.data.targets[rows] == i) & (winners == j))])

    def _oppose(self, i: int, j: int) -> None:
        state = self._tab.state
        if i != j:
            negative = j if j < len(state.data.classes) else None
            self._tab.part.apply(later("Choose the classes"), classes.against(state, i, negative))


def _count(i: int, j: int, line: list[int]) -> Cell:
    strength = 0.1 + 0.3 * line[j] / sum(line) if line[j] else 0
    return str(line[j]), "good" if i == j else "wrong", strength
