"""The live verdict, and the proof behind it."""

from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.verdict.judge import Judge
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.text import Text


def install(tab: Classify) -> None:
    judge = Judge(tab)
    tip = tr("Whether any hyperplane at all gets every point right. It does not depend on your line.")
    label = Text(name="verdict", tip=tip)
    tab.add_to_panel(label)
    tab.control("verdict", tr("Verdict"), label, tab.two_class)
    tab.watch(label, lambda: label.set(judge.headline()))
