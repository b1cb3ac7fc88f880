"""The table of steps. It grows as a run is stepped, and choosing a row goes to that step."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtGui import QResizeEvent

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.core.multiclass.machine import class_name
from hyperplane_gui.core.run import Run
from hyperplane_gui.tabs.classify.training.trainer import Score, Trainer
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short, subscript
from hyperplane_gui.widgets.table import ArrayTable
from hyperplane_gui.widgets.table_model import Column

PAGE = 10_000  # of a longer run, the table holds the page that the current step is on
_MOST_WEIGHTS = 12
_MEASURED = 12  # rows, up to the current step, that the columns are made wide enough for


def _cell(value: str | float | None) -> str:
    """About four digits, leading zeros included, so that every weight fits in the panel."""
    if isinstance(value, str):
        return value
    return short(value, 4 if value is None or abs(value) >= 1 else 3 if abs(value) >= 0.1 else 2)


class StepTable(ArrayTable):
    def __init__(self, trainer: Trainer) -> None:
        super().__init__("steps", tr("Steps"))
        self._trainer, self._player = trainer, trainer.player
        self._run: Run | None = None
        self._columns: list[Column] = []
        self._reached = self._skipped = 0
        self._widths: dict[str, int] = {}
        self._following = False
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.selection.changed.connect(self._go)

    def follow(self) -> None:
        run, k = self._player.run, self._player.cursor
        if run is not self._run or run is None:
            self._run, self._reached, self._columns, self._widths = run, 0, self._make_columns(), {}
        self._reached = k if self._trainer.by_hand() else max(self._reached, k)
        self._skipped = max(k - 1, 0) // PAGE * PAGE
        self._widen(np.arange(max(k - self._skipped - _MEASURED, 0), k - self._skipped))
        self._following = True
        self.selection.select([])
        self.present(self._columns, min(self._reached - self._skipped, PAGE))
        self.spread()
        self.selection.select([k - 1 - self._skipped] if k else [])
        self._following = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if len(self.selection.rows):
            self.reveal(int(self.selection.rows[0]))

    def _widen(self, rows: Array) -> None:
        """Columns begin narrow and grow with their numbers, so that a whole step fits across the panel."""
        width = self.fontMetrics().horizontalAdvance
        for column in self._columns:
            needs = (width(_cell(value)) + 9 for value in column.values(rows))
            self._widths[column.title] = max(self._widths.get(column.title, 0), width(column.title) + 10, *needs)

    def widths_needed(self) -> list[int]:
        """Where long counts would push a few weights out of view, the epoch and then t give way to them."""
        needs = {column.title: self._widths.get(column.title, 1) for column in self.source.columns}
        room = self.viewport().width()
        for title in (tr("Epoch"), "t") if self._trainer.weights().size <= 4 else ():
            if title in needs and sum(needs.values()) > room:
                needs[title] = 0
        return list(needs.values())

    def _go(self) -> None:
        if not self._following and len(self.selection.rows):
            self._player.seek(int(self.selection.rows[0]) + self._skipped + 1)

    def _column(self, title: str, value: Callable[[int], Any], **more: Any) -> Column:
        def values(rows: Array) -> Array:
            # A repaint may come between an edit and the next `follow`.
            current = self._run is not None and self._player.run is self._run
            return np.array([value(int(row) + self._skipped + 1) if current else None for row in rows], object)

        return Column(title, values, _cell, **more)

    def _make_columns(self) -> list[Column]:
        trainer, column = self._trainer, self._column
        update: Callable[[int], Any] = trainer.update
        columns = [column("#", str, roles=lambda rows: ["muted"] * len(rows))]
        if trainer.by_mistakes():
            if not trainer.by_hand():
                columns.append(column(tr("Epoch"), lambda k: str(update(k).epoch)))
            columns.append(column(tr("Point"), lambda k: str(trainer.row_of(update(k)) + 1)))
            if trainer.scheme:
                columns.append(column(tr("Raised"), lambda k: class_name(update(k).target)))
                columns.append(column(tr("Lowered"), lambda k: class_name(update(k).rival)))
            else:
                columns.append(column("t", lambda k: "+1" if update(k).t > 0 else "−1"))
                columns.append(column("y", lambda k: update(k).y_before, tip=tr("y at the point, before the step")))
        else:
            columns.append(column(tr("Wrong"), lambda k: self._score(k, lambda score: str(score.errors))))
            if not trainer.scheme:
                tip = tr(LEARNERS[trainer.settings.method].loss_name)
                columns.append(column(tr("Loss"), lambda k: self._score(k, lambda score: score.loss), tip=tip))
        count = 0 if trainer.scheme else len(trainer.weights())
        for j in [*range(1, min(count, _MOST_WEIGHTS + 1)), 0] if count else ():
            title = f"w{subscript(j)}" if j else tex.plain("$w_0$").replace("0", "₀")
            columns.append(column(title, self._weight(j)))
        return columns

    def _score(self, k: int, read: Callable[[Score], Any]) -> Any:
        score = self._trainer.scores().get(k)
        return read(score) if score else None

    def _weight(self, j: int) -> Callable[[int], float]:
        def weight(k: int) -> float:
            update: Any = self._trainer.update(k)
            assert self._run is not None
            return float((update.after.weights if update else self._run.weights(k))[j])

        return weight
