"""The side panel's tables: the points, the weights, the design matrix and the probe."""

import html
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas.graphs import curve_role
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import plain_names
from hyperplane_gui.tabs.regression.base import Regressing
from hyperplane_gui.tabs.regression.scatter import TEST
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import fixed, parse, short, subscript
from hyperplane_gui.widgets.controls import column
from hyperplane_gui.widgets.table import ArrayTable
from hyperplane_gui.widgets.table_model import Column, numbering
from hyperplane_gui.worksheet import regression
from hyperplane_gui.worksheet.curves import reshaped

_brief = partial(short, digits=5)


def install(tab: Regressing) -> None:
    def many() -> bool:
        return tab.state.data.dimension > 2

    for key, title, tip, build, when, rank in (
        ("points", tr("Points"), tr("Each point's prediction and residual."), _points, lambda: True, 0),
        ("weights", tr("Weights"), "", _weights, lambda: tab.curved() or many(), 20),
        ("design", "Φ", tr("The design matrix: $\\Phi_{nj} = \\phi_j(x_n)$ (PRML 3.16)"), _design, tab.curved, 30),
        ("probe", tr("Probe"), "", _probe, lambda: tab.state.probe and not tab.one_input(), 50),
    ):
        tab.add_page(key, title, partial(build, tab), tip, when, rank)


def _keep(
    tab: Regressing,
    table: ArrayTable,
    layout: Callable[[], object],
    columns: Callable[[], list[Column]],
    count: Callable[[], int],
) -> ArrayTable:
    """Keep a table up to date, making its columns anew only when `layout` changes."""
    tab.watch(table, lambda: table.present(table.columns_for(layout(), columns), count(), (tab.state.data, tab.model)))
    return table


def _points(tab: Regressing) -> QWidget:
    table = ArrayTable("regression-points", tr("Table of points"), tab.selection, tab.job(tr("Sorting")))

    def values(j: int, rows: Any) -> Array:
        return tab.sample.table[rows, j]

    def edit(j: int, n: int, text: str) -> None:
        point = tab.sample.table[[n]]
        point[0, j] = parse(text)
        tab.part.apply(later("Type a coordinate"), regression.moved(tab.state, np.array([n]), point))

    def roles(rows: Array) -> list[str]:
        trains = tab.sample.trains
        return ["ink" if trains is None or trains[n] else TEST for n in rows]

    def columns() -> list[Column]:
        data, y, locked = tab.state.data, f"{tab.function}(x)", tab.tools.locked
        names = zip((*plain_names(data.dimension), "t"), (*data.features, data.target), strict=True)
        *inputs, t = (
            Column(
                symbol,
                partial(values, j),
                _brief,
                None if locked else partial(edit, j),
                roles,
                f"<qt>{html.escape(name)}</qt>",
            )
            for j, (symbol, name) in enumerate(names)
        )
        results = [
            Column(y, tab.predictions, fixed, tip=tex.rich(tr("The prediction"))),
            Column(
                f"t − {y}", tab.residuals, fixed, None, lambda rows: ["r"] * len(rows), tex.rich(tr("The residual"))
            ),
        ]
        number = numbering(lambda: len(tab.state.data))
        return [number, *inputs, t, *results] if len(inputs) <= 2 else [number, t, *results, *inputs]

    def add() -> None:
        tab.part.apply(later("Add a point"), regression.added(tab.state, tab.sample.middle[None]))
        table.edit_cell(len(tab.state.data) - 1, 1)

    def layout() -> object:
        return tab.state.data.features, tab.state.data.target, tab.curved(), tab.tools.locked

    _keep(tab, table, layout, columns, lambda: len(tab.state.data))
    return column(table, tab.row_buttons("regression-", add), spacing=3)


def _terms(tab: Regressing) -> object:
    """What the basis functions' names depend on, which a drag of a centre leaves alone."""
    basis = tab.state.basis
    return basis if basis.family == "polynomial" else (basis.dimension, len(basis))


def _names(title: str, names: tuple[str, ...], coloured: bool = False) -> Column:
    roles = (lambda rows: [curve_role(j) for j in rows]) if coloured else None
    return Column(title, lambda rows: np.arange(len(names))[rows], names.__getitem__, roles=roles, chars=5, words=True)


def _weights(tab: Regressing) -> QWidget:
    def count() -> int:
        return 1 + (len(tab.state.basis) if tab.curved() else tab.state.data.dimension)

    def values(rows: Any) -> Array:
        if tab.straight():
            return tab.state.line.weights[rows]
        return (fitted.solution.weights if (fitted := tab.fitted) else np.full(count(), np.nan))[rows]

    def columns() -> list[Column]:
        state, curved = tab.state, tab.curved()
        symbols = ("w₀" if curved else "b", *(f"w{subscript(j)}" for j in range(1, count())))
        terms = state.basis.names(state.data.features) if curved else state.data.features
        edit = None if curved else lambda j, text: tab.set_weight(j, parse(text))
        made = [_names("", symbols, curved), Column(tr("Value"), values, partial(short, digits=8), edit, chars=13)]
        made.append(_names(tr("Multiplies"), ("1", *terms)))
        if curved and tab.one_input() and state.basis.family != "polynomial":
            made += [
                Column(symbol, partial(shape, symbol), _brief, partial(reshape, symbol), chars=6) for symbol in "μs"
            ]
        return made

    def shape(symbol: str, rows: Any) -> Array:
        return np.array([np.nan, *(t.centre[0] if symbol == "μ" else t.width for t in tab.state.basis.terms)])[rows]

    def reshape(symbol: str, j: int, text: str) -> None:
        basis = reshaped(tab.state.basis, "centre" if symbol == "μ" else "width", parse(text), j)
        tab.part.change(later("Choose basis functions"), basis=basis)

    def layout() -> object:
        return tab.state.data.features, tab.curved() and _terms(tab)

    return _keep(tab, ArrayTable("regression-weights", tr("The weights")), layout, columns, count)


def _design(tab: Regressing) -> QWidget:
    def values(j: int, rows: Any) -> Array:
        X = tab.state.data.X[rows]
        return tab.state.basis.terms[j - 1].values(X) if j else np.ones(len(X))

    def columns() -> list[Column]:
        names = enumerate(("φ₀", *tab.state.basis.names()))
        cells = [Column(name, partial(values, j), partial(short, digits=4), chars=9 if j else 3) for j, name in names]
        return [numbering(lambda: len(tab.state.data)), *cells]

    table = ArrayTable("design", tr("The design matrix"), tab.selection)
    return _keep(tab, table, partial(_terms, tab), columns, lambda: len(tab.state.data))


def _probe(tab: Regressing) -> QWidget:
    def edit(j: int, text: str) -> None:
        probe = list(tab.state.probe or ())
        probe[j] = parse(text)
        tab.part.change(later("Move the probe"), probe=tuple(probe))

    def columns() -> list[Column]:
        return [
            _names(tr("Input"), tab.state.data.features),
            Column(tr("Value"), lambda rows: np.array(tab.state.probe)[rows], _brief, edit),
            Column(tr("Least"), lambda rows: tab.sample.bounds[0, :-1][rows], _brief),
            Column(tr("Greatest"), lambda rows: tab.sample.bounds[1, :-1][rows], _brief),
        ]

    table = ArrayTable("probe-table", tr("Probe"))
    return _keep(tab, table, lambda: tab.state.data.features, columns, lambda: tab.state.data.dimension)
