"""The Forms page: one boundary written four ways. An edit of any of them changes the worksheet's line."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from hyperplane_gui import theme
from hyperplane_gui.core import forms
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.constructions.derivations import DELTA, N, X
from hyperplane_gui.tabs.classify.constructions.scene import has_boundary
from hyperplane_gui.tabs.classify.constructions.vector_fields import VectorFields
from hyperplane_gui.text import tex
from hyperplane_gui.text.equations import W, linear
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short, subscript
from hyperplane_gui.widgets.controls import column
from hyperplane_gui.widgets.text import Text

Edit = Callable[[Hyperplane, int, float], Hyperplane]


class _Form:
    """A heading with the form in symbols, the same with its numbers, and a field for each number."""

    def __init__(self, tab: Classify, name: str, edit: Edit) -> None:
        def change(j: int, value: float) -> None:
            tab.part.change(later("Edit a form of the boundary"), line=edit(tab.state.line, j, value))

        self._text, self._fields = Text(name=f"form-{name}"), VectorFields(name, change)
        self.widget = column(self._text, self._fields, spacing=1)

    def show(self, title: str, general: str, filled: str, symbols: Sequence[str], values: Sequence[float]) -> None:
        self._text.set(f"**{title}**\u00a0\u00a0{general}\n{filled}")
        self._fields.set(symbols, values)


def _edit_explicit(line: Hyperplane, j: int, value: float) -> Hyperplane:
    form = forms.explicit(line)
    return forms.with_slope(line, j, value) if form and j < form.axis else forms.with_intercept(line, value)


def _edit_hesse(line: Hyperplane, j: int, value: float) -> Hyperplane:
    return forms.with_normal(line, j, value) if j < line.dimension else forms.with_offset(line, value)


def _numbered(letter: str, count: int) -> list[str]:
    return [letter + subscript(j + 1) for j in range(count)]


class FormsPage:
    def __init__(self, tab: Classify) -> None:
        self._tab = tab
        self._vector, self._school = _Form(tab, "vector", forms.with_weight), _Form(tab, "school", forms.with_weight)
        self._explicit, self._hesse = _Form(tab, "explicit", _edit_explicit), _Form(tab, "hesse", _edit_hesse)
        self._remark = Text(name="form-remark")
        parts = (form.widget for form in (self._vector, self._school, self._explicit, self._hesse))
        self.widget: QWidget = column(*parts, self._remark, None, spacing=7)
        tab.watch(self.widget, self._update)

    def _update(self) -> None:
        state, symbols = self._tab.state, self._tab.problem.symbols
        line, D = state.line, state.line.dimension
        weights, bounded = [*line.w.tolist(), line.w0], has_boundary(line)
        school = "xyz"[:D] if D <= 3 and not state.scaling and not state.basis else symbols
        explicit = forms.explicit(line) if bounded else None
        for form, wanted in ((self._school, D <= 3), (self._explicit, explicit), (self._hesse, bounded)):
            form.widget.setVisible(bool(wanted))
        filled = f"${linear(line.w, line.w0, symbols)} = 0$"
        self._vector.show(tr("Vector form"), f"${W}^T{X} + w_0 = 0$", filled, [*_numbered("w", D), "w_0"], weights)
        if D <= 3:
            letters = "abcd"[: D + 1]
            general = " + ".join(a + x for a, x in zip(letters, [*school, ""], strict=True))
            filled = f"${linear(line.w, line.w0, school)} = 0$"
            self._school.show(tr("School form"), f"${general} = 0$", filled, letters, weights)
        if explicit:
            self._show_explicit(explicit, school)
        if bounded:
            n, offset = line.normal.tolist(), line.offset or 0.0
            filled = f"${linear(n, -offset, symbols)} = 0$"
            general = f"${N}^T{X} - {DELTA} = 0$"
            self._hesse.show(tr("Hesse normal form"), general, filled, [*_numbered("n", D), DELTA], [*n, offset])
        if not bounded:
            remark = tr("There is no boundary to build on. Give $\\mathbf{w}$ a length.")
        else:
            remark = tr("The school form's $b$ is not the bias $b$.") if theme.look.bias == "b" and 1 < D <= 3 else ""
        self._remark.set(remark and tex.tinted("muted", remark))

    def _show_explicit(self, form: forms.Explicit, symbols: Sequence[str]) -> None:
        alone, others = symbols[form.axis], symbols[: form.axis]
        slopes = ["m"] if form.axis == 1 else _numbered("m", form.axis)
        if form.axis == 0:
            title, general, filled = tr("Position"), "k", short(form.intercept)
        else:
            title, filled = tr("Slope and intercept"), linear(form.slopes, form.intercept, others)
            general = (
                f"m{others[0]} + k" if form.axis == 1 else f"f({others[0]}, {'…, ' * (form.axis > 2)}{others[-1]})"
            )
        if form.axis < len(symbols) - 1 <= 2:
            title = tr("Vertical")
        values = [*form.slopes.tolist(), form.intercept]
        self._explicit.show(title, f"${alone} = {general}$", f"${alone} = {filled}$", [*slopes, "k"], values)
