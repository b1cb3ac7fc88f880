"""The Regression tab, put together from its parts."""

from functools import partial

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.graphs import graph_of
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.runtime.store import Store
from hyperplane_gui.tabs.regression import editing, generalisation, objective, tables
from hyperplane_gui.tabs.regression.base import Regressing
from hyperplane_gui.tabs.regression.graph import Graph
from hyperplane_gui.tabs.regression.histogram import Histogram
from hyperplane_gui.tabs.regression.loss import LossCurve
from hyperplane_gui.tabs.regression.model import ModelControls
from hyperplane_gui.tabs.regression.probe import Probe
from hyperplane_gui.tabs.regression.readouts import LineReadouts
from hyperplane_gui.tabs.regression.scatter import Scatter
from hyperplane_gui.tabs.regression.settings import DescentSettings
from hyperplane_gui.tabs.regression.training import Descender
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.examples import Examples
from hyperplane_gui.worksheet.regression import FIRST_LINE, example

# What opens with each stage: the companion view, and the page of the side panel.
_OPENING = {"hand": (None, "points"), "descent": ("objective", "loss"), "curves": ("generalisation", "weights")}


class RegressionTab(Regressing):
    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(store, jobs)
        self._stage = ""
        self.watch(None, self._follow_stage)
        self._scatter = Scatter(self)
        self.canvas.add(Depth.POINTS - 1, self._paint_last_step)
        self.canvas.add(Depth.SHADING, self._paint_hint)
        for part in (Graph, LineReadouts, ModelControls):
            part(self)
        self.descender = Descender(self)
        DescentSettings(self, self.descender)
        self.examples = Examples(self, example, lambda: self.state.recipe)
        editing.install(self, Probe(self))
        tables.install(self)
        loss, histogram = partial(LossCurve, self, self.descender), partial(Histogram, self)
        self.add_page("loss", tr("Loss"), loss, tr("The loss curve"), self.descending, 10)
        self.add_page("histogram", tr("Residuals"), histogram, tr("Histogram of the residuals"), rank=40)
        self._add_shows()

    def _add_shows(self) -> None:
        def generated() -> bool:
            return bool(self.state.recipe) and self.one_input()

        self.add_show("residuals", tr("Residuals"))
        self.add_show("squares", tr("Residuals as squares"))
        self.add_show("parts", tr("The weighted parts"), lambda: self.curved() and self.one_input())
        self.add_show("truth", tr("True curve"), generated, 10)
        self.add_show("test", tr("Test points"), lambda: self.curved() and self.state.recipe, 10)
        self.add_show("samples", tr("Fits to fresh samples"), generated, 10)
        title = tr("The mean squared error over the weights")
        self.add_companion("objective", title, lambda: objective.build(self, self.descender), self.straight)
        self.add_companion(
            "generalisation", tr("Training and test error"), lambda: generalisation.build(self), self.curved
        )

    def _paint_hint(self, s: Sketch) -> None:
        state = self.state
        if not (s.live and state.stage == "hand" and len(state.data) > 1 and "hint" not in self.concealed):
            return
        if self.one_input() and (state.line.same(FIRST_LINE) or not state.line.norm):
            s.note(tr("Drag the line or its handles to make the mean squared error small."), "top", "ink", 1.15)
        elif not state.line.norm:
            s.note(tr("Every weight is still 0. Set them yourself, or press **Exact solution**."), "top", "ink", 1.15)

    def _paint_last_step(self, s: Sketch) -> None:
        """The points of its mini-batch, and the ghost of the line before it."""
        run, k = self.descender.run, self.descender.player.cursor
        if run is None or not (k and self.descending()):
            return
        if (rows := run.rows(k)) is not None:
            self._scatter.light_up(s, rows)
        if self.one_input():
            s.line(graph_of(Hyperplane.from_weights(run.weights(k - 1))), "step", 1.2, ink.DASHED)

    def _follow_stage(self) -> None:
        if self.state.stage != self._stage:
            self._stage = self.state.stage
            companion, page = _OPENING[self._stage]
            self.open_companion(companion)
            self.pages.open(page)
