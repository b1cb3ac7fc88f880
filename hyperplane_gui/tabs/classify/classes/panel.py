"""The top of the side panel with more than two classes: the question, and the weights of every discriminant."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas.ink import GLYPHS
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.multiclass.machine import SCHEMES, Machine, Scheme
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.classes import names
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import parse, short, subscript
from hyperplane_gui.widgets.controls import Choice, chip, column, row
from hyperplane_gui.widgets.table import ArrayTable
from hyperplane_gui.widgets.table_model import Column
from hyperplane_gui.widgets.text import Text, label
from hyperplane_gui.worksheet import classes

MOST_ROWS, MOST_COLUMNS = 5, 4  # in view at once
_FORMULAS = {
    "largest": later("$y_k = \\mathbf{w}_k^T{x} + w_{k0}$, and the largest wins (4.9)."),
    "one-versus-rest": later("$y_k = \\mathbf{w}_k^T{x} + w_{k0}$; above 0 it claims ${x}$ for class $k$."),
    "one-versus-one": later("$y_{kj} = \\mathbf{w}_{kj}^T{x} + w_{kj0}$; above 0 it votes for $k$, below for $j$."),
}


class Panel:
    def __init__(self, tab: Classify) -> None:
        self._tab = tab
        questions: dict[Scheme | None, str] = {scheme: tr(names.SCHEME_TITLES[scheme]) for scheme in SCHEMES}
        questions[None] = tr("Two at a time")
        self._scheme = Choice(questions, self._ask, "scheme", tr("How the classes are told apart"))
        self._positive = Choice({}, self._set_positive, "positive-class", tr("The positive class"))
        self._negative = Choice({}, self._set_negative, "negative-class", tr("The negative class"))
        for choice in (self._positive, self._negative):
            choice.setMinimumWidth(60)
        tip = tr("Start again from the classes' means.")
        guess = chip(tr("First guess"), self._guess, "first-guess", tip, checkable=False)
        self._formula, self._table = Text(name="machine-equation"), ArrayTable("machine-weights", tr("Weights"))
        self._all = column(self._formula, self._table, spacing=3)
        self._two = row(label("$+1$"), self._positive, label("$-1$"), self._negative, None)
        self.widget: QWidget = column(row(self._scheme, None, guess), self._two, self._all, spacing=4)

    @property
    def _machine(self) -> Machine:
        assert self._tab.state.machine
        return self._tab.state.machine

    def update(self) -> None:
        state = self._tab.state
        self._scheme.set(state.machine.scheme if state.machine else None)
        self._two.setVisible(not state.machine)
        self._all.setVisible(bool(state.machine))
        if state.machine:
            self._show_weights(state.machine)
            return
        titles = {k: names.plain(state.data.classes, k) for k in range(len(state.data.classes))}
        self._positive.offer(titles)
        self._negative.offer({None: tr("All the rest"), **titles})
        self._positive.set(state.positive)
        self._negative.set(state.negative)

    def _show_weights(self, machine: Machine) -> None:
        problem, table = self._tab.problem, self._table
        aside = (
            "\n" + tex.tinted("muted", tr("$\\mathbf{z}$ is $\\mathbf{x}$, standardised.")) if problem.scaling else ""
        )
        self._formula.set(tr(_FORMULAS[machine.scheme], x="{" + self._tab.input_symbol + "}") + aside)
        layout = machine.W.shape, machine.scheme, problem.symbols
        columns = table.columns_for(layout, partial(self._make_columns, machine, problem.symbols))
        table.present(columns, len(machine.W), machine)
        bar = table.horizontalScrollBar()
        rows = min(len(machine.W), MOST_ROWS) * table.verticalHeader().defaultSectionSize()
        rest = table.horizontalHeader().sizeHint().height() + 2 * table.frameWidth()
        table.setFixedHeight(rows + rest + (bar.sizeHint().height() if bar.maximum() else 0))

    def _make_columns(self, machine: Machine, symbols: tuple[str, ...]) -> list[Column]:
        sides = names.sides(machine)
        titles = [
            f"{GLYPHS[k]}{'' if j is None else GLYPHS[j]} {symbol}"
            for (k, j), symbol in zip(sides, names.symbols(machine), strict=True)
        ]

        def roles(rows: Array) -> list[str]:
            return [f"class{sides[r][0]}" if sides[r][1] is None else "ink" for r in rows.tolist()]

        heading = Column(
            "",
            np.arange(len(titles)).__getitem__,
            titles.__getitem__,
            None,
            roles,
            chars=5 if sides[0][1] is None else 7,
            words=True,
        )
        order, basis = list(range(machine.dimension + 1)), self._tab.problem.basis
        powers = bool(basis and basis.family == "polynomial")  # then the index alone does not say which term it is
        weights = [
            Column(
                f"w{subscript(j)} ({symbols[j - 1].strip('()')})" if powers and j else f"w{subscript(j)}",
                partial(self._weights, j),
                partial(short, digits=4),
                partial(self._type, j),
                tip=tex.rich(tr("The weight of ${x}$. Double-click to type.", x=symbols[j - 1] if j else "1")),
            )
            for j in ([*order[1:], 0] if len(order) <= MOST_COLUMNS else order)  # w0 is never out of sight
        ]
        return [heading, *weights]

    def _weights(self, j: int, rows: Any) -> Array:
        return self._machine.W[rows, j]

    def _type(self, j: int, k: int, text: str) -> None:
        W = self._machine.W.copy()
        W[k, j] = parse(text)
        self._tab.part.change(later("Type a weight"), machine=replace(self._machine, W=W))

    def _guess(self) -> None:
        self._tab.part.apply(later("First guess"), classes.first_guess(self._tab.state))

    def _ask(self, scheme: Scheme | None) -> None:
        state = self._tab.state
        if scheme:
            self._tab.part.apply(later("Choose the classes"), classes.with_scheme(state, scheme))
        elif state.machine:
            self._oppose(state.positive, state.negative)

    def _set_positive(self, k: int) -> None:
        state = self._tab.state
        self._oppose(k, state.positive if k == state.negative else state.negative)

    def _set_negative(self, k: int | None) -> None:
        state = self._tab.state
        other = state.negative if state.negative is not None else (state.positive + 1) % len(state.data.classes)
        self._oppose(other if k == state.positive else state.positive, k)

    def _oppose(self, positive: int, negative: int | None) -> None:
        self._tab.part.apply(later("Choose the classes"), classes.against(self._tab.state, positive, negative))
