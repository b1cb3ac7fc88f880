"""The main view of a worksheet or a table as a picture, without a display."""

import os
import sys
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEventLoop, Qt, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from hyperplane_gui.files import worksheets
from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.shell.exporting import figures
from hyperplane_gui.shell.preferences import appearance
from hyperplane_gui.shell.window import Window
from hyperplane_gui.text.language import Refusal, language, tr
from hyperplane_gui.worksheet.sheet import Worksheet


def render(path: Path, choice: Choice, out: Path, scale: float = 2.0) -> tuple[str, ...]:
    """Write what a 1280×720 window would show, in the format of `out`'s suffix. Returns notes on the reading."""
    figures.check_format(out)
    if out.exists() and path.exists() and os.path.samefile(path, out):
        raise Refusal(tr("The picture would overwrite the file that it is made from."))
    sheet, key, notes = _read(path, choice)
    qt = _application()
    if language() == "ja" and not appearance.has_japanese_font():
        raise Refusal(appearance.NO_FONT)
    window = Window(sheet)
    window.document.guards = False
    try:
        window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        window.show()
        tab = window.open_tab(key)
        tab.open_companion(None)
        qt.processEvents()
        tab.fit()
        figure = figures.of(tab)[0]
        figure.image(0.1)  # some layers ask for their jobs only when they are first drawn
        while window.jobs.busy():
            qt.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        qt.processEvents()
        figure.save(out, scale)
    finally:
        window.close()
        window.deleteLater()
    return notes


def _application() -> Any:
    if QApplication.instance() or sys.platform != "linux":  # elsewhere the offscreen platform would find no fonts
        return QApplication.instance() or QApplication(["hyperplane-gui"])
    # That platform reports each thing that it cannot do for a window, which nobody sees anyway.
    qInstallMessageHandler(lambda _kind, _place, text: "does not support" in text or print(text, file=sys.stderr))
    return QApplication(["hyperplane-gui", "-platform", "offscreen"])


def _read(path: Path, choice: Choice) -> tuple[Worksheet, str, tuple[str, ...]]:
    if worksheets.is_worksheet(path):
        return *worksheets.load(path), ()
    from hyperplane_gui.files.tables.selection import load
    from hyperplane_gui.shell.importing.arrival import arrived

    selection = load(path, choice)
    key, state = arrived(selection.data)
    field: dict[str, Any] = {key: state}
    return Worksheet(**field), key, selection.notes
