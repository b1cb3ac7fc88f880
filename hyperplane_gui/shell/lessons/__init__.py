"""Taking lessons and making them. Only the menu is loaded at start-up."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject

from hyperplane_gui.shell.lessons import progress, shelf
from hyperplane_gui.shell.lessons.autosave import DraftAutosave
from hyperplane_gui.shell.lessons.shelf import SUFFIX
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.worksheet.lessons.words import spoken

if TYPE_CHECKING:
    from hyperplane_gui.shell.lessons.room import Classroom
    from hyperplane_gui.shell.window import Window


def install(window: "Window") -> None:
    window.document.openers[SUFFIX] = lambda path: classroom(window).open(path)
    DraftAutosave(window, partial(classroom, window))
    sources = window.command_sources
    sources[sources.index(window.document.commands)] = partial(_file_commands, window)
    sources.append(partial(_commands, window))
    # Connected now, so that the user's own views are back before the layout is stored.
    window.closed.connect(lambda: room.shut() if (room := _existing(window)) else None)


def classroom(window: "Window") -> "Classroom":
    from hyperplane_gui.shell.lessons.room import Classroom

    return _existing(window) or Classroom(window)


def _existing(window: "Window") -> Any:
    return next((child for child in window.children() if QObject.objectName(child) == "classroom"), None)


def _file_commands(window: "Window") -> Iterator[Command]:
    room = _existing(window)
    return room.file_commands() if room else window.document.commands()


def _commands(window: "Window") -> Iterator[Command]:
    records = progress.read()
    for n, entry in enumerate(shelf.entries(), 1):
        done = len(set(entry.pages) & set(records.get(entry.name, progress.Record()).done))
        mark = "" if not done else "  ✓" if done == len(entry.pages) else f"  ({done}/{len(entry.pages)})"
        start = partial(lambda entry: classroom(window).take_built_in(entry), entry)
        yield Command("lessons", f"lesson-{n}", f"{n}. {spoken(entry.title)}{mark}", start)
    yield Command("lessons", "open-lesson", tr("Open a lesson…"), window.document.ask_open, group=20)
    yield Command("lessons", "make-lesson", tr("Make a lesson"), lambda: classroom(window).make(), group=20)
    yield Command("lessons", "forget-progress", tr("Forget my progress"), lambda: classroom(window).forget(), group=30)
    if room := _existing(window):
        yield from room.commands()
