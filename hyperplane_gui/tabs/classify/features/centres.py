"""The centres of Gaussians and sigmoids on the canvas: placed, dragged, widened and removed."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import REACH, Cursor, Grip, Pointer, Rank, Target, near_segment
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Term
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text import equations
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.worksheet import features

ROLE = "offset"
MOST_OUTLINED, MOST_SHOWN = 6, 150
_CIRCLE = np.exp(1j * np.linspace(0, math.tau, 73)).view(float).reshape(-1, 2)
_ARMS = 4.0 * np.eye(2)
_ABOVE_THE_LINE = np.array([0, -34.0])  # in 1-D the knobs stand clear of the points


def _tip(j: int, term: Term) -> str:
    return rf"$\varphi_{{{j + 1}}}$: $\boldsymbol{{\mu}} = {equations.vector(term.centre)},\; s = {short(term.width)}$"


class Centres:
    """`chosen` is the index of the function last touched. While `placing`, a click adds one like it."""

    def __init__(self, space: Space) -> None:
        self._space, self._tab = space, space.tab
        self._chosen, self.placing = 0, False
        space.canvas.add(Depth.GUIDES, self._paint_outlines)
        space.canvas.add(Depth.HANDLES, self._paint_knobs)

    @property
    def terms(self) -> dict[int, Term]:
        """The functions that have a centre, by their index."""
        basis = self._tab.state.basis
        return {j: term for j, term in enumerate(basis.terms if basis else ()) if term.kind in ("gaussian", "sigmoid")}

    @property
    def chosen(self) -> int:
        terms = self.terms
        return self._chosen if self._chosen in terms else max(terms, default=0)

    def choose(self, j: int) -> None:
        self._chosen = j
        self._tab.refresh()

    def remove(self, j: int) -> None:
        self._tab.part.apply(later("Remove a centre"), features.removed(self._tab.state, j))

    def _shown(self) -> dict[int, Term]:
        terms = self.terms
        return terms if len(terms) <= MOST_SHOWN else {self.chosen: terms[self.chosen]}

    def _paint_outlines(self, s: Sketch) -> None:
        terms, axes = self._shown(), s.mapping.frame.axes[:2]
        if not (terms and axes[1].any() and self._space.flat):
            return
        if len(terms) > MOST_OUTLINED:
            terms = {self.chosen: terms[self.chosen]} if s.live else {}
        for term in terms.values():
            if term.kind == "gaussian":
                s.curve(term.centre + term.width * _CIRCLE @ axes, ROLE, 1.0, ink.DASHED, 0.7)
            else:
                s.line(Hyperplane(np.array(term.direction)).through(np.array(term.centre)), ROLE, 1.0, ink.DASHED, 0.7)

    def _paint_knobs(self, s: Sketch) -> None:
        terms, screen = self._shown(), s.screen
        if not terms:
            return
        chosen, lift = self.chosen, _ABOVE_THE_LINE * (not s.mapping.frame.axes[1].any())
        hint = tr("Drag to move this centre. Right-click to remove it.")
        spots = s.mapping.px(np.array([term.centre for term in terms.values()])) + lift
        if len(terms) > MOST_OUTLINED:  # many knobs would pass for points
            screen.segment(spots[:, None] - _ARMS, spots[:, None] + _ARMS, ROLE, 1.0)
        for (j, term), px, seen in zip(terms.items(), spots, s.mapping.holds(spots).tolist(), strict=True):
            grip = Grip(
                ("centre", j), partial(_tip, j, term), hint, partial(self._move, j, term), partial(self._click, j)
            )
            if seen and (len(terms) <= MOST_OUTLINED or s.hot == grip.key or (j == chosen and s.live)):
                screen.handle(px, grip, ROLE, 6, "plus")
                screen.label(px, rf"$\varphi_{{{j + 1}}}$", ROLE, (-1, -1))
            elif seen:
                s.targets.append(Target(Rank.POINT, near_segment(px, px, grip, REACH), grip, px))
        if s.live:
            self._paint_width(s, chosen, terms[chosen], lift)
        if s.live and self.placing and self._tab.pages.current == "features":
            grip = Grip("place", "", tr("Click to place a centre."), click=self._place, cursor=Cursor.CrossCursor)
            s.backdrop(grip, Rank.POINT + 2)

    def _paint_width(self, s: Sketch, j: int, term: Term, lift: Array) -> None:
        centre, axes = np.array(term.centre), s.mapping.frame.axes[:2]
        arm = term.width * (np.array(term.direction) if term.kind == "sigmoid" else axes[0])
        start, end = s.mapping.px([centre, centre + arm]) + lift
        if np.hypot(*(end - start)) < 14:
            return

        def widen(pointer: Pointer) -> None:
            new = arm + pointer.shift_in_world
            length, pixel = float(np.linalg.norm(new)), float(pointer.mapping.pixel.max())
            changed = replace(term, width=float(to_resolution(max(length, 2 * pixel), 2 * pixel)))
            if term.kind == "sigmoid" and length:
                changed = replace(changed, direction=tuple(new / length))
            self._tab.part.preview(later("Change a width"), features.with_term(self._tab.state, j, changed))

        hint = tr("Drag to change the width $s$, and a sigmoid's direction.")
        s.screen.segment(start, end, ROLE, 1.0)
        s.screen.handle(end, Grip("width", f"$s = {short(term.width)}$", hint, widen), ROLE, 4)
        s.screen.label((start + end) / 2, "$s$", ROLE, (0, -1), 3)

    def _move(self, j: int, term: Term, pointer: Pointer) -> None:
        self._chosen = j
        centre = pointer.carry(np.array(term.centre), self._tab.tools.snap and not pointer.by_key)
        moved = features.with_term(self._tab.state, j, replace(term, centre=tuple(centre)))
        self._tab.part.preview(later("Move a centre"), moved)

    def _click(self, j: int, pointer: Pointer) -> None:
        (self.remove if pointer.right else self.choose)(j)

    def _place(self, pointer: Pointer) -> None:
        state, centre = self._tab.state, pointer.mapping.tidy(pointer.world, self._tab.tools.snap)
        placed = features.placed(state, centre, self.terms[self.chosen])
        self._chosen = placed.line.dimension - 1
        self._tab.part.apply(later("Place a centre"), placed)
