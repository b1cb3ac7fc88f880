from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window


def install(window: "Window") -> None:
    pass
