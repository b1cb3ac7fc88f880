"""From the world to pixels and back, and clipping to the plot."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import nice, to_grid, to_resolution

Box = tuple[float, float, float, float]  # left, top, right, bottom, in pixels
GRID_PIXELS = 45  # the least distance between grid lines


@dataclass(frozen=True, eq=False)
class Mapping:
    """World (D,) → `frame` → view (2,) → pixels (2,). A canvas keeps one object for as long as nothing moves."""

    frame: Frame
    box: Box
    centre: Array  # the view coordinates of the box's middle
    zoom: Array  # pixels per view unit; the second is negative, since pixels count downwards

    @cached_property
    def middle(self) -> Array:
        left, top, right, bottom = self.box
        return np.array([left + right, top + bottom]) / 2

    @cached_property
    def corners(self) -> Array:
        left, top, right, bottom = self.box
        return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], dtype=float)

    @cached_property
    def flat(self) -> "Mapping":
        """The same picture, with view coordinates as its world."""
        return Mapping(Frame.plain(), self.box, self.centre, self.zoom)

    @cached_property
    def screen(self) -> "Mapping":
        """The same picture, with pixels as its world."""
        return _Pixels(Frame.plain(), self.box, self.middle, np.ones(2))

    @cached_property
    def grid(self) -> Array:
        """The distance between grid lines, across and up, in view units."""
        return np.array([nice(GRID_PIXELS / abs(z)) for z in self.zoom])

    @cached_property
    def pixel(self) -> Array:
        """About how much each world coordinate changes over one pixel."""
        across, up = 1 / np.abs(self.zoom)
        upright = np.abs(self.frame.axes[1]) > np.abs(self.frame.axes[0])
        return np.where(upright, up, across) / self.frame.stretch

    def px(self, X: Any) -> Array:
        return (self.frame.project(X) - self.centre) * self.zoom + self.middle

    def view(self, px: Any) -> Array:
        return (np.asarray(px) - self.middle) / self.zoom + self.centre

    def world(self, px: Any, through: Array | None = None) -> Array:
        return self.frame.lift(self.view(px), through)

    def tidy(self, X: Array, snap: bool = False) -> Array:
        """Round world points to what a pixel can tell apart, or to the grid."""
        if snap:
            return to_grid(X, np.array([nice(GRID_PIXELS * size) for size in self.pixel]))
        return to_resolution(X, 2 * self.pixel)

    def holds(self, px: Array, inset: float = 0.0) -> Any:
        left, top, right, bottom = self.box
        x, y = px[..., 0], px[..., 1]
        return (x >= left + inset) & (x <= right - inset) & (y >= top + inset) & (y <= bottom - inset)

    def clamp(self, px: Array, inset: float = 0.0) -> Array:
        return np.minimum(np.maximum(px, self.corners[0] + inset), self.corners[2] - inset)

    def heights(self, line: Hyperplane, px: Array) -> Array:
        """y(x) at pixels of the frame's plane."""
        return self.world(px) @ line.w + line.w0

    def corner_heights(self, line: Hyperplane) -> Array:
        return self._world_corners @ line.w + line.w0

    @cached_property
    def _world_corners(self) -> Array:
        return self.world(self.corners)

    def crossing(self, line: Hyperplane) -> Array | None:
        """The two pixels where the hyperplane's trace in the frame's plane leaves the box, if it is in view."""
        return cut(self.corners, self.corner_heights(line))[1]


class _Pixels(Mapping):
    """The identity. Most strokes of a frame pass through it, so it does no arithmetic."""

    def px(self, X: Any) -> Array:
        return np.array(X, float)


def cut(polygon: Array, heights: Array) -> tuple[Array, Array | None]:
    """The part of a convex polygon where a linear function with these corner values is ≥ 0, and the cut's ends."""
    kept, ends, values = [], [], heights.tolist()
    for i, here in enumerate(values):
        j = (i + 1) % len(values)
        if here >= 0:
            kept.append(polygon[i])
        if here == 0:
            ends.append(polygon[i])
        elif values[j] != 0 and (here < 0) != (values[j] < 0):
            ends.append(polygon[i] + here / (here - values[j]) * (polygon[j] - polygon[i]))
            kept.append(ends[-1])
    return np.array(kept).reshape(-1, polygon.shape[1]), np.array(ends) if len(ends) == 2 else None


def clip_polygon(px: Array, box: Box) -> Array:
    for axis, sign, edge in ((0, 1, box[0]), (1, 1, box[1]), (0, -1, box[2]), (1, -1, box[3])):
        if len(px):
            px = cut(px, sign * (px[:, axis] - edge))[0]
    return px


def clip_segments(a: Array, b: Array, box: Box) -> tuple[Array, Array]:
    """The parts of the segments a[i]–b[i] inside the box. Qt draws wrongly, or slowly, far outside it."""
    low, high = np.array(box[:2]), np.array(box[2:])
    # Measuring from the end nearer the box keeps that end exact when the other is very far away.
    swap = (np.abs(a - low).max(axis=1) > 1e6 + np.abs(b - low).max(axis=1))[:, None]
    a, b = np.where(swap, b, a), np.where(swap, a, b)
    step = b - a
    with np.errstate(all="ignore"):
        first, second = (low - a) / step, (high - a) / step
        enter = np.maximum(np.nan_to_num(np.fmin(first, second), nan=0.0).max(axis=1), 0)
        leave = np.minimum(np.nan_to_num(np.fmax(first, second), nan=1.0).min(axis=1), 1)
    seen = (enter <= leave) & np.isfinite(step).all(axis=1)
    return a[seen] + enter[seen, None] * step[seen], a[seen] + leave[seen, None] * step[seen]
