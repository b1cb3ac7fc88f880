"""Presentation mode: the full screen, large type and thick lines."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from hyperplane_gui import theme
from hyperplane_gui.shell.preferences.appearance import rebuild_windows
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.tab import Command

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window


def scale_for(width: int, height: int) -> float:
    """As large as a screen of so many pixels can hold with nothing cut off."""
    return round(min(max(1.25 * min(width / 1280, height / 720), 1.1), 4.0), 2)


class Presentation(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._before: QByteArray | None = None  # the window's geometry, while presenting
        window.closed.connect(self._close)

    def commands(self) -> Iterator[Command]:
        title, presenting = tr("Presentation mode"), lambda: self._before is not None
        yield Command("view", "presentation", title, self.toggle, "F5; F11", checked=presenting, group=50)

    def toggle(self) -> None:
        window = self._window
        if self._before is None:
            self._before, screen = window.saveGeometry(), window.screen().size()
            theme.look.scale = scale_for(screen.width(), screen.height())
            rebuild_windows()
            window.showFullScreen()
            window.installEventFilter(self)
            window.tab.hinted.emit(tr("Press Esc to leave presentation mode."))
        else:
            self._leave()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt offers each key to the window before it is pressed. Escape is left to a drag or an edit under way."""
        offered = event.type() == QEvent.Type.ShortcutOverride
        if offered and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            window, field = self._window, self._window.focusWidget()
            dragging = window.store.previewing or any(canvas.dragging for canvas in window.tab.canvases)
            if not dragging and not (isinstance(field, QLineEdit) and field.isModified()):
                QTimer.singleShot(0, self, self._leave)
        return False

    def _leave(self) -> None:
        if (before := self._before) is not None:
            self._close()
            self._window.showNormal()
            self._window.restoreGeometry(before)

    def _close(self) -> None:
        if self._before is not None:
            self._before, theme.look.scale = None, theme.Look.scale
            self._window.removeEventFilter(self)
            rebuild_windows()
