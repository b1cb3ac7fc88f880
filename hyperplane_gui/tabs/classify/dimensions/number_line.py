"""What the 1-D view adds: the number line itself, and the graph of y(x) over it."""

import math
from collections.abc import Callable

import numpy as np

from hyperplane_gui.canvas.boundary import Propose
from hyperplane_gui.canvas.graphs import graph_of
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.text import equations
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short


def paint_number_line(s: Sketch) -> None:
    flat, step = s.flat, s.mapping.grid[0]
    left, right = s.mapping.view(s.mapping.corners[:2])[:, 0]
    flat.arrow((left, 0), (right, 0), "muted", 1.4)
    ticks = s.mapping.px(np.arange(math.ceil(left / step), math.floor(right / step) + 1.0)[:, None] * step)
    s.screen.segment(ticks - (0, 4), ticks + np.array([0, 4]), "muted", 1)


def paint_stems(s: Sketch, line: Hyperplane, X: Array, role: str, width: float = 1.0, alpha: float = 0.45) -> None:
    """From each point to the graph: its length is y."""
    tops = np.column_stack((X, line.score(X)))
    s.flat.segment(tops * (1, 0), tops, role, width, alpha=alpha)
    s.flat.dot(tops, role, 1.2 * width + 0.6, width=0.8)


def paint_graph(s: Sketch, line: Hyperplane, symbol: str, propose: Propose, dense: bool) -> None:
    """A `dense` cloud swells the number line, so the boundary's label keeps further from it."""
    mapping, flat, (w,) = s.mapping, s.flat, line.w.tolist()
    graph = graph_of(line)
    if (ends := flat.line(graph, "w", 3.0 if s.hot == "graph" else 2.0)) is None:
        return
    ends = ends[ends[:, 0].argsort()]
    equation = f"$y(x) = {equations.linear(line.w, line.w0, [symbol], lambda v: short(v, 4))}$"

    def lift(pointer: Pointer) -> None:
        across, up = (pointer.at - pointer.start) / pointer.mapping.zoom
        w0 = to_resolution(line.w0 + up - w * across, 2 / abs(pointer.mapping.zoom[1]))
        propose(later("Lift the graph"), Hyperplane(line.w, float(w0)))

    hint = tr("Drag to lift the graph: $w_0$ changes and $w$ stays.")
    s.screen.grab(ends[0], ends[1], Grip("graph", equation, hint, lift))
    places = ends[0] + np.array([[0.13], [0.87]]) * (ends[1] - ends[0])
    s.screen.label(places[int(w >= 0)], equation, "w", (-math.copysign(1, w), -1), 12)
    root = np.array([-line.w0 / w]) if abs(line.w0) < 1e100 * abs(w) else None
    if root is not None:
        s.label(root, f"${symbol} = {short(root[0], 4)}$", "ink", (-math.copysign(1, w), -1), 46 if dense else 14)
    # The graph tilts about the boundary if that is in view, and otherwise about its own middle.
    in_view = root is not None and mapping.holds(mapping.px(root), 20)
    pivot = np.array([root[0], 0.0]) if root is not None and in_view else mapping.view(ends.mean(axis=0))
    hint = tr("Drag to tilt the graph. Its slope is $w$.")
    for k, place in enumerate(places if s.live else ()):
        if abs(place[0] - flat.mapping.px(pivot)[0]) > 25:
            grip = Grip(("tilt", k), equation, hint, _tilt(pivot, place, propose), cursor=Cursor.SizeVerCursor)
            s.screen.handle(place, grip, "w")


def _tilt(pivot: Array, place: Array, propose: Propose) -> Callable[[Pointer], None]:
    def tilt(pointer: Pointer) -> None:
        mapping = pointer.mapping
        run, rise = mapping.view(place + (pointer.at - pointer.start) * (0, 1)) - pivot
        w = to_resolution(rise / run, 2 / abs(mapping.zoom[1] * run))
        propose(later("Change w"), Hyperplane(np.array([w]), pivot[1] - w * pivot[0]))

    return tilt
