"""A 3-D view without OpenGL: a box that is seen from some direction, in an orthographic projection."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QEasingCurve, QLineF, QObject, QVariantAnimation

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer, Rank, Target
from hyperplane_gui.canvas.ink import Dash
from hyperplane_gui.canvas.mapping import Mapping, clip_segments
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.canvas.walls import paint_walls
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.text.language import tr

AZIMUTH, ELEVATION = math.radians(-60), math.radians(22)
_PER_PIXEL = math.radians(0.4)
_CORNERS = np.array(list(itertools.product((False, True), repeat=3)))
_EDGES = np.array([(i, i | bit) for i in range(8) for bit in (1, 2, 4) if not i & bit])


def pick_polygon(s: Sketch, polygon: Array, grip: Grip, rank: int) -> None:
    """Let the inside of a convex polygon be hovered and grabbed."""
    corners = s.mapping.px(polygon)
    sides = np.roll(corners, -1, axis=0) - corners

    def hit(px: Array) -> tuple[float, Grip] | None:
        turns = sides[:, 0] * (px[1] - corners[:, 1]) - sides[:, 1] * (px[0] - corners[:, 0])
        return (0.0, grip) if turns.any() and (turns.min() >= 0 or turns.max() <= 0) else None

    s.pick(hit, rank)


class Solid(QObject):
    """It sets the canvas's frame, so layers paint in world coordinates as on any canvas. The third axis is up.

    Call `enclose` and `fit`, and have the lowest layer call `paint_box`. The box may be a slice of a larger world:
    its axes are then the world's `features`, and the other coordinates are those of `through`.
    """

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.canvas, self.azimuth, self.elevation = canvas, AZIMUTH, ELEVATION
        self.low, self.high, self.stretch = -np.ones(3), np.ones(3), np.ones(3)
        self.titles: Sequence[str] = ("", "", "")
        self.features, self.through = [0, 1, 2], np.zeros(3)
        self.glide = QVariantAnimation(canvas, duration=350, easingCurve=QEasingCurve(QEasingCurve.Type.InOutCubic))
        self.glide.setStartValue(0.0)
        self.glide.setEndValue(1.0)
        self._course = np.zeros(2), np.zeros(2)
        self.glide.valueChanged.connect(lambda part: self._face(*(self._course[0] + part * self._course[1])))

    def enclose(
        self,
        low: Any,
        high: Any,
        titles: Sequence[str],
        sides: Sequence[float] | None = None,
        features: Sequence[int] = (0, 1, 2),
        through: Array | None = None,
    ) -> None:
        """Set the box, with low < high. `sides` are its proportions on screen; without them the scales are equal."""
        self.low, self.high, self.titles = np.array(low, float), np.array(high, float), titles
        self.stretch = np.ones(3) if sides is None else np.array(sides) / (self.high - self.low)
        self.features, self.through = list(features), np.zeros(3) if through is None else through
        self.canvas.configure(axes=Axes(None, None), equal=True)
        self._face(self.azimuth, self.elevation)

    def fit(self) -> None:
        """Bring the box into view, with room to orbit."""
        half = (self.high - self.low) * self.stretch / 2
        across = math.hypot(half[0], half[1])
        up = half[2] * math.cos(self.elevation) + across * max(abs(math.sin(self.elevation)), 0.35)
        self.canvas.fit([(-1.12 * across, -1.06 * up), (1.04 * across, up)], 0.05)

    def look(self, azimuth: float, elevation: float) -> None:
        """Look from these angles, in radians."""
        self.glide.stop()
        self._face(azimuth, elevation)

    def resume(self, angles: tuple[float, float]) -> None:
        """Take up an earlier view's azimuth and elevation, whether or not the canvas shows the box just now."""
        self.azimuth, self.elevation = angles
        if len(self.canvas.frame.axes) == 3:
            self.look(*angles)

    def look_along(self, line: Hyperplane) -> None:
        """Glide to the nearest place, not below the box, from which the plane is seen edge-on."""
        n = line.w[self.features] / self.stretch
        if not n.any():
            return
        n, (_, up, towards) = n / math.hypot(*n), self._rotation()
        along = towards - (towards @ n) * n
        x, y, z = along if np.linalg.norm(along) > 1e-6 else up - (up @ n) * n
        if z < 0 and math.hypot(n[0], n[1]) > 1e-9:  # a level view is easier to read than one from below
            x, y, z = np.array([-n[1], n[0], 0]) * math.copysign(1, n[0] * y - n[1] * x)
        turn = math.remainder(math.atan2(y, x) - self.azimuth, math.tau) if math.hypot(x, y) > 1e-12 else 0.0
        self.glide.stop()
        rise = math.atan2(z, math.hypot(x, y)) - self.elevation
        self._course = np.array([self.azimuth, self.elevation]), np.array([turn, rise])
        self.glide.start()

    @property
    def towards(self) -> Array:
        """The world direction in which a point comes nearer without moving on screen."""
        direction = np.zeros(len(self.through))
        direction[self.features] = self._rotation()[2] / self.stretch
        return direction

    def world(self, xyz: Any) -> Array:
        """The world points that have these coordinates (…, 3) along the box's axes."""
        X = np.empty((*np.shape(xyz)[:-1], len(self.through)))
        X[...] = self.through
        X[..., self.features] = xyz
        return X

    def restricted(self, line: Hyperplane) -> Hyperplane:
        """The hyperplane within the box's three dimensions."""
        return Hyperplane(line.w[self.features], float(line.w @ self.world(np.zeros(3))) + line.w0)

    def depth(self, X: Any) -> Array:
        """Greater for points that are nearer the viewer: paint in the order of this."""
        frame = self.canvas.frame
        return (np.asarray(X) - frame.origin) @ frame.axes[2]

    def behind(self, line: Hyperplane, X: Array) -> Array:
        """Which points are on the far side of the plane, as they are drawn."""
        seen = self.restricted(line)
        y = X[..., self.features] @ seen.w + seen.w0
        return y < 0 if line.w @ self.towards >= 0 else y > 0

    def meet(self, mapping: Mapping, px: Any, line: Hyperplane) -> Array | None:
        """The point of a plane that is seen at a pixel; None if the plane is too nearly edge-on to tell."""
        rotation = self._rotation()
        normal = line.w[self.features] / self.stretch
        if abs(normal @ rotation[2]) <= 0.02 * math.hypot(*normal):
            return None
        x = self.world((self.low + self.high) / 2 + mapping.view(px) @ rotation[:2] / self.stretch)
        return x - (line.w @ x + line.w0) / (line.w @ self.towards) * self.towards

    def section(self, line: Hyperplane) -> Array:
        """The corners of the polygon in which a plane cuts the box, in order; none if it misses the box."""
        corners = np.where(_CORNERS, self.high, self.low)
        y = self.world(corners) @ line.w + line.w0
        a, b = _EDGES[np.sign(y[_EDGES[:, 0]]) * np.sign(y[_EDGES[:, 1]]) < 0].T
        cuts = corners[a] + (y[a] / (y[a] - y[b]))[:, None] * (corners[b] - corners[a])
        cuts = np.vstack((cuts, corners[y == 0]))
        if len(cuts) < 3 or not y.any():
            return self.world(cuts[:0])
        steepest = int(np.abs(line.w[self.features] * (self.high - self.low)).argmax())
        offsets = (cuts - cuts.mean(axis=0)) / (self.high - self.low)
        return self.world(cuts[np.argsort(np.arctan2(offsets[:, steepest - 1], offsets[:, steepest - 2]))])

    def paint_box(self, s: Sketch) -> None:
        """The far walls, their grid, the ticks and the titles. From here on a drag of the background orbits."""
        paint_walls(s, self.world, self.low, self.high, self._rotation()[2], self.titles)
        grip = self.orbiting()
        s.targets.append(Target(Rank.BACKDROP - 1, lambda _: (0.0, grip), grip, s.mapping.corners[0] + 24))

    def paint_plane(self, s: Sketch, line: Hyperplane, role: str, alpha: float = 0.16, veil: float = 0.42) -> Array:
        """Fill the plane's section, and return it. What was painted before shows through it, paled by `veil`."""
        section = self.section(line)
        if veil:
            s.polygon(section, "paper", veil)
        s.polygon(section, role, alpha)
        return section

    def paint_outline(
        self,
        s: Sketch,
        section: Array,
        role: str,
        width: float = 1.5,
        dash: Dash = (),
        alpha: float = 1.0,
        phase: float = 0.0,
    ) -> None:
        px = s.mapping.px(section)
        edges = np.hstack(clip_segments(px, np.roll(px, 1, axis=0), s.mapping.box))
        s.painter.setPen(ink.pen(role, width, dash, alpha, phase))
        s.painter.drawLines([QLineF(*edge) for edge in edges.tolist()])

    def orbiting(self) -> Grip:
        start = self.azimuth, self.elevation

        def orbit(pointer: Pointer) -> None:
            right, down = (pointer.at - pointer.start) * _PER_PIXEL * (3 if pointer.by_key else 1)
            self.look(start[0] - right, min(max(start[1] + down, -math.pi / 2), math.pi / 2))

        hint = tr("Drag to orbit. Ctrl+drag pans, and the wheel zooms.")
        return Grip(
            "orbit", "", hint, orbit, None, lambda kept: None if kept else self.look(*start), Cursor.SizeAllCursor
        )

    def _rotation(self) -> Array:
        """Right, up and towards the viewer, as rows."""
        a, b, c, d = math.cos(self.azimuth), math.sin(self.azimuth), math.cos(self.elevation), math.sin(self.elevation)
        return np.array([[-b, a, 0], [-d * a, -d * b, c], [c * a, c * b, d]])

    def _face(self, azimuth: float, elevation: float) -> None:
        self.azimuth, self.elevation = azimuth, elevation
        axes, stretch = np.zeros((3, len(self.through))), np.ones(len(self.through))
        axes[:, self.features], stretch[self.features] = self._rotation() * self.stretch, self.stretch
        self.canvas.configure(Frame(self.world((self.low + self.high) / 2), axes, stretch))
