"""Graphs of functions of one x, and the handles that move and widen a basis function."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import REACH, Cursor, Grip, Pointer, Rank, distances_to
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis, Term
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short

_STRIDE = 3.0  # pixels between samples


def graph_of(line: Hyperplane) -> Hyperplane:
    """The graph of y(x), which is a hyperplane in one more dimension."""
    return Hyperplane(np.append(line.w, -1.0), line.w0)


def limits(s: Sketch) -> tuple[Array, Array]:
    """The least and the greatest view coordinates in view."""
    return s.mapping.view(s.mapping.corners[3]), s.mapping.view(s.mapping.corners[1])


def near_view(s: Sketch, x: Any, y: Any) -> Array:
    """The points (x, y), any that are very far away brought in to where they are still out of sight."""
    low, high = limits(s)
    return np.stack(np.broadcast_arrays(x, y), axis=-1).clip(low - 1e3 * (high - low), high + 1e3 * (high - low))


def places(s: Sketch, terms: Iterable[Term] = ()) -> Array:
    """Where to sample a graph, of shape (n, 1): across the view, and closely round any narrow basis function."""
    (low, _), (high, _) = limits(s)
    step = _STRIDE / abs(s.mapping.zoom[0])
    close = [t.centre[0] + t.width * np.linspace(-6, 6, 49) for t in terms if t.centre and t.width < 4 * step]
    x = np.concatenate([np.arange(low, high + step, step), *close[:100]])
    return np.sort(x[(x >= low) & (x <= high + step)])[:, None]


def graph(
    s: Sketch, X: Array, y: Array, role: str, width: float = 2.0, dash: ink.Dash = (), alpha: float = 1.0
) -> Array:
    """Draw y against X, and return its pixels."""
    px = s.mapping.px(near_view(s, X[:, 0], y))
    # A flat tail needs only its ends, and wide lines are slow to draw.
    level = np.round(px[:, 1] * 4)
    bends = np.ones(len(px), bool)
    bends[1:-1] = (level[1:-1] != level[:-2]) | (level[1:-1] != level[2:])
    s.screen.curve(px[bends], role, width, dash, alpha)
    return px


def offer_graph(s: Sketch, px: Array, grip_at: Callable[[float], Grip], rank: int = Rank.MARK) -> None:
    """Let a graph be hovered or grabbed. `grip_at` is given the x under the pointer."""

    def hit(at: Array) -> tuple[float, Grip] | None:
        distance = float(np.fmin.reduce(distances_to(px[:-1], np.diff(px, axis=0), at), initial=np.inf))
        return (distance, grip_at(float(s.mapping.tidy(s.mapping.view(at))[0]))) if distance <= REACH - 2 else None

    s.pick(hit, rank)


def slid(pointer: Pointer, x: float) -> float:
    """An x, carried sideways with the pointer."""
    return float(pointer.carry(np.array([x, 0.0]))[0])


def curve_role(j: int) -> str:
    """The colour of φ_j."""
    return f"class{j - 1}" if j else "muted"


class Shaper:
    """Handles on Gaussians and sigmoids of one x. Of handles that would crowd, those of `active` are shown."""

    def __init__(self, propose: Callable[[str, Basis], None]) -> None:
        self._propose = propose
        self.active = 1  # the j of the function that was last touched

    def paint(self, s: Sketch, basis: Basis, spots: Sequence[tuple[float, float]], all_widths: bool = False) -> None:
        """`spots` holds each function's height at μ and at μ + s."""
        self.active = min(self.active, len(basis)) or 1
        if not s.live or basis.family == "polynomial":
            return
        drawn: list[Array] = []
        for j in sorted(range(1, len(basis) + 1), key=lambda j: j != self.active):
            term, heights = basis.terms[j - 1], spots[j - 1]
            if not term.centre:
                continue
            centre, edge = near_view(s, [term.centre[0], term.centre[0] + term.width], heights)
            knobs = [(centre, self.centre_grip(basis, j), "circle")]
            if j == self.active or all_widths:
                knobs.append((edge, self._width_grip(basis, j), "diamond"))
            if j == self.active:
                s.segment((centre[0], edge[1]), edge, curve_role(j), 1.2, ink.DOTTED)
            for at, grip, shape in knobs:
                px = s.mapping.px(at)
                if j == self.active or all(np.abs(px - other).max() > 11 for other in drawn):
                    drawn.append(px)
                    s.handle(at, grip, curve_role(j), 4.5, shape)
            if j == self.active:
                s.label(centre, r"$\mu$", curve_role(j), (-1, -1), 6)
                s.label(edge, r"$\mu + s$", curve_role(j), (1, -0.4), 8)

    def centre_grip(self, basis: Basis, j: int) -> Grip:
        term = basis.terms[j - 1]

        def drag(pointer: Pointer) -> None:
            self.active = j
            moved = replace(term, centre=(slid(pointer, term.centre[0]),))
            self._propose(later("Move a basis function"), basis.with_term(j - 1, moved))

        tip, hint = rf"$\mu_{{{j}}} = {short(term.centre[0])}$", tr("Drag sideways to move the centre $\\mu$.")
        return Grip(("centre", j), tip, hint, drag, partial(self._activate, j), cursor=Cursor.SizeHorCursor)

    def _activate(self, j: int, _: Pointer) -> None:
        self.active = j

    def _width_grip(self, basis: Basis, j: int) -> Grip:
        term = basis.terms[j - 1]

        def drag(pointer: Pointer) -> None:
            self.active = j
            width = max(slid(pointer, term.width), float(pointer.mapping.tidy(2 * pointer.mapping.pixel)[0]))
            terms = (replace(t, width=width) if pointer.shift or i == j else t for i, t in enumerate(basis.terms, 1))
            self._propose(later("Change a width"), Basis(1, tuple(terms)))

        hint = tr("Drag sideways to change the width $s$; with Shift, every curve's.")
        return Grip(("width", j), f"$s = {short(term.width)}$", hint, drag, cursor=Cursor.SizeHorCursor)


def spots_of(basis: Basis, weights: Iterable[float]) -> list[tuple[float, float]]:
    """The height of each weighted function at μ and at μ + s."""
    at = {"gaussian": (1.0, float(np.exp(-0.5))), "sigmoid": (0.5, 1 / (1 + float(np.exp(-1))))}
    heights = (at.get(term.kind, (0.0, 0.0)) for term in basis.terms)
    return [(w * a, w * b) for (a, b), w in zip(heights, weights, strict=False)]
