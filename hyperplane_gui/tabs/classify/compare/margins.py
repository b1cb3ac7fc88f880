"""The SVM's margin band with its support vectors and slacks, and the margin of the user's own line."""

from typing import TYPE_CHECKING

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import Grip, Rank
from hyperplane_gui.canvas.mapping import cut
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import svm
from hyperplane_gui.tabs.classify.compare.fits import ROLES, Fits
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.worksheet import comparison

if TYPE_CHECKING:
    from hyperplane_gui.tabs.classify.space import Space

_MOST_MARKED, _MOST_TIPS = 400, 80


def paint_band(s: Sketch, space: "Space", fits: Fits) -> None:
    fit, role = fits.of("svm"), ROLES["svm"]
    if fit and fit.stop == "inseparable":
        s.note(tr("No hard margin exists: the classes are not separable. Lower $C$."), "bottom-left", role)
    if not (fit and fit.line and fit.line.norm and fit.support is not None):
        return
    line = fit.line
    _band(s, space, line, 1.0, role)
    if "svm" not in fits.ticked:
        space.paint_hyperplane(s, line, role, 2.0)
    _measure(s, line, 1 / line.norm, rf"$1/\|\mathbf{{w}}\| = {short(1 / line.norm, 4)}$", role, 0.33)
    rows = fit.support[:: len(fit.support) // _MOST_MARKED + 1]
    Phi, t = (values[rows] for values in space.tab.problem.training)
    slacks = svm.slacks(line, Phi, t)
    inside = slacks > 0
    starts, slacks = Phi[inside], slacks[inside]
    ends = starts + np.outer(t[inside] * slacks / line.norm, line.normal)
    s.segment(starts, ends, role, 1.2, alpha=0.7)
    space.cloud.prepare(space.points, s.mapping)
    space.cloud.paint_halos(s, space.points, space.tab.problem.training_rows[rows], role)
    for start, end, slack in zip(starts, ends, slacks, strict=True) if len(slacks) <= _MOST_TIPS else ():
        s.grab(start, end, Grip("slack", tr("Slack") + rf" $\xi = 1 - t\,y = {short(slack)}$"), Rank.MARK)
    if len(rows) < len(fit.support):
        shown = tr("{some} of {all} support vectors are marked.", some=len(rows), all=f"{len(fit.support):,}")
        s.note(shown, "bottom-left", "muted", 0.9)


def paint_own(s: Sketch, space: "Space", fits: Fits) -> None:
    line = space.tab.state.line
    found = fits.value(("measures", None), comparison.measures, line)
    if found and found.margin:
        _band(s, space, line, found.margin * line.norm, "muted")
        _measure(s, line, found.margin, tr("Your margin: {margin}", margin=short(found.margin, 4)), "ink", 0.67)


def _band(s: Sketch, space: "Space", line: Hyperplane, height: float, role: str) -> None:
    """The region where |y| ≤ height, and its two edges."""
    mapping = s.mapping
    if not space.solid:
        above = cut(mapping.corners, mapping.heights(line, mapping.corners) + height)[0]
        s.screen.polygon(cut(above, height - mapping.heights(line, above))[0], role, 0.12)
    for y in (-height, height):
        ends = space.paint_hyperplane(s, Hyperplane(line.w, line.w0 - y), role, 1.2, ink.DASHED)
        if ends is not None:
            tip = tr("The edge of the margin, where $y = {y}$", y=short(y))
            s.screen.grab(*ends, Grip(("edge", role, y > 0), tip), Rank.MARK)


def _measure(s: Sketch, line: Hyperplane, width: float, prose: str, role: str, along: float) -> None:
    """An arrow along w, from the line to the edge of its margin."""
    ends = s.mapping.crossing(line)
    if ends is None:
        return
    foot: Array = s.mapping.world(ends[0] + along * (ends[1] - ends[0]))
    tip = foot + width * line.normal
    s.arrow(foot, tip, role, 1.5)
    start, end = s.mapping.px(foot), s.mapping.px(tip)
    s.screen.label(end if s.mapping.holds(end) else start, prose, role, end - start)
