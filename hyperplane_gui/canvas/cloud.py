"""Data points on a canvas: exact symbols while few are in view, and a density picture for many."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtGui import QBrush, QImage, QPainter, QTransform

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.density import Cells, Picture
from hyperplane_gui.canvas.grips import REACH
from hyperplane_gui.canvas.mapping import Mapping, cut
from hyperplane_gui.canvas.nearest import Nearest
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.canvas.symbols import stamp
from hyperplane_gui.core.arrays import Array, blocks, sampled
from hyperplane_gui.core.hyperplane import Hyperplane

Wrong = Callable[[Any], Array]  # which of some rows to mark
MOST_SYMBOLS = 2_500
CROWD = 1_000  # with more points than this in view, a press near the line takes the line
_MOST_RINGS, _MOST_EDITED = 60, 500  # over a density picture


@dataclass(frozen=True, eq=False)
class Points:
    """What to draw. Keep one object for as long as it holds: a cloud redoes its work when it gets another."""

    X: Array
    classes: Array | None = None  # an index into `roles` for each point
    roles: tuple[str, ...] = ("positive",)
    signs: tuple[int, ...] = ()  # each class's right side of the boundary; a class with 0 is faded
    hollow: Array | None = None  # which are test points

    def shape(self, k: int) -> str:
        return "circle" if self.classes is None else ink.SHAPES[k]

    @property
    def grouped(self) -> tuple[Array, Array]:
        return self.X, np.zeros(len(self.X), np.uint8) if self.classes is None else self.classes

    @property
    def dense_roles(self) -> list[str]:
        return ["border" if self.signs[k : k + 1] == (0,) else role for k, role in enumerate(self.roles)]


def _picture(cells: Cells, counts: Array, axes: Array) -> Picture:
    """On a number line, where all the points share one row of cells, the row swells with their number."""
    if not axes[1].any() and counts.any():
        total, row = counts.sum(axis=(0, 1)), int(counts.sum(axis=(0, 2)).argmax())
        swell = (2 + 26 * total / total.max()) / cells.side
        counts = counts[:, row : row + 1] * (np.abs(np.arange(counts.shape[1]) - row)[:, None] <= swell)
    return Picture(counts)


class Cloud:
    def __init__(self) -> None:
        self._key: tuple[Points, Mapping] | None = None
        self._cells: Cells | None = None
        self._counts: Array | None = None
        self._picture: Picture | None = None
        self._nearest: Nearest | None = None
        self._marks: tuple[Array, Array] | None = None  # each point's class and whether it is wrong, and their counts
        self._images: dict[int | None, QImage] = {}
        self._enlarged: dict[int | None, QImage] = {}
        self.rows, self.px = np.empty(0, int), np.empty((0, 2))  # of the symbols in view; none while it is dense
        self.in_view = 0

    @property
    def dense(self) -> bool:
        return self._cells is not None

    @property
    def radius(self) -> float:
        return 5.5 if self.in_view <= 130 else 4.2 if self.in_view <= 600 else 3.0

    def prepare(self, points: Points, mapping: Mapping) -> None:
        """Find what is in view. It costs nothing while the points and the mapping stay the same objects."""
        if self._key == (points, mapping):
            return
        cells, counts = self._counted(points, mapping)
        self._key, self._images, self._enlarged, self._counts = (points, mapping), {}, {}, counts
        self._cells = self._picture = self._nearest = self._marks = None
        rows, axes = np.arange(min(len(points.X), MOST_SYMBOLS)), mapping.frame.axes
        if cells:
            picture = None if counts is None else _picture(cells, counts, axes)
            self.in_view = picture.points if picture and axes[1].any() else len(cells.rows_in_view())
            if self.in_view > MOST_SYMBOLS:
                self._cells, self._picture = cells, picture
                self._nearest = None if picture else Nearest(cells, points.X, axes[2])
                self.rows, self.px = rows[:0], np.empty((0, 2))
                return
            rows = cells.rows_in_view()
        if len(axes) == 3:
            rows = rows[np.argsort(points.X[rows] @ axes[2])]
        px = mapping.px(points.X[rows])
        seen = mapping.holds(px, -10)
        self.rows, self.px, self.in_view = rows[seen], px[seen], int(seen.sum())

    def paint(
        self,
        s: Sketch,
        points: Points,
        wrong: Wrong | None = None,
        line: Hyperplane | None = None,
    ) -> None:
        """Give `line` if its trace shows each point's true side: a dense picture then costs the same at any N."""
        self.prepare(points, s.mapping)
        if len(s.mapping.frame.axes) == 3:
            self.paint_around(s, points, lambda X: np.zeros(len(X), bool), lambda: None, wrong)
        elif not self.dense:
            self._paint_symbols(s, points, wrong, slice(None))
        elif wrong and line:
            heights = s.mapping.corner_heights(line)
            for side in (1, -1) if heights.any() else (0,):
                half = cut(s.mapping.corners, side * heights)[0]
                self._fill(s, half, self._tinted(s, points, side))
        else:
            self._fill(s, s.mapping.corners, self._marked(points, wrong) if wrong else self._tinted(s, points, None))

    def paint_around(
        self,
        s: Sketch,
        points: Points,
        behind: Callable[[Array], Array],
        surface: Callable[[], object],
        wrong: Wrong | None = None,
    ) -> None:
        """In 3-D: the points X that are `behind(X)` a surface, then `surface()`, and then the points before it."""
        self.prepare(points, s.mapping)
        if nearest := self._nearest:
            rows = nearest.rows
            classes = 0 if points.classes is None else points.classes.take(rows)
            colours = nearest.colours(points.dense_roles, classes, wrong(rows) if wrong else False)
            hidden = behind(points.X.T.take(rows, axis=1).T)
            nearest.paint(s, colours * hidden)
            surface()
            nearest.paint(s, colours * ~hidden)
        else:
            hidden = behind(points.X[self.rows])
            self._paint_symbols(s, points, wrong, hidden)
            surface()
            self._paint_symbols(s, points, wrong, ~hidden)

    def paint_halos(self, s: Sketch, points: Points, rows: Array, role: str = "accent") -> None:
        """Light up some rows. Of very many, a sample stands for all."""
        if not len(rows):
            return
        # Over a density picture, halos would merge and hide its colours.
        most, manner = (_MOST_RINGS, "ring") if self.dense else (MOST_SYMBOLS, "halo")
        px = s.mapping.px(points.X[sampled(rows, most)])
        stamp(s, px[s.mapping.holds(px, -10)], ((role, "circle", manner),), self.radius)

    def paint_edited(self, s: Sketch, points: Points, rows: Array, wrong: Wrong | None = None) -> None:
        """In a density picture one point is a speck, so the last few that the user placed keep their symbols."""
        if self.dense and s.live:
            px = s.mapping.px(points.X[rows := rows[-_MOST_EDITED:]])
            seen = s.mapping.holds(px, -10)
            self._stamp(s, points, rows[seen], px[seen], wrong)

    def nearest(self, px: Array) -> tuple[float, int] | None:
        """The distance and the row of the point under a pixel, as last painted."""
        rows, spots = self.rows, self.px
        if self._cells and self._key:
            rows = (self._nearest or self._cells).rows_near(px)
            spots = self._key[1].px(self._key[0].X[rows])
        if not len(rows):
            return None
        distances = np.hypot(*(spots - px).T)
        best = len(rows) - 1 - int(distances[::-1].round(3).argmin())  # of points that coincide, the one on top
        return (float(distances[best]), int(rows[best])) if distances[best] <= REACH * theme.look.scale else None

    def within(self, a: Array, b: Array) -> Array:
        """The rows in the rectangle between two pixels."""
        if not self._key:
            return self.rows
        points, mapping = self._key
        inside = np.zeros(len(points.X), bool)
        for rows in blocks(len(inside)):
            x, y = mapping.px(points.X[rows]).T
            inside[rows] = (
                (x >= min(a[0], b[0])) & (x <= max(a[0], b[0])) & (y >= min(a[1], b[1])) & (y <= max(a[1], b[1]))
            )
        return np.flatnonzero(inside)

    def _counted(self, points: Points, mapping: Mapping) -> tuple[Cells | None, Array | None]:
        """The cells of many points, and in a flat view the counts of each class; the last ones if they can serve."""
        if len(points.X) <= MOST_SYMBOLS:
            return None, None
        side, cells, counts = 2 if len(points.X) > 50_000 else 3, self._cells, self._counts
        if self._key and cells and counts is not None and self._key[1] is mapping and cells.side == side:
            last = self._key[0]
            if last.roles == points.roles and cells.recount(counts, last.grouped, points.grouped):
                return cells, counts
        self._cells = self._counts = None  # freed before the new ones are made
        cells = Cells(mapping, points.X, side)
        return cells, cells.count(points.classes, len(points.roles)) if len(mapping.frame.axes) == 2 else None

    def _paint_symbols(self, s: Sketch, points: Points, wrong: Wrong | None, part: Any) -> None:
        self._stamp(s, points, self.rows[part], self.px[part], wrong)
        if len(self.rows) <= 300:
            s.labels.spots = self.px

    def _stamp(self, s: Sketch, points: Points, rows: Array, px: Array, wrong: Wrong | None) -> None:
        K = len(points.roles)
        which = np.zeros(len(rows), int) if points.classes is None else points.classes[rows].astype(int)
        if points.hollow is not None:
            which += K * points.hollow[rows]
        styles = tuple(
            (role, points.shape(k), "faded" if points.signs[k : k + 1] == (0,) else manner)
            for manner in ("solid", "hollow")
            for k, role in enumerate(points.roles)
        )
        stamp(s, px, styles, self.radius, which)
        if wrong and len(rows):
            stamp(s, px[wrong(rows)], (("wrong", "circle", "ring"),), self.radius)

    def _tinted(self, s: Sketch, points: Points, side: int | None) -> QImage:
        """The picture as it looks on one side of the boundary, where the classes of the other side are wrong.

        One that is wanted again, as in a drag of the line, is enlarged to the screen's pixels, to be drawn unscaled.
        """
        assert self._picture and self._cells
        if side not in self._images:
            signs = points.signs or (1,) * len(points.roles)
            wrong = [side is not None and sign not in (0, side) for sign in signs]
            self._images[side] = self._picture.image(points.dense_roles, wrong)
        elif s.live and s.painter.device().devicePixelRatioF() == 1:
            if side not in self._enlarged:
                self._enlarged[side] = self._images[side].scaled(self._cells.rect.size().toSize())
            return self._enlarged[side]
        return self._images[side]

    def _marked(self, points: Points, wrong: Wrong) -> QImage:
        assert self._cells and self._key
        K = len(points.roles)
        groups = np.concatenate([wrong(rows) for rows in blocks(len(points.X))]).view(np.uint8) * np.uint8(K)
        groups = groups if points.classes is None else groups + points.classes
        # From one frame to the next, few points cross the boundary.
        last = self._marks
        if last and self._cells.recount(last[1], (points.X, last[0]), (points.X, groups)):
            self._marks = groups, last[1]
        else:
            self._marks = groups, self._cells.count(groups, 2 * K)
        picture = _picture(self._cells, self._marks[1], self._key[1].frame.axes)
        return picture.image(points.dense_roles * 2, [False] * K + [True] * K)

    def _fill(self, s: Sketch, polygon: Array, image: QImage) -> None:
        assert self._cells
        if len(polygon) < 3:
            return
        if s.live:
            brush, scale = QBrush(image), self._cells.rect.width() / image.width()
            brush.setTransform(QTransform(scale, 0, 0, scale, *self._cells.corner.tolist()))
            s.screen.polygon(polygon, brush)
            return
        # SVG has no texture brushes, so an export gets an image that is already cut to the polygon.
        part = QImage(self._cells.rect.size().toSize() * 2, image.format())
        part.fill(0)
        with QPainter(part) as painter:
            painter.scale(2, 2)
            painter.translate(-self._cells.rect.topLeft())
            self._fill(Sketch(painter, s.mapping, s.labels), polygon, image)
        s.painter.drawImage(self._cells.rect, part)
