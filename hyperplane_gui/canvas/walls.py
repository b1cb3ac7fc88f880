"""The axes of a 3-D view: the three far walls of its box, with a grid, ticks and titles."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QPointF

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.mapping import GRID_PIXELS
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.rounding import nice
from hyperplane_gui.text.numerals import short

_SQUARE = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
_MOST_TICKS = 24  # however far the view is zoomed in


def paint_walls(
    s: Sketch, world: Callable[[Array], Array], low: Array, high: Array, towards: Array, titles: Sequence[str]
) -> None:
    """`world` takes coordinates along the box's axes into the sketch's world; `towards` points at the viewer."""
    px = s.mapping.px(world(np.vstack((low, np.where(np.eye(3, dtype=bool), high, low)))))
    far = towards < 0
    # The farthest corner, where the walls meet, and the three edges that leave it.
    corner, edges = px[0] + far @ (px[1:] - px[0]), (px[1:] - px[0]) * np.where(far, -1, 1)[:, None]
    stretches = np.hypot.reduce((world(np.eye(3)) - world(np.zeros(3))) @ s.mapping.frame.axes.T, axis=1)
    screen, starts, ends, scales = s.screen, [], [], []
    screen.polygon(corner + _SQUARE @ edges[:2], "grid", 0.4)
    for axis, (first, last) in enumerate(zip(low.tolist(), high.tolist(), strict=True)):
        step = nice(max(GRID_PIXELS / abs(s.mapping.zoom[0]) / stretches[axis], (last - first) / _MOST_TICKS))
        counts = np.arange(math.ceil(first / step), math.floor(last / step) + 1.0)
        shares = ((last - counts * step) if far[axis] else (counts * step - first)) / (last - first)
        along = corner + shares[:, None] * edges[axis]
        starts += [along, along]
        ends += [along + edges[axis - 1], along + edges[axis - 2]]
        scales.append((step, counts, along))
    screen.segment(np.vstack(starts), np.vstack(ends), "grid", 1)
    tips, rim = corner + edges, corner + edges + np.roll(edges, 1, axis=0)
    screen.segment(np.vstack((tips, tips, tips)), np.vstack(([corner] * 3, rim, np.roll(rim, -1, axis=0))), "axis", 1)
    side = -1
    for axis, (step, counts, along) in enumerate(scales):
        length = math.hypot(*edges[axis])
        if length < 30:
            continue
        outwards = np.array([-edges[axis, 1], edges[axis, 0]]) / length
        # The floor's ticks go below it. The upright's go left, unless they would run on from a steep row of those.
        outwards *= 1 if outwards @ ((side, 0) if axis == 2 else (1e-6, 1)) > 0 else -1
        side = 1 if axis < 2 and outwards[0] < -0.92 else side
        aside = sum(edge for edge in (edges[axis - 1], edges[axis - 2]) if edge @ outwards > 0)
        width = _paint_ticks(s, step, counts, along + aside, outwards)
        if axis == 2:
            screen.label(corner + aside + edges[2] * (not far[2]), titles[2], "ink", (0.3 * outwards[0], -1), 12)
        else:
            gap = 10 + abs(outwards[0]) * width / theme.look.scale + abs(outwards[1]) * 14
            screen.label(corner + aside + edges[axis] / 2, titles[axis], "ink", outwards, gap)


def _paint_ticks(s: Sketch, step: float, counts: Array, px: Array, outwards: Array) -> float:
    """Write as many of the values counts·step as there is room for. Returns the widest one's width."""
    if not len(counts):
        return 0.0
    painter, digits = s.painter, max(4, math.ceil(math.log10(np.abs(counts).max() + 1)) + 2)
    painter.setFont(ink.font(0.88))
    painter.setPen(ink.colour("muted"))
    metrics, texts = painter.fontMetrics(), [short(count * step, digits) for count in counts.tolist()]
    widths, height = [metrics.horizontalAdvance(text) for text in texts], metrics.ascent()
    dx, dy = np.abs(px[-1] - px[0]) / max(len(px) - 1, 1)
    every = math.ceil(1 / max(dx / (max(widths) + 8), dy / (height + 4), 1 / _MOST_TICKS)) if len(px) > 1 else 1
    (right, down), before = outwards.tolist(), list(s.labels.taken)
    for count, (x, y), text, width in zip(counts.tolist(), px.tolist(), texts, widths, strict=True):
        x, y = x + right * (6 + width / 2) - width / 2, y + down * (6 + height / 2) + 0.4 * height
        # Two axes meet at a corner, where there is room for only one of their ticks.
        if count % every or any(a - width - 6 < x < c + 6 and b < y < d + height for a, b, c, d in before):
            continue
        painter.drawText(QPointF(round(x), round(y)), text)
        s.labels.taken.append((x, y - height, x + width, y))
    return max(widths)
