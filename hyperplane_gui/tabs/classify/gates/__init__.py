"""Logic gates: a truth table whose outputs toggle, and a gallery of every gate."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.gates import Gate
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.gates.gallery import gallery_canvas
from hyperplane_gui.tabs.classify.gates.truth_table import GALLERY, TruthTable, choose
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.worksheet.gates import gate_of

PAGE = "gates"


def install(tab: Classify) -> None:
    def offered() -> bool:
        # The page stays while a corner is being dragged away and back.
        return gate_of(tab.part.settled) is not None

    def table() -> QWidget:
        return TruthTable(tab).widget

    def show(gate: Gate) -> None:
        present = gate_of(tab.state)
        if not present or present.inputs != gate.inputs:
            choose(tab, gate)
        tab.pages.open(PAGE)
        tab.open_companion(GALLERY)

    def paint_edges(s: Sketch, _: object) -> None:
        """The square or the cube whose corners the points are."""
        gate = None if tab.state.basis else gate_of(tab.state)
        if gate and (gate.inputs == 3 or tab.pages.current == PAGE):
            X, Z = tab.state.data.X, tab.problem.Z
            starts, ends = np.nonzero(np.triu(np.abs(X[:, None] - X).sum(axis=2) == 1))
            s.segment(Z[starts], Z[ends], "muted", 1.2, alpha=0.7)

    tab.add_overlay(Depth.GUIDES, paint_edges)
    tab.add_page(PAGE, tr("Gates"), table, tr("These points as a truth table."), offered, rank=46)
    tab.add_companion(GALLERY, tr("Gallery of logic gates"), partial(gallery_canvas, tab), offered)
    for gate in (Gate("0001"), Gate("00010111")):
        title = tr("All logic gates of {n} inputs", n=gate.inputs)
        tab.commands.append(Command("examples", f"gates-{gate.inputs}", title, partial(show, gate), group=5))
