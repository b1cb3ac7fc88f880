"""Up to ten classes. With two, none of this is on screen."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hyperplane_gui.core.dataset import MAX_CLASSES
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.classes.page import ClassesPage, add_class
from hyperplane_gui.tabs.classify.classes.panel import Panel
from hyperplane_gui.tabs.classify.classes.regions import Regions
from hyperplane_gui.tabs.classify.classes.results import Results
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import column
from hyperplane_gui.widgets.tab import Command


class Classes:
    def __init__(self, tab: Classify) -> None:
        self._tab, self.results = tab, Results(tab)
        self._panel: Panel | None = None
        self._page: ClassesPage | None = None
        self._holder, self._asked = column(), False
        tab.machine_columns, tab.machine_wrong = self.results.columns, self.results.wrong
        tab.machine_tally, tab.machine_verdict = self.results.tally, self.results.verdict
        Regions(tab.space)
        tab.panel.insertWidget(0, self._holder)
        tab.control("classes", tr("Scheme and class weights"), self._holder, self._many)
        tab.watch(self._holder, self._show_panel)
        tip = tr("Names, the confusion matrix, and which classes are separable.")
        tab.add_page("classes", tr("Classes"), self._build_page, tip, lambda: self._asked or self._many(), 45)
        tab.commands += [
            Command("edit", "add-class", tr("Add a class"), partial(add_class, tab), "", self._room, group=35),
            Command("edit", "name-classes", tr("Name the classes…"), self._open_page, group=35),
        ]

    def _many(self) -> bool:
        return len(self._tab.state.data.classes) > 2 or not self._tab.two_class()

    def _room(self) -> bool:
        return len(self._tab.state.data.classes) < MAX_CLASSES

    def _open_page(self) -> None:
        self._asked = True
        self._tab.pages.open("classes")
        if self._page:
            self._page.start_naming()

    def _build_page(self) -> QWidget:
        self._page = ClassesPage(self._tab, self.results)
        return self._page.widget

    def _show_panel(self) -> None:
        if not self._panel and (layout := self._holder.layout()) is not None:
            self._panel = Panel(self._tab)
            layout.addWidget(self._panel.widget)
        if self._panel:
            self._panel.update()


def install(tab: Classify) -> None:
    Classes(tab)
