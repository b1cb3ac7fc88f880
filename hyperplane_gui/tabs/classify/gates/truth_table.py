"""The Gates page: each row's inputs, an output to toggle, and the arithmetic of y for the present line."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from hyperplane_gui import theme
from hyperplane_gui.canvas.ink import GLYPHS
from hyperplane_gui.core.gates import INPUTS, NAMES, Gate, corners, gallery
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text import tex
from hyperplane_gui.text.equations import substitution
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.controls import Choice, button, chip, column, empty, row
from hyperplane_gui.widgets.text import Text, label
from hyperplane_gui.worksheet.gates import gate_of, table_rows, with_gate, with_simplest_line

GALLERY = "gates"


def choose(tab: Classify, gate: Gate) -> None:
    before = gate_of(tab.state)
    tab.part.apply(later("Choose a logic gate"), with_gate(tab.state, gate))
    if not before or before.inputs != gate.inputs:
        tab.fit()


class TruthTable:
    def __init__(self, tab: Classify) -> None:
        self._tab = tab
        self._rows: list[tuple[QToolButton, Text]] = []
        counts = {n: tr("{n} inputs", n=n) for n in INPUTS}
        self._inputs = Choice(counts, self._set_inputs, "gate-inputs", tr("Number of inputs"))
        self._name = Choice({}, partial(choose, tab), "gate-name", tr("Logic gate"))
        self._gallery = chip(tr("Gallery"), self._toggle_gallery, "gate-gallery", tr("Gallery of logic gates"))
        self._gallery.setAutoRaise(False)
        self._solve = button(tr("Take the simplest weights"), self._take_line, "gate-weights")
        table = QWidget()
        self._grid = QGridLayout(table)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(1)
        self._grid.setHorizontalSpacing(7)
        top = row(self._inputs, self._name, None, self._gallery)
        self.widget = column(top, table, row(self._solve, None), None, spacing=4)
        tab.watch(self.widget, self._update)

    def _set_inputs(self, inputs: int) -> None:
        gate = gate_of(self._tab.state)
        if gate and gate.inputs != inputs:
            named = {other.name: other for other in gallery(inputs) if other.outputs in NAMES}
            choose(self._tab, named.get(gate.name, named["AND"]))

    def _toggle(self, place: int) -> None:
        if gate := gate_of(self._tab.state):
            self._tab.part.apply(later("Toggle an output"), with_gate(self._tab.state, gate.toggled(place)))

    def _toggle_gallery(self) -> None:
        self._tab.open_companion(None if self._tab.companion == GALLERY else GALLERY)

    def _take_line(self) -> None:
        self._tab.part.apply(later("Take the separating line"), with_simplest_line(self._tab.state))

    def _build(self, inputs: int) -> None:
        empty(self._grid)
        self._rows, centred = [], Qt.AlignmentFlag.AlignCenter
        for j, heading in enumerate([*(f"$x_{j + 1}$" for j in range(inputs)), tr("Output")]):
            self._grid.addWidget(label(heading), 0, j, centred)
        self._grid.addWidget(Text(r"$y(\mathbf{x})$"), 0, inputs + 1)
        for place, x in enumerate(corners(inputs)):
            for j, bit in enumerate(x):
                self._grid.addWidget(label(f"${bit:.0f}$"), place + 1, j, centred)
            tip = tr("Click to change this output. 1 is the class $t = +1$, and 0 is $t = -1$.")
            output, sum_ = (
                chip("", partial(self._toggle, place), f"output-{place}", tip, False),
                Text(name=f"sum-{place}"),
            )
            output.setAutoRaise(False)
            self._grid.addWidget(output, place + 1, inputs, centred)
            self._grid.addWidget(sum_, place + 1, inputs + 1)
            self._rows.append((output, sum_))

    def _update(self) -> None:
        tab, state = self._tab, self._tab.state
        if not (gate := gate_of(state)):
            return
        if len(self._rows) != len(gate.outputs):
            self._build(gate.inputs)
        self._inputs.set(gate.inputs)
        named = [Gate(outputs) for outputs in NAMES if len(outputs) == len(gate.outputs)]
        self._name.offer({other: other.name for other in (*named, gate)})
        self._name.set(gate)
        self._gallery.setChecked(tab.companion == GALLERY)
        self._solve.setVisible(gate.separable and not state.basis)
        line, rows = state.line, table_rows(state)
        for (output, sum_), bit, i, wrong in zip(self._rows, gate.outputs, rows, tab.wrong(rows), strict=True):
            k, x = int(state.data.targets[i]), tab.problem.Phi[i]
            if output.text() != (text := f"{GLYPHS[k]} {bit}"):
                output.setText(text)
                output.setStyleSheet(f"QToolButton {{ color: {theme.colour(f'class{k}')}; padding: 0 3px }}")
            role, mark = ("wrong", "✗") if wrong else ("good", "✓")
            result = tex.tinted(role, rf"{short(float(line.score(x)), 4)}\;\text{{{mark}}}")
            # Dots in place of crosses keep a row of three inputs on one line.
            sum_.set("$" + substitution(line.w, x, line.w0).replace(r"\times", r"\cdot") + f" = {result}$")
