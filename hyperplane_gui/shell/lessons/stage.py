"""Putting a lesson's page on screen, while the user's own work waits aside with its undo and its view."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QSplitter

from hyperplane_gui import theme
from hyperplane_gui.runtime.player import Player
from hyperplane_gui.shell.lessons.keys import restrained
from hyperplane_gui.worksheet.history import History
from hyperplane_gui.worksheet.lessons.lesson import Page, View

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

_READOUTS_WIDTH, _PAGES_WIDTH = 300, 356  # of the side panel, without and with a page
_NAVIGATION = ("lesson-back", "lesson-next", "editor-pages")  # these keep the focus while they turn the pages


@dataclass(frozen=True)
class _Own:
    history: History
    tab: str
    view: View
    panel: int  # the side panel's width


def view_of(tab: Any) -> View:
    mapping, solid = tab.canvas.mapping, _solid(tab)
    (left, top), (right, bottom) = mapping.view(mapping.corners[[0, 2]]).tolist()
    angles = solid and (math.degrees(solid.azimuth), math.degrees(solid.elevation))
    return View(tab.pages.current, tab.companion, (left, right, bottom, top), angles)


class Stage(QObject):
    """Each page gets new views, so that nothing of the last one is left: no run, selection or open section."""

    trained = Signal()  # the player of the page's tab moved or stopped

    def __init__(self, window: "Window", parent: QObject) -> None:
        super().__init__(parent)
        self._window = window
        self._own: _Own | None = None
        self._page: Page | None = None
        self._met: Callable[[], bool] | None = None
        window.tab_built.connect(self._equip)
        window.rebuilt.connect(self._rebuilt)

    @property
    def player(self) -> Player | None:
        tab = self._window.built.get(self._page.tab) if self._page else None
        return tab.findChild(Player) if tab else None

    def show(self, page: Page, history: History, met: Callable[[], bool] | None = None) -> None:
        """With `met`, which says whether its goal is, the page hides its controls; without, it is being edited."""
        window = self._window
        if not self._own:
            self._own = _Own(window.store.history, window.tab_key, view_of(window.tab), _halves(window.tab).sizes()[-1])
            window.document.aside = window.store.history
        self._page, self._met = page, met
        self._go(history, page.tab, page.view)

    def train(self, steps: int | Literal["end"]) -> None:
        if steps and (player := self.player):
            player.finish() if steps == "end" else player.seek(max(steps, 0))

    def reveal(self) -> None:
        """Show the controls that waited for the goal."""
        if self._page and self._page.revealed and (tab := self._window.built.get(self._page.tab)):
            tab.refresh()
            tab.pages.open(self._page.view.page)
            _size_panel(tab)

    def leave(self) -> None:
        """Bring the user's own work back."""
        if own := self._own:
            self._own = self._page = self._met = None
            self._go(own.history, own.tab, own.view, own.panel)
            self._window.document.aside = None

    def abandon(self) -> None:
        """Another worksheet has taken the place of the user's, and is on screen."""
        if own := self._own:
            self._own = self._page = self._met = None
            self._go(self._window.store.history, own.tab, View(), own.panel)

    def _go(self, history: History, key: str, view: View, panel: int = 0) -> None:
        window = self._window
        # Left alone, Qt would pass the focus of the old views to some button, such as the lesson's ✕.
        focus = window.focusWidget()
        window.drop_tabs()
        window.store.switch(history)
        tab = window.open_tab(key)
        window.menus.renew()
        tab.pages.open(view.page)
        tab.open_companion(view.companion)
        self._arrange(tab, view, panel)
        if not (focus and window.isAncestorOf(focus) and focus.objectName() in _NAVIGATION):
            tab.canvas.setFocus()

    def _rebuilt(self) -> None:
        if self._page and self._window.tab_key == self._page.tab:
            self._arrange(self._window.tab, self._page.view)

    def _arrange(self, tab: Any, view: View, panel: int = 0) -> None:
        if self._met or panel:
            _size_panel(tab, panel)
        if view.angles and (solid := _solid(tab)):
            solid.look(*map(math.radians, view.angles))
            solid.fit()
        if view.range:
            left, right, bottom, top = view.range
            tab.canvas.fit([(left, bottom), (right, top)], 0)

    def _equip(self, tab: Any) -> None:
        page, met = self._page, self._met
        if not (page and met and self._window.tab_key == page.tab):
            return

        def conceal() -> None:
            # Some controls are registered only when they first apply. The canvas's own hint would rival the task.
            if (keys := page.concealed(set(tab.control_titles), met()) | {"hint"}) != tab.concealed:
                tab.concealed = keys
                tab.refresh()

        conceal()
        tab.watch(None, conceal)
        tab.commands[:] = [restrained(command, tab, page.locked) for command in tab.commands]
        if hasattr(tab, "tools"):
            tab.tools.locked = page.locked
        if player := tab.findChild(Player):
            player.changed.connect(self.trained)


def _size_panel(tab: Any, width: int = 0) -> None:
    """Without a width, the side panel gets no more than it needs."""
    width = width or round(theme.look.scale * (_PAGES_WIDTH if tab.pages.isVisibleTo(tab) else _READOUTS_WIDTH))
    _halves(tab).setSizes([max(tab.width() - width - _halves(tab).handleWidth(), 1), width])


def _solid(tab: Any) -> Any:
    return tab.space.solid if hasattr(tab, "space") else None


def _halves(tab: Any) -> Any:
    return tab.findChild(QSplitter, options=Qt.FindChildOption.FindDirectChildrenOnly)
