"""A strip under the curves with one stem to drag for each weight."""

from functools import partial

import numpy as np

from hyperplane_gui import theme
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.graphs import curve_role, near_view
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.rounding import nice
from hyperplane_gui.tabs.basis.base import BasisFunctions
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import LARGEST, short
from hyperplane_gui.worksheet.curves import Curves


class WeightStrip(Canvas):
    def __init__(self, tab: BasisFunctions) -> None:
        super().__init__("basis-weights", tr("The weights"), equal=False)
        self._tab, self.movable = tab, False
        self._range: tuple[int, float] | None = None
        self.setFixedHeight(round(150 * theme.look.scale))
        self.configure(axes=Axes("", "$w_j$", whole=True))
        self.add(Depth.HANDLES, self._paint)
        self.hovered.connect(self._hovered)
        tab.selection.hover_changed.connect(self.redraw)
        tab.attach(self)
        tab.watch(self, self._follow)

    def _follow(self) -> None:
        weights = self._tab.state.weights
        reach = nice(min(max(2, *map(abs, weights)), LARGEST))
        if not self.dragging and (len(weights), reach) != self._range:
            self._range = len(weights), reach
            self.fit([(-0.5, -1.25 * reach), (len(weights) - 0.5, 1.25 * reach)], 0)

    def _paint(self, s: Sketch) -> None:
        state = self._tab.state
        hint = tr("Drag up or down to change this weight.")
        for j, w in enumerate(state.weights):
            tip = near_view(s, j, w)
            s.segment((j, 0), tip, curve_role(j), 5 if j == self._tab.hovered else 3)
            drag = partial(self._drag, state, j)
            s.handle(tip, Grip(j, f"$w_{{{j}}} = {short(w)}$", hint, drag, cursor=Cursor.SizeVerCursor), curve_role(j))
            if len(state.weights) <= 16:
                s.label((j, 0), f"$w_{{{j}}}$", curve_role(j), (0, 1 if w >= 0 else -1), 5)

    def _drag(self, state: Curves, j: int, pointer: Pointer) -> None:
        w = pointer.carry(np.array([j, state.weights[j]]))[1]
        self._tab.part.preview(later("Change a weight"), state.with_weight(j, w))

    def _hovered(self, grip: Grip | None) -> None:
        self._tab.selection.hover(grip.key if grip and isinstance(grip.key, int) else None)
