"""The window's place and size, and what was open in it, from one start to the next."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter

from hyperplane_gui.shell.preferences import stored

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window


def keep(window: "Window", views: bool = True) -> None:
    """Restore the layout now, and store it on closing. Without `views`, the tab and its pages stay as they are."""
    layout = stored.read().layout
    window.restoreGeometry(QByteArray.fromHex(layout.geometry.encode("ascii", "ignore")))
    if views:
        tab = window.open_tab(layout.tab)
        tab.pages.open(layout.page)
        tab.open_companion(layout.companion)
    if 0 < layout.panel < window.width() and (halves := _halves(window)):
        halves.setSizes([window.width() - layout.panel - halves.handleWidth(), layout.panel])
    window.closed.connect(partial(_store, window))


def _store(window: "Window") -> None:
    if window.isFullScreen():  # a lecture's layout is not one to start in
        return
    tab, halves = window.tab, _halves(window)
    geometry, panel = bytes(window.saveGeometry().data()).hex(), halves.sizes()[-1] if halves else 0
    stored.change(layout=stored.Layout(geometry, window.tab_key, tab.pages.current, tab.companion, panel))


def _halves(window: "Window") -> QSplitter | None:
    return window.tab.findChild(QSplitter, options=Qt.FindChildOption.FindDirectChildrenOnly)
