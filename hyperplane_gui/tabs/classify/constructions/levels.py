"""The level lines of y(x), which are planes in 3-D."""

import math

import numpy as np

from hyperplane_gui.canvas.grips import Grip, Rank
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import nice, to_grid
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short

# Pixels between levels. The step in y stays 1 over all this range, or the lines would not be seen to crowd.
_CLOSEST, _FARTHEST = 5.0, 400.0
_LABELS_APART = 44.0
_PLANES = 2  # on each side; more would hide the points


def paint_levels(s: Sketch, space: Space, line: Hyperplane, sides: tuple[str, str]) -> None:
    mapping = s.mapping
    slope = math.hypot(*(mapping.frame.axes @ line.w).tolist()) / abs(mapping.zoom[0])  # y per pixel
    if not 1e-150 < slope < 1e150:
        return
    step = 1.0 if _CLOSEST <= 1 / slope <= _FARTHEST else 10.0 ** round(math.log10(45 * slope))
    every = nice(max(_LABELS_APART * slope / step, 1.0))
    heights = mapping.corner_heights(line) / step
    if np.abs(heights).max() > 1e12:
        return
    low, high = (-_PLANES, _PLANES) if space.solid else (math.ceil(heights.min()), math.floor(heights.max()))
    for k in range(low, high + 1):
        level, role = float(to_grid(k * step, step)), sides[k > 0]
        named = abs(k) == _PLANES if space.solid and every > 1 else k % every == 0
        plane = Hyperplane(line.w, line.w0 - level)
        ends = space.paint_hyperplane(s, plane, role, 1.0, alpha=0.7 if named else 0.35) if k else None
        if ends is not None:
            name = f"$y = {short(level, 13)}$"
            s.screen.grab(ends[0], ends[1], Grip(("level", k), name), Rank.BACKDROP + 1)
            if named and math.dist(*ends) > 60:
                start, end = sorted(ends, key=lambda px: (round(px[0]), -px[1]))  # an upright one is named at the top
                s.screen.label(end + 14 * unit(start - end), name, role, start - end, 0, 0.85)
    if step != 1:
        s.note(tr("Levels every {step} in $y$", step=short(step)), "bottom-left", "muted")
