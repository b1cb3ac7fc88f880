"""What the tabs share: a tool bar over a canvas, a companion view beside it, a bar under it, and a side panel."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSplitter, QToolButton, QVBoxLayout, QWidget

from hyperplane_gui import theme
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.grips import Grip
from hyperplane_gui.canvas.solid import Solid
from hyperplane_gui.runtime.jobs import Job, Jobs
from hyperplane_gui.runtime.store import Part, Store
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import chip, column, notify
from hyperplane_gui.widgets.flow import Flow
from hyperplane_gui.widgets.pages import Pages
from hyperplane_gui.widgets.show_menu import ShowMenu
from hyperplane_gui.widgets.views import Views

T = TypeVar("T")
When = Callable[[], object]
PANEL_WIDTH = 372


def always() -> bool:
    return True


@dataclass(frozen=True)
class Command:
    """A row of a menu. `keys` are Qt's portable names, such as "Ctrl+Z"; several are separated by "; "."""

    menu: str  # "file", "edit", "view", "train", "examples", "lessons" or "help"; "a/Title" is a submenu
    name: str
    title: str
    run: Callable[[], object]
    keys: str = ""
    enabled: When = always
    checked: When | None = None
    group: int = 0  # menus are sorted by this, with a rule between groups


class Tab(QWidget, Generic[T]):
    """Views hold no worksheet state: they read `state` in a watcher or a layer, and edit it through `part`."""

    hinted = Signal(str)  # prose for the status bar
    open_tab: Callable[[str], Any]  # given by the window: go to "classify", "basis" or "regression"

    def __init__(self, store: Store, jobs: Jobs, field: str, canvas: Canvas) -> None:
        super().__init__()
        self.store, self.part, self._jobs = store, Part[T](store, field), jobs
        self.commands: list[Command] = []
        self.concealed: frozenset[str] = frozenset()  # the keys of controls that a lesson hides
        self.control_titles: dict[str, str] = {}
        self.canvases: list[Canvas] = []
        self.companion: str | None = None
        self.keepers: dict[str, tuple[Callable[[], Any], Callable[[Any], object]]] = {}
        self._watchers: list[tuple[QWidget | None, Callable[[], object]]] = []
        self._controls: list[tuple[str, QWidget, When]] = []
        self.refreshing = self._again = self._closed = False
        self.canvas, self.toolbar, self.pages = self.attach(canvas), Flow(), Pages()
        self._lay_out()
        store.changed.connect(self.refresh)
        self.pages.opened.connect(self.refresh)
        self.keep("page", lambda: self.pages.current, self.pages.open)
        self.keep("companion", lambda: self.companion, self.open_companion)

    @property
    def state(self) -> T:
        return self.part.state

    def attach(self, canvas: Canvas) -> Canvas:
        """Let a canvas's gestures end in the store, and have it redrawn whenever the worksheet changes."""
        canvas.finished.connect(self.store.commit)
        canvas.cancelled.connect(self.store.cancel)
        self.store.interrupted.connect(canvas.abandon)
        canvas.refused.connect(lambda message: notify(self, message))
        canvas.hovered.connect(self._hint)
        self.canvases.append(canvas)
        return canvas

    def solid_on(self, canvas: Canvas) -> Solid:
        """A 3-D box for a canvas, whose orbit outlasts a change of language or look."""
        solid = Solid(canvas)
        self.keep(f"{canvas.objectName()}-orbit", lambda: (solid.azimuth, solid.elevation), solid.resume)
        return solid

    def job(self, title: str) -> Job[Any]:
        """A background job that refreshes the tab when it ends."""
        job = self._jobs.new(title, self)
        job.finished.connect(self.refresh)
        return job

    def watch(self, widget: QWidget | None, update: Callable[[], object]) -> None:
        """Call `update` after every change, each mouse move included, while the widget is visible (None: always)."""
        self._watchers.append((widget, update))

    def keep(self, key: str, take: Callable[[], Any], give: Callable[[Any], object]) -> None:
        """Carry view state over a change of language or look: the old tab's `take` feeds the new one's `give`."""
        self.keepers[key] = take, give

    def control(self, key: str, title: str, widget: QWidget, when: When = always) -> None:
        """Show the widget only `when` it applies, and while no lesson hides `key`. `title` is for lesson authors."""
        self.control_titles.setdefault(key, title)
        self._controls.append((key, widget, when))

    def add_tool(self, widget: QWidget) -> None:
        """Put a widget on the tool bar, before the Show menu."""
        self.toolbar.add(widget, -1)

    def add_toggle(self, name: str, title: str, tip: str, toggle: When, on: When) -> QToolButton:
        """A button of the tool bar that is down while `on`."""
        button = chip(title, toggle, name, tip)
        self.add_tool(button)
        self.watch(button, lambda: button.setChecked(bool(on())))
        return button

    def add_to_panel(self, widget: QWidget) -> None:
        """Put a widget into the side panel, above the pages."""
        self.panel.insertWidget(self.panel.indexOf(self.pages), widget)

    def add_page(
        self,
        key: str,
        title: str,
        build: Callable[[], QWidget],
        tip: str = "",
        when: When = always,
        rank: int = 50,
    ) -> None:
        """A page of the side panel. `pages.open(key)` opens it."""
        self.control(f"page-{key}", title, self.pages.add(key, title, build, tip, rank), when)

    def add_show(self, key: str, title: str, when: When = always, group: int = 0) -> None:
        """An entry of the Show menu that puts `key` into `state.shown`, or takes it out."""
        self.add_switch(
            f"show-{key}", title, lambda: self.set_shown(key, not self.shows(key)), lambda: self.shows(key), when, group
        )

    def add_switch(self, name: str, title: str, toggle: When, on: When, when: When = always, group: int = 0) -> None:
        """Any other entry of the Show menu."""
        self._show_menu.add_switch(name, title, toggle, on, when, group)

    def add_companion(self, key: str, title: str, build: Callable[[], QWidget], when: When = always) -> None:
        """A view that opens beside the canvas, from the Show menu or by `open_companion`."""

        def toggle() -> None:
            self.open_companion(None if self.companion == key else key)

        self._views.companions[key] = build, when
        self.add_switch(f"companion-{key}", title, toggle, lambda: self.companion == key, when, group=90)

    def shows(self, key: str) -> bool:
        return key in getattr(self.state, "shown", ())

    def set_shown(self, key: str, on: bool) -> None:
        state: Any = self.state
        keys = [*(other for other in state.shown if other != key), *([key] if on else [])]
        self.part.apply(later("Show or hide"), replace(state, shown=type(state.shown)(keys)))

    def open_companion(self, key: str | None) -> None:
        self.companion = key if key in self._views.companions else None
        self.refresh()

    def fit(self) -> None:
        """Bring the data into view."""

    def refresh(self) -> None:
        if self._closed or not self.isVisible():
            return
        self._again = True
        if self.refreshing:
            return
        self.refreshing = True
        try:
            while self._again:  # a watcher may itself open a page or finish a job
                self._again = False
                self._refresh_once()
        finally:
            self.refreshing = False

    def shut(self) -> None:
        """Let go of the store and the jobs, before the tab is deleted."""
        self._closed = True
        self.store.changed.disconnect(self.refresh)
        self._jobs.release(self)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _refresh_once(self) -> None:
        for key, widget, when in self._controls:
            wanted = key not in self.concealed and bool(when())
            if wanted == widget.isHidden():
                widget.setVisible(wanted)
        self.pages.stay_on_offer()
        if self._views.present(self.companion):
            self._again = True  # for the controls of the new view
        for watched, update in self._watchers:
            if watched is None or watched.isVisibleTo(self):
                update()
        for canvas in self.canvases:
            canvas.redraw()

    def _hint(self, grip: Grip | None) -> None:
        self.hinted.emit(grip.hint if grip else "")

    def _lay_out(self) -> None:
        self.show_button = chip(tr("Show") + " ▾", always, "show", tr("Choose what is drawn."), checkable=False)
        self._show_menu = ShowMenu(self.show_button)
        self.show_button.setMenu(self._show_menu)
        self.show_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.toolbar.add(self.show_button)
        self.control("show", tr("Show menu"), self.show_button, lambda: self._show_menu.switches)
        self._views = Views(self.canvas)
        figure, side = column(self.toolbar, self._views, spacing=4), column(self.pages, None)
        self.under: QVBoxLayout = figure.layout()  # type: ignore[assignment]
        self.panel: QVBoxLayout = side.layout()  # type: ignore[assignment]
        self.under.setStretch(1, 1)
        self.panel.setStretch(0, 1000)
        self.under.setContentsMargins(8, 5, 0, 4)
        self.panel.setContentsMargins(6, 6, 8, 4)
        side.setAutoFillBackground(True)  # so that a change in it repaints none of the widgets behind
        side.setMinimumWidth(round(300 * theme.look.scale))
        halves = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        halves.addWidget(figure)
        halves.addWidget(side)
        halves.setStretchFactor(0, 1)
        halves.setSizes([900, round(PANEL_WIDTH * theme.look.scale)])
        self.control("panel", tr("Side panel"), side)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(halves)
