"""Regions with curved edges. They are traced on a grid of pixels, so that they are equally smooth at any zoom."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath

from hyperplane_gui.canvas.grips import REACH, Grip, Pointer, Rank, Target
from hyperplane_gui.canvas.mapping import Mapping
from hyperplane_gui.canvas.sketch import Sketch, qpolygon
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis

CELL = 6.0  # pixels between samples
MOST_VALUES = 2_000_000  # of basis functions at samples; with many functions the cells grow to keep within it
_PARTS = 4  # a cell's side that an edge crosses is searched again in this many parts
_HUGE = 1e300
Height = Callable[[Array], Array]  # from Φ, (N, M), to a value for each row that is positive inside the region


@dataclass(frozen=True, eq=False)
class Region:
    """Closed loops of pixels. A pixel is inside when an odd number of them surround it."""

    loops: list[Array]

    def fill(self, s: Sketch, brush: QBrush, outside: bool = False) -> None:
        path = QPainterPath()
        for loop in self.loops:
            path.addPolygon(qpolygon(loop))
        if outside:
            left, top, right, bottom = s.mapping.box
            path.addRect(QRectF(left, top, right - left, bottom - top))
        s.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        s.painter.setPen(Qt.PenStyle.NoPen)
        s.painter.setBrush(brush)
        s.painter.drawPath(path)
        s.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def edges(self, mapping: Mapping) -> list[Array]:
        """The stretches of the loops that are in view."""
        found = []
        for loop in self.loops:
            seen = mapping.holds(loop, -1)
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


class Grid:
    """Φ at the samples, kept for as long as the view and the basis stay, so that new weights cost one product."""

    def __init__(self) -> None:
        self._mapping: Mapping | None = None
        self._basis: Basis | None = None
        self.Phi = self._X = np.empty((0, 0))

    def sample(self, mapping: Mapping, basis: Basis | None) -> Array:
        """Φ for each sample of the frame's plane; x itself without a basis."""
        before, self._basis = self._basis, basis
        if mapping is not self._mapping or not (basis is before or (basis and before and len(basis) == len(before))):
            self._lay_out(mapping, len(basis) if basis else len(mapping.frame.origin))
            self.Phi = self._features(self._X)
        elif basis and before and basis is not before:  # a drag changes one function only
            for j, term in enumerate(basis.terms):
                if term != before.terms[j]:
                    self.Phi[:, j] = term.values(self._X)
        return self.Phi

    def trace(self, height: Height, sampled: Array | None = None) -> Region:
        """Where `height` is positive. Give `sampled` if its values at the samples are known."""
        import contourpy

        values = _tamed(height if sampled is None else lambda _: sampled, self.Phi)
        # A rim outside the view, and outside the region, closes every loop.
        Z = np.full((self._shape[0] + 2, self._shape[1] + 2), -1.0)
        Z[1:-1, 1:-1] = values.reshape(self._shape)
        found = contourpy.contour_generator(z=Z, line_type="ChunkCombinedOffset").lines(0.0)
        (points,), (offsets,) = found  # type: ignore[misc]
        if points is None or offsets is None:
            return Region([])
        px = self._corner + self._cell * self._sharpened(points, Z, height)
        return Region(np.split(px, offsets[1:-1]))

    def _lay_out(self, mapping: Mapping, functions: int) -> None:
        size = mapping.corners[2] - mapping.corners[0]
        self._mapping, self._cell = mapping, max(CELL, math.sqrt(size.prod() * functions / MOST_VALUES))
        self._corner = mapping.corners[0] - 2.3 * self._cell  # of the rim; an odd offset keeps samples off the axes
        across, down = (np.ceil(size / self._cell).astype(int) + 4).tolist()
        self._shape = down, across
        nodes = np.indices(self._shape)[::-1].reshape(2, -1).T + 1
        self._X = np.asfortranarray(mapping.world(self._corner + self._cell * nodes))

    def _features(self, X: Array) -> Array:
        return self._basis.values(X) if self._basis else X

    def _sharpened(self, points: Array, Z: Array, height: Height) -> Array:
        """Each point lies on the side of a cell, as if the height were linear along it. Look closer."""
        assert self._mapping
        whole = np.rint(points)
        along = np.abs(points - whole).argmax(axis=1)[:, None] == np.arange(2)
        start = np.where(along, np.floor(points), whole).astype(int)
        end = np.minimum(start + along, np.array(Z.shape[::-1]) - 1)
        first, last = Z[start[:, 1], start[:, 0]], Z[end[:, 1], end[:, 0]]
        inner = start + np.arange(1, _PARTS)[:, None, None] / _PARTS * along
        X = self._mapping.world(self._corner + self._cell * inner.reshape(-1, 2))
        values = np.vstack((first, _tamed(height, self._features(X)).reshape(_PARTS - 1, -1), last))
        part, each = ((values[1:] > 0) != (first > 0)).argmax(axis=0), np.arange(len(points))
        a, b = values[part, each], values[part + 1, each]
        crossed = ((first > 0) != (last > 0)) & (a != b)
        share = (part + np.divide(a, a - b, out=np.zeros_like(a), where=crossed)) / _PARTS
        return np.where(crossed[:, None], start + share[:, None] * along, points)


def _tamed(height: Height, Phi: Array) -> Array:
    """Far from the data a power may overflow."""
    with np.errstate(all="ignore"):
        return np.clip(np.nan_to_num(height(Phi)), -_HUGE, _HUGE)
