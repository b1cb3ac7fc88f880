"""Why the formulas of PRML 4.1.1 hold: figures to take hold of, their derivations, and the forms of the boundary."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.constructions.catalogue import CONSTRUCTIONS
from hyperplane_gui.tabs.classify.constructions.drawing_board import PAGE, DrawingBoard
from hyperplane_gui.tabs.classify.constructions.forms_page import FormsPage
from hyperplane_gui.tabs.classify.constructions.working_page import WorkingPage
from hyperplane_gui.text.language import tr


def install(tab: Classify) -> None:
    board = DrawingBoard(tab)
    tab.add_overlay(Depth.GUIDES, board.paint_levels)
    tab.add_overlay(Depth.MARKS, board.paint_figures)
    for construction in CONSTRUCTIONS:
        key, toggle = construction.key, partial(board.toggle, construction)
        offered = partial(board.offers, construction)
        tab.add_switch(f"show-{key}", tr(construction.title), toggle, partial(tab.shows, key), offered, group=10)
    _add_probe_button(tab, board)

    def forms() -> QWidget:
        return FormsPage(tab).widget

    tip = tr("The derivations, with the present numbers.")
    tab.add_page(PAGE, tr("Working"), partial(WorkingPage, tab, board), tip, board.active, rank=15)
    tab.add_page("forms", tr("Forms"), forms, tr("The same boundary, written in other ways."), tab.two_class, rank=20)


def derivations_on(tab: Classify) -> list[tuple[str, str]]:
    """The title and the prose of each construction that is on."""
    board = DrawingBoard(tab)
    scene = board.scene()
    return [(tr(c.title), c.derivation(scene)) for c in board.active()] if scene else []


def _add_probe_button(tab: Classify, board: DrawingBoard) -> None:
    distance = next(construction for construction in CONSTRUCTIONS if construction.key == "distance")
    tip = tr("Measure the distance from any place to the boundary.")
    button = tab.add_toggle(
        "probe", tr("Probe"), tip, partial(board.toggle, distance), partial(tab.shows, distance.key)
    )
    tab.control("probe", tr("Probe"), button, tab.two_class)
