"""The arrow w, which starts on the visible part of the boundary, at a scale that fits the view."""

import math

import numpy as np

from hyperplane_gui import theme
from hyperplane_gui.canvas.grips import Grip
from hyperplane_gui.canvas.mapping import Mapping
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import nice
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short

# Pixels: the shortest arrow worth drawing, the longest that is chosen freely, and its room to the edge.
_SHORTEST, _LONGEST, _MARGIN = 56.0, 210.0, 30.0
_LANE = 38  # pixels under the number line


class WeightArrow:
    """Once painted, `anchor` is the world point that w starts from, and `scale` what w is multiplied by."""

    def __init__(self) -> None:
        self.anchor: Array | None = None
        self.scale = 1.0
        self.company: list[Array] = []  # further vectors from the anchor that should fit at the same scale
        self.cased = False  # whether to set lines off with paper, as they need on a crowd of points

    def forget(self) -> None:
        """Start again from the middle of the view."""
        self.anchor, self.scale = None, 1.0

    @staticmethod
    def lane(s: Sketch) -> Sketch:
        """The sketch for vectors from the anchor. In 1-D they run under the number line, clear of its points."""
        return s if s.mapping.frame.axes[1].any() else s.lowered(_LANE * theme.look.scale)

    def fit_scale(self, mapping: Mapping, w: Array) -> None:
        """1 if that suits; or else the scale so far; or else a round number."""
        start, axes, most, longest = mapping.px(self.anchor), mapping.frame.axes, math.inf, 0.0
        least = _SHORTEST if len(axes) == 2 else _LONGEST / 2.5  # foreshortening takes some of it away
        for vector in (w, *(v for v in self.company if len(v) == len(w))):
            # In 3-D the scale must not depend on the side that the vector is seen from.
            step = axes[:2] @ vector * mapping.zoom
            length = math.hypot(*(axes @ vector)) * abs(float(mapping.zoom[0]))
            if len(axes) == 3:
                room = 0.36 * float(np.ptp(mapping.corners, axis=0).min())
            else:
                edge = np.where(step > 0, mapping.corners[2] - _MARGIN, mapping.corners[0] + _MARGIN)
                parts = zip((edge - start).tolist(), unit(step).tolist(), strict=True)
                room = min((gap / part for gap, part in parts if abs(part) > 1e-9), default=0.0)
            if length > 1e-250:
                most, longest = min(most, max(room, 2.5 * least) / length), max(longest, length)
        if 0 < longest < 1e306:
            fitting = (scale for scale in (1.0, self.scale) if least / longest <= scale <= most)
            self.scale = next(fitting, nice(min(most, _LONGEST / longest), up=False))

    def paint_arrow(self, s: Sketch, line: Hyperplane, w: Array, grip: Grip, alpha: float = 1.0) -> None:
        """`w` is the part of the line's w that the view shows, and `grip` that of the tip."""
        assert self.anchor is not None
        s = self.lane(s)
        start, tip = s.mapping.px(self.anchor), s.mapping.px(self.anchor + self.scale * w)
        along, screen = unit(tip - start), s.screen
        if self.cased:
            screen.arrow(start, tip + 4 * along, "paper", 5.6)
        screen.arrow(start, tip, "w", 2.6, alpha=alpha)
        knob = s.mapping.clamp(tip + 5 * along, 8)
        screen.handle(knob, grip, "w", 4.5)
        name = r"\mathbf{w}" if self.scale == 1 else rf"{short(self.scale)}\,\mathbf{{w}}"
        whole = np.abs(w - line.w).max() <= 1e-9 * line.norm
        text = f"${name}$" if whole else tr("${name}$ in this slice", name=name)
        screen.label(knob, text, "w", along if along.any() else (1, -1), 9, 1.15)
