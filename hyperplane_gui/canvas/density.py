"""Many points as a picture: a cell's colour mixes its classes by their shares, and its strength is their number."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.mapping import Mapping
from hyperplane_gui.core.arrays import Array, blocks
from hyperplane_gui.core.versions import edited_rows

_STRESS = 5.0  # how many right points a wrong one outweighs in a cell's colour


class Cells:
    """The cell of each point, on a grid over the plot with a border of one cell for the points out of view."""

    def __init__(self, mapping: Mapping, X: Array, side: int) -> None:
        left, top, right, bottom = mapping.box
        self.side, self.corner = side, np.array([left, top], float)
        self.width, self.height = math.ceil((right - left) / side) + 2, math.ceil((bottom - top) / side) + 2
        self.rect = QRectF(left, top, (self.width - 2) * side, (self.height - 2) * side)
        self._matrix = mapping.frame.axes[:2] * (mapping.zoom / side)[:, None]
        self._shift = (mapping.px(np.zeros(X.shape[1])) - self.corner) / side + 1
        self.index = np.empty(len(X), np.int32)
        for rows in blocks(len(X)):
            self.index[rows] = self.of(X[rows])

    def of(self, X: Array) -> Array:
        column, row = (
            self._along(X, self._matrix[axis], self._shift[axis], count)
            for axis, count in enumerate((self.width, self.height))
        )
        row *= self.width
        row += column
        return row

    @staticmethod
    def _along(X: Array, direction: Array, shift: float, count: int) -> Array:
        used = np.flatnonzero(direction)
        place = X[:, used[0]] * direction[used[0]] if len(used) == 1 else X @ direction
        place += shift
        return place.clip(0, count - 1, out=place).astype(np.int32)

    def count(self, groups: Array | None, kinds: int) -> Array:
        """How many points of each group are in each cell in view, of shape (kinds, rows, columns)."""
        size = self.width * self.height
        counts = np.zeros(kinds * size, np.float32)
        for rows in blocks(len(self.index), 1 << 17):
            index: Array = self.index[rows] if groups is None else self.index[rows] + groups[rows] * np.int32(size)
            np.add.at(counts, index, np.float32(1))
        return counts.reshape(kinds, self.height, self.width)[:, 1:-1, 1:-1]

    def recount(self, counts: Array, before: tuple[Array, Array], after: tuple[Array, Array]) -> bool:
        """Bring the cells and their `counts` up to date after an edit of a few points, each given as (X, groups).

        Even searching for the rows that differ takes a third of the time of counting anew. False if there are many.
        """
        (old, old_groups), (new, groups) = before, after
        common = min(len(old), len(new))
        differs = old_groups[:common] != groups[:common]
        if (edited := edited_rows(old, new)) is not None:
            differs[edited] = True
        else:
            for j in range(new.shape[1]):
                differs |= old[:common, j] != new[:common, j]
        changed = np.flatnonzero(differs)
        if len(changed) + abs(len(new) - len(old)) > len(new) // 20:
            return False
        gone, come = (np.concatenate((changed, np.arange(common, len(X)))) for X in (old, new))
        self._add(counts, self.index[gone], old_groups[gone], -1)
        if len(new) != len(old):
            self.index = np.concatenate((self.index[:common], np.empty(len(new) - common, np.int32)))
        self.index[come] = self.of(new[come])
        self._add(counts, self.index[come], groups[come], 1)
        return True

    def _add(self, counts: Array, index: Array, groups: Array, amount: int) -> None:
        row, column = np.divmod(index, self.width)
        seen = (row > 0) & (row < self.height - 1) & (column > 0) & (column < self.width - 1)
        np.add.at(counts, (groups[seen], row[seen] - 1, column[seen] - 1), amount)

    def rows_in_view(self) -> Array:
        inside = np.zeros((self.height, self.width), bool)
        inside[1:-1, 1:-1] = True
        return np.flatnonzero(inside.ravel()[self.index])

    def rows_near(self, px: Array) -> Array:
        """The points within three cells of a pixel."""
        column, row = ((px - self.corner) / self.side + 1).astype(int).tolist()
        top, bottom = max(row - 3, 1) * self.width, min(row + 4, self.height - 1) * self.width
        band = np.flatnonzero((self.index >= top) & (self.index < bottom))
        columns = self.index[band] % self.width
        return band[(columns >= max(column - 3, 1)) & (columns <= min(column + 3, self.width - 2))]


class Picture:
    """Counts, prepared once to be coloured in several ways."""

    def __init__(self, counts: Array) -> None:
        total = counts.sum(axis=0)
        self.shape, self.filled = total.shape, np.flatnonzero(total > 0)
        self.counts, total = counts.reshape(len(counts), -1).take(self.filled, axis=1), total.ravel()[self.filled]
        self.points = int(total.sum(dtype=float))
        most = math.log(max(float(total.max(initial=0)), 4.0))
        self.strength = np.float32(0.5) + np.log(total) * np.float32(0.5 / most)

    def image(self, roles: list[str], wrong: list[bool]) -> QImage:
        """Wrong groups are drawn in a deep shade of their colour; on dark paper, in a pale one."""
        ink_colour = np.array(ink.colour("ink").getRgb()[:3])  # type: ignore[index]
        deep, mixer = 0.6 if theme.look.dark else 0.5, np.empty((4, len(roles)), np.float32)
        for k, (role, stressed) in enumerate(zip(roles, wrong, strict=True)):
            colour = np.array(ink.colour(role).getRgb()[:3])  # type: ignore[index]
            mixer[:, k] = _STRESS * np.append(colour + deep * (ink_colour - colour), 1) if stressed else (*colour, 1)
        mixed = mixer @ self.counts
        flags = np.array(wrong, np.float32) @ self.counts
        alpha = np.where(flags > 0, np.float32(0.92), self.strength * np.float32(0.72 if any(wrong) else 0.9))
        mixed[:3] *= alpha / mixed[3]
        mixed[3] = alpha * np.float32(255)
        red, green, blue, opacity = mixed.astype(np.uint32)
        pixels = np.zeros(self.shape, np.uint32)
        pixels.ravel()[self.filled] = opacity << 24 | red << 16 | green << 8 | blue
        return QImage(pixels.data, self.shape[1], self.shape[0], QImage.Format.Format_ARGB32_Premultiplied).copy()
