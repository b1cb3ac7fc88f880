"""The formula, the numbers of the sweep, and the table that reads every curve at the cursor."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas.graphs import curve_role
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.tabs.basis.base import BasisFunctions
from hyperplane_gui.text import families
from hyperplane_gui.text.language import Refusal, later, tr
from hyperplane_gui.text.numerals import parse, short, subscript
from hyperplane_gui.widgets.controls import row
from hyperplane_gui.widgets.fields import NumberField
from hyperplane_gui.widgets.flow import Flow
from hyperplane_gui.widgets.table import ArrayTable
from hyperplane_gui.widgets.table_model import Column
from hyperplane_gui.widgets.text import Text, label
from hyperplane_gui.worksheet.curves import Curves, Swept


def formula(tab: BasisFunctions) -> QWidget:
    text = Text(name="basis-formula")

    def update() -> None:
        term = families.FORMULAS[tab.state.basis.family]
        text.set(f"{term}\n{families.SUM}" if tab.state.weighted else term)

    tab.watch(text, update)
    return text


class SweepFields(Flow):
    """Each parameter is one field while all the curves share it, and a range while it is the one that varies."""

    def __init__(self, tab: BasisFunctions) -> None:
        super().__init__(spacing=10)
        self._tab = tab
        parameters: tuple[tuple[Swept, str], ...] = (("power", "j"), ("centre", "μ"), ("width", "s"))
        for parameter, symbol in parameters:
            first = self._field(parameter, 0, symbol)
            last = self._field(parameter, -1, tr("Last {symbol}", symbol=symbol))
            rest = row(label("…"), last, spacing=4)
            self._offer(row(label(f"${symbol}$"), first, rest, spacing=4), partial(self._has, parameter))
            tab.control("sweep", tr("Centres, widths and powers"), rest, partial(self._varies, parameter))
        count = NumberField(self._set_count, "basis-count", tr("Count"), whole=True, chars=2)
        tab.watch(count, lambda: count.set(len(tab.state.basis)))
        self._offer(row(label(tr("Count")), count, spacing=4), lambda: self._varies("centre") or self._varies("width"))

    def _offer(self, part: QWidget, when: Callable[[], bool]) -> None:
        self.add(part)
        self._tab.control("sweep", tr("Centres, widths and powers"), part, when)

    def _has(self, parameter: Swept) -> bool:
        return (parameter == "power") == (self._tab.state.basis.family == "polynomial")

    def _varies(self, parameter: Swept) -> bool:
        return self._tab.state.swept == parameter

    def _field(self, parameter: Swept, end: int, title: str) -> NumberField:
        name = f"basis-{parameter}" + ("-last" if end else "")
        field = NumberField(partial(self._set, parameter, end), name, title, whole=parameter == "power", chars=4)

        def update() -> None:
            values = self._tab.state.values_of(parameter)
            field.set(values[end] if self._varies(parameter) or len(set(values)) == 1 else None)

        self._tab.watch(field, update)
        return field

    def _set(self, parameter: Swept, end: int, value: float) -> None:
        state = self._tab.state
        values = state.values_of(parameter)
        ends = [values[0], values[-1]] if self._varies(parameter) else [value, value]
        ends[end] = value
        if parameter == "power":
            self._apply(state.with_powers(int(ends[0]), int(ends[1])))
        elif self._varies(parameter):
            self._apply(state.with_sweep(ends[0], ends[1], len(values)))
        else:
            self._apply(state.with_shape(parameter, value))

    def _set_count(self, count: float) -> None:
        state = self._tab.state
        if count < 1:
            raise Refusal(tr("The count of basis functions must be a whole number, 1 or more."))
        values = state.values_of(state.swept)
        self._apply(state.with_sweep(values[0], values[-1], int(count)))

    def _apply(self, state: Curves) -> None:
        self._tab.part.apply(later("Choose basis functions"), state)


class Readings:
    def __init__(self, tab: BasisFunctions) -> None:
        self._tab = tab
        self.table = ArrayTable("basis-table", tr("Each basis function at the cursor"), tab.selection)
        self._cursor = NumberField(self._put_cursor, "basis-cursor", tr("Cursor"), chars=6)
        self._total = Text(name="basis-sum")
        self.heading = row(label(tr("Cursor") + " $x =$"), self._cursor, self._total)
        tab.watch(self.table, self._update)

    def _put_cursor(self, x: float) -> None:
        self._tab.part.change(later("Move the cursor"), cursor=x)

    def _update(self) -> None:
        state = self._tab.state
        columns = self.table.columns_for((state.basis.family, state.weighted), self._make_columns)
        self.table.present(columns, len(state.drawn))
        self._cursor.set(state.cursor)
        self._total.set(f"$y(x) = {short(state.total(state.cursor))}$" if state.weighted else "")

    def _js(self, rows: Any) -> Array:
        return np.array(self._tab.state.drawn)[rows]

    def _make_columns(self) -> list[Column]:
        tab, brief = self._tab, partial(short, digits=4)
        columns = [Column("", self._js, self._name, roles=lambda rows: [*map(curve_role, self._js(rows))], chars=4)]
        shapes: tuple[tuple[Swept, str], ...] = (("centre", "μ"), ("width", "s"))
        for parameter, symbol in shapes if tab.state.basis.family != "polynomial" else ():
            columns.append(
                Column(symbol, partial(self._shape, parameter), brief, partial(self._type, parameter), chars=5)
            )
        columns.append(Column("φ(x)", lambda rows: tab.readings()[self._js(rows)], brief, chars=9))
        if tab.state.weighted:
            columns.append(Column("w", self._weights, brief, self._type_weight, chars=6))
            columns.append(Column("w·φ(x)", self._parts, brief, chars=9))
        return columns

    def _name(self, j: int) -> str:
        basis = self._tab.state.basis
        return basis.names()[j - 1] if j else f"φ{subscript(0)}"

    def _shape(self, parameter: Swept, rows: Any) -> Array:
        return np.array([np.nan, *self._tab.state.values_of(parameter)])[self._js(rows)]

    def _weights(self, rows: Any) -> Array:
        return np.array(self._tab.state.weights)[self._js(rows)]

    def _parts(self, rows: Any) -> Array:
        with np.errstate(all="ignore"):
            return self._weights(rows) * self._tab.readings()[self._js(rows)]

    def _type(self, parameter: Swept, row: int, text: str) -> None:
        state = self._tab.state
        self._tab.part.apply(
            later("Choose basis functions"), state.with_shape(parameter, parse(text), state.drawn[row])
        )

    def _type_weight(self, row: int, text: str) -> None:
        state = self._tab.state
        self._tab.part.apply(later("Type a weight"), state.with_weight(state.drawn[row], parse(text)))
