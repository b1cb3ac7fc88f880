"""Which points a cloud marks as wrong."""

from hyperplane_gui.canvas.cloud import Cloud, Wrong
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.worksheet.tally import tally_of


def wrong_marks(tab: Classify, line: Hyperplane, cloud: Cloud) -> Wrong | None:
    """For a cloud that is prepared; None while the marks are switched off."""
    if not tab.shows("errors"):
        return None
    if cloud.dense and tab.two_class():
        return lambda rows: tally_of(tab.problem, line).wrong(rows)
    return lambda rows: tab.wrong(rows, line)
