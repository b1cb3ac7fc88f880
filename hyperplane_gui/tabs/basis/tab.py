"""The Basis functions tab, put together from its parts."""

from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.runtime.store import Store
from hyperplane_gui.tabs.basis.base import BasisFunctions
from hyperplane_gui.tabs.basis.figure import Figure
from hyperplane_gui.tabs.basis.gallery import Gallery
from hyperplane_gui.tabs.basis.panel import Readings, SweepFields, formula
from hyperplane_gui.tabs.basis.weights import WeightStrip
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.controls import chip, column, notify, tick
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.worksheet import regression


class BasisTab(BasisFunctions):
    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(store, jobs)
        self._figure = Figure(self)
        self._add_tools()
        strip, gallery, readings = WeightStrip(self), Gallery(self), Readings(self)
        self.under.addWidget(strip)
        self.control("weights", tr("The weights"), strip, lambda: self.state.weighted)
        self.control("gallery", tr("The textbook's pictures"), gallery)
        table = column(readings.heading, readings.table, spacing=3)
        self.control("readings", tr("Each basis function at the cursor"), table)
        for part in (gallery, formula(self), SweepFields(self), table):
            self.add_to_panel(part)
        self.panel.setStretchFactor(table, 1000)
        self.pages.hide()

    def fit(self) -> None:
        self._figure.fit()

    def _add_tools(self) -> None:
        title, tip = tr("Weight and add up"), tr("Give each curve a weight, and draw their sum $y(x)$.")
        weigh = tick(title, self._weigh, "basis-weighted", tip)
        self.watch(weigh, lambda: weigh.setChecked(self.state.weighted))
        self.commands.append(
            Command("view", "weighted", title, self._toggle, "W", checked=lambda: self.state.weighted, group=5)
        )
        zero = chip(tr("All weights 0"), self._zero, "basis-zero", "", False)
        tip = tr("Fit these curves to the points of the Regression tab.")
        send = chip(tr("Fit to data") + " →", self._send, "basis-send", tip, False)
        for tool in (weigh, zero, chip(tr("Fit view"), self.fit, "fit-view", "", False), send):
            self.add_tool(tool)
        self.control("weights", tr("The weights"), weigh)
        self.control("weights", tr("The weights"), zero, lambda: self.state.weighted)
        self.control("send", tr("Fit to data"), send)

    def _toggle(self) -> None:
        self._weigh(not self.state.weighted)

    def _weigh(self, on: bool) -> None:
        self.part.change(later("Show or hide"), weighted=on)

    def _zero(self) -> None:
        self.part.change(later("Change a weight"), weights=(0.0,) * len(self.state.weights))

    def _send(self) -> None:
        state = regression.with_curves(self.store.sheet.regression, self.state)
        stretched = state.basis != self.state.basis
        tab = self.open_tab("regression")
        tab.part.apply(later("Choose basis functions"), state)
        if stretched:
            x = state.data.X
            message = tr(
                "The curves were stretched to the points' range, {a} to {b}.", a=short(x.min()), b=short(x.max())
            )
            notify(tab, message)
