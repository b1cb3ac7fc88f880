"""The tool bar's controls for a 3-D view: look edge-on, and build the plane from lines."""

from typing import TYPE_CHECKING

from hyperplane_gui import theme
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import chip, describe, row
from hyperplane_gui.widgets.fields import Slider
from hyperplane_gui.widgets.text import label

if TYPE_CHECKING:
    from hyperplane_gui.tabs.classify.space import Space

MOST_LINES = 40  # one step further, the lines have become the plane


def add_box_tools(space: "Space") -> None:
    tab, solid = space.tab, space.camera.solid

    def applies() -> bool:
        chosen = space.lifted == bool(tab.state.basis) and space.canvas.isVisibleTo(tab)
        return chosen and tab.two_class() and len(space.camera.wanted_features) == 3

    def look() -> None:
        solid.look_along(tab.state.line)

    def rule(count: float) -> None:
        space.plane.lines = round(count) if round(count) <= MOST_LINES else None
        show()
        space.canvas.redraw()

    def show() -> None:
        lines = space.plane.lines
        caption.setText(tr("Whole plane") if lines is None else tr("Lines: {n}", n=lines))
        slider.set(lines or MOST_LINES + 1)

    tip = tr("Look along the plane, so that it is a line and each point is on its true side.")
    button = chip(tr("Edge-on"), look, "edge-on", tip, checkable=False)
    caption = label(tr("Whole plane"))
    caption.setMinimumWidth(max(caption.sizeHint().width(), label(tr("Lines: {n}", n=MOST_LINES)).sizeHint().width()))
    slider = Slider(1, MOST_LINES + 1, rule, None, "plane-lines", tr("Build the plane from lines"), MOST_LINES)
    describe(slider, tip=tr("Build the plane from lines: fixing $y$ leaves a line in $x$ and $z$."))
    tab.watch(slider, show)
    slider.setFixedWidth(round(96 * theme.look.scale))
    for key, title, widget in (
        ("edge-on", tr("Edge-on"), button),
        ("plane-lines", tr("Build the plane from lines"), row(slider, caption, spacing=4)),
    ):
        tab.add_tool(widget)
        tab.control(key, title, widget, applies)
