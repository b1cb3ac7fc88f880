"""A bar for messages and offers. It blocks nothing."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from hyperplane_gui.canvas import ink
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import button, chip, describe, empty, row


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setObjectName("notice")
        self._buttons, self._close = row(), chip("✕", self.dismiss, "notice-close", checkable=False)
        self._offers: list[tuple[str, Mapping[str, Callable[[], object]]]] = []
        self._passing = False
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 4, 6, 4)
        layout.addWidget(self.label, 1)
        layout.addWidget(self._buttons)
        layout.addWidget(self._close)
        self.setAutoFillBackground(True)
        self.hide()

    def say(self, message: str) -> None:
        """Plain text that stays until the next edit."""
        self._passing = True
        self._show(message, {})

    def offer(self, message: str, choices: Mapping[str, Callable[[], object]]) -> None:
        """Plain text with buttons. It stays until it is answered or closed, and returns after any other message."""
        self._offers.append((message, choices))
        self._next()

    def restyle(self) -> None:
        """Follow a change of theme or language."""
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Window, ink.colour("notice"))
        self.setPalette(palette)
        describe(self._close, title=tr("Close"))

    def clear_passing(self) -> None:
        if self._passing:
            self._next()

    def dismiss(self) -> None:
        if not self._passing and self._offers:
            self._offers.pop()
        self._next()

    def _next(self) -> None:
        self._passing = False
        if self._offers:
            self._show(*self._offers[-1])
        else:
            self.label.clear()
            self.hide()

    def _answer(self, action: Callable[[], object]) -> None:
        self.dismiss()
        action()

    def _show(self, message: str, choices: Mapping[str, Callable[[], object]]) -> None:
        self.label.setText(message)
        if layout := self._buttons.layout():
            empty(layout)
            for title, action in choices.items():
                layout.addWidget(button(title, partial(self._answer, action)))
        self.show()
