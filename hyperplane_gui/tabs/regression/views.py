"""A companion canvas under a row of chips that choose what it shows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.tabs.regression.base import Regressing
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import chip, column
from hyperplane_gui.widgets.flow import Flow


def with_views(
    tab: Regressing, canvas: Canvas, field: str, titles: Callable[[], dict[str, str]], *more: QWidget
) -> QWidget:
    """`field` of the state holds the key of the view that is chosen."""

    def choose(key: str) -> None:
        tab.part.change(later("Show or hide"), **{field: key})

    def update() -> None:
        for key, title in titles().items():
            chips[key].setText(title)
            chips[key].setChecked(key == getattr(tab.state, field))

    chips = {key: chip(title, partial(choose, key), f"view-{key}") for key, title in titles().items()}
    bar = Flow(*chips.values(), *more, spacing=2)
    tab.control("views", tr("Choice of view"), bar)
    tab.watch(bar, update)
    return column(bar, canvas, spacing=2)
