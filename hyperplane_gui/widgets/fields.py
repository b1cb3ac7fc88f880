"""Numbers that are typed or slid."""

import math
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSlider, QStyle

from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.runtime.store import Store
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import parse, short
from hyperplane_gui.widgets.controls import describe, guarded

_UNDO = (Qt.Key.Key_Z, Qt.Key.Key_Y)


class NumberField(QLineEdit):
    """Enter or leaving the field sends what was typed; Escape takes it back; Up and Down step it.

    It shows up to six digits but keeps the exact value, so passing through it changes nothing.
    """

    def __init__(
        self,
        action: Callable[[float], object],
        name: str,
        title: str,
        tip: str = "",
        whole: bool = False,
        chars: int = 8,
    ) -> None:
        super().__init__()
        self._action, self._whole, self._chars = action, whole, chars
        self.value: float | None = None
        self._just_focused = False
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setInputMethodHints(Qt.InputMethodHint.ImhPreferNumbers)
        self.editingFinished.connect(self._send)
        describe(self, name, tip, title)

    def set(self, value: float | None) -> None:
        """Show a value; None leaves the field empty. What the user is typing stays, unless the value has changed."""
        if value != self.value:
            self.value = value
            self.revert()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("0" * self._chars) + 14, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(56, 1000))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.revert()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.value is not None:
            self._send()
            size = 10.0 ** (math.floor(math.log10(abs(self.value))) - 1) if self.value else 0.1
            step = 1.0 if self._whole else 0.1 if 0.01 <= size <= 0.1 else size
            moved = self.value + (step if event.key() == Qt.Key.Key_Up else -step)
            guarded(self, self._action, int(moved) if self._whole else float(to_resolution(moved, step / 1e6)))
        elif not self.isModified() and event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.key() in _UNDO:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def event(self, event: QKeyEvent) -> bool:  # type: ignore[override]
        # With nothing typed, Undo belongs to the worksheet and not to this field.
        if event.type() == QKeyEvent.Type.ShortcutOverride and not self.isModified() and event.key() in _UNDO:
            return not event.modifiers() & Qt.KeyboardModifier.ControlModifier and super().event(event)
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self.isModified():
            self.revert()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._just_focused = event.reason() == Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._just_focused and not self.hasSelectedText():
            self.selectAll()
        self._just_focused = False

    def _send(self) -> None:
        if self.isModified():
            text = self.text()
            self.setModified(False)
            guarded(self, lambda: self._action(self._read(text)))
            self.revert()

    def _read(self, text: str) -> float:
        value = parse(text)
        if not self._whole:
            return value
        if not value.is_integer() or abs(value) >= 2**53:
            raise Refusal(tr("{name} must be a whole number.", name=self.accessibleName()))
        return int(value)

    def revert(self) -> None:
        """Show the value, in place of anything typed."""
        text = "" if self.value is None else short(self.value, 15 if self._whole else 6)
        for digits in () if self._whole or self.value is None else (5, 4, 3):
            if self.fontMetrics().horizontalAdvance(text) + 8 <= self.width():
                break
            text = short(self.value, digits)
        if text != self.text() or self.isModified():
            self.setText(text)
            self.setCursorPosition(0)


class Slider(QSlider):
    """A real number from `low` to `high`. `action` previews it in the store; letting go commits, as one undo."""

    def __init__(
        self,
        low: float,
        high: float,
        action: Callable[[float], object],
        store: Store | None,
        name: str,
        title: str,
        steps: int = 200,
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.low, self.high, self._action, self._store = low, high, action, store
        self._held: int | None = None  # the position at the press
        self.setRange(0, steps)
        self.setPageStep(max(steps // 10, 1))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(self._moved)
        describe(self, name, title=title)

    @property
    def held(self) -> bool:
        return self._held is not None

    def set(self, value: float) -> None:
        if not self.held:
            share = min(max((value - self.low) / ((self.high - self.low) or 1.0), 0.0), 1.0)
            self._place(round(share * self.maximum()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = self.value()
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.held and not event.buttons():  # the release went to another window
            self._held = None
            self._commit()
        elif self.held:
            knob = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
            along = round(event.position().x() - knob / 2)
            self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), along, self.width() - knob))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held is not None and event.button() == Qt.MouseButton.LeftButton:
            self._held = None
            self._commit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._held is None:
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self._place(self._held)
            self._held = None
            if self._store:
                self._store.cancel()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _place(self, position: int) -> None:
        self.blockSignals(True)
        self.setValue(position)
        self.blockSignals(False)

    def _moved(self, position: int) -> None:
        guarded(self, self._action, self.low + (self.high - self.low) * position / self.maximum())
        if self._held is None:
            self._commit()

    def _commit(self) -> None:
        if self._store:
            self._store.commit()
