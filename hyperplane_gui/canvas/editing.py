"""Adding, brushing, selecting and moving points with the mouse and the keyboard."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from PySide6.QtCore import Qt

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.cloud import CROWD, Cloud, Points
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer, Rank, Target
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.selection import Selection
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.text.language import tr

Tool = Literal["add", "brush", "select"]
_SPRAY, _STRIDE = 14.0, 7.0  # the brush's spread, and how far it travels for each point, in pixels


@dataclass
class Tools:
    tool: Tool = "add"
    snap: bool = False
    locked: bool = False  # a lesson holds the points still


@dataclass(frozen=True)
class Edits:
    """How to propose an edit. Each call replaces the gesture's last proposal; the canvas then finishes or cancels."""

    add: Callable[[Array, bool], None]  # new points (N, D), and whether with the right button
    move: Callable[[Array, Array], None]  # rows, and where they are now
    hint: str  # what a click does


class PointEditor:
    """Points are only hovered and selected while `edits` is None, as in a companion view."""

    def __init__(
        self,
        canvas: Canvas,
        cloud: Cloud,
        points: Callable[[], Points | None],
        selection: Selection,
        describe: Callable[[int], str],
        edits: Edits | None = None,
        tools: Tools | None = None,
    ) -> None:
        self.canvas, self.cloud, self.selection, self._edits = canvas, cloud, selection, edits
        self.tools, self._points, self._describe = tools or Tools(), points, describe
        self._band: tuple[Array, Array] | None = None
        self._random = np.random.default_rng(0)
        canvas.add(Depth.POINTS - 1, self._paint_selection)
        canvas.add(Depth.MARKS, self._offer)
        canvas.hovered.connect(self._hovered)
        canvas.keys[Qt.Key.Key_Escape] = lambda: selection.select([])
        for key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Insert):
            canvas.keys[key] = self.add_in_the_middle
        selection.changed.connect(canvas.redraw)
        selection.hover_changed.connect(canvas.redraw)

    @property
    def edits(self) -> Edits | None:
        return None if self.tools.locked else self._edits

    @edits.setter
    def edits(self, edits: Edits | None) -> None:
        self._edits = edits

    def add_at(self, pointer: Pointer) -> None:
        if self.edits:
            self.edits.add(pointer.mapping.tidy(pointer.world, self.tools.snap)[None], pointer.right)

    def add_in_the_middle(self) -> None:
        """Add a point and hand it to the arrow keys."""
        mapping = self.canvas.mapping
        if self.edits and self._points():
            self.add_at(Pointer(mapping, mapping.middle, mapping.middle))
            self.canvas.finished.emit()
            if points := self._points():
                self.selection.select([len(points.X) - 1])
                self.canvas.focused = "selection"

    def _paint_selection(self, s: Sketch) -> None:
        if s.live and (points := self._points()):
            self.cloud.prepare(points, s.mapping)
            if not self.cloud.dense:
                self._paint_halos(s, points)

    def _paint_halos(self, s: Sketch, points: Points) -> None:
        self.cloud.paint_halos(s, points, self.selection.rows)
        if self.selection.hovered is not None:
            self.cloud.paint_halos(s, points, np.array([self.selection.hovered]), "muted")

    def _offer(self, s: Sketch) -> None:
        if not (s.live and (points := self._points())):
            return
        if self.cloud.dense:
            self._paint_halos(s, points)
        if self._band:
            (left, top), (right, bottom) = self._band
            ring = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            s.screen.polygon(ring, "accent", 0.1)
            s.screen.curve(ring, "accent", 1, ink.DASHED)

        def hit(px: Array) -> tuple[float, Grip] | None:
            found = self.cloud.nearest(px)
            return found and (found[0], self._point(points, found[1], ("point", found[1])))

        brushing = self.edits and self.tools.tool == "brush"
        s.pick(hit, Rank.CLOUD if self.cloud.in_view > CROWD else Rank.POINT)
        s.backdrop(self._backdrop(), Rank.POINT + 1 if brushing else Rank.BACKDROP)
        if self.edits and len(rows := self.selection.rows):
            grip = self._point(points, int(rows[0]), "selection")
            s.targets.append(Target(Rank.POINT, lambda _: None, grip, s.mapping.px(points.X[rows[0]])))

    def _point(self, points: Points, row: int, key: object) -> Grip:
        def drag(pointer: Pointer) -> None:
            if row not in self.selection:
                self.selection.select([row])
            rows, held = self.selection.rows, points.X[row]
            if pointer.by_key and self.tools.snap:
                step = np.sign(pointer.at - pointer.start) * pointer.mapping.grid * np.abs(pointer.mapping.zoom)
                pointer = Pointer(pointer.mapping, pointer.start, pointer.start + step)
            there = pointer.carry(held, self.tools.snap)
            moved = np.where((rows == row)[:, None], there, points.X[rows] + (there - held))
            if self.edits:
                self.canvas.focused = "selection"
                self.edits.move(rows, moved)

        def click(pointer: Pointer) -> None:
            if pointer.right and self.edits:
                self.add_at(pointer)
            elif pointer.shift:
                self.selection.toggle(row)
            else:
                self.selection.select([row])
            self.canvas.focused = "selection"

        hint = tr("Drag to move this point. Click to select it, Shift+click to select more, Delete to remove.")
        if not self.edits or (self.cloud.dense and self.tools.tool == "select" and row not in self.selection):
            return Grip(key, lambda: self._describe(row), click=click, cursor=Cursor.PointingHandCursor)
        return Grip(key, lambda: self._describe(row), hint, drag, click)

    def _backdrop(self) -> Grip:
        if self.edits and self.tools.tool == "brush":
            hint = tr("Drag to spray points. Ctrl+drag pans, and the wheel zooms.")
            return Grip("backdrop", "", hint, self._brush(), self.add_at, cursor=Cursor.CrossCursor)
        if self.tools.tool == "select":
            hint = tr("Drag a box to select points; with Shift, to select more. Ctrl+drag pans.")
            return Grip("backdrop", "", hint, self._box(), self._deselect, self._drop_band, Cursor.ArrowCursor)
        if self.edits:
            return Grip("backdrop", "", self.edits.hint, click=self.add_at, cursor=Cursor.CrossCursor)
        return Grip("backdrop", click=self._deselect, cursor=Cursor.ArrowCursor)

    def _deselect(self, _: Pointer) -> None:
        self.selection.select([])

    def _brush(self) -> Callable[[Pointer], None]:
        sprayed: list[Array] = []
        path: list[Array] = []

        def drag(pointer: Pointer) -> None:
            last = path[-1] if path else pointer.start
            count = int(np.hypot(*(pointer.at - last)) / _STRIDE)
            if count and self.edits:
                path.append(pointer.at)
                px = np.linspace(last, pointer.at, count) + self._random.normal(0, _SPRAY, (count, 2))
                sprayed.append(pointer.mapping.tidy(pointer.mapping.world(px), self.tools.snap))
                self.edits.add(np.concatenate(sprayed), pointer.right)

        return drag

    def _box(self) -> Callable[[Pointer], None]:
        before = self.selection.rows

        def drag(pointer: Pointer) -> None:
            self._band = pointer.start, pointer.at
            rows = self.cloud.within(*self._band)
            self.selection.select(np.concatenate((before, rows)) if pointer.shift else rows)
            self.canvas.redraw()

        return drag

    def _drop_band(self, _kept: bool) -> None:
        self._band, self.canvas.focused = None, "selection"

    def _hovered(self, grip: Grip | None) -> None:
        key = grip.key if grip else None
        self.selection.hover(key[1] if isinstance(key, tuple) and key[0] == "point" else None)
