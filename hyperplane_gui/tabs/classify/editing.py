"""The Classify tab's tool bar, and its commands for points."""

from functools import partial

from PySide6.QtCore import Qt

from hyperplane_gui import theme
from hyperplane_gui.canvas.ink import GLYPHS
from hyperplane_gui.core.dataset import MAX_CLASSES
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import caption, chip
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.worksheet import edits


def install(tab: Classify) -> None:
    def next_class() -> None:
        _choose(tab, (tab.label + 1) % len(tab.state.data.classes))

    ClassButtons(tab)
    tab.add_point_tools()
    title = tr("Swap the class of the selected points")
    tab.add_point_commands(
        Command("edit", "relabel", title, partial(relabel, tab), "X", tab.editable_selection, group=20)
    )
    tab.commands.append(Command("edit", "next-class", tr("Add points of the next class"), next_class, "C", group=30))


def relabel(tab: Classify) -> None:
    rows, state = tab.selection.rows, tab.state
    tab.part.apply(later("Relabel points"), edits.relabel(state, rows, edits.opposite(state, state.data.targets[rows])))


def _choose(tab: Classify, label: int) -> None:
    if tab.tools.tool == "select":
        tab.tools.tool = "add"
    tab.choose_label(label)


class ClassButtons:
    """One for each class. The one that is down is the class that a click adds."""

    def __init__(self, tab: Classify) -> None:
        self._tab = tab
        self._named: object = None
        tip = tr("A click adds a point of this class.") + " (C)"
        self._buttons = [chip("", partial(self._press, place), f"class-{place}", tip) for place in range(MAX_CLASSES)]
        for place, button in enumerate(self._buttons):
            tab.add_tool(button)
            tab.control("tools", tr("Point tools"), button, partial(self._in_use, place))
        tab.watch(None, self._update)

    def _labels(self) -> list[int]:
        """The class of each button. Of two classes the positive one comes first."""
        state = self._tab.state
        count = len(state.data.classes)
        return [state.positive, 1 - state.positive] if count == 2 else list(range(count))

    def _in_use(self, place: int) -> bool:
        return place < len(self._tab.state.data.classes)

    def _press(self, place: int) -> None:
        _choose(self._tab, self._labels()[place])

    def _update(self) -> None:
        classes, labels = self._tab.state.data.classes, self._labels()
        renamed, self._named = (classes, labels) != self._named, (classes, labels)
        for k, button in zip(labels, self._buttons, strict=False):
            button.setChecked(k == self._tab.label)
            if renamed:
                room = round(130 * theme.look.scale)
                name = button.fontMetrics().elidedText(classes[k], Qt.TextElideMode.ElideRight, room)
                button.setText(caption(f"{GLYPHS[k]} {name}"))
                button.setStyleSheet(f"QToolButton {{ color: {theme.colour(f'class{k}')}; font-weight: bold }}")
