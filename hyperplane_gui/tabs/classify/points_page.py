"""The Points page: the histogram, and the table of each point's x, t, y(x) and r."""

import html
import unicodedata
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas.ink import GLYPHS
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import TWO_CLASSES, plain_names
from hyperplane_gui.tabs.classify import editing
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.histogram import Histogram
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import Refusal, later, tr
from hyperplane_gui.text.numerals import fixed, parse, short
from hyperplane_gui.widgets.controls import chip, column
from hyperplane_gui.widgets.table import ArrayTable
from hyperplane_gui.widgets.table_model import Column, numbering
from hyperplane_gui.worksheet import edits


def install(tab: Classify) -> None:
    tab.add_page("points", tr("Points"), PointsPage(tab).build, tr("Each point's value and distance."), rank=0)


class PointsPage:
    def __init__(self, tab: Classify) -> None:
        self._tab = tab
        self._scored: tuple[object, Array] | None = None

    def build(self) -> QWidget:
        tab = self._tab
        histogram = Histogram(tab)
        self._table = ArrayTable("points", tr("Table of points"), tab.selection, tab.job(tr("Sorting")))
        swap = chip(tr("Swap class"), partial(editing.relabel, tab), "swap-class", "", False)
        tab.control("histogram", tr("Histogram"), histogram, tab.two_class)
        tab.watch(self._table, self._update)
        return column(histogram, self._table, tab.row_buttons("", self._add_row, swap), spacing=3)

    def _update(self) -> None:
        tab, state = self._tab, self._tab.state
        machine = state.machine and (state.machine.W.shape, state.machine.scheme)
        layout = state.data.features, state.data.classes, state.scaling, machine, tab.tools.locked
        columns = self._table.columns_for(layout, self._make_columns)
        self._table.present(columns, len(state.data), (tab.problem, state.line, state.machine))

    def _make_columns(self) -> list[Column]:
        tab, data = self._tab, self._tab.state.data
        coordinates = [
            Column(
                symbol,
                partial(self._coordinate, j),
                partial(short, digits=5),
                None if tab.tools.locked else partial(self._type_coordinate, j),
                tip=f"<qt>{html.escape(data.features[j])}</qt>",
                chars=6,
            )
            for j, symbol in enumerate(plain_names(data.dimension))
        ]
        if tab.state.scaling:
            coordinates += [
                Column(z, partial(lambda j, rows: tab.problem.Z[rows, j], j), chars=6)
                for j, z in enumerate(tab.problem.inputs)
            ]
        label = Column(
            "t",
            lambda rows: tab.state.data.targets[rows],
            self._label_text,
            None if tab.tools.locked else self._type_label,
            lambda rows: [f"class{k}" for k in tab.state.data.targets[rows].tolist()],
            tex.rich(tr("The target: the point's class.")),
            5,
            words=True,
        )
        results = (
            tab.machine_columns()
            if tab.state.machine
            else [
                Column(
                    "y(x)",
                    self._score,
                    roles=self._verdicts,
                    tip=tex.rich(tr("$y(\\mathbf{x}) = \\mathbf{w}^T\\mathbf{x} + w_0$ (PRML 4.4)")),
                ),
                Column(
                    "r",
                    self._distance,
                    fixed,
                    roles=self._verdicts,
                    tip=tex.rich(tr("The signed distance, $r = y(\\mathbf{x})/\\|\\mathbf{w}\\|$ (PRML 4.7)")),
                ),
            ]
        )
        number = numbering(lambda: len(tab.state.data))
        # With many coordinates the results come first, so that they are in view.
        return (
            [number, *coordinates, label, *results]
            if len(coordinates) <= 2
            else [number, label, *results, *coordinates]
        )

    def _coordinate(self, j: int, rows: Any) -> Array:
        return self._tab.state.data.X[rows, j]

    def _score(self, rows: Any) -> Array:
        """y, r and the colours of both all need it for the rows in view, at every move of a drag."""
        problem, line = self._tab.problem, self._tab.state.line
        if isinstance(rows, slice):
            return line.score(problem.Phi[rows])
        key = problem, line, rows.tobytes()
        if not self._scored or self._scored[0] != key:
            self._scored = key, line.score(problem.Phi[rows])
        return self._scored[1]

    def _distance(self, rows: Any) -> Array:
        with np.errstate(over="ignore"):
            return self._score(rows) / (self._tab.state.line.norm or np.nan)

    def _verdicts(self, rows: Array) -> list[str]:
        pairs = zip(self._tab.problem.t[rows].tolist(), self._score(rows).tolist(), strict=True)
        return ["wrong" if t and t * y <= 0 else "ink" for t, y in pairs]

    def _label_text(self, k: int) -> str:
        tab = self._tab
        if tab.two_class():
            sign = tab.problem.signs[k]
            return f"{GLYPHS[k]} {TWO_CLASSES[sign > 0] if sign else '—'}"
        names = tab.state.data.classes  # long ones would be cut to a letter, and the class buttons are their legend
        return f"{GLYPHS[k]} {names[k]}" if max(map(len, names)) <= 2 else GLYPHS[k]

    def _type_coordinate(self, j: int, row: int, text: str) -> None:
        state = self._tab.state
        self._tab.part.apply(
            later("Type a coordinate"), edits.with_data(state, state.data.moved((row, j), np.array(parse(text))))
        )

    def _type_label(self, row: int, text: str) -> None:
        def plain(name: str) -> str:
            return unicodedata.normalize("NFKC", name).strip(GLYPHS + " ").replace("−", "-").casefold()

        state = self._tab.state
        known = {plain(name): k for k, name in enumerate(state.data.classes)}
        if self._tab.two_class():
            negative = int(edits.opposite(state, state.positive))
            known = {"1": state.positive, "0": negative} | known | {"+1": state.positive, "-1": negative}
        if plain(text) not in known:
            raise Refusal(
                tr(
                    "“{text}” is not a class. The classes are: {classes}.",
                    text=text[:40],
                    classes=", ".join(state.data.classes),
                )
            )
        self._tab.part.apply(later("Relabel points"), edits.relabel(state, np.array([row]), known[plain(text)]))

    def _add_row(self) -> None:
        tab = self._tab
        mapping = tab.canvas.mapping
        tab.part.apply(
            later("Add a point"),
            edits.add(tab.state, mapping.tidy(mapping.world(mapping.middle), snap=True), tab.label),
        )
        self._table.edit_cell(
            len(tab.state.data) - 1, next(j for j, c in enumerate(self._table.source.columns) if c.edit and not c.words)
        )
