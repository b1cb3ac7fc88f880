"""The top of the side panel: the line with its numbers, and its mean squared error written out."""

import math
from functools import partial

import numpy as np

from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import plain_names
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.regression.fitting import many_answers
from hyperplane_gui.core.regression.least_squares import LeastSquares, Solution
from hyperplane_gui.runtime.jobs import Job
from hyperplane_gui.tabs.regression.base import MSE, Regressing
from hyperplane_gui.text import equations, tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import bracketed, short
from hyperplane_gui.widgets.controls import button, notify, row
from hyperplane_gui.widgets.fields import NumberField
from hyperplane_gui.widgets.flow import Flow
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.widgets.text import Text, label


class LineReadouts:
    def __init__(self, tab: Regressing) -> None:
        self._tab = tab
        self._job: Job[Solution] = tab.job(tr("Fitting"))
        self._job.finished.connect(self._take_exact)
        self._equation = Text(name="regression-equation")
        tip = tr("The mean squared error. PRML writes $\\frac{1}{2}\\sum$ instead, which has the same minimum.")
        self._error = Text(name="mse", tip=tip)
        title = tr("Exact solution")
        exact = button(title, self._solve, "exact", tr("Jump to the line with the least mean squared error."))
        fields = Flow(spacing=8)
        for j, symbol, dimension in ((1, "w", 1), (1, "w₁", 2), (2, "w₂", 2), (0, "b", None)):
            field = NumberField(partial(tab.set_weight, j), f"regression-{symbol}", symbol, chars=8)
            fields.add(part := row(label(f"${symbol}$"), field, spacing=4))
            tab.control("weights", tr("Weight fields"), part, partial(self._has, dimension))
            tab.watch(field, partial(self._show_weight, field, j))
        fields.add(exact)
        tab.control("exact", title, exact, lambda: len(tab.state.data))
        for key, name, widget in (
            ("equation", tr("Equation"), self._equation),
            ("line", tr("The line's controls"), fields),
            ("mse", tr("Mean squared error"), self._error),
        ):
            tab.add_to_panel(widget)
            tab.control(key, name, widget, tab.straight)
        tab.watch(self._equation, self._show_equation)
        tab.watch(self._error, self._show_error)
        tab.commands.append(Command("train", "exact", title, self._solve, "X", tab.straight, group=5))

    def _has(self, dimension: int | None) -> bool:
        return dimension in (None, self._tab.state.data.dimension)

    def _show_weight(self, field: NumberField, j: int) -> None:
        field.set(float(self._tab.state.line.weights[j]))

    def _show_equation(self) -> None:
        line = self._tab.state.line
        form = r"f(x) = w\,x + b" if line.dimension == 1 else r"f(\mathbf{x})"
        self._equation.set(f"${form} = {equations.linear(line.w, line.w0, plain_names(line.dimension), _brief)}$")

    def _show_error(self) -> None:
        tab, N = self._tab, len(self._tab.state.data)
        mse = tab.line_mse()
        value = "$" + tex.tinted("r", rf"{MSE} = \boxed{{{short(mse)}}}") + r"\quad \mathrm{RMS} = "
        value += short(mse and math.sqrt(mse)) + "$"
        if tab.descending() or not N:
            self._error.set(value)
            return
        shown = tab.residuals(np.arange(N if N <= 5 else 3)).tolist()
        terms = " + ".join([f"{bracketed(r, 4)}^2" for r in shown] + [r"\cdots"] * (N > 5))
        definition = rf"${MSE} = \frac{{1}}{{N}}\,\sum_n\,({tex.tinted('r', 't_n − f(x_n)')})^2$"
        self._error.set(f"{definition}\n$= [{terms}]/{N}$\n{value}")

    def _solve(self) -> None:
        data = self._tab.state.data

        def work() -> Solution:
            return LeastSquares(data.X, data.targets, Basis.polynomial(data.dimension, 1)).solve()

        self._job.forget()
        self._tab.request(self._job, data, work, data.dimension)
        self._take_exact()

    def _take_exact(self) -> None:
        tab, job = self._tab, self._job
        if job.result and job.key is tab.state.data:
            tab.part.change(later("Exact solution"), line=Hyperplane.from_weights(job.result.weights))
        if job.refusal or (job.result and not job.result.unique):
            notify(tab, job.refusal or many_answers())


def _brief(x: float) -> str:
    return short(x, 5)
