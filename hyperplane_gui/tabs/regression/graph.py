"""With one input: the line to drag, the fitted curve with its weighted parts, the true curve, and the probe."""

from collections.abc import Callable
from functools import partial

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.graphs import (
    Shaper,
    curve_role,
    graph,
    graph_of,
    limits,
    near_view,
    offer_graph,
    places,
    slid,
    spots_of,
)
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer, Rank
from hyperplane_gui.canvas.mapping import Mapping
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.regression.generalisation import FRESH_SAMPLES, fresh_fits
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.tabs.regression.base import Regressing
from hyperplane_gui.text import equations, tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short

_MOST_PARTS = 50
_RAIL = 34  # pixels from the top edge to the handles of the basis functions


class Graph:
    def __init__(self, tab: Regressing) -> None:
        self._tab, self._fresh = tab, tab.job(tr("Fitting"))
        self._shaper = Shaper(lambda name, basis: tab.propose(name, basis=basis))
        for depth, layer, when in (
            (Depth.GUIDES, self._paint_truth, lambda: tab.shows("truth")),
            (Depth.GUIDES, self._paint_samples, lambda: tab.shows("samples")),
            (Depth.GUIDES, self._paint_parts, lambda: tab.curved() and tab.shows("parts")),
            (Depth.GUIDES + 1, self._paint_rail, tab.curved),
            (Depth.LINES, self._paint_line, tab.straight),
            (Depth.LINES, self._paint_curve, tab.curved),
            (Depth.MARKS, self._paint_probe, lambda: tab.state.probe),
        ):
            tab.canvas.add(depth, partial(self._paint_if, when, layer))

    def _paint_if(self, when: Callable[[], object], layer: Callable[[Sketch], None], s: Sketch) -> None:
        if self._tab.one_input() and when():
            layer(s)

    def _paint_line(self, s: Sketch) -> None:
        line = self._tab.state.line
        ends = s.line(graph_of(line), "ink", 3.0 if s.hot == "line" else 2.0)
        if ends is None:
            above = line.score(s.mapping.centre[:1]) > s.mapping.centre[1]
            s.note(("↑ " if above else "↓ ") + tr("The line is this way"), "top" if above else "bottom")
            return

        def slide(pointer: Pointer) -> None:
            across, up = pointer.shift_in_world
            self._propose(later("Slide the line"), line.w[0], line.w0 + up - line.w[0] * across, pointer.mapping)

        tip = f"$f(x) = {equations.linear(line.w, line.w0, 'x')}$"
        s.screen.grab(
            ends[0], ends[1], Grip("line", tip, tr("Drag to slide the line: $b$ changes and $w$ stays."), slide)
        )
        knobs = s.mapping.view(ends[0] + np.outer([0.15, 0.85], ends[1] - ends[0]))
        knobs = knobs[np.argsort(knobs[:, 0])]
        hint = tr("Drag to turn the line about its other handle.")
        for k in (0, 1) if s.live else ():
            s.handle(knobs[k], Grip(("turn", k), tip, hint, partial(self._turn, knobs[k], knobs[1 - k])))

    def _turn(self, held: Array, pivot: Array, pointer: Pointer) -> None:
        run, rise = held + pointer.shift_in_world - pivot
        across, up = pointer.mapping.pixel
        run = run if abs(run) > across else across
        w = float(to_resolution(rise / run, 2 * up / abs(run)))
        self._propose(later("Turn the line"), w, pivot[1] - w * pivot[0], pointer.mapping)

    def _propose(self, name: str, w: float, b: float, mapping: Mapping) -> None:
        self._tab.propose(name, line=Hyperplane(np.array([w]), float(to_resolution(b, 2 * mapping.pixel[1]))))

    def _paint_curve(self, s: Sketch) -> None:
        tab = self._tab
        if fitted := tab.fitted:
            X = places(s, fitted.basis.terms)
            px = graph(s, X, fitted.solution.values(X), "ink", 2.4)
            offer_graph(s, px, lambda x: Grip("curve", f"$y({short(x)}) = {short(tab.predict(np.array([[x]]))[0])}$"))
        elif tab.fit_job.busy:
            s.note(tr("Fitting") + "…", "bottom", "muted")
            if (last := tab.last_fitted) and last.basis.dimension == 1:
                graph(s, X := places(s), last.solution.values(X), "muted", 1.5, ink.DOTTED)

    def _paint_parts(self, s: Sketch) -> None:
        if not (fitted := self._tab.fitted):
            return
        X, weights = places(s, fitted.basis.terms), fitted.solution.weights[: _MOST_PARTS + 1].tolist()
        for j, w in enumerate(weights):
            with np.errstate(all="ignore"):
                y = w * (fitted.basis.terms[j - 1].values(X) if j else np.ones(len(X)))
            grip = Grip(("part", j), rf"$w_{{{j}}}\,\phi_{{{j}}}(x),\; w_{{{j}}} = {short(w)}$")
            px = graph(s, X, y, curve_role(j), 2.2 if s.hot == grip.key else 1, () if j else ink.DASHED)
            offer_graph(s, px, partial(_same, grip), Rank.CLOUD)

    def _paint_rail(self, s: Sketch) -> None:
        """Each function in miniature along the top, where its handles stay put however large its weight is."""
        basis = self._tab.state.basis
        if basis.family == "polynomial" or len(basis) > _MOST_PARTS:
            return
        pixel, X = s.mapping.pixel[1], places(s, basis.terms)
        floor, height = limits(s)[1][1] - (_RAIL + 24) * pixel, _RAIL * pixel
        left, top, right, _ = s.mapping.box
        s.screen.polygon(
            [(left, top), (right, top), (right, top + _RAIL + 28), (left, top + _RAIL + 28)], "window", 0.93
        )
        for j, phi in enumerate(basis.values(X).T, 1):
            graph(s, X, floor + height * phi, curve_role(j), 1, alpha=0.75)
        s.text((right - 24, top + 12), r"$\phi_j(x)$", size=0.9)
        self._shaper.paint(s, basis, [(floor + a, floor + b) for a, b in spots_of(basis, [height] * len(basis))])

    def _paint_truth(self, s: Sketch) -> None:
        if recipe := self._tab.state.recipe:
            X = places(s)
            px = graph(s, X, recipe.source.truth(X), "good", 1.8, ink.DASHED)
            offer_graph(s, px, partial(_same, Grip("truth", tr("The true curve, without noise"))))
            s.note(tex.tinted("good", "╍ " + tr("True curve")), "bottom-left")

    def _paint_samples(self, s: Sketch) -> None:
        tab, state = self._tab, self._tab.state
        if not (recipe := state.recipe):
            return
        basis, l2 = (state.basis, state.l2) if tab.curved() else (Basis.polynomial(1, 1), 0.0)
        work = partial(fresh_fits, recipe, basis, l2)
        X = places(s, basis.terms)
        for solution in tab.request(self._fresh, (recipe, basis, l2), work, len(basis), FRESH_SAMPLES) or ():
            graph(s, X, solution.values(X), "offset", 1, alpha=0.4)
        s.note(tex.tinted("offset", "━ " + tr("Fits to {n} fresh samples", n=FRESH_SAMPLES)), "bottom-left")

    def _paint_probe(self, s: Sketch) -> None:
        tab = self._tab
        probe, ((left, bottom), (right, top)) = np.array(tab.state.probe), limits(s)
        x, y, outside = float(probe[0]), float(tab.predict(probe[None])[0]), tab.sample.outside(probe)
        for edge, end in zip(tab.sample.bounds[:, 0].clip(left, right), (left, right), strict=True):
            s.polygon([(edge, bottom), (end, bottom), (end, top), (edge, top)], "muted", 0.07)
        role, pixel = "wrong" if outside else "offset", s.mapping.pixel[1]
        knob = near_view(s, x, np.clip(np.nan_to_num(y), bottom + 10 * pixel, top - 10 * pixel))
        grip = Grip(
            "probe",
            hint=tr("Drag the probe to predict at any $x$."),
            drag=lambda pointer: tab.propose(later("Move the probe"), probe=(slid(pointer, x),)),
            cursor=Cursor.SizeHorCursor,
        )
        s.segment((knob[0], bottom), (knob[0], top), role, 1.2, ink.DASHED)
        s.handle(knob, grip, role, 6, "diamond")
        s.grab((knob[0], bottom), (knob[0], top), grip, Rank.MARK)
        value = f"${tab.function}({short(x)}) = {short(y)}$"
        s.label(knob, value + ("\n" + tr("Outside the data") if outside else ""), role, (1, 1), 10)


def _same(grip: Grip, _x: float) -> Grip:
    return grip
