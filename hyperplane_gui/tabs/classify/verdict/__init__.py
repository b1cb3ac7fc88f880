"""The live verdict, and the proof behind it."""

from functools import partial

from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.verdict.judge import Judge
from hyperplane_gui.tabs.classify.verdict.proof_figure import ProofFigure
from hyperplane_gui.tabs.classify.verdict.why_page import why_page
from hyperplane_gui.text.language import language, tr
from hyperplane_gui.widgets.controls import chip
from hyperplane_gui.widgets.text import Text

SHOWN, PAGE = "proof", "why"


def install(tab: Classify) -> None:
    judge = Judge(tab)
    figure = ProofFigure(tab, judge)

    def asked() -> bool:
        return tab.shows(SHOWN) and tab.two_class()

    def toggle() -> None:
        for job in (*judge.jobs, *figure.jobs):
            if job.cancelled and not asked():  # asking again starts it again
                job.forget()
        tab.set_shown(SHOWN, not tab.shows(SHOWN))
        if asked():
            tab.pages.open(PAGE)
            if tab.state.basis:
                tab.open_companion("features")

    def announce() -> None:
        label.set(judge.headline() if tab.two_class() else tab.machine_verdict())
        # A machine's verdict is twice as long as a small error count in English, and about as long otherwise.
        brief = language() == "en" and len(tab.problem) < 1000
        tab.summary.setStretch(0, 3 if tab.two_class() else 1 if brief else 2)

    tip = tr("Whether any hyperplane at all gets every point right. It does not depend on your line.")
    label, why = Text(name="verdict", tip=tip), chip(tr("Why?"), toggle, "why", tr("Draw the proof of the verdict."))
    why.setAutoRaise(False)
    tab.summary.addWidget(label, 2)
    tab.summary.addWidget(why)
    tab.control("verdict", tr("Verdict"), label)
    tab.control("why", tr("Why?"), why, tab.two_class)
    tab.watch(label, announce)
    tab.watch(why, lambda: why.setChecked(asked()))
    tab.add_switch(f"show-{SHOWN}", tr("Convex hulls and the proof"), toggle, asked, tab.two_class, group=20)
    tab.add_page(PAGE, tr("Proof"), partial(why_page, tab, judge), tr("Why the verdict holds."), asked, rank=16)
    tab.add_overlay(Depth.GUIDES, lambda s, _: figure.paint_hulls(s) if asked() else None)
    tab.add_overlay(Depth.MARKS, lambda s, space: figure.paint_proof(s, space) if asked() else None)
