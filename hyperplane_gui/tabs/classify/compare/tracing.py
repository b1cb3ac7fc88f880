"""Drawing any hyperplane of the weights' space: as a line, as a plane in 3-D, or as the curve a basis bends it into."""

from typing import NamedTuple

import numpy as np

from hyperplane_gui.canvas.grips import Grip, Rank
from hyperplane_gui.canvas.ink import Dash
from hyperplane_gui.canvas.regions import grab_curves
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.features.curves import boundary_curves
from hyperplane_gui.tabs.classify.space import Space


class Stroke(NamedTuple):
    role: str
    width: float
    dash: Dash = ()
    alpha: float = 1.0
    phase: float = 0.0


def trace(s: Sketch, space: Space, line: Hyperplane, stroke: Stroke, grip: Grip, level: float = 0.0) -> Array | None:
    """Draw where y = level, with a tip. Returns two pixels on it, if it is in view."""
    basis = space.tab.state.basis
    if space.linear or not basis:
        ends = space.paint_hyperplane(s, Hyperplane(line.w, line.w0 - level), *stroke)
        if ends is not None:
            s.screen.grab(ends[0], ends[1], grip, Rank.MARK)
        return ends
    curves = boundary_curves(s.mapping, basis, line, level)
    # A curve has no dash offset, so its turn comes as a gap before the dash.
    dash = (
        (1e-3, stroke.phase, stroke.dash[0], max(stroke.dash[1] - stroke.phase, 1e-3)) if stroke.phase else stroke.dash
    )
    for curve in curves:
        s.screen.curve(curve, stroke.role, stroke.width, dash, stroke.alpha)
    grab_curves(s, curves, grip, Rank.MARK)
    if not curves:
        return None
    longest = max(curves, key=len)
    return s.mapping.clamp(longest[np.array([1, 5]) * len(longest) // 8])
