"""The main window."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QMainWindow, QTabWidget, QWidget

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.runtime.store import Store
from hyperplane_gui.shell import commands, exporting, importing, lessons, preferences, style
from hyperplane_gui.shell.document import Document
from hyperplane_gui.shell.menus import Menus
from hyperplane_gui.shell.notices import Notices
from hyperplane_gui.shell.status import Status
from hyperplane_gui.text.language import Refusal, later, tr
from hyperplane_gui.widgets.controls import column, row
from hyperplane_gui.widgets.tab import Command, Tab
from hyperplane_gui.worksheet.problem import problem_of
from hyperplane_gui.worksheet.sheet import Worksheet

# A tab's code is imported when it is first opened, which keeps start-up short.
_TABS = {
    "classify": (later("Classify"), "ClassifyTab"),
    "basis": (later("Basis functions"), "BasisTab"),
    "regression": (later("Regression"), "RegressionTab"),
}


class Window(QMainWindow):
    rebuilt = Signal()  # after a change of language or look
    tab_built = Signal(object)
    closed = Signal()
    tab_keys = tuple(_TABS)

    def __init__(self, sheet: Worksheet | None = None) -> None:
        super().__init__()
        self._dress()
        self.store, self.jobs, self.notices = Store(sheet or Worksheet(), self), Jobs(self), Notices()
        self.document = Document(self)
        self.command_sources: list[Callable[[], Iterable[Command]]] = [
            self.document.commands,
            partial(commands.commands, self),
        ]
        self.close_guards: list[Callable[[], bool]] = []  # each may keep the window open by returning False
        self.built: dict[str, Tab[Any]] = {}
        self._kept: dict[str, dict[str, Any]] = {}  # each tab's view state, until it is built again
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setObjectName("tabs")
        for _ in _TABS:
            self.tabs.addTab(column(), "")
        body = row(self.tabs, spacing=0)
        self.body: QHBoxLayout = body.layout()  # type: ignore[assignment]
        self.setCentralWidget(column(self.notices, body, spacing=0))
        self.menus = Menus(self, self.commands)
        self.tabs.currentChanged.connect(self._tab_opened)
        self.store.changed.connect(self._edited)
        self.resize(1280, 720)
        room = self.screen().availableSize()
        if QApplication.platformName() != "offscreen" and (room.width() < 1280 or room.height() < 760):
            self.setWindowState(Qt.WindowState.WindowMaximized)  # with its title bar it would overflow the screen
        self._label()
        for part in (preferences, importing, exporting, lessons):
            part.install(self)
        self._tab_opened()

    @property
    def X(self) -> Array:
        """The Classify tab's points, of shape (N, D), in the user's units."""
        return np.array(self.store.sheet.classify.data.X)

    @property
    def t(self) -> Array:
        """Their targets: ±1 for two classes (0 for a class that is out of play), or class names for more."""
        state = self.store.sheet.classify
        return np.array(state.data.classes)[state.data.targets] if state.machine else problem_of(state).t.astype(float)

    @property
    def hyperplane(self) -> Hyperplane:
        """The line, in the user's units."""
        return self.store.sheet.classify.raw_line

    @property
    def tab_key(self) -> str:
        return self.tab_keys[self.tabs.currentIndex()]

    @property
    def tab(self) -> Any:
        """The open tab."""
        key = self.tab_key
        if key not in self.built:
            tab = getattr(import_module(f"hyperplane_gui.tabs.{key}.tab"), _TABS[key][1])(self.store, self.jobs)
            self.built[key] = tab
            tab.hinted.connect(self._status.hint)
            tab.open_tab = self.open_tab
            holder: Any = self.tabs.currentWidget()
            holder.layout().addWidget(tab)
            self.tab_built.emit(tab)
            tab.show()
            for name, value in self._kept.pop(key, {}).items():
                if name in tab.keepers:
                    tab.keepers[name][1](value)
        return self.built[key]

    def open_tab(self, key: str) -> Any:
        self.tabs.setCurrentIndex(self.tab_keys.index(key) if key in _TABS else 0)
        return self.tab

    def fit_all(self) -> None:
        for tab in self.built.values():
            tab.fit()

    def commands(self) -> Iterator[Command]:
        for source in self.command_sources:
            yield from source()
        yield from self.tab.commands

    def rebuild(self) -> None:
        """Make the views anew, in the current language and look. They hold no work, so none is lost."""
        self.store.cancel()
        before = {canvas.objectName(): canvas for canvas in self.tab.canvases}
        kept = {name: {key: take() for key, (take, _) in tab.keepers.items()} for name, tab in self.built.items()}
        kept = self._kept | kept
        self.drop_tabs()
        self._kept = kept
        self._dress()
        self._label()
        self._tab_opened()
        for canvas in self.tab.canvases:
            if canvas.objectName() in before:
                canvas.take_view(before[canvas.objectName()])
        self.rebuilt.emit()

    def drop_tabs(self) -> None:
        """Delete the views. Each is made anew when it is next opened."""
        for tab in self.built.values():
            tab.hide()
            tab.shut()
            tab.setParent(None)
            tab.deleteLater()
        self.built, self._kept = {}, {}

    def closeEvent(self, event: QCloseEvent) -> None:
        try:
            free = all(guard() for guard in self.close_guards) and (
                not self.document.guards or self.document.may_discard()
            )
        except Refusal as refusal:
            self.notices.say(str(refusal))
            free = False
        event.setAccepted(free)
        if free:
            self.closed.emit()
            self.jobs.close()
            for timer in self.tabs.findChildren(QTimer):  # beside a prompt Qt runs on, and so would a training run
                timer.stop()

    def _edited(self) -> None:
        if not self.store.previewing:  # or the canvas would move up under the hand
            self.notices.clear_passing()

    def _dress(self) -> None:
        application: Any = QApplication.instance()
        style.dress(application)
        self.setStyleSheet(style.style_sheet())

    def _label(self) -> None:
        for i, (title, _) in enumerate(_TABS.values()):
            self.tabs.setTabText(i, tr(title))
        self.notices.restyle()
        self._status = Status(self.jobs)
        self.setStatusBar(self._status)
        self.document.show_title()

    def _tab_opened(self) -> None:
        canvas: QWidget = self.tab.canvas
        if not self.tabs.tabBar().hasFocus():
            canvas.setFocus()
        self._status.hint("")
        self.menus.renew()
