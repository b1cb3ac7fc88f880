"""The Features page: choosing φ(x)."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QVBoxLayout, QWidget

from hyperplane_gui.core.basis import DEFAULT_COUNT, Basis, Term
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.features.centres import Centres
from hyperplane_gui.tabs.classify.features.expanding import Edit, Expander
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import Refusal, later, tr
from hyperplane_gui.widgets.controls import Choice, button, column, empty, row, tick
from hyperplane_gui.widgets.fields import NumberField
from hyperplane_gui.widgets.flow import Flow
from hyperplane_gui.widgets.text import Text, label
from hyperplane_gui.worksheet import features

MOST_LISTED, MOST_TYPED = 9, 4


class FeaturesPage:
    def __init__(self, tab: Classify, centres: Centres, lift: Callable[[], None]) -> None:
        self._tab, self._centres, self._expander = tab, centres, Expander(tab)
        self._ticks: dict[Term, QCheckBox] = {}
        self._coordinates: list[NumberField] = []
        self._inputs: tuple[str, ...] = ()
        families = {"polynomial": tr("Powers of x"), "gaussian": tr("Gaussians"), "sigmoid": tr("Sigmoids")}
        self._family = Choice(families, self._set_family, "feature-family", tr("Basis functions"))
        tip = tr("Every product of up to this many coordinates. Degree 1 is $\\mathbf{x}$ itself.")
        self._degree = NumberField(self._set_degree, "feature-degree", tr("Degree"), tip, whole=True, chars=3)
        tip = tr("Spread this many over the points.")
        self._count = NumberField(self._set_count, "feature-count", tr("Count"), tip, whole=True, chars=3)
        tip = tr("The width of every function.")
        self._width = NumberField(self._set_width, "feature-width", tr("The width s"), tip, chars=4)
        self._place = tick(tr("Place by clicking"), self._set_placing, "place-centres")
        self._which = Choice({}, centres.choose, "feature-chosen", tr("Basis function"))
        remove = button(tr("Delete"), lambda: centres.remove(centres.chosen), "remove-centre")
        self._tick_box, self._centre_box = column(), column()
        self._powers = row(label(tr("Degree")), self._degree, spacing=4)
        self._spread = row(label(tr("Count")), self._count, label("$s$"), self._width, spacing=4)
        self._placed = column(self._centre_box, row(self._place, None, remove))
        self._summary = Text(name="feature-summary")
        tip = tr("Watch the points move from $\\mathbf{x}$ to $\\boldsymbol{\\varphi}(\\mathbf{x})$.")
        self._lift = button(tr("Lift into feature space"), lift, "lift", tip)
        self._plain = button(tr("Back to plain x"), lambda: self._set_degree(1), "plain-features")
        self.widget = column(
            Flow(self._family, self._powers, self._spread, spacing=8),
            self._tick_box,
            self._placed,
            self._summary,
            Flow(self._lift, self._plain),
            None,
        )
        tab.watch(self.widget, self._update)

    def _apply(self, edit: Edit) -> None:
        self._expander.apply(later("Choose features"), edit)

    def _set_family(self, family: str) -> None:
        if family == "polynomial":
            if self._centres.terms:
                self._set_degree(1)
        elif family != features.basis_of(self._tab.state).family:
            count = len(self._centres.terms) or DEFAULT_COUNT
            self._apply(lambda state: features.spread(state, "gaussian" if family == "gaussian" else "sigmoid", count))

    def _set_degree(self, degree: float) -> None:
        if degree < 1:
            raise Refusal(tr("At least one feature must stay."))
        self._apply(lambda state: features.polynomial(state, int(degree)))

    def _set_count(self, count: float) -> None:
        gaussian = self._centres.terms[self._centres.chosen].kind == "gaussian"
        self._apply(lambda state: features.spread(state, "gaussian" if gaussian else "sigmoid", int(count)))

    def _set_width(self, width: float) -> None:
        self._expander.apply(later("Change a width"), lambda state: features.with_width(state, width))

    def _set_placing(self, on: bool) -> None:
        self._centres.placing = on
        self._tab.refresh()

    def _set_ticked(self, term: Term, on: bool) -> None:
        self._apply(lambda state: features.ticked(state, term, on))

    def _set_coordinate(self, i: int, value: float) -> None:
        """Coordinate i of the chosen centre; after the last comes its own width."""
        j = self._centres.chosen
        term = self._centres.terms[j]
        centre = (*term.centre[:i], value, *term.centre[i + 1 :])
        term = replace(term, width=value) if i == len(term.centre) else replace(term, centre=centre)
        self._tab.part.apply(later("Move a centre"), features.with_term(self._tab.state, j, term))

    def _update(self) -> None:
        state, centred = self._tab.state, self._centres.terms
        if self._tab.problem.inputs != self._inputs:
            self._rebuild(self._tab.problem.inputs)
        for widget in (self._powers, self._tick_box):
            widget.setVisible(not centred)
        for widget in (self._spread, self._placed):
            widget.setVisible(bool(centred))
        for widget in (self._lift, self._plain):
            widget.setVisible(state.basis is not None)
        if centred:
            self._show_centres(centred)
        else:
            self._family.set("polynomial")
            self._degree.set(features.degree_of(state))
            terms = features.basis_of(state).terms if self._ticks else ()
            for term, box in self._ticks.items():
                box.setChecked(term in terms)
        self._summary.set(self._describe())

    def _show_centres(self, centred: dict[int, Term]) -> None:
        chosen, widths = self._centres.chosen, {term.width for term in centred.values()}
        term = centred[chosen]
        self._family.set(term.kind)
        self._count.set(len(centred))
        self._width.set(term.width if len(widths) == 1 else None)
        self._which.offer({j: self._tab.problem.symbols[j] for j in centred})
        self._which.set(chosen)
        self._place.setChecked(self._centres.placing)
        for field, value in zip(self._coordinates[::-1], (term.width, *term.centre[::-1]), strict=False):
            field.set(value)

    def _rebuild(self, inputs: tuple[str, ...]) -> None:
        """The ticks and the centre's fields, which depend on the dimension."""
        self._inputs, dimension = inputs, len(inputs)
        terms = features.tickable(dimension)
        names = (name.replace("x", inputs[0][0]) for name in Basis(dimension, terms).names())
        self._ticks = {
            term: tick(name, partial(self._set_ticked, term), f"term-{place}")
            for place, (term, name) in enumerate(zip(terms, names, strict=True))
        }
        typed = [*range(dimension if dimension <= MOST_TYPED else 0), dimension]
        self._coordinates = [
            NumberField(
                partial(self._set_coordinate, i),
                f"centre-{i}",
                tr("The width s") if i == dimension else tr("Centre, coordinate {n}", n=i + 1),
                chars=5,
            )
            for i in typed
        ]
        *centre, width = self._coordinates
        parts = [row(label(r"$\boldsymbol{\mu}$"), *centre, spacing=4)] if centre else []
        self._which.setParent(None)
        _refill(self._tick_box, Flow(*self._ticks.values(), spacing=10))
        _refill(self._centre_box, Flow(self._which, *parts, row(label("$s$"), width, spacing=4), spacing=8))

    def _describe(self) -> str:
        problem = self._tab.problem
        if not problem.basis:
            return tex.tinted("muted", tr("Add a term, and a flat hyperplane in the new features draws a curve here."))
        symbols = [name.strip("()") for name in problem.symbols]
        listed = symbols if len(symbols) <= MOST_LISTED else [*symbols[: MOST_LISTED - 2], r"\dots", symbols[-1]]
        lines = [r"$\boldsymbol{\varphi}(\mathbf{x}) = ($" + ", ".join(f"${name}$" for name in listed) + "$)$"]
        kinds = {term.kind for term in problem.basis.terms}
        if "gaussian" in kinds:
            lines.append(r"$\varphi_j = \exp(-\|\mathbf{x} - \boldsymbol{\mu}_j\|^2/2s^2)$ (3.4)")
        if "sigmoid" in kinds:
            lines.append(r"$\varphi_j = \sigma(\mathbf{n}_j^T(\mathbf{x} - \boldsymbol{\mu}_j)/s)$ (3.5)")
        return "\n".join(lines)


def _refill(box: QWidget, content: QWidget) -> None:
    layout = box.layout()
    assert isinstance(layout, QVBoxLayout)
    empty(layout)
    layout.addWidget(content)
