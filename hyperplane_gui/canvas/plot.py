"""A plot: a range of view, axes, and layers that paint through a `Sketch`."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QGraphicsView

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes, paint_axes
from hyperplane_gui.canvas.grips import Target
from hyperplane_gui.canvas.labels import Labels
from hyperplane_gui.canvas.mapping import Box, Mapping
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.frame import Frame

Layer = Callable[[Sketch], None]


class Depth(IntEnum):
    """Layers are painted from the lowest depth up."""

    SHADING = 0
    GUIDES = 10
    POINTS = 20
    LINES = 30
    MARKS = 40
    HANDLES = 50


class Plot(pg.GraphicsView):
    """pyqtgraph's ViewBox holds the range. Painting bypasses its scene: one pass of QPainter in pixels is several
    times faster than a graph of items, and is right in SVG and PDF too.
    """

    moved = Signal()  # the range changed
    replacing = Signal(object)  # the plot that this one takes the place of, before its zoom is taken

    def __init__(self, name: str, title: str, equal: bool = True) -> None:
        super().__init__(background=None)
        self.setObjectName(name)
        self.setAccessibleName(title)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.setMinimumSize(120, 90)
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.box.disableAutoRange()
        self.addItem(self.box)
        self.box.sigRangeChanged.connect(self._range_changed)
        self.equal, self.axes, self.frame = equal, Axes(), Frame.plain()
        self.targets: list[Target] = []
        self.hot: Hashable = None
        self._layers: list[tuple[int, Layer]] = []
        self._mapping: Mapping | None = None
        self._paper: tuple[Any, QPixmap] | None = None
        self._fitted: tuple[Array, Array] | None = np.zeros(2), np.full(2, 2.0)  # centre and span, until moved by hand
        self._content: Array = np.zeros((1, 2))  # the corners of what was fitted
        self._window_size = QSize()
        self._stale, self._seen = True, False  # seen: whether what was last fitted has been painted
        self._lay_out()

    def add(self, depth: int, layer: Layer) -> None:
        """A layer reads the current state each time it is called, and never edits it."""
        self._layers.append((depth, layer))
        self._layers.sort(key=lambda row: row[0])

    def redraw(self) -> None:
        self._stale = True
        self.viewport().update()

    def configure(self, frame: Frame | None = None, axes: Axes | None = None, equal: bool | None = None) -> None:
        """Change what is given. It costs nothing when that is as it was."""
        if frame is not None and not frame.same(self.frame):
            self.frame, self._mapping = frame, None
            self.redraw()
        axes, equal = axes or self.axes, self.equal if equal is None else equal
        if (axes, equal) != (self.axes, self.equal):
            self.axes, self.equal = axes, equal
            self._lay_out()

    @property
    def mapping(self) -> Mapping:
        if self._mapping is None:
            ranges, (left, top, right, bottom) = np.array(self.box.viewRange()), self._area
            zoom = np.array([right - left, top - bottom]) / (ranges[:, 1] - ranges[:, 0])
            if self.equal:
                zoom = np.abs(zoom).min() * np.array([1, -1])
            self._mapping = Mapping(self.frame, self._area, ranges.mean(axis=1), zoom)
        return self._mapping

    def fit(self, xy: Any, padding: float = 0.12) -> None:
        """Show these view coordinates, of shape (N, 2), now and after any resize."""
        xy = np.asarray(xy, dtype=float).reshape(-1, 2)
        low, high = (xy.min(axis=0), xy.max(axis=0)) if len(xy) else (np.full(2, -4.0), np.full(2, 4.0))
        span, self._content, self._seen = high - low, np.array([low, high]), False
        spare = np.full(2, span.max()) if self.equal and span.any() else np.maximum(np.abs(high), 4.0)
        self._fitted = (low + high) / 2, np.where(span > 0, span, spare) * (1 + 2 * padding)
        self._lay_out()

    def look_at(self, centre: Array, zoom: Array) -> None:
        """Move the view by hand: to a centre in view coordinates, at so many pixels per unit."""
        self._fitted = None
        self._set_range(centre, self._size / np.abs(zoom))

    def shift(self, by: Array) -> None:
        """Move the range by so much in view coordinates, to keep the picture still when the frame's origin moves."""
        mapping = self.mapping
        if self._fitted:
            self._fitted, self._content = (self._fitted[0] + by, self._fitted[1]), self._content + by
        self._set_range(mapping.centre + by, self._size / np.abs(mapping.zoom))

    def take_view(self, other: "Plot") -> None:
        """Keep the range of the plot that this one replaces."""
        self.replacing.emit(other)
        if not other.frame.same(self.frame):
            return
        if other._fitted:
            self._fitted, self._content, self._seen = other._fitted, other._content, False
            self._lay_out()
        else:
            self.look_at(other.mapping.centre, other.mapping.zoom)

    def zoom_by(self, factor: float, px: Array | None = None) -> None:
        """Magnify, keeping the point under the pixel where it is."""
        mapping = self.mapping
        fixed = mapping.centre if px is None else mapping.view(px)
        span = self._size / np.abs(mapping.zoom) / factor
        if np.all(span >= _narrowest(fixed)) and span.max() < 1e102:
            self.look_at(fixed + (mapping.centre - fixed) / factor, mapping.zoom * factor)

    def draw(self, painter: QPainter, live: bool = False) -> Sketch:
        """Paint the whole figure, in this widget's pixels. An export scales the painter first."""
        s = Sketch(painter, self.mapping, Labels(self._area), live, self.hot if live else None)
        if live:
            painter.drawPixmap(0, 0, self._papered())
        else:
            self._paint_paper(s)
        left, top, right, bottom = self._area
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.save()
        try:
            painter.setClipRect(QRectF(left + 1, top + 1, right - left - 1, bottom - top - 1))
            for _, layer in self._layers:
                layer(s)
            s.labels.draw(painter)
        finally:
            painter.restore()
        return s

    def current_targets(self) -> list[Target]:
        """The grips of the present state, even if it is not on screen yet."""
        if self._stale:
            self.viewport().repaint()
        return self.targets

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            self._stale, self._seen = False, True
            s = self.draw(painter, live=True)
            self.targets = s.targets
            self.paint_pointer(s)

    def paint_pointer(self, s: Sketch) -> None:
        """Paint what belongs to the mouse and the keyboard, and to no export."""

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if not hasattr(self, "_stale"):  # pyqtgraph resizes during its own construction
            return
        before, window = self.mapping, self.window().size()
        self._lay_out()
        # When a bar below comes or goes, nothing may move under the pointer, unless data would be lost from view.
        slight = self._seen and abs(before.box[3] - self._area[3]) < 0.15 * self.height()
        if (slight or self.held) and window == self._window_size and before.box[:3] == self._area[:3]:
            still = Mapping(self.frame, self._area, before.view(self.mapping.middle), before.zoom)
            if self.held or not self._fitted or still.holds(still.flat.px(self._content), 8).all():
                span = self._size / np.abs(still.zoom)
                if self._fitted:
                    self._fitted = still.centre, np.array([self._fitted[1][0], span[1]])
                self._set_range(still.centre, span)
        self._window_size = window

    @property
    def held(self) -> bool:
        """Whether a mouse button is down on it."""
        return False

    @property
    def _size(self) -> Array:
        left, top, right, bottom = self._area
        return np.array([right - left, bottom - top], dtype=float)

    def _lay_out(self) -> None:
        before = None if self._fitted else self.mapping
        spans = None if self._fitted else np.ptp(self.box.viewRange(), axis=1)
        left, top, right, bottom = self.axes.margins()
        self._area: Box = (left, top, max(self.width() - right, left + 20), max(self.height() - bottom, top + 20))
        self.box.setGeometry(QRectF(left, top, *self._size))
        if self._fitted:
            self._set_range(*self._fitted)
        elif before and spans is not None:
            self._set_range(before.centre, self._size / abs(before.zoom[0]) if self.equal else spans)

    def _set_range(self, centre: Array, span: Array) -> None:
        span = np.maximum(span, _narrowest(centre))
        if self.equal:
            span = self._size * (span / self._size).max()
        x, y = np.stack((centre - span / 2, centre + span / 2), axis=1).tolist()
        self.box.setRange(xRange=x, yRange=y, padding=0)
        self._range_changed()

    def _range_changed(self, *_: object) -> None:
        self._mapping = None
        self.redraw()
        self.moved.emit()

    def _paint_paper(self, s: Sketch) -> None:
        s.painter.fillRect(self.rect(), ink.colour("paper"))
        paint_axes(s, self.axes)

    def _papered(self) -> QPixmap:
        mapping, ratio = self.mapping, self.devicePixelRatioF()
        key = self.axes, self.size(), ratio, *mapping.centre.tolist(), *mapping.zoom.tolist()
        if not self._paper or self._paper[0] != key:
            pixmap = QPixmap(self.size() * ratio + QSize(1, 1))  # at 125%, a widget may touch one more pixel
            pixmap.fill(ink.colour("paper"))
            pixmap.setDevicePixelRatio(ratio)
            with QPainter(pixmap) as painter:
                self._paint_paper(Sketch(painter, mapping, Labels(self._area)))
            self._paper = key, pixmap
        return self._paper[1]


def _narrowest(centre: Array) -> Array:
    """The least span in which neighbouring pixels still have different coordinates."""
    return np.maximum(np.abs(centre) * 1e-11, 1e-100)
