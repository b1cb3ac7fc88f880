"""Buttons, ticks and choices that call a function when the user acts, and never when code sets them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLayout,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from hyperplane_gui.text import tex
from hyperplane_gui.text.language import Refusal


def holder_of(widget: Any, attribute: str) -> Any:
    """The widget itself or its nearest ancestor that has the attribute, if any."""
    while widget is not None and not hasattr(widget, attribute):
        widget = widget.parent()
    return widget


def notify(widget: QWidget, message: str) -> None:
    """Show plain text in the notice bar of the window that holds the widget."""
    if (holder := holder_of(widget, "notices")) is None:
        raise Refusal(message)
    holder.notices.say(message)


def guarded(widget: QWidget, action: Callable[..., object], *arguments: object) -> bool:
    """Call the action, and show its refusal if it makes one. Returns whether it went through."""
    try:
        action(*arguments)
    except Refusal as refusal:
        notify(widget, str(refusal))
        return False
    return True


def describe(widget: QWidget, name: str = "", tip: str = "", title: str = "") -> None:
    """Give a widget its `objectName`, a tooltip in prose, and the title that screen readers say."""
    if name:
        widget.setObjectName(name)
    if tip:
        widget.setToolTip(f"<qt>{tex.rich(tip)}</qt>")
        widget.setAccessibleDescription(tex.plain(tip))
    if title:
        widget.setAccessibleName(title)


def caption(text: str) -> str:
    """Plain text for a button or a menu, where a lone & would vanish."""
    return text.replace("&", "&&")


def button(text: str, action: Callable[[], object], name: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(caption(text))
    made.setAutoDefault(False)
    made.clicked.connect(lambda: guarded(made, action))
    describe(made, name, tip)
    return made


def chip(text: str, action: Callable[[], object], name: str = "", tip: str = "", checkable: bool = True) -> QToolButton:
    """A flat button, as on the tool bar."""
    made = QToolButton()
    made.setText(caption(text))
    made.setCheckable(checkable)
    made.setAutoRaise(True)
    made.clicked.connect(lambda: guarded(made, action))
    describe(made, name, tip)
    return made


def tick(text: str, action: Callable[[bool], object], name: str = "", tip: str = "") -> QCheckBox:
    def clicked() -> None:
        if not guarded(made, action, made.isChecked()):
            made.toggle()

    made = QCheckBox(caption(text))
    made.clicked.connect(clicked)
    describe(made, name, tip)
    return made


class Choice(QComboBox):
    """Values with their titles."""

    def __init__(self, options: Mapping[Any, str], action: Callable[[Any], object], name: str, title: str) -> None:
        super().__init__()
        self._options: dict[Any, str] = {}
        self._value: Any = None
        self.offer(options)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._action = action
        self.activated.connect(self._chosen)
        describe(self, name, title=title)

    def offer(self, options: Mapping[Any, str]) -> None:
        if list(options.items()) != list(self._options.items()):
            self._options = dict(options)
            self.clear()
            self.addItems(list(options.values()))

    def set(self, value: Any) -> None:
        self._value = value
        self.setCurrentIndex(list(self._options).index(value) if value in self._options else -1)

    def _chosen(self, place: int) -> None:
        if not guarded(self, self._action, list(self._options)[place]):
            self.set(self._value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change what passes under the pointer


def _filled(layout: QHBoxLayout | QVBoxLayout, parts: Iterable[QWidget | QLayout | None], spacing: int) -> QWidget:
    holder = QWidget()
    holder.setLayout(layout)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return holder


def row(*parts: QWidget | QLayout | None, spacing: int = 6) -> QWidget:
    """Parts side by side. None is a gap that stretches."""
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: QWidget | QLayout | None, spacing: int = 6) -> QWidget:
    return _filled(QVBoxLayout(), parts, spacing)


def empty(layout: QLayout) -> None:
    """Delete everything in a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
