"""Starting Qt and opening a window, for the command line and for `show`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hyperplane_gui.core.dataset import TWO_CLASSES, Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.shell.display import check_display
from hyperplane_gui.text.language import set_language, system_language

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

_open: set["Window"] = set()  # windows stay alive until closed, whether or not a script keeps them


def application() -> Any:
    check_display()
    from PySide6.QtWidgets import QApplication

    # A background job would otherwise keep the interpreter for 5 ms each time that painting lets go of it.
    sys.setswitchinterval(2e-4)
    return QApplication.instance() or QApplication(["hyperplane-gui"])


def _opened(window: "Window") -> "Window":
    _open.add(window)
    window.closed.connect(lambda: _open.discard(window))
    window.show()
    return window


def run(path: Path | None, choice: Any, language: str | None) -> int:
    set_language(language or system_language())
    qt = application()
    from hyperplane_gui.shell.window import Window

    window = _opened(Window())
    if path:
        window.document.open(path)
    return int(qt.exec())


def show(data: Dataset | None, line: Hyperplane | None, block: bool) -> "Window":
    import numpy as np

    from hyperplane_gui.worksheet import classification
    from hyperplane_gui.worksheet.sheet import Worksheet

    if data is None and line is not None:
        data = Dataset(np.empty((0, line.dimension)), np.empty(0), TWO_CLASSES)
    sheet = Worksheet() if data is None else Worksheet(classification.of(data, line))
    application()
    from PySide6.QtCore import QEventLoop

    from hyperplane_gui.shell.window import Window

    window = _opened(Window(sheet))
    window.document.guards = False
    if block:
        loop = QEventLoop()
        window.closed.connect(loop.quit)
        loop.exec()
    return window
