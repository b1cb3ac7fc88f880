"""Regions with curved edges. They are traced on a grid of pixels, so that they are equally smooth at any zoom."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import REACH, Grip, Pointer, Rank, Target
from hyperplane_gui.canvas.mapping import Mapping
from hyperplane_gui.canvas.sketch import Sketch, qpolygon
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis

CELL = 5.0  # pixels between samples
MOST_VALUES = 1_500_000  # of basis functions at samples; with many functions the cells grow to keep within it
_HATCH = 8  # pixels between the strokes of hatching, along a row
_STRAIGHT = 0.2  # a second difference this small, relative to the first, moves an edge by 1/40 of a cell
_PARTS = 6  # a cell's side that an edge crosses is searched again in this many parts
_HUGE, _FADED = 1e300, 1e-150  # where the tail of a Gaussian fades to exactly 0 there is no boundary
Heights = Callable[[Array], Array]  # from Φ, (N, M), to (regions, N) values that are positive inside a region


@dataclass(frozen=True, eq=False)
class Region:
    """Closed loops of pixels. A pixel is inside when an odd number of them surround it."""

    loops: list[Array]
    own: list[Array] = field(default_factory=list)  # for each pixel of a traced loop: no other region draws it

    def fill(self, s: Sketch, brush: QBrush, outside: bool = False) -> None:
        path = QPainterPath()
        for loop in self.loops:
            path.addPolygon(qpolygon(s.mapping.clamp(loop)))  # not every reader of SVG clips
        if outside:
            left, top, right, bottom = s.mapping.box
            path.addRect(QRectF(left, top, right - left, bottom - top))
        s.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        s.painter.setPen(Qt.PenStyle.NoPen)
        s.painter.setBrush(brush)
        s.painter.drawPath(path)
        s.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def hatch(self, s: Sketch, role: str, alpha: float, outside: bool = False) -> None:
        """An export gets true strokes: Qt writes its own pattern to SVG as a mask of pixels."""
        if s.live:
            self.fill(s, QBrush(ink.colour(role, alpha), Qt.BrushStyle.BDiagPattern), outside)
            return
        corners = s.mapping.corners
        loops = [s.mapping.clamp(loop) for loop in self.loops] + [corners] * outside
        a = np.vstack([corners[:0], *loops])
        b = np.vstack([corners[:0], *(np.roll(loop, 1, axis=0) for loop in loops)])
        u, v = a.sum(axis=1), b.sum(axis=1)
        for level in np.arange(corners[0].sum() + 0.5, corners[2].sum(), _HATCH):  # the stroke along x + y = level
            met = (u < level) != (v < level)
            x = np.sort(a[met, 0] + (level - u[met]) / (v - u)[met] * (b - a)[met, 0]).reshape(-1, 2)
            x = x[x[:, 1] - x[:, 0] > 0.25]
            ends = np.stack((x, level - x), axis=2)
            s.screen.segment(ends[:, 0], ends[:, 1], role, 0.75, alpha=alpha)

    def edges(self, mapping: Mapping) -> list[Array]:
        """The stretches of the loops that are in view, and that are this region's to draw."""
        found = []
        for loop, own in zip(self.loops, self.own, strict=True):
            seen = mapping.holds(loop, -1) & own
            joined = np.concatenate(([False], seen[:-1] | seen[1:], [False]))
            ends = np.flatnonzero(joined[1:] != joined[:-1]).reshape(-1, 2)
            found += [loop[first : last + 1] for first, last in ends.tolist()]
        return found


def grab_curves(s: Sketch, curves: list[Array], grip: Grip, rank: int = Rank.LINE) -> None:
    """Let curves of pixels be hovered and grabbed. The keyboard takes hold of the middle of the longest."""

    def hit(px: Array) -> tuple[float, Grip] | None:
        distance = min(float(np.hypot(*(curve - px).T).min()) for curve in curves)
        return (distance, grip) if distance <= REACH else None

    if curves:
        longest = max(curves, key=len)
        s.targets.append(Target(rank, hit, grip, longest[len(longest) // 2]))


def curve_shift(pointer: Pointer, basis: Basis | None, w: Array) -> tuple[float, float]:
    """The change of bias that carries a level curve of wᵀφ along with the pointer, and what one pixel is worth."""
    px = np.array([pointer.start, pointer.at, pointer.at + np.array([1, 0]), pointer.at + np.array([0, 1])])
    X = pointer.mapping.world(px)
    with np.errstate(all="ignore"):
        start, at, right, down = np.nan_to_num((basis.values(X) if basis else X) @ w, posinf=0, neginf=0).tolist()
    return start - at, max(abs(right - at), abs(down - at))


def cell_size(mapping: Mapping, functions: int) -> float:
    return max(CELL, math.sqrt((mapping.corners[2] - mapping.corners[0]).prod() * functions / MOST_VALUES))


class Grid:
    """Φ at the samples, kept for as long as the view and the basis stay, so that new weights cost one product."""

    def __init__(self) -> None:
        self._mapping: Mapping | None = None
        self._basis: Basis | None = None
        self.Phi = self._X = np.empty((0, 0))

    def sample(self, mapping: Mapping, basis: Basis | None) -> None:
        """Work out Φ for each sample of the frame's plane; x itself without a basis."""
        before, self._basis = self._basis, basis
        if mapping is not self._mapping or not (basis is before or (basis and before and len(basis) == len(before))):
            self._lay_out(mapping, len(basis) if basis else len(mapping.frame.origin))
            self.Phi = self._features(self._X)
        elif basis and before and basis is not before:  # a drag changes one function only
            for j, term in enumerate(basis.terms):
                if term != before.terms[j]:
                    self.Phi[:, j] = term.values(self._X)

    def trace(self, heights: Heights, overlapping: bool = False) -> list[Region]:
        """For each row of `heights`, the region where it is positive. Unless `overlapping`, they share their edges."""
        values = _tamed(heights, self.Phi)
        # A rim outside the view, and outside every region, closes the loops.
        Z = np.full((len(values), *self._nodes.shape[1:]), -1.0)
        Z[:, 1:-1, 1:-1] = values.reshape(len(Z), Z.shape[1] - 2, -1)
        contours = [self._contour(plane) for plane in Z]
        counts = [len(points) for points, _ in contours]
        points, planes = np.concatenate([points for points, _ in contours]), np.repeat(np.arange(len(Z)), counts)
        px, own = self._sharpened(points, planes, Z, heights, overlapping)
        regions, first = [], 0
        for count, (_, offsets) in zip(counts, contours, strict=True):
            loops = [slice(first + start, first + end) for start, end in pairwise(offsets)]
            regions.append(Region([px[loop] for loop in loops], [own[loop] for loop in loops]))
            first += count
        return regions

    def _contour(self, Z: Array) -> tuple[Array, list[int]]:
        """The points of the loops where Z = 0, in cells, and where each loop begins."""
        import contourpy

        # The class itself: `contour_generator` takes longer to check its input than this takes to trace it.
        tracer: Any = contourpy.SerialContourGenerator(
            self._nodes[0],
            self._nodes[1],
            Z,
            np.empty((), bool),  # no mask
            corner_mask=False,
            line_type=contourpy.LineType.ChunkCombinedOffset,
            fill_type=contourpy.FillType.OuterOffset,
            quad_as_tri=False,
            z_interp=contourpy.ZInterp.Linear,
        )
        (points,), (offsets,) = tracer.lines(0.0)
        return (np.empty((0, 2)), []) if points is None else (points, offsets.tolist())

    def _lay_out(self, mapping: Mapping, functions: int) -> None:
        self._mapping, self._cell = mapping, cell_size(mapping, functions)
        self._corner = mapping.corners[0] - 3.3 * self._cell  # of the rim; an odd offset keeps samples off the axes
        across, down = (np.ceil((mapping.corners[2] - mapping.corners[0]) / self._cell).astype(int) + 8).tolist()
        self._nodes = np.indices((down, across), float)[::-1].copy()
        self._X = np.asfortranarray(self._world(self._nodes[:, 1:-1, 1:-1].reshape(2, -1).T))

    def _world(self, cells: Array) -> Array:
        assert self._mapping
        return self._mapping.world(self._corner + self._cell * cells)

    def _features(self, X: Array) -> Array:
        return self._basis.values(X) if self._basis else X

    def _sharpened(
        self, points: Array, planes: Array, Z: Array, heights: Heights, overlapping: bool
    ) -> tuple[Array, Array]:
        """Each point lies on the side of a cell, as if the height were linear along it. Where it is not, look closer.

        Returns pixels, and for each whether its region draws the edge there: of two that meet, the later one does.
        """
        whole, wide, flat = np.rint(points), Z.shape[2], Z.reshape(len(Z), -1)
        off = np.abs(points - whole)
        down = off[:, 1] > off[:, 0]
        along = np.column_stack((~down, down))
        start = np.where(along, np.floor(points), whole)
        nodes = (start @ (1, wide)).astype(int) + np.arange(-1, 3)[:, None] * np.where(down, wide, 1)
        nodes = nodes.clip(0, flat.shape[1] - 1)
        before, first, last, after = flat[planes, nodes]
        own = (first != 0) & (last != 0) | (np.abs(first + last) > _FADED)
        if not overlapping:
            beyond = flat[:, np.where(first > 0, nodes[2], nodes[1])] > 0
            own &= ~(beyond & (np.arange(len(Z))[:, None] > planes)).any(axis=0)
        bend = np.maximum(np.abs(before - 2 * first + last), np.abs(first - 2 * last + after))
        inner = ((start >= 2) & (start < (wide - 3, Z.shape[1] - 3))).all(axis=1)
        bent = np.flatnonzero((bend > _STRAIGHT * np.abs(last - first)) & ((first > 0) != (last > 0)) & inner)
        if len(bent):
            start, along, each = start[bent], along[bent], np.arange(len(bent))
            between = start + np.arange(1, _PARTS)[:, None, None] / _PARTS * along
            found = _tamed(heights, self._features(self._world(between.reshape(-1, 2)))).reshape(len(Z), _PARTS - 1, -1)
            values = np.vstack((first[bent], found[planes[bent], :, each].T, last[bent]))
            part = ((values[1:] > 0) != (values[0] > 0)).argmax(axis=0)
            a, b = values[part, each], values[part + 1, each]
            points[bent] = start + ((part + a / (a - b)) / _PARTS)[:, None] * along
        return self._corner + self._cell * points, own


def _tamed(heights: Heights, Phi: Array) -> Array:
    """Far from the data a power may overflow."""
    with np.errstate(all="ignore"):
        values = heights(Phi)
    return values if values.min() > -_HUGE and values.max() < _HUGE else np.clip(np.nan_to_num(values), -_HUGE, _HUGE)
