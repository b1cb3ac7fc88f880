"""Weight space: a companion view in which the boundary is one point, and each data point is a line."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.runtime.player import Player
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text.language import tr


def install(tab: Classify, player: Player) -> None:
    def build() -> QWidget:
        from hyperplane_gui.tabs.classify.weight_space.view import WeightSpace

        return WeightSpace(tab, player)

    tab.add_companion("weights", tr("Weight space"), build, tab.two_class)
