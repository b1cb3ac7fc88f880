"""Fisher's picture (PRML figure 4.6): the class means, and the points projected on the axis of the user's w."""

import math

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import Grip, Rank
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.tabs.classify.compare.fits import ROLES, Fits
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text import equations
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short

_BINS, _SAMPLE, _TALLEST = 32, 20_000, 46.0  # the last in pixels


def criterion_text(J: float | None) -> str:
    """J is infinite when each class projects to a single value."""
    return "∞" if math.inf == J else short(J, 4)


def paint(s: Sketch, space: Space, fits: Fits) -> None:
    found, tab, role = fits.projection(), space.tab, ROLES["fisher"]
    if not (found and space.linear):
        return
    normal, middle = tab.state.line.normal, found.means.mean(axis=0)
    Phi, t = (values[:: len(values) // _SAMPLE + 1] for values in tab.problem.training)
    heights = (Phi - middle) @ normal
    low, high = float(heights.min()), float(heights.max())
    spare = 0.08 * (high - low)
    ends = middle + np.outer((low - spare, high + spare), normal)
    if high > low:
        _histograms(s, middle, normal, heights, t, tab.sides())
    s.segment(ends[0], ends[1], "w", 1.4)
    s.grab(ends[0], ends[1], Grip("fisher-axis", tr("The points projected on your $\\mathbf{w}$")), Rank.MARK)
    at = s.mapping.clamp(s.mapping.px(ends[1]), 4)
    s.screen.label(at, rf"$J(\mathbf{{w}}) = {criterion_text(found.criterion)}$", role, at - s.mapping.px(middle))
    for mean, side, sign in zip(found.means, tab.sides(), "−+", strict=True):
        foot, name = middle + ((mean - middle) @ normal) * normal, rf"\mathbf{{m}}_{{{sign}}}"
        s.segment(mean, foot, side, 1.2, ink.DOTTED)
        s.dot(foot, side, 3)
        s.dot(mean, "ink", 8, "plus", side, 1.2)
        s.label(mean, f"${name}$", side, gap=11, size=1.1)
        s.grab(mean, mean, Grip(("mean", sign), f"${name} = {equations.vector(mean)}$"), Rank.POINT)


def _histograms(s: Sketch, middle: Array, normal: Array, heights: Array, t: Array, sides: tuple[str, str]) -> None:
    """Both classes stand on one side of the axis, so that their overlap shows."""
    edges = np.linspace(heights.min(), heights.max(), _BINS + 1)
    bins = np.minimum(((heights - edges[0]) / (edges[-1] - edges[0]) * _BINS).astype(int), _BINS - 1)
    counts = [np.bincount(bins[t == side], minlength=_BINS) for side in (-1, 1)]
    base = s.mapping.px(middle + np.outer(np.repeat(edges, 2), normal))
    along = unit(base[-1] - base[0])
    up = np.array([along[1], -along[0]]) * (1 if along[0] >= 0 else -1)
    step = min(_TALLEST / np.max(counts), 14.0)
    for count, side in zip(counts, sides, strict=True):
        outline = base + np.outer(np.pad(np.repeat(count, 2), 1) * step, up)
        s.screen.polygon(outline, side, 0.42, smooth=True)
