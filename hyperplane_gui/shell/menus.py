"""The menu bar, made from one table of commands."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import caption, guarded
from hyperplane_gui.widgets.tab import Command

MENUS = {
    "file": later("&File"),
    "edit": later("&Edit"),
    "view": later("&View"),
    "train": later("&Train"),
    "examples": later("E&xamples"),
    "lessons": later("&Lessons"),
    "help": later("&Help"),
}


class Menus:
    """A menu is filled from the table each time it opens, so titles, ticks and lists are never stale."""

    def __init__(self, window: QMainWindow, table: Callable[[], Iterable[Command]]) -> None:
        self._window, self._table = window, table
        self._menus = {key: window.menuBar().addMenu("") for key in MENUS}
        self._shortcuts: list[QAction] = []
        for key, menu in self._menus.items():
            menu.aboutToShow.connect(partial(self._fill, key))

    def renew(self) -> None:
        """Follow a change of tab or language."""
        commands = list(self._table())
        for key, menu in self._menus.items():
            menu.setTitle(tr(MENUS[key]))
            menu.menuAction().setVisible(any(command.menu.partition("/")[0] == key for command in commands))
            if menu.isEmpty():
                menu.addAction(tr(MENUS[key]))  # macOS hides a menu that has nothing in it yet
        for action in self._shortcuts:
            self._window.removeAction(action)
            action.deleteLater()
        self._shortcuts = []
        for command in commands:
            if command.keys:
                action = QAction(self._window)
                action.setShortcuts([QKeySequence(keys) for keys in command.keys.split("; ")])
                action.triggered.connect(partial(self._triggered, command))
                self._window.addAction(action)
                self._shortcuts.append(action)

    def run(self, name: str) -> None:
        """Do what choosing the command of this name does."""
        self._triggered(next(command for command in self._table() if command.name == name))

    def _triggered(self, command: Command, _checked: bool = False) -> None:
        if command.enabled():
            guarded(self._window, command.run)

    def _fill(self, key: str) -> None:
        top = self._menus[key]
        top.clear()
        for old in top.findChildren(QMenu):
            old.deleteLater()
        menus: dict[str, QMenu] = {"": top}
        groups: dict[str, int] = {}

        def enter(title: str, group: int) -> QMenu:
            if groups.setdefault(title, group) != group:
                menus[title].addSeparator()
                groups[title] = group
            return menus[title]

        for command in sorted(self._table(), key=lambda command: command.group):
            menu, _, title = command.menu.partition("/")
            if menu != key:
                continue
            if title not in menus:
                menus[title] = enter("", command.group).addMenu(caption(title))
            keys = QKeySequence(command.keys.split("; ")[0]).toString(QKeySequence.SequenceFormat.NativeText)
            action = enter(title, command.group).addAction(caption(command.title) + (f"\t{keys}" if keys else ""))
            action.setObjectName(command.name)
            action.setMenuRole(QAction.MenuRole.NoRole)
            action.setEnabled(bool(command.enabled()))
            action.setCheckable(command.checked is not None)
            action.setChecked(bool(command.checked and command.checked()))
            action.triggered.connect(partial(self._triggered, command))
