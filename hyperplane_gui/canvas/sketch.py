"""What a layer paints with: figures in world coordinates, drawn in pixels on a screen, an image, SVG or PDF."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QBrush, QPainter, QPolygonF

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink, labels
from hyperplane_gui.canvas.grips import REACH, Grip, Hit, Rank, Target, near_segment
from hyperplane_gui.canvas.ink import Dash
from hyperplane_gui.canvas.mapping import Box, Mapping, clip_polygon, clip_segments
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane

Corner = Literal["top-left", "top", "top-right", "bottom-left", "bottom", "bottom-right"]
_FEW = 6  # corners, which are quicker to copy one by one
_FAR = 4_000  # pixels beyond which figures are clipped before Qt sees them


def qpolygon(px: Array) -> QPolygonF:
    if len(px) <= _FEW:
        return QPolygonF([QPointF(x, y) for x, y in px.tolist()])
    return pg.functions.arrayToQPolygonF(px[:, 0], px[:, 1])


def unit(v: Array) -> Array:
    """The direction of a 2-D vector; zero stays zero."""
    return v / (float(np.hypot(*v)) or 1.0)


@dataclass
class Sketch:
    """Colours are roles of the theme, and text is prose as in `text.tex`. Widths and sizes are pixels."""

    painter: QPainter
    mapping: Mapping
    labels: labels.Labels
    live: bool = True  # False in an export, which wants true vectors and no hover effects
    hot: Hashable = None  # the key of the grip that is hovered or held
    targets: list[Target] = field(default_factory=list)

    @property
    def flat(self) -> "Sketch":
        """The same sketch, in view coordinates."""
        return self._with(self.mapping.flat)

    @property
    def screen(self) -> "Sketch":
        """The same sketch, in pixels."""
        return self._with(self.mapping.screen)

    def lowered(self, pixels: float) -> "Sketch":
        """The same sketch, drawing everything so much further down."""
        mapping = self.mapping
        centre = mapping.centre - np.array([0, pixels]) / mapping.zoom
        return self._with(Mapping(mapping.frame, mapping.box, centre, mapping.zoom))

    def _with(self, mapping: Mapping) -> "Sketch":
        return Sketch(self.painter, mapping, self.labels, self.live, self.hot, self.targets)

    @property
    def _bounds(self) -> Box:
        left, top, right, bottom = self.mapping.box
        return left - 50, top - 50, right + 50, bottom + 50

    def segment(self, a: Any, b: Any, role: str, width: float = 1.5, dash: Dash = (), alpha: float = 1.0) -> None:
        """One segment, or many if a and b are (N, D)."""
        p, q = self.mapping.px(a).reshape(-1, 2), self.mapping.px(b).reshape(-1, 2)
        ends = np.hstack((p, q))
        if len(ends) and not np.abs(ends).max() < _FAR:
            ends = np.hstack(clip_segments(p, q, self._bounds))
        self.painter.setPen(ink.pen(role, width, dash, alpha))
        self.painter.drawLines([QLineF(*row) for row in ends.tolist()])

    def curve(self, X: Any, role: str, width: float = 2.0, dash: Dash = (), alpha: float = 1.0) -> None:
        """A line through the points X, of shape (N, D). It breaks at points that are not finite."""
        with np.errstate(all="ignore"):
            px = self.mapping.px(X)
        if len(px) < 2:
            return
        if not np.abs(px).max() < _FAR:
            whole = np.isfinite(px[:-1] + px[1:]).all(axis=1)
            starts, ends = clip_segments(px[:-1][whole], px[1:][whole], self._bounds)
            breaks = np.flatnonzero(np.abs(starts[1:] - ends[:-1]).max(axis=1) > 0.01) + 1
            runs = zip(np.split(starts, breaks), np.split(ends, breaks), strict=True)
            pieces = [np.vstack((a, b[-1:])) for a, b in runs if len(a)]
        else:
            pieces = [px]
        self.painter.setPen(ink.pen(role, width, dash, alpha))
        # Qt fills a wide line as one outline, at a cost that grows faster than its length.
        stride = 24 if self.live and not dash else len(px) + 1
        for piece in pieces:
            for start in range(0, len(piece) - 1, stride):
                self.painter.drawPolyline(qpolygon(piece[start : start + stride + 1]))

    def polygon(self, X: Any, role: str | QBrush, alpha: float = 0.15, smooth: bool = False) -> None:
        """A filled polygon. Its edge is antialiased only if `smooth`, since a line usually covers it."""
        px = self.mapping.px(X)
        if len(px) and not np.abs(px).max() < _FAR:
            px = clip_polygon(px, self._bounds)
        if len(px) > 2:
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
            self.painter.setPen(Qt.PenStyle.NoPen)
            self.painter.setBrush(ink.colour(role, alpha) if isinstance(role, str) else role)
            self.painter.drawPolygon(qpolygon(px))
            self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def line(
        self, line: Hyperplane, role: str, width: float = 1.5, dash: Dash = (), alpha: float = 1.0, phase: float = 0.0
    ) -> Array | None:
        """A hyperplane's trace in the frame's plane. Returns its two ends in pixels, if it is in view."""
        ends = self.mapping.crossing(line)
        if ends is not None:
            self.painter.setPen(ink.pen(role, width, dash, alpha, phase))
            self.painter.drawLine(QLineF(*ends.ravel().tolist()))
        return ends

    def arrow(self, a: Any, b: Any, role: str, width: float = 2.0, dash: Dash = (), alpha: float = 1.0) -> None:
        p, q, screen = self.mapping.px(a), self.mapping.px(b), self.screen
        along = unit(q - p)
        head = min((6 + 2.5 * width) * theme.look.scale, float(np.hypot(*(q - p))))
        base, side = q - head * along, 0.38 * head * np.array([-along[1], along[0]])
        screen.segment(p, q - 0.8 * head * along, role, width, dash, alpha)
        screen.polygon([q, base + side, base - side], role, alpha, smooth=True)

    def right_angle(self, corner: Any, u: Any, v: Any, role: str = "muted", size: float = 10.0) -> None:
        """The mark between the world directions u and v, foreshortened as they are."""
        corner, step = np.asarray(corner), size * theme.look.scale / abs(self.mapping.zoom[0])
        u, v = (np.asarray(d) * step / (float(np.linalg.norm(d)) or 1.0) for d in (u, v))
        self.curve([corner + u, corner + u + v, corner + v], role, 1.2)

    def dot(
        self, x: Any, role: str, radius: float = 4.0, shape: str = "circle", fill: str | None = "", width: float = 1.5
    ) -> None:
        """A symbol at x, or at each row of x. `fill` is another role for its inside, or None for a bare ring."""
        px, painter = self.mapping.px(x).reshape(-1, 2), self.painter
        painter.setPen(ink.pen(role, width))
        painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else ink.colour(fill or role))
        path = ink.shape(shape, radius * theme.look.scale)
        for at in px[self.mapping.holds(px, -20)].tolist():
            painter.drawPath(path.translated(*at))

    def label(
        self, x: Any, prose: str, role: str = "ink", towards: Any = (1, -1), gap: float = 8.0, size: float = 1.0
    ) -> None:
        """Text beside x, in the screen direction `towards` if there is room there. Nothing if x is out of view."""
        if self.mapping.holds(px := self.mapping.px(x), -2):
            self.labels.add(px, prose, role, np.asarray(towards), gap, size)

    def note(self, prose: str, corner: Corner = "top-left", role: str = "ink", size: float = 1.0) -> Box:
        """Text in a corner of the plot, clear of any notes already there. Returns its place."""
        left, top, right, bottom = self.mapping.box
        text = labels.typeset(prose, size, right - left - 20)
        width, height = text.size().width(), text.size().height()
        x = left + 10 if "left" in corner else right - 10 - width if "right" in corner else (left + right - width) / 2
        downwards = "top" in corner
        y = top + 8 if downwards else bottom - 8 - height
        # In a narrow plot a note may reach across to another corner's.
        for other, u, v, *_ in sorted(self.labels.notes, key=lambda note: note[2], reverse=not downwards):
            wide, tall = other.size().width(), other.size().height()
            if u - 8 < x + width and x < u + wide + 8 and v - 3 < y + height and y < v + tall + 3:
                y = v + tall + 3 if downwards else v - 3 - height
        self.labels.notes.append((text, x, y, role, size))
        self.labels.taken.append((x, y, x + width, y + height))
        return self.labels.taken[-1]

    def handle(self, x: Any, grip: Grip, role: str = "ink", radius: float = 5.5, shape: str = "circle") -> None:
        """A hollow knob that can be grabbed."""
        hot = self.hot == grip.key
        self.dot(x, role, radius + hot, shape, role if hot else "paper", 1.8)
        self.grab(x, x, grip, Rank.HANDLE)
        (px, py), half = self.mapping.px(x).tolist(), radius * theme.look.scale + 1
        self.labels.taken.append((px - half, py - half, px + half, py + half))

    def grab(self, a: Any, b: Any, grip: Grip, rank: int = Rank.LINE) -> None:
        """Let the segment from a to b, or a point given twice, be hovered and grabbed."""
        p, q = self.mapping.px(a), self.mapping.px(b)
        if not max(np.abs(p).max(), np.abs(q).max()) < _FAR:
            starts, ends = clip_segments(p[None], q[None], self._bounds)
            if not len(starts):
                return
            p, q = starts[0], ends[0]
        self.targets.append(Target(rank, near_segment(p, q, grip, REACH * theme.look.scale), grip, (p + q) / 2))

    def pick(self, hit: Hit, rank: int) -> None:
        """Let a function of the pixel find the grip, where there are too many to declare."""
        self.targets.append(Target(rank, hit))

    def backdrop(self, grip: Grip, rank: int = Rank.BACKDROP) -> None:
        """What a click or a drag does where nothing of a higher rank is. Without one, a drag pans."""
        self.pick(lambda _: (0.0, grip), rank)

    def text(self, px: tuple[float, float], prose: str, role: str = "muted", size: float = 1.0) -> None:
        """Text centred on a pixel, at once and whatever else is there."""
        text = labels.typeset(prose, size)
        corner = QPointF(*px) - QPointF(text.size().width(), text.size().height()) / 2
        labels.write(self.painter, text, corner.x(), corner.y(), role, size, 0)
