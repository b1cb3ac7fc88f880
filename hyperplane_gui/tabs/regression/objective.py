"""The companion view of gradient descent, put together from its views."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.tabs.regression.base import Regressing
from hyperplane_gui.tabs.regression.bowl import Bowl
from hyperplane_gui.tabs.regression.contours import Contours
from hyperplane_gui.tabs.regression.cut import Cut
from hyperplane_gui.tabs.regression.landscape import Landscape
from hyperplane_gui.tabs.regression.training import Descender
from hyperplane_gui.tabs.regression.views import with_views
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import subscript
from hyperplane_gui.widgets.controls import Choice


def build(tab: Regressing, descender: Descender) -> QWidget:
    canvas = Landscape(tab, descender)
    canvas.views = {
        "contours": Contours(canvas),
        "bowl": Bowl(canvas),
        "cut-w": Cut(canvas, 0),
        "cut-b": Cut(canvas, 1),
    }
    which = Choice({}, canvas.choose, "which-weight", tr("The weight that is drawn"))

    def update() -> None:
        which.offer({j: f"w{subscript(j)}" for j in range(1, tab.state.data.dimension + 1)})
        which.set(canvas.j)

    tab.control("views", tr("Choice of view"), which, lambda: not tab.one_input())
    tab.watch(which, update)
    titles = {
        "contours": tr("Contours"),
        "bowl": tr("3-D bowl"),
        "cut-w": tr("Cut along w"),
        "cut-b": tr("Cut along b"),
    }
    return with_views(tab, canvas, "objective_view", lambda: titles, which)
