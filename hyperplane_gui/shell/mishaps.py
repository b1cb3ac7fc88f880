"""An unexpected error becomes a message that can be copied, and the window goes on."""

import platform
import sys
import traceback
from types import TracebackType
from typing import TYPE_CHECKING

import numpy as np
import PySide6
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from hyperplane_gui.text.language import Refusal, tr

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window


def versions() -> str:
    from importlib.metadata import version

    return (
        f"Hyperplane {version('hyperplane-gui')}, Python {platform.python_version()}, "
        f"PySide6 {PySide6.__version__}, numpy {np.__version__}, {platform.platform()}"
    )


class Mishaps(QObject):
    """Qt hands what a slot or an event handler raises to `sys.excepthook`. This takes that place while it is open."""

    _caught = Signal(str, str)

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._notices, self._before, self._open = window.notices, sys.excepthook, True
        self._seen: set[object] = set()
        # Queued, since the error may have been raised in the middle of painting.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        window.closed.connect(self._close)
        sys.excepthook = self._hook

    def _hook(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        frames = [(frame.f_globals.get("__name__", ""), line) for frame, line in traceback.walk_tb(trace)]
        # Errors at a script's own prompt pass through here too.
        if self._open and isinstance(error, Exception) and frames and frames[0][0] != "__main__":
            if isinstance(error, Refusal):
                self._caught.emit(str(error), "")
                return
            if frames[-1] in self._seen:  # a fault in painting would otherwise repeat at every frame
                return
            self._seen.add(frames[-1])
            self._caught.emit(f"{kind.__name__}: {error}"[:200], "".join(traceback.format_exception(error)))
        self._before(kind, error, trace)

    def _show(self, summary: str, details: str) -> None:
        if not details:
            self._notices.say(summary)
            return

        def copy() -> None:
            QGuiApplication.clipboard().setText(f"{versions()}\n\n{details}")
            self._seen.clear()

        message = tr("Something went wrong, but your work is still here. {cause}", cause=summary)
        self._notices.offer(message, {tr("Copy the details"): copy})

    def _close(self) -> None:
        self._open = False
        if sys.excepthook == self._hook:
            sys.excepthook = self._before
