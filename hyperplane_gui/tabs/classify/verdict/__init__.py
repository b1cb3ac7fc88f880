from hyperplane_gui.tabs.classify.base import Classify


def install(tab: Classify) -> None:
    pass
