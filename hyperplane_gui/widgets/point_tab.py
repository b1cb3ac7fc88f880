"""What the Classify and Regression tabs share: points that are selected and edited, and a line with weights."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.editing import Tool, Tools
from hyperplane_gui.canvas.selection import Selection
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.runtime.store import Store
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import chip, row
from hyperplane_gui.widgets.tab import Command, Tab, When, always
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.regression import Regression

T = TypeVar("T", bound=Classification | Regression)


class PointTab(Tab[T]):
    """`without(state, rows)` is the tab's edit that deletes points."""

    def __init__(self, store: Store, jobs: Jobs, field: str, canvas: Canvas, without: Callable[[T, Array], T]) -> None:
        super().__init__(store, jobs, field, canvas)
        self.selection, self.tools, self._without = Selection(self), Tools(), without
        self.keep("tools", lambda: vars(self.tools), vars(self.tools).update)
        self.watch(None, lambda: self.selection.follow(len(self.state.data)))

    def editable_selection(self) -> bool:
        return len(self.selection.rows) > 0 and not self.tools.locked

    def delete_selected(self) -> None:
        self.part.apply(later("Delete points"), self._without(self.state, self.selection.rows))

    def set_weight(self, j: int, value: float) -> None:
        """Set w_j; j = 0 is the bias."""
        weights = self.state.line.weights
        weights[j] = value
        self.part.change(later("Type a weight"), line=Hyperplane.from_weights(weights))

    def add_point_tools(self, placing: When = always) -> None:
        """Brush, Select, Snap and Fit. With neither Brush nor Select down, a click adds a point.

        Brush and Snap are offered only while points can be placed, as `placing` says.
        """
        tools, brush, select = self.tools, partial(self._choose, "brush"), partial(self._choose, "select")
        for name, title, tip, key, toggle, on in (
            ("brush", tr("Brush"), tr("Drag to spray points."), "B", brush, lambda: tools.tool == "brush"),
            ("select", tr("Select"), tr("Drag a box to select points."), "V", select, lambda: tools.tool == "select"),
            ("snap", tr("Snap"), tr("Put points on the grid."), "G", self._toggle_snap, lambda: tools.snap),
        ):
            when = always if name == "select" else placing
            self.control("tools", tr("Point tools"), self.add_toggle(name, title, f"{tip} ({key})", toggle, on), when)
            self.commands.append(Command("edit", name, title, toggle, key, when, on, group=30))
        self.add_tool(chip(tr("Fit view"), self.fit, "fit-view", tr("Bring all the points into view.") + " (F)", False))

    def add_point_commands(self, *more: Command) -> None:
        """The Edit menu's rows for points. `more` go before those that delete."""

        def count() -> int:
            return len(self.state.data)

        def select_all() -> None:
            self.selection.select(np.arange(count()))

        def clear() -> None:
            self.part.apply(later("Clear all points"), self._without(self.state, np.arange(count())))

        command, delete = partial(Command, "edit", group=20), tr("Delete the selected points")
        self.commands += [
            command("select-all", tr("Select all points"), select_all, "Ctrl+A", count),
            *more,
            command("delete", delete, self.delete_selected, "Del; Backspace", self.editable_selection),
            command("clear", tr("Clear all points"), clear, "", lambda: count() and not self.tools.locked),
        ]

    def row_buttons(self, prefix: str, add_row: Callable[[], object], *more: QWidget) -> QWidget:
        """The buttons under the table of points. `more` act on the selection, as Delete does."""
        add = chip(tr("Add a row"), add_row, prefix + "add-row", tr("Add a point and type its coordinates."), False)
        others = *more, chip(tr("Delete"), self.delete_selected, prefix + "delete-rows", "", False)

        def enable() -> None:
            add.setEnabled(not self.tools.locked)
            for button in others:
                button.setEnabled(self.editable_selection())

        buttons = row(add, *others, None, spacing=2)
        self.control("tools", tr("Point tools"), buttons)
        self.watch(buttons, enable)
        self.selection.changed.connect(enable)
        return buttons

    def _choose(self, tool: Tool) -> None:
        self.tools.tool = "add" if self.tools.tool == tool else tool
        self.refresh()

    def _toggle_snap(self) -> None:
        self.tools.snap = not self.tools.snap
        self.refresh()
