"""Starting Qt and opening a window, for the command line and for `show`."""

import atexit
import ctypes
import signal
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from hyperplane_gui.core.dataset import TWO_CLASSES, Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.multiclass.machine import Machine
from hyperplane_gui.files import worksheets
from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.shell.display import check_display
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.sheet import Worksheet

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

_M_ARENA_MAX = -8
_open: set["Window"] = set()  # windows stay alive until closed, whether or not a script keeps them


@atexit.register
def _hide_windows() -> None:
    """A script may end in the middle of a drag, which must be cancelled while the window is still whole."""
    for window in _open:
        window.hide()


def run(path: Path | None, choice: Choice, language: str | None) -> int:
    """Open the window until it is closed. A file that cannot be used raises its `Refusal` before any window opens."""
    qt = _application()
    open_window(path, choice, language)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler never runs while Qt waits
    return int(qt.exec())


def open_window(path: Path | None, choice: Choice, language: str | None) -> "Window":
    from hyperplane_gui.shell import lessons
    from hyperplane_gui.shell.importing import open_table
    from hyperplane_gui.shell.preferences import appearance, layout

    warning = appearance.start(language)
    saved = table = lesson = None
    if path and worksheets.is_worksheet(path):
        saved = worksheets.load(path)
    elif path and path.suffix.lower() == lessons.SUFFIX:
        from hyperplane_gui.files.lessons import load

        lesson = load(path)
    elif path:
        from hyperplane_gui.files.tables.preview import look_before_opening

        table = look_before_opening(path, choice)
    window = _window(saved[0] if saved else None, warning)
    layout.keep(window, views=path is None)
    window.document.recovery.offer()
    window.show()
    if saved:
        window.document.adopt(*saved, path)
    elif lesson:
        lessons.classroom(window).take(lesson, path)
    elif path:
        open_table(window, path, choice, table)
    return window


def show(data: Dataset | None, line: Hyperplane | Machine | None, block: bool) -> "Window":
    if data is None and line is not None:
        names = tuple(str(k + 1) for k in range(line.classes)) if isinstance(line, Machine) else TWO_CLASSES
        data = Dataset(np.empty((0, line.dimension)), np.empty(0), names)
    sheet = None
    if data is not None and isinstance(line, Machine):
        sheet = Worksheet(replace(classification.of(data, line.lines[0]), machine=line))
    elif data is not None and not isinstance(line, Machine):
        sheet = Worksheet(classification.of(data, line))
    _application()
    from PySide6.QtCore import QEventLoop

    from hyperplane_gui.shell.preferences import appearance, layout

    window = _window(sheet, None if _open else appearance.start(None))
    window.document.guards = False
    if sheet is None:
        layout.keep(window)
        window.document.recovery.offer()
    window.show()
    if block:
        loop = QEventLoop()
        window.closed.connect(loop.quit)
        loop.exec()
    elif (prompt := getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()) is not None:
        _hook(prompt)
    return window


def _hook(prompt: Any) -> None:
    """Have IPython run Qt's loop, or the window would freeze while the prompt waits."""
    if not getattr(prompt, "active_eventloop", None):
        prompt.enable_gui("qt")


def _application() -> Any:
    check_display()
    from PySide6.QtWidgets import QApplication

    # A background job would otherwise keep the interpreter for 5 ms each time that painting lets go of it.
    sys.setswitchinterval(2e-4)
    # glibc gives each thread a heap of its own and keeps what it frees, which nearly doubles memory on large data.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)
    return QApplication.instance() or QApplication(["hyperplane-gui"])


def _window(sheet: Worksheet | None, warning: str | None) -> "Window":
    from hyperplane_gui.shell.mishaps import Mishaps
    from hyperplane_gui.shell.window import Window

    # Qt's connections keep a closed window and its data alive. Deleting it on closing could be in a nested loop.
    for old in _application().topLevelWidgets():
        if isinstance(old, Window) and old.jobs.closed:
            old.deleteLater()
    window = Window(sheet)
    if warning:
        window.notices.offer(warning, {})
    Mishaps(window)
    _open.add(window)
    window.closed.connect(lambda: _open.discard(window))
    return window
