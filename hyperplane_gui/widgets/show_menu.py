"""The tool bar's menu of what is drawn."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from hyperplane_gui.widgets.controls import caption, guarded


class Switch(NamedTuple):
    group: int
    action: QAction
    on: Callable[[], object]
    offered: Callable[[], object]


class ShowMenu(QMenu):
    """It is filled as it opens, with the switches that apply just then."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.switches: list[Switch] = []
        self.aboutToShow.connect(self._fill)

    def add_switch(
        self,
        name: str,
        title: str,
        toggle: Callable[[], object],
        on: Callable[[], object],
        offered: Callable[[], object],
        group: int,
    ) -> None:
        action = QAction(caption(title), self, checkable=True)
        action.setObjectName(name)
        action.triggered.connect(lambda: guarded(self, toggle))
        self.switches.append(Switch(group, action, on, offered))

    def _fill(self) -> None:
        for action in self.actions():
            self.removeAction(action)
        last = None
        for switch in sorted(self.switches, key=lambda switch: switch.group):
            if switch.offered():
                if last not in (None, switch.group):
                    self.addSeparator()
                switch.action.setChecked(bool(switch.on()))
                self.addAction(switch.action)
                last = switch.group
