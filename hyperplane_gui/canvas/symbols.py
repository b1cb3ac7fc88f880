"""Exact symbols for a few thousand points: stamped from one small picture on screen, true shapes in an export."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap

# isort: split
from pyqtgraph.Qt.internals import PrimitiveArray

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array

Style = tuple[str, str, str]  # role, shape, and "solid", "hollow", "faded", "ring" or "halo"


def _paint(painter: QPainter, style: Style, radius: float, x: float, y: float) -> None:
    role, shape, manner = style
    thin = min(radius / 5, 1.0)
    if manner in ("ring", "halo"):
        painter.setPen(ink.pen(role, 1.8 * thin) if manner == "ring" else ink.pen(role, 1, alpha=0.8))
        painter.setBrush(Qt.BrushStyle.NoBrush if manner == "ring" else ink.colour(role, 0.25))
        radius *= 1.75 if manner == "ring" else 2.2
    elif manner == "hollow":
        painter.setPen(ink.pen(role, 1.7 * thin))
        painter.setBrush(ink.colour("paper"))
        radius *= 0.8
    else:
        painter.setPen(ink.pen("paper", thin) if manner == "solid" else Qt.PenStyle.NoPen)
        painter.setBrush(ink.colour(role, 1.0 if manner == "solid" else 0.28))
    painter.drawPath(ink.shape(shape, radius * theme.look.scale).translated(x, y))


@lru_cache(maxsize=32)
def _stamps(styles: tuple[Style, ...], radius: float, ratio: float, _dark: bool, scale: float) -> QPixmap:
    reach = 2.2 if any(manner in ("ring", "halo") for *_, manner in styles) else 1.45
    side = 2 * round((reach * radius + 2) * scale * ratio)
    pixmap = QPixmap(side * len(styles), side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        for k, style in enumerate(styles):
            _paint(painter, style, radius, (k + 0.5) * side / ratio, 0.5 * side / ratio)
    return pixmap


def stamp(s: Sketch, px: Array, styles: tuple[Style, ...], radius: float, which: Array | int = 0) -> None:
    """Draw `styles[which[i]]` at each pixel, in order."""
    if not len(px):
        return
    if not s.live:
        for (x, y), k in zip(px.tolist(), np.broadcast_to(which, len(px)).tolist(), strict=True):
            _paint(s.painter, styles[k], radius, x, y)
        return
    ratio = s.painter.device().devicePixelRatioF()
    pixmap = _stamps(styles, radius, ratio, theme.look.dark, theme.look.scale)
    side = pixmap.height()
    fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
    fragments.resize(len(px))
    fields = fragments.ndarray()
    fields[:] = (0, 0, 0, 0, side, side, 1 / ratio, 1 / ratio, 0, 1)
    fields[:, :2] = np.round(px * ratio) / ratio
    fields[:, 2] = np.asarray(which, float) * side
    s.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    s.painter.drawPixmapFragments(*fragments.drawargs(), pixmap)  # type: ignore[call-arg]
    s.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
