"""Opening, dropping and pasting tables."""

from pathlib import Path
from typing import TYPE_CHECKING

from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.shell.importing.importer import Importer

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window


def install(window: "Window") -> None:
    Importer(window)


def open_table(window: "Window", path: Path, choice: Choice) -> None:
    """Start reading a table. The window shows the points, a preview or a refusal when it has been read."""
    window.findChildren(Importer)[0].open(path, choice)
