"""The SVM's margin band with its support vectors and slacks, and the margin of the user's own line."""

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import Grip, Rank, distances_to
from hyperplane_gui.canvas.mapping import cut
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS, svm
from hyperplane_gui.tabs.classify.compare.fits import ROLES, Fits
from hyperplane_gui.tabs.classify.compare.tracing import Stroke, trace
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.worksheet import comparison

_MOST_MARKED = 1000


def paint_band(s: Sketch, space: Space, fits: Fits) -> None:
    fit, role = fits.of("svm"), ROLES["svm"]
    if fit and fit.stop == "inseparable":
        s.note(tr("No hard margin exists: the classes are not separable. Lower $C$."), "bottom-left", role)
    if not (fit and fit.line and fit.line.norm and fit.support is not None):
        return
    line = fit.line
    _band(s, space, line, 1.0, role)
    if "svm" not in fits.ticked:
        trace(s, space, line, Stroke(role, 2.0), Grip("widest", tr(LEARNERS["svm"].title)))
    rows = fit.support if len(fit.support) <= _MOST_MARKED else fit.support[:0]
    space.cloud.prepare(space.points, s.mapping)
    space.cloud.paint_halos(s, space.points, space.tab.problem.training_rows[rows], role)
    if space.linear:
        _measure(s, space, line, 1 / line.norm, rf"$1/\|\mathbf{{w}}\| = {short(1 / line.norm, 4)}$", role, 0.15)
        _slacks(s, line, *(values[rows] for values in space.tab.problem.training))
    if len(rows) < len(fit.support):
        s.note(tr("{n} support vectors: too many to mark.", n=f"{len(fit.support):,}"), "bottom-left", "muted", 0.9)


def paint_own(s: Sketch, space: Space, fits: Fits) -> None:
    line = space.tab.state.line
    found = fits.value(("measures", None), comparison.measures, line)
    if found and found.margin:
        _band(s, space, line, found.margin * line.norm, "muted")
        if space.linear:
            prose = tr("Your margin: {margin}", margin=short(found.margin, 4))
            _measure(s, space, line, found.margin, prose, "ink", 0.75)


def _slacks(s: Sketch, line: Hyperplane, Phi: Array, t: Array) -> None:
    """From each point inside the margin, along w, to its own class's edge: a length of ξ/‖w‖."""
    slacks = svm.slacks(line, Phi, t)
    inside = slacks > 0
    starts, slacks = Phi[inside], slacks[inside]
    ends = starts + np.outer(t[inside] * slacks / line.norm, line.normal)
    p, step = s.mapping.px(starts), s.mapping.px(ends) - s.mapping.px(starts)
    if line.dimension == 1:  # along the number line they would all overlap, so each hangs at its own depth
        hung = p + np.outer(14 + np.linspace(0, min(5 * len(p), 110), len(p)), (0, 1))
        s.screen.segment(p, hung, ROLES["svm"], 1, alpha=0.3)
        p = hung
    s.screen.segment(p, p + step, ROLES["svm"], 1.2, alpha=0.7)

    def hit(px: Array) -> tuple[float, Grip] | None:
        distances = distances_to(p, step, px)
        k = int(distances.argmin())
        tip = tr("Slack") + rf" $\xi = 1 - t\,y = {short(slacks[k])}$"
        return (float(distances[k]), Grip("slack", tip)) if distances[k] <= 4 else None

    if len(slacks):
        s.pick(hit, Rank.MARK)


def _band(s: Sketch, space: Space, line: Hyperplane, height: float, role: str) -> None:
    """The region where |y| ≤ height, and its two edges."""
    mapping = s.mapping
    if space.linear and not space.solid:
        above = cut(mapping.corners, mapping.corner_heights(line) + height)[0]
        s.screen.polygon(cut(above, height - mapping.heights(line, above))[0], role, 0.12)
    for y in (-height, height):
        tip = tr("The edge of the margin, where $y = {y}$", y=short(y))
        trace(s, space, line, Stroke(role, 1.2, ink.DASHED), Grip(("edge", role, y > 0), tip), y)


def _measure(s: Sketch, space: Space, line: Hyperplane, width: float, prose: str, role: str, along: float) -> None:
    """An arrow along w, from the line to the edge of its margin. `along` is how far along the line it stands."""
    if space.solid:
        section = space.solid.section(line)
        if not len(section):
            return
        foot = (section.mean(axis=0) + section[int(along * len(section))]) / 2
    elif (ends := s.mapping.crossing(line)) is not None:
        foot = s.mapping.world(ends[0] + along * (ends[1] - ends[0]))
    else:
        return
    start, end = s.mapping.px(foot), s.mapping.px(foot + width * line.normal)
    if line.dimension == 1:  # every point of the world is on the number line, which is crowded
        start[1] = end[1] = s.mapping.box[1] + (along + 0.05) * (s.mapping.box[3] - s.mapping.box[1])
    s.screen.arrow(start, end, role, 1.5)
    s.screen.label(end if s.mapping.holds(end) else start, prose, role, end - start)
