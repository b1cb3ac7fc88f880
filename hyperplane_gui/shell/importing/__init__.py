"""Opening, dropping and pasting tables."""

from pathlib import Path
from typing import TYPE_CHECKING

from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.shell.importing.importer import Importer

if TYPE_CHECKING:
    from hyperplane_gui.files.tables.preview import Preview
    from hyperplane_gui.shell.window import Window


def install(window: "Window") -> None:
    Importer(window)


def open_table(window: "Window", path: Path, choice: Choice, found: "Preview | None" = None) -> None:
    """Show a table's points, its preview or a refusal: at once if it has been `found`, or else when it is read."""
    window.findChildren(Importer)[0].open(path, choice, found)
