"""The curves, their legend, their weighted sum and the cursor."""

from dataclasses import replace
from functools import partial

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.graphs import (
    Shaper,
    curve_role,
    graph,
    limits,
    near_view,
    offer_graph,
    places,
    slid,
    spots_of,
)
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer, Rank
from hyperplane_gui.canvas.labels import typeset
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.tabs.basis.base import BasisFunctions
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import LARGEST, short

_LEAST_LEVER = 0.05  # where |φ| is smaller, a pixel's drag would fling the weight far


class Figure:
    def __init__(self, tab: BasisFunctions) -> None:
        self._tab, self._shaper = tab, Shaper(self._reshape)
        self._subject: object = None
        canvas = tab.canvas
        canvas.add(Depth.LINES, self._paint_curves)
        canvas.add(Depth.MARKS, self._paint_cursor)
        canvas.add(Depth.HANDLES, self._paint_handles)
        canvas.add(Depth.LINES + 1, self._paint_legend)
        canvas.hovered.connect(self._hovered)
        tab.selection.hover_changed.connect(canvas.redraw)
        tab.selection.changed.connect(self._selected)
        tab.watch(canvas, self._follow)

    def fit(self) -> None:
        state = self._tab.state
        low, high = state.span
        y = state.values(np.linspace(low, high, 201)[:, None])
        with np.errstate(all="ignore"):
            y = np.column_stack((y * state.weights, y @ state.weights)) if state.weighted else y[:, state.drawn]
        y = np.append(np.nan_to_num(y).clip(-LARGEST, LARGEST), 0.0)
        legend = 0.2 * (high - low) * (len(state.drawn) > 1 or state.weighted)
        y = np.append(y, y.max() + 0.08 * np.ptp(y) * state.weighted)  # for the value written over the sum
        self._tab.canvas.fit([(low, y.min()), (high + legend, y.max() or float(not y.any()))], 0.07)

    def _follow(self) -> None:
        state = self._tab.state
        if (subject := (state.basis.family, state.swept, state.weighted, state.span)) != self._subject:
            self._subject, self._shaper.active = subject, (len(state.basis) + 1) // 2
            self.fit()
        self._tab.canvas.configure(axes=Axes("$x$", r"$w_j\,\phi_j(x),\; y(x)$" if state.weighted else r"$\phi_j(x)$"))

    def _paint_curves(self, s: Sketch) -> None:
        tab, state = self._tab, self._tab.state
        X = places(s, state.basis.terms)
        Phi = state.values(X)
        with np.errstate(all="ignore"):
            Y, total = Phi * state.weights if state.weighted else Phi, Phi @ state.weights
        for j in state.drawn:
            stressed = s.live and j == tab.hovered
            width = (1.3 if state.weighted else 2.0) + 1.5 * stressed
            px = graph(s, X, Y[:, j], curve_role(j), width, () if j else ink.DASHED)
            offer_graph(s, px, partial(self._curve_grip, j))
        if state.weighted:
            offer_graph(s, graph(s, X, total, "ink", 3), self._sum_grip)

    def _curve_grip(self, j: int, x: float) -> Grip:
        state = self._tab.state
        phi, w = float(state.values(np.array([[x]]))[0, j]), state.weights[j]
        if not state.weighted:
            shaped = j and state.basis.family != "polynomial"
            grip = self._shaper.centre_grip(state.basis, j) if shaped else Grip(None)
            return replace(grip, key=("curve", j), tip=rf"$\phi_{{{j}}}({short(x)}) = {short(phi)}$")

        def drag(pointer: Pointer) -> None:
            shift, pixel = pointer.shift_in_world[1] / phi, pointer.mapping.pixel[1] / abs(phi)
            self._tab.part.preview(later("Change a weight"), state.with_weight(j, to_resolution(w + shift, 2 * pixel)))

        tip = rf"$w_{{{j}}}\,\phi_{{{j}}}({short(x)}) = {short(w)} \times {short(phi)} = {short(w * phi)}$"
        if not _LEAST_LEVER <= abs(phi) <= LARGEST:
            return Grip(("curve", j), tip)
        hint = tr("Drag up or down to change this weight.")
        return Grip(("curve", j), tip, hint, drag, cursor=Cursor.SizeVerCursor)

    def _sum_grip(self, x: float) -> Grip:
        return Grip("sum", f"$y({short(x)}) = {short(self._tab.state.total(x))}$")

    def _paint_cursor(self, s: Sketch) -> None:
        tab, state = self._tab, self._tab.state
        (_, bottom), (_, top) = limits(s)
        x, foot = state.cursor, near_view(s, state.cursor, bottom + 14 * s.mapping.pixel[1])

        def put(x: float) -> None:
            tab.part.preview(later("Move the cursor"), replace(state, cursor=x))

        s.segment((foot[0], bottom), (foot[0], top), "muted", 1, ink.DASHED)
        for j, phi in zip(state.drawn, tab.readings()[state.drawn].tolist(), strict=True):
            if not np.isnan(y := phi * state.weights[j] if state.weighted else phi):
                s.dot(near_view(s, x, y), curve_role(j), 2.6)
        if state.weighted and np.isfinite(y := state.total(x)):
            s.dot(near_view(s, x, y), "ink", 4)
            falling = state.total(x + 20 * s.mapping.pixel[0]) < y
            s.label(near_view(s, x, y), f"$y = {short(y, 4)}$", towards=(1 if falling else -1, -1))
        hint = tr("Drag the cursor to read every $\\phi_j(x)$ in the table.")
        grip = Grip("cursor", "", hint, lambda pointer: put(slid(pointer, x)), cursor=Cursor.SizeHorCursor)
        s.handle(foot, grip, "ink", 5.5, "triangle")
        s.grab((foot[0], bottom), (foot[0], top), grip, Rank.CLOUD)
        s.label(foot, f"$x = {short(x)}$", "ink", (1, 0), 11)
        hint = tr("Click to put the cursor here. Drag to pan, and scroll to zoom.")
        s.backdrop(
            Grip("backdrop", "", hint, None, lambda p: put(p.mapping.tidy(p.world)[0]), None, Cursor.CrossCursor)
        )

    def _paint_handles(self, s: Sketch) -> None:
        state = self._tab.state
        weights: Array = np.array(state.weights[1:]) if state.weighted else np.ones(len(state.basis))
        self._shaper.paint(s, state.basis, spots_of(state.basis, weights), state.swept == "width")

    def _paint_legend(self, s: Sketch) -> None:
        state = self._tab.state
        lines = [tex.tinted("ink", "━ $y(x)$")] if state.weighted else []
        _, top, right, bottom = s.mapping.box
        room = max(int((bottom - top - 16) / typeset(r"$\phi_0$", 0.95).size().height()) - len(lines), 1)
        listed = state.drawn if len(state.drawn) <= room else state.drawn[: room - 1]
        for j in listed:
            lines.append(tex.tinted(curve_role(j), "━" if j else "╍") + f" ${self._caption(j)}$")
        if listed != state.drawn:
            lines.append("⋮")
        gaussian = state.basis.family == "gaussian"
        left, *_ = s.note("\n".join(lines), "top-right" if gaussian else "bottom-right", size=0.95)
        if state.weighted:  # no corner is then sure to be free, so the curves stop short of the legend
            s.screen.polygon([(left - 8, top), (right, top), (right, bottom), (left - 8, bottom)], "paper", 1)

    def _caption(self, j: int) -> str:
        state = self._tab.state
        if not j:
            return r"\phi_0 = 1"
        term = state.basis.terms[j - 1]
        if term.powers:
            return f"x^{{{term.powers[0]}}}"
        centre, width = rf"\mu = {short(term.centre[0], 4)}", f"s = {short(term.width, 4)}"
        return {"centre": centre, "width": width}.get(state.swept, f"{centre}, {width}")

    def _reshape(self, name: str, basis: Basis) -> None:
        self._tab.part.preview(name, replace(self._tab.state, basis=basis))

    def _hovered(self, grip: Grip | None) -> None:
        key = grip.key if grip else None
        self._tab.selection.hover(key[1] - self._tab.state.drawn.start if isinstance(key, tuple) else None)

    def _selected(self) -> None:
        if len(rows := self._tab.selection.rows):
            self._shaper.active = int(rows[0]) + self._tab.state.drawn.start
            self._tab.canvas.redraw()
