"""The strokes and names of a figure. Strokes are paler behind the plane, and names keep off them."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import numpy as np

from hyperplane_gui.canvas.grips import Grip
from hyperplane_gui.canvas.ink import Dash
from hyperplane_gui.canvas.mapping import clip_segments
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane

BEHIND = 0.42  # the opacity of what is on the far side of the plane
ROOM = 14  # pixels: a shorter side has no room for a right-angle mark
_TYPE = 1.1
_EDGE_ON = 0.02
_SPACING = 16  # pixels between the spots that stand for a stroke, and from its ends, where the points' names go


class Pen:
    """Call `finish` last."""

    def __init__(self, s: Sketch, line: Hyperplane) -> None:
        self.s, frame, n = s, s.mapping.frame, line.normal
        self._paths: list[tuple[Array, Array]] = []
        self._sides: list[tuple[Array, str, str, Array, float]] = []
        facing = float(frame.axes[2] @ n) if len(frame.axes) == 3 else 0.0
        towards = math.copysign(abs(s.mapping.zoom[0]), facing) * (abs(facing) > _EDGE_ON)
        self._rise = towards * (frame.axes @ n @ frame.axes)
        self._base = towards * (float(frame.origin @ n) - (line.offset or 0.0))

    def segment(self, a: Array, b: Array, role: str, width: float, dash: Dash = (), alpha: float = 1.0) -> None:
        for start, end in pairwise(self._cut(a, b)):
            with self._at((start + end) / 2):
                self.s.segment(start, end, role, width, dash, alpha)

    def arrow(self, a: Array, b: Array, role: str, width: float, dash: Dash = ()) -> None:
        *shaft, start, end = self._cut(a, b)
        if shaft:
            self.segment(a, start, role, width, dash)
        with self._at((start + end) / 2):
            self.s.arrow(start, end, role, width, dash)

    def triangle(self, apex: Array, a: Array, b: Array, role: str) -> None:
        """Its base, from a to b, is on the boundary."""
        with self._at(apex):
            self.s.polygon([apex, a, b], role, 0.13)

    def corner(self, at: Array, u: Array, v: Array, role: str, size: float = 10.0) -> None:
        if min(self.pixels(u), self.pixels(v)) > ROOM:
            with self._at(at + v / 2):
                self.s.right_angle(at, u, v, role, size)

    def dot(self, x: Array, role: str) -> None:
        with self._at(x):
            self.s.dot(x, role, 2.6)

    def handle(self, x: Array, grip: Grip, role: str, shape: str) -> None:
        with self._at(x):
            self.s.handle(x, grip, role, 5, shape)

    def name(self, x: Array, prose: str, role: str, towards: Array, gap: float) -> None:
        self.s.label(x, prose, role, towards, gap, _TYPE)

    def name_side(self, middle: Array, prose: str, role: str, towards: Array) -> None:
        """Only a corner of the text can come close to a slanting segment without covering it."""
        slanting = np.abs(towards).min() > 0.1
        self._sides.append((middle, prose, role, np.sign(towards) if slanting else towards, 9 if slanting else 5))

    def keep_clear(self, *path: Array) -> None:
        """Have names stay off the line through these points, as they stay off the data."""
        self._paths += pairwise(self.s.mapping.px(np.array(path)))

    def finish(self) -> None:
        """The points' names have had first choice of places; the sides' take what is left."""
        labels = self.s.labels
        ends: Array = np.array(self._paths).reshape(-1, 2, 2)
        spots = [] if labels.spots is None else [labels.spots]
        for a, b in zip(*clip_segments(ends[:, 0], ends[:, 1], self.s.mapping.box), strict=True):
            spots.append(a + np.arange(_SPACING, math.dist(a, b) - _SPACING, _SPACING)[:, None] * unit(b - a))
        labels.spots = np.vstack(spots) if spots else None
        for side in self._sides:
            self.s.label(*side, _TYPE)

    def pixels(self, v: Array) -> float:
        return math.hypot(*(self.s.mapping.frame.axes[:2] @ v * self.s.mapping.zoom))

    def direction(self, v: Array) -> Array:
        """Which way a world vector points on the screen."""
        return unit(self.s.mapping.frame.axes[:2] @ v * np.sign(self.s.mapping.zoom))

    def _height(self, x: Array) -> float:
        """Pixels in front of the plane as it is drawn; 0 in a flat view."""
        return float((x - self.s.mapping.frame.origin) @ self._rise) + self._base

    def _cut(self, a: Array, b: Array) -> list[Array]:
        """The ends of a segment, and between them the point where it pierces the plane, if it does."""
        p, q = self._height(a), self._height(b)
        return [a, a + p / (p - q) * (b - a), b] if min(p, q) < -1 and max(p, q) > 1 else [a, b]

    @contextmanager
    def _at(self, x: Array) -> Iterator[None]:
        painter, before = self.s.painter, self.s.painter.opacity()
        painter.setOpacity(before * BEHIND if self._height(x) < -0.5 else before)
        yield
        painter.setOpacity(before)
