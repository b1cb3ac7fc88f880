"""What the user sets and the program remembers, and the Help menu."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module, resources
from typing import TYPE_CHECKING

from PySide6.QtGui import QIcon

from hyperplane_gui.shell.preferences import appearance, recent
from hyperplane_gui.shell.preferences.presentation import Presentation
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.tab import Command

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

_HELP = (
    ("shortcuts", later("Keys and mouse"), "F1"),
    ("glossary", later("Glossary"), ""),
    ("about", later("About Hyperplane"), ""),
)


def install(window: "Window") -> None:
    def show_help(name: str, title: str) -> None:
        import_module(f"{__name__}.help").show(window, name, title)

    def help_commands() -> Iterator[Command]:
        for name, title, keys in _HELP:
            yield Command("help", name, tr(title), partial(show_help, name, tr(title)), keys, group=name == "about")

    window.setWindowIcon(QIcon(str(resources.files("hyperplane_gui_resources") / "icons" / "hyperplane.svg")))
    window.document.used.connect(recent.add)
    window.command_sources += [
        appearance.Appearance(window).commands,
        Presentation(window).commands,
        partial(recent.commands, window),
        help_commands,
    ]
