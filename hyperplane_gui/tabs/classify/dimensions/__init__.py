"""Views in one, three and any number of dimensions, and the Data page that chooses among them."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.examples import EXAMPLES
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text.language import tr


def install(tab: Classify) -> None:
    def page() -> QWidget:
        from hyperplane_gui.tabs.classify.dimensions.page import DataPage

        return DataPage(tab).widget

    def tilted_plane() -> QWidget:
        from hyperplane_gui.tabs.classify.dimensions.tilted import TiltedPlane

        return TiltedPlane(tab).canvas

    def own_up(s: Sketch) -> None:
        """Heights and weights could be taken for measurements, so this figure says that they are not."""
        if tab.state.recipe and tab.state.recipe.name == "people":
            s.note(tr(EXAMPLES["people"].credit), "bottom-left", "muted", 0.9)

    tab.canvas.add(Depth.SHADING, own_up)
    tab.add_page("data", tr("Data"), page, tr("The dimension, standardising, and slices."), rank=60)
    tab.add_companion(
        "tilted", tr("y(x) as a tilted plane"), tilted_plane, lambda: tab.space.linear and tab.state.data.dimension == 2
    )
