"""Many points in 3-D as a picture: each cell shows the nearest of its points, paler with distance."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.density import Cells
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array, blocks

_SHADES = 32
_ROW_BITS = 24  # a key is a point's depth, followed by its row in so many bits
_LEVELS, _SPAN = 1 << 38, 1 << 19  # of depth: all there are, and those that a sample of the points covers


class Nearest:
    """A depth buffer. `rows` are the points that can be seen, so what follows costs the same at any N."""

    def __init__(self, cells: Cells, X: Array, towards: Array) -> None:
        used = np.flatnonzero(towards)
        columns = slice(None) if len(used) == X.shape[1] else used
        sample = X[:: len(X) // 2_000 | 1] @ towards
        far, span = float(sample.min()), float(np.ptp(sample)) or 1.0
        direction = towards[columns] * (_SPAN / span)
        buffer = np.full((cells.height, cells.width), -1, np.int64)
        for rows in blocks(len(X)):
            level = X[rows, columns] @ direction
            level += _LEVELS / 2 - _SPAN * far / span
            keys = level.clip(0, _LEVELS - 1, out=level).astype(np.int64)
            keys <<= _ROW_BITS
            keys |= np.arange(rows.start, rows.stop)
            np.maximum.at(buffer.ravel(), cells.index[rows], keys)
        self._cells, self._buffer = cells, buffer[1:-1, 1:-1]
        filled = self._buffer >= 0
        down, across = (np.flatnonzero(filled.any(axis=axis)) for axis in (1, 0))
        crop = np.s_[down[0] : down[-1] + 1, across[0] : across[-1] + 1]
        self._shape, self._filled = filled[crop].shape, np.flatnonzero(filled[crop])
        left, top = cells.corner + cells.side * np.array([across[0], down[0]])
        self._rect = QRectF(left, top, self._shape[1] * cells.side, self._shape[0] * cells.side)
        keys = self._buffer[crop].ravel().take(self._filled)
        self.rows = keys & ((1 << _ROW_BITS) - 1)
        self._shades = (((keys >> _ROW_BITS) - _LEVELS // 2) // (_SPAN // _SHADES)).clip(0, _SHADES - 1)

    def rows_near(self, px: Array) -> Array:
        column, row = ((px - self._cells.corner) / self._cells.side).astype(int).tolist()
        keys = self._buffer[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
        return keys[keys >= 0] & ((1 << _ROW_BITS) - 1)

    def colours(self, roles: list[str], classes: Array | int, wrong: Array | bool) -> Array:
        """A pixel value for each of `rows`. Wrong points are in a deep shade of their colour."""
        paper, dark, *plain = (np.array(ink.colour(role).getRgb()[:3]) for role in ("paper", "ink", *roles))  # type: ignore[index]
        deep = [colour + (0.55 if theme.look.dark else 0.45) * (dark - colour) for colour in plain]
        strength = np.linspace(0.25, 1.05, _SHADES).clip(max=1)[:, None]
        table = (paper + strength * (np.array(plain + deep)[:, None] - paper)).astype(np.uint32).reshape(-1, 3)
        values = np.uint32(0xFF000000) | table[:, 0] << 16 | table[:, 1] << 8 | table[:, 2]
        return values.take((classes + wrong * np.int32(len(roles))) * np.int32(_SHADES) + self._shades)

    def paint(self, s: Sketch, colours: Array) -> None:
        """A colour of 0 leaves its point out."""
        pixels = np.zeros(self._shape, np.uint32)
        pixels.ravel()[self._filled] = colours
        image = QImage(pixels.data, self._shape[1], self._shape[0], QImage.Format.Format_ARGB32_Premultiplied)
        s.painter.setRenderHint(s.painter.RenderHint.Antialiasing, False)
        s.painter.drawImage(self._rect, image if s.live else image.copy())
        s.painter.setRenderHint(s.painter.RenderHint.Antialiasing)
