"""A plot that answers the mouse and the keyboard, by passing them to the grips that its layers declared."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas import ink, labels
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer, Target, grips_at
from hyperplane_gui.canvas.plot import Plot
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.text.language import Refusal

Key, Button, Modifier = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier
_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
_PINCH = Qt.NativeGestureType.ZoomNativeGesture
_SLACK = 4  # pixels that a click may wander


@dataclass
class _Press:
    pointer: Pointer
    button: Qt.MouseButton
    dragged: Grip
    clicked: Grip | None
    moving: bool = False


class Canvas(Plot):
    """Tab goes through the grips, arrow keys move the one in focus, and Escape cancels a drag."""

    finished = Signal()  # a drag ended: keep what it proposed
    cancelled = Signal()
    hovered = Signal(object)  # the Grip under the pointer, or None
    refused = Signal(str)

    def __init__(self, name: str, title: str, equal: bool = True) -> None:
        super().__init__(name, title, equal)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAcceptDrops(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.movable = True  # whether it pans and zooms
        self.focused: Hashable = None  # the key of the grip that arrow keys move
        self.keys: dict[int, Callable[[], None]] = {}  # what further keys do while the canvas has the focus
        self._press: _Press | None = None
        self._mouse: Array | None = None
        self._tip: Grip | None = None
        self._by_key = False

    @property
    def held(self) -> bool:
        return self._press is not None

    @property
    def dragging(self) -> bool:
        return bool(self._press and self._press.moving)

    def abandon(self) -> None:
        """Cancel the drag that is under way, if any."""
        if press := self._press:
            self._press = None
            if press.moving:
                self._end(press.dragged, False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._press:
            return
        at, button = _position(event), event.button()
        self.setFocus()
        grips = grips_at(self.current_targets(), at) if button != Button.MiddleButton and self.mapping.holds(at) else []
        control = event.modifiers() & Modifier.ControlModifier
        active = [grip for grip in grips if grip.drag or grip.click]
        dragged = next((grip for grip in active if grip.drag and not control), self._panning())
        clicked = next((grip for grip in active if grip.click), None)
        if active and not active[0].click and button == Button.LeftButton:
            clicked = None  # a click on a handle takes hold of it, and adds nothing beneath it
        shift = bool(event.modifiers() & Modifier.ShiftModifier)
        pointer = Pointer(self.mapping, at, at, button == Button.RightButton, shift)
        self._press, self.focused, self._by_key = _Press(pointer, button, dragged, clicked), dragged.key, False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._mouse = at = _position(event)
        if self._press and not event.buttons():  # the release went elsewhere: to a dialog, or after Alt+Tab
            self.abandon()
        if not (press := self._press):
            self._hover()
            return
        if not press.moving and np.abs(at - press.pointer.start).max() >= (_SLACK if press.clicked else 1):
            press.moving, self.hot, self._tip = True, press.dragged.key, None
            if press.dragged.cursor == Cursor.OpenHandCursor:
                self.viewport().setCursor(Cursor.ClosedHandCursor)
        if press.moving and press.dragged.drag:
            self._call(press.dragged.drag, replace(press.pointer, at=at))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not (press := self._press) or event.button() != press.button:
            return
        self._press = None
        if press.moving:
            self._end(press.dragged, True)
        elif press.clicked and press.clicked.click:
            self._call(press.clicked.click, press.pointer)
            self.finished.emit()
        self._mouse, self._tip, self.hot = _position(event), None, None
        if self.viewport().cursor().shape() == Cursor.ClosedHandCursor:
            self.viewport().setCursor(Cursor.OpenHandCursor)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.movable:
            event.ignore()
        elif not self._press:
            self.zoom_by(1.0015 ** event.angleDelta().y(), _position(event))

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == _PINCH
            and self.movable
            and not self._press
        ):
            self.zoom_by(max(1 + event.value(), 0.5), _position(event))
            return True
        return bool(super().viewportEvent(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._mouse = None
        if not self._press:
            self._hover()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._by_key = False
        self.redraw()

    def hideEvent(self, event: QEvent) -> None:
        self.abandon()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        keys = list(dict.fromkeys(target.grip.key for target in self._reachable() if target.grip))
        place = keys.index(self.focused) if self.focused in keys else -1
        place += 1 if forwards else -1
        if not self.hasFocus() or not 0 <= place < len(keys):
            self.focused = None
            return QWidget.focusNextPrevChild(self, forwards)
        self.focused, self._by_key = keys[place], True
        self.redraw()
        self.hovered.emit(target.grip if (target := self._in_focus()) else None)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self._press:
            if key == Key.Key_Escape:
                self.abandon()
        elif key in _ARROWS:
            self._nudge(np.array(_ARROWS[key]) * (20.0 if event.modifiers() & Modifier.ShiftModifier else 4.0))
        elif key in (Key.Key_Plus, Key.Key_Equal, Key.Key_Minus) and self.movable:
            self.zoom_by(0.8 if key == Key.Key_Minus else 1.25)
        elif key in self.keys:
            self._call(self.keys[key])
        else:
            event.ignore()

    def paint_pointer(self, s: Sketch) -> None:
        grip, at = self._tip, self._mouse
        if self._by_key and (target := self._in_focus()):
            s.screen.dot(target.at, "accent", 12, fill=None, width=2)
            grip, at = target.grip, target.at
        if grip and at is not None and (prose := grip.tip if isinstance(grip.tip, str) else grip.tip()):
            text = labels.typeset(prose, 1.0, self.width() - 24)
            width, height = text.size().width(), text.size().height()
            x = min(at[0] + 18, self.width() - width - 10)
            y = at[1] + 22 if at[1] + 30 + height < self.height() else at[1] - height - 16
            labels.write(s.painter, text, x, y, "ink", 1.0, 1)
        if self._by_key and self.hasFocus():
            s.screen.curve(s.mapping.corners[[0, 1, 2, 3, 0]], "accent", 1, ink.DOTTED)

    def _reachable(self) -> list[Target]:
        return [t for t in self.targets if t.grip and t.grip.drag and t.at is not None and self.mapping.holds(t.at)]

    def _in_focus(self) -> Target | None:
        return next((t for t in self._reachable() if t.grip and t.grip.key == self.focused), None)

    def _nudge(self, step: Array) -> None:
        self.current_targets()
        target, self._by_key = self._in_focus(), True
        if target and target.grip and target.at is not None:
            grip, start = target.grip, target.at
        else:
            grip, start, step = self._panning(), self.mapping.middle, -5 * step
        if grip.drag:
            self._call(grip.drag, Pointer(self.mapping, start, start + step, by_key=True))
            self._end(grip, True)

    def _panning(self) -> Grip:
        def pan(pointer: Pointer) -> None:
            before = pointer.mapping
            self.look_at(before.centre - (pointer.at - pointer.start) / before.zoom, before.zoom)

        return Grip("pan", drag=pan if self.movable else None)

    def _end(self, grip: Grip, kept: bool) -> None:
        if grip.release:
            self._call(grip.release, kept)
        (self.finished if kept else self.cancelled).emit()
        self.redraw()

    def _hover(self) -> None:
        at = self._mouse
        grips = grips_at(self.current_targets(), at) if at is not None and self.mapping.holds(at) else []
        active = next((grip for grip in grips if grip.drag or grip.click), None)
        tip = next((grip for grip in grips if grip.tip), None)
        hot = grips[0].key if grips and (grips[0].drag or grips[0].tip) else None
        if tip or self._tip or hot != self.hot or self._by_key:
            self.viewport().update()
        self.hot, self._tip, self._by_key = hot, tip, False
        self.viewport().setCursor(active.cursor if active else Cursor.ArrowCursor)
        self.hovered.emit(active or (grips[0] if grips else None))

    def _call(self, action: Callable[..., None], *arguments: object) -> None:
        try:
            action(*arguments)
        except Refusal as refusal:
            self.refused.emit(str(refusal))


def _position(event: QMouseEvent | QWheelEvent | QNativeGestureEvent) -> Array:
    return np.array([event.position().x(), event.position().y()])
