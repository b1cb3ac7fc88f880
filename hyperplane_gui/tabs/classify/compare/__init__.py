"""Five ways of choosing the line, side by side with the user's own."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.compare import lines, margins, probability, projection
from hyperplane_gui.tabs.classify.compare.fits import Fits
from hyperplane_gui.text.language import tr


def install(tab: Classify) -> None:
    fits = Fits(tab)

    def build() -> QWidget:
        from hyperplane_gui.tabs.classify.compare.page import ComparePage

        return ComparePage(tab, fits)

    tip = tr("Set the lines of five learners beside yours, and hold out test points.")
    tab.add_page("compare", tr("Compare"), build, tip, rank=30)
    overlays = (
        ("probability", Depth.SHADING, probability.paint),
        ("own-margin", Depth.GUIDES, margins.paint_own),
        ("margin", Depth.GUIDES, margins.paint_band),
        ("fisher-axis", Depth.LINES, projection.paint),
    )
    for key, depth, paint in overlays:
        tab.add_overlay(depth, lambda s, space, key=key, paint=paint: paint(s, space, fits) if tab.shows(key) else None)  # type: ignore[misc]
    tab.add_overlay(Depth.LINES, lambda s, space: lines.paint(s, space, fits))
    tab.canvas.add(Depth.LINES + 1, lambda s: lines.paint_curved(s, tab.space, fits))
