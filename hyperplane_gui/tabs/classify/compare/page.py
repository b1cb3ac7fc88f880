"""The Compare page: the table of lines, and under it one section at a time."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QVBoxLayout, QWidget

from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.core.learners.settings import Method
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.compare import details, split
from hyperplane_gui.tabs.classify.compare.fits import Fits, key_of
from hyperplane_gui.tabs.classify.compare.table import LineTable, LossTable
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import chip, column
from hyperplane_gui.widgets.flow import Flow
from hyperplane_gui.widgets.text import Text

_OVERLAYS: dict[Method, str] = {"svm": "margin", "logistic": "probability", "fisher": "fisher-axis"}


class ComparePage(QWidget):
    def __init__(self, tab: Classify, fits: Fits) -> None:
        super().__init__()
        self._tab, self._fits = tab, fits
        self._open = next((method for method, key in _OVERLAYS.items() if tab.shows(key)), "losses")
        tab.watch(self, self._update)  # before the sections' own, which run only while they are visible
        self._table, self._remark = LineTable(tab, fits, self._choose), Text(name="compare-remark")
        sections = {
            "losses": (tr("Losses"), column(LossTable(tab, fits), self._remark, spacing=4)),
            "fisher": (tr(LEARNERS["fisher"].title), details.fisher(tab, fits)),
            "logistic": (tr(LEARNERS["logistic"].title), details.logistic(tab, fits)),
            "svm": (tr(LEARNERS["svm"].title), details.svm(tab, fits)),
            "split": (tr("Test"), split.controls(tab)),
        }
        self._sections = {key: section for key, (_, section) in sections.items()}
        self._chips = {
            key: chip(title, partial(self._show, key), f"section-{key}") for key, (title, _) in sections.items()
        }
        self._row = Flow(*self._chips.values(), spacing=0)
        self._row.setStyleSheet("QToolButton { padding: 2px 1px }")  # five Japanese titles fit in one row
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for part in (self._table, self._row, *self._sections.values()):
            layout.addWidget(part)
        layout.addStretch(1)

    def _choose(self, methods: list[Method], on: bool) -> None:
        """One learner opens its section, and the SVM brings its margin. Each takes its picture away with it."""
        state, keys = self._tab.state, {key_of(method) for method in methods}
        if on:
            self._open = methods[0] if len(methods) == 1 and methods[0] in _OVERLAYS else "losses"
            shown = state.shown | keys | ({"margin"} if methods == ["svm"] else set())
        else:
            self._open = "losses" if self._open in methods else self._open
            shown = state.shown - keys - {_OVERLAYS.get(method) for method in methods}
        self._tab.part.apply(later("Show or hide"), replace(state, shown=shown))

    def _show(self, key: str) -> None:
        self._open = key
        self._tab.refresh()

    def _update(self) -> None:
        # With many classes there is no one line to compare, but points can still be held out.
        two = self._tab.two_class()
        self._table.setVisible(two)
        self._row.setVisible(two)
        for key, section in self._sections.items():
            self._chips[key].setChecked(key == self._open)
            section.setVisible(key == (self._open if two else "split"))
        if two and self._open == "losses":
            hint = tr("Bold is the best of each column. Drag a point, and see which lines give way.")
            start = tr("Tick a learner to set its line beside yours.")
            self._remark.set(details.trouble(self._fits) or tex.tinted("muted", hint if self._fits.ticked else start))
