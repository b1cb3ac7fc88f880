"""Every Boolean function of the present number of inputs, coloured by whether one hyperplane computes it."""

import math

import numpy as np

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.grips import Cursor, Grip, Rank
from hyperplane_gui.canvas.mapping import cut
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.gates import Gate, corners, gallery
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.gates.truth_table import choose
from hyperplane_gui.text.language import tr
from hyperplane_gui.worksheet.gates import gate_of

_SQUARE = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])


def gallery_canvas(tab: Classify) -> Canvas:
    canvas = tab.attach(Canvas("gallery", tr("Gallery of logic gates")))
    canvas.movable = False
    canvas.configure(axes=Axes(None, None))
    canvas.add(Depth.POINTS, lambda s: _paint(s.screen, tab))
    return canvas


def _paint(s: Sketch, tab: Classify) -> None:
    if not (present := gate_of(tab.part.settled)):
        return
    gates = gallery(present.inputs)
    across, count = math.isqrt(len(gates)), sum(gate.separable for gate in gates)
    heading = tr("**{count} of {total}** are separable (green). Click one.", count=count, total=len(gates))
    top = s.note(heading, "top")[3] + 6
    left, _, right, bottom = s.mapping.box
    start, cell = np.array([left + 6, top]), np.array([right - left - 12, bottom - top - 6]) / across
    if cell.min() < 3:
        return
    for i, gate in enumerate(gates):
        corner = start + cell * divmod(i, across)[::-1]
        pad = 2.0 if across == 4 else 1.0
        tile = corner + pad + _SQUARE * (cell - 2 * pad)
        if across == 4:
            s.polygon(tile, "good" if gate.separable else "wrong", 0.11)
            _paint_square(s, gate, corner, cell, tab)
        elif gate.separable:
            s.polygon(tile, "good", 0.6)
        else:
            s.polygon(tile, "muted", 0.12)
        if gate == present or s.hot == gate:
            s.curve([*tile, tile[0]], "accent" if gate == present else "muted", 2.5)

    def hit(px: Array) -> tuple[float, Grip] | None:
        column, row = np.floor((px - start) / cell).astype(int).tolist()
        return (0.0, _grip(tab, gates[row * across + column])) if 0 <= column < across and 0 <= row < across else None

    s.pick(hit, Rank.MARK)


def _grip(tab: Classify, gate: Gate) -> Grip:
    tip = f"{gate.name}: " + (tr("Separable") if gate.separable else tr("Not separable"))
    hint = tr("Click to put this gate on the canvas.")
    return Grip(gate, tip, hint, click=lambda _: choose(tab, gate), cursor=Cursor.PointingHandCursor)


def _paint_square(s: Sketch, gate: Gate, corner: Array, cell: Array, tab: Classify) -> None:
    """A gate of two inputs in small: its four points, a line that computes it, and its name."""
    caption = 22 * theme.look.scale
    side = 0.5 * min(cell[0], cell[1] - caption)
    middle = corner + (cell - [0, caption - 6]) / 2

    def px(x: Array) -> Array:
        return middle + (x - 0.5) * [side, -side]

    s.curve(px(_SQUARE[[0, 1, 2, 3, 0]]), "axis", 1)
    frame = 1.6 * _SQUARE - 0.3
    if (line := gate.line()) and (ends := cut(frame, line.score(frame))[1]) is not None:
        s.segment(px(ends[0]), px(ends[1]), "ink", 1.5)
    for sign, k in ((1, tab.state.positive), (-1, 1 - tab.state.positive)):
        s.dot(px(corners(2)[gate.t == sign]), f"class{k}", 3.6, ink.SHAPES[k])
    s.text((middle[0], corner[1] + cell[1] - 0.65 * caption), gate.name, "ink" if gate.separable else "wrong")
