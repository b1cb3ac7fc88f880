"""The Classify tab's tool bar, and its commands for points."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from hyperplane_gui import theme
from hyperplane_gui.canvas.ink import GLYPHS
from hyperplane_gui.core.dataset import MAX_CLASSES
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import caption, chip
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.widgets.tools import add_tools
from hyperplane_gui.worksheet import edits


def install(tab: Classify) -> None:
    _add_class_buttons(tab)
    add_tools(tab, tab.tools)

    def some() -> bool:
        return len(tab.selection.rows) > 0 and not tab.tools.locked

    def any_points() -> bool:
        return len(tab.state.data) > 0

    def everything() -> np.ndarray:
        return np.arange(len(tab.state.data))

    tab.commands += [
        Command(
            "edit",
            "select-all",
            tr("Select all points"),
            lambda: tab.selection.select(everything()),
            "Ctrl+A",
            any_points,
            group=20,
        ),
        Command(
            "edit", "relabel", tr("Swap the class of the selected points"), partial(relabel, tab), "X", some, group=20
        ),
        Command(
            "edit", "delete", tr("Delete the selected points"), partial(delete, tab), "Del; Backspace", some, group=20
        ),
        Command(
            "edit",
            "clear",
            tr("Clear all points"),
            lambda: tab.part.apply(later("Clear all points"), edits.delete(tab.state, everything())),
            "",
            lambda: any_points() and not tab.tools.locked,
            group=20,
        ),
        Command("edit", "next-class", tr("Add points of the next class"), partial(_next_class, tab), "C", group=30),
    ]


def relabel(tab: Classify) -> None:
    rows, state = tab.selection.rows, tab.state
    tab.part.apply(later("Relabel points"), edits.relabel(state, rows, edits.opposite(state, state.data.targets[rows])))


def delete(tab: Classify) -> None:
    tab.part.apply(later("Delete points"), edits.delete(tab.state, tab.selection.rows))


def _choose(tab: Classify, label: int) -> None:
    tab.label = label
    if tab.tools.tool == "select":
        tab.tools.tool = "add"
    tab.refresh()


def _next_class(tab: Classify) -> None:
    _choose(tab, (tab.label + 1) % len(tab.state.data.classes))


def _add_class_buttons(tab: Classify) -> None:
    buttons: list[QToolButton] = []
    seen: list[object] = [None]

    def label_at(place: int) -> int:
        """Of two classes the positive one comes first."""
        return (tab.state.positive + place) % 2 if len(tab.state.data.classes) == 2 else place

    def update() -> None:
        classes = tab.state.data.classes
        if seen[0] == (now := (classes, tab.label, tab.state.positive)):
            buttons[next(p for p in range(len(classes)) if label_at(p) == tab.label)].setChecked(True)
            return
        seen[0] = now
        for place, button in enumerate(buttons[: len(classes)]):
            k = label_at(place)
            name = button.fontMetrics().elidedText(
                classes[k], Qt.TextElideMode.ElideRight, round(130 * theme.look.scale)
            )
            button.setText(caption(f"{GLYPHS[k]} {name}"))
            button.setStyleSheet(f"QToolButton {{ color: {theme.colour(f'class{k}')}; font-weight: bold }}")
            button.setChecked(k == tab.label)

    for place in range(MAX_CLASSES):
        buttons.append(
            chip(
                "",
                partial(lambda p: _choose(tab, label_at(p)), place),
                f"class-{place}",
                tr("A click adds a point of this class.") + " (C)",
            )
        )
        tab.add_tool(buttons[-1])
        tab.control("tools", tr("Point tools"), buttons[-1], partial(lambda p: p < len(tab.state.data.classes), place))
    tab.watch(None, update)
