"""The tool bar's buttons for editing points."""

from functools import partial
from typing import Any

from hyperplane_gui.canvas.editing import Tool, Tools
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import chip
from hyperplane_gui.widgets.tab import Command, Tab, When, always


def add_tools(tab: Tab[Any], tools: Tools, placing: When = always) -> None:
    """Brush, Select, Snap and Fit. With neither Brush nor Select down, a click adds a point.

    Brush and Snap are offered only while points can be placed, as `placing` says.
    """

    def choose(tool: Tool) -> None:
        tools.tool = "add" if tools.tool == tool else tool
        tab.refresh()

    def snap() -> None:
        tools.snap = not tools.snap
        tab.refresh()

    switches = (
        (
            "brush",
            tr("Brush"),
            tr("Drag to spray points."),
            "B",
            partial(choose, "brush"),
            lambda: tools.tool == "brush",
        ),
        (
            "select",
            tr("Select"),
            tr("Drag a box to select points."),
            "V",
            partial(choose, "select"),
            lambda: tools.tool == "select",
        ),
        ("snap", tr("Snap"), tr("Put points on the grid."), "G", snap, lambda: tools.snap),
    )
    for name, title, tip, key, toggle, on in switches:
        button = chip(title, toggle, name, f"{tip} ({key})")
        tab.add_tool(button)
        tab.control("tools", tr("Point tools"), button, when := always if name == "select" else placing)
        tab.watch(button, partial(lambda button, on: button.setChecked(on()), button, on))
        tab.commands.append(Command("edit", name, title, toggle, key, when, on, group=30))
    tab.add_tool(
        chip(tr("Fit view"), lambda: tab.fit(), "fit-view", tr("Bring all the points into view.") + " (F)", False)
    )
