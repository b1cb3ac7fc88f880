"""The top of the side panel: the equation, the weights, and what follows from them."""

from hyperplane_gui.core.dataset import plain_names
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.weights import Scaler, WeightFields
from hyperplane_gui.text import equations, tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import fixed, short
from hyperplane_gui.widgets.controls import row
from hyperplane_gui.widgets.text import Text


def install(tab: Classify) -> None:
    equation = Text(name="equation", tip=tr("The discriminant (PRML 4.4). Its sign is the class."))
    norm = Text(name="norm", tip=tr("The length of $\\mathbf{w}$. It leaves out $w_0$."))
    offset = Text(
        name="offset", tip=tr("The signed distance from the origin to the boundary, along $\\mathbf{w}$ (PRML 4.5).")
    )
    errors = Text(
        name="errors", tip=tr("A point is wrong when $t\\,y \\le 0$, so a point on the boundary is wrong too.")
    )
    summary = row(errors)
    tab.summary = summary.layout()  # type: ignore[assignment]
    parts = (
        ("equation", tr("Equation"), equation),
        ("weights", tr("Weight fields"), WeightFields(tab)),
        ("scale", tr("Flip, normalise and scale"), Scaler(tab).widget),
        ("norm", tr("Norm and offset"), row(norm, offset)),
    )
    for key, title, widget in parts:
        tab.add_to_panel(widget)
        tab.control(key, title, widget, tab.two_class)
    tab.add_to_panel(summary)
    tab.control("errors", tr("Error count"), errors)

    def show_lengths() -> None:
        line = tab.state.line
        norm.set(f"${equations.NORM} = {fixed(line.norm)}$")
        value = tex.tinted("offset", rf"-w_0/\|\mathbf{{w}}\| = {fixed(line.offset)}")
        offset.set(f"${value}$" if line.norm else tex.tinted("muted", tr("No boundary")))

    tab.watch(equation, lambda: equation.set(_equation(tab)))
    tab.watch(norm, show_lengths)
    tab.watch(errors, lambda: errors.set(_errors(tab)))


def _equation(tab: Classify) -> str:
    state = tab.state

    def number(x: float) -> str:
        return short(x, 5)

    text = rf"$y(\mathbf{{x}}) = {equations.linear(state.line.w, state.line.w0, tab.problem.symbols, number)}$"
    if state.scaling and not state.basis:
        raw = equations.linear(state.raw_line.w, state.raw_line.w0, plain_names(state.data.dimension), number)
        text += "\n" + tex.tinted("muted", tr("In raw units:") + f" ${raw}$")
    return text


def _errors(tab: Classify) -> str:
    tally = tab.tally
    count = tr("{errors} of {total} wrong", errors=f"{tally.errors:,}", total=f"{tally.total:,}")
    text = f"**{tex.tinted('wrong' if tally.errors else 'good' if tally.total else 'muted', count)}**"
    if tally.on_boundary and (tab.state.machine or tab.state.line.norm):
        n = f"{tally.on_boundary:,}"
        remark = tr("({n} ambiguous)", n=n) if tab.state.machine else tr("({n} on the boundary)", n=n)
        text += (" " if tally.total < 100 else "\n") + remark  # beside a long count it would break in the middle
    if tally.test_total:
        text += "\n" + tr(
            "Test: {errors} of {total} wrong", errors=f"{tally.test_errors:,}", total=f"{tally.test_total:,}"
        )
    return text
