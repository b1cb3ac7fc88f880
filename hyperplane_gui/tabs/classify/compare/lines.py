"""The compared lines on the canvas. Lines that coincide take turns, dash by dash, so that each stays visible."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from hyperplane_gui.canvas.grips import Grip
from hyperplane_gui.canvas.labels import typeset
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.tabs.classify.compare import naming
from hyperplane_gui.tabs.classify.compare.fits import ROLES, Drawn, Fits
from hyperplane_gui.tabs.classify.compare.tracing import Stroke, trace
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text import equations, tex
from hyperplane_gui.text.language import tr

_DASH, _TOGETHER = 11.0, 5.0  # pixels


def paint(s: Sketch, space: Space, fits: Fits) -> None:
    drawn = fits.drawn()
    if not drawn:
        return
    seen = []
    for one, stroke in _strokes(s, space, drawn):
        ends = trace(s, space, one.line, stroke, Grip(("compare", one.method), partial(_tip, space, one)))
        if ends is not None:
            seen.append((one, ends))
    if not (space.flat or space.solid):
        s.note(
            tr("The compared lines are cuts through this view. Take one to see its true sides."),
            "bottom-left",
            "muted",
            0.9,
        )
    if seen:
        _name(s, space, seen)


def _strokes(s: Sketch, space: Space, drawn: list[Drawn]) -> Iterator[tuple[Drawn, Stroke]]:
    probes = _probes(s, space)
    marks = [_fingerprint(s, one.line, probes) for one in drawn]
    own = space.tab.state.line
    own_mark = _fingerprint(s, own, probes) if own.norm else None
    groups: list[list[int]] = []
    for i, mark in enumerate(marks):
        group = next((group for group in groups if any(_close(mark, marks[j]) for j in group)), None)
        if group is None:
            groups.append([i])
        else:
            group.append(i)
    for group in groups:
        # Under the user's line they are wide enough to show on both sides of it.
        covered = own_mark is not None and any(_close(marks[i], own_mark) for i in group)
        width = 7.0 if covered else 2.0 if len(group) == 1 else 3.0
        on = _DASH / width
        for turn, i in enumerate(group):
            dash = (on, on * (len(group) - 1)) if len(group) > 1 else ()
            yield drawn[i], Stroke(ROLES[drawn[i].method], width, dash, 1.0 if drawn[i].current else 0.3, on * turn)


def _probes(s: Sketch, space: Space) -> Array:
    """Points at which to compare two hyperplanes: the view's corners if they span the space, or else some data."""
    Phi = space.tab.problem.Phi
    if space.linear and Phi.shape[1] <= 2:
        return s.mapping.world(s.mapping.corners)
    return Phi[:: len(Phi) // 50 + 1]


def _fingerprint(s: Sketch, line: Hyperplane, probes: Array) -> Array:
    """The signed distances of the probes, in pixels."""
    return (probes @ line.normal + line.w0 / line.norm) * abs(s.mapping.zoom[0])


def _close(a: Array, b: Array) -> bool:
    return bool(min(np.abs(a - b).max(), np.abs(a + b).max()) <= _TOGETHER)


def _name(s: Sketch, space: Space, seen: list[tuple[Drawn, Array]]) -> None:
    titles = [tr(LEARNERS[one.method].title) for one, _ in seen]
    lines = [ends for _, ends in seen]
    if space.linear:
        own = space.tab.state.line
        if not space.solid and own.norm and (ends := s.mapping.crossing(own)) is not None:
            lines.append(ends)
        sizes = np.array([typeset(title).size().toTuple() for title in titles])
        places = naming.places(np.array(lines), sizes, s.mapping.box, s.labels)
    else:  # of a curve only two points are known
        places = [(ends[k % 2], np.array([1, -1])) for k, ends in enumerate(lines)]
    for (one, _), title, (at, side) in zip(seen, titles, places, strict=True):
        s.screen.label(at, title, ROLES[one.method], side, naming.GAP)


def _tip(space: Space, one: Drawn) -> str:
    title = tex.tinted(ROLES[one.method], f"**{tr(LEARNERS[one.method].title)}**")
    return f"{title}\n$y = {equations.linear(one.line.w, one.line.w0, space.tab.problem.symbols)}$"
