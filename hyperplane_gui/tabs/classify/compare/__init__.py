"""Five ways of choosing the line, side by side with the user's own."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.compare import lines, margins, probability, projection
from hyperplane_gui.tabs.classify.compare.fits import Fits
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text.language import tr


def install(tab: Classify) -> None:
    fits = Fits(tab)

    def build() -> QWidget:
        from hyperplane_gui.tabs.classify.compare.page import ComparePage

        return ComparePage(tab, fits)

    def add(depth: Depth, paint: Callable[[Sketch, Space, Fits], None], key: str | None = None) -> None:
        def overlay(s: Sketch, space: Space) -> None:
            if key is None or tab.shows(key):
                paint(s, space, fits)

        def curved(s: Sketch) -> None:
            if tab.state.basis and tab.two_class() and tab.space.flat:
                overlay(s, tab.space)

        tab.add_overlay(depth, overlay)
        tab.canvas.add(depth - 1, curved)

    tip = tr("Set the lines of five learners beside yours, and hold out test points.")
    tab.add_page("compare", tr("Compare"), build, tip, rank=30)
    add(Depth.SHADING, probability.paint, "probability")
    add(Depth.GUIDES, margins.paint_own, "own-margin")
    add(Depth.GUIDES, margins.paint_band, "margin")
    add(Depth.LINES, projection.paint, "fisher-axis")
    add(Depth.LINES, lines.paint)
