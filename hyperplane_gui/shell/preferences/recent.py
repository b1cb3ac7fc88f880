"""The files that were last opened or saved."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hyperplane_gui.shell.preferences import stored
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.tab import Command

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

MOST = 10


def add(path: Path) -> None:
    stored.change(recent=tuple(dict.fromkeys((str(path.resolve()), *stored.read().recent)))[:MOST])


def commands(window: "Window") -> Iterator[Command]:
    menu, paths = "file/" + tr("Open recent"), [Path(name) for name in stored.read().recent[:MOST]]
    for i, path in enumerate(paths):
        twins = sum(other.name == path.name for other in paths) > 1
        yield Command(menu, f"recent-{i + 1}", str(path) if twins else path.name, partial(_open, window, path))
    if paths:
        yield Command(menu, "recent-clear", tr("Clear the list"), partial(stored.change, recent=()), group=1)


def _open(window: "Window", path: Path) -> None:
    if not os.path.exists(path):  # opening says why
        stored.change(recent=tuple(name for name in stored.read().recent if Path(name) != path))
    window.document.open(path)
