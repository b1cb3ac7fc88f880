"""Taking work away: figures, films, tables, LaTeX and scripts. The code for each is imported when it is chosen."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from hyperplane_gui.runtime.player import Player
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.tab import Command

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window


def install(window: "Window") -> None:
    window.command_sources.append(partial(_commands, window))


def player_of(window: "Window") -> Player | None:
    """The open tab's training player, if its model can be trained as it stands."""
    tab = window.tab
    return tab.findChild(Player) if window.tab_key != "regression" or tab.descending() else None


def say_saved(window: "Window", path: Path) -> None:
    window.tab.hinted.emit(tex.escape(tr("Saved “{name}”.", name=path.name)))


def say_copied(window: "Window") -> None:
    """In the status bar: the notice bar would take room from the canvas, and change the next figure's size."""
    window.tab.hinted.emit(tr("Copied to the clipboard."))


def _commands(window: "Window") -> Iterator[Command]:
    def run(module: str, function: str, *arguments: object) -> Callable[[], object]:
        return lambda: getattr(import_module(f"{__name__}.{module}"), function)(window, *arguments)

    def modelled() -> bool:
        return window.tab_key != "basis"

    def stepped() -> bool:
        return bool((player := player_of(window)) and player.cursor)

    save, copy = partial(Command, "file/" + tr("Export"), group=30), partial(Command, "edit", group=45)
    yield save("export-figure", tr("Figure as PNG, SVG or PDF…"), run("dialog", "ask", ".png"), "Ctrl+E")
    yield save(
        "export-film", tr("Training as animated GIF…"), run("dialog", "ask", ".gif"), "", partial(player_of, window)
    )
    yield save("export-points", tr("Points and scores as CSV…"), run("texts", "save_points"), "", modelled)
    yield save("export-steps", tr("Steps as CSV…"), run("texts", "save_steps"), "", stepped)
    yield save("export-script", tr("Experiment as numpy script…"), run("texts", "save_script"), "", modelled)
    yield copy("copy-figure", tr("Copy the figure"), run("dialog", "copy_main"), "Ctrl+Shift+C")
    yield copy("copy-equation", tr("Copy the equation as LaTeX"), run("texts", "copy_equation"), "", modelled)
    yield copy("copy-working", tr("Copy the working as LaTeX"), run("texts", "copy_working"))
    yield copy("copy-script", tr("Copy as numpy script"), run("texts", "copy_script"), "", modelled)
