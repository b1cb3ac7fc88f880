"""The probe's row of the side panel: a prediction at any x."""

import numpy as np

from hyperplane_gui.tabs.regression.base import GAP, Regressing
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.controls import row
from hyperplane_gui.widgets.fields import NumberField
from hyperplane_gui.widgets.text import Text, label


class Probe:
    """With several inputs, its coordinates are typed on the Probe page."""

    def __init__(self, tab: Regressing) -> None:
        self._tab = tab
        self._field = NumberField(self._put, "regression-probe-x", tr("Probe"), chars=7)
        self._value = Text(name="prediction")
        typed = row(label("$x =$"), self._field, spacing=4)
        whole = row(label(tr("Probe")), typed, self._value, spacing=8)
        tab.add_to_panel(whole)
        tab.control("probe", tr("Probe"), whole, lambda: tab.state.probe)
        tab.control("probe", tr("Probe"), typed, tab.one_input)
        tab.watch(whole, self._update)

    def toggle(self) -> None:
        tab, mapping = self._tab, self._tab.canvas.mapping
        middle = mapping.tidy(mapping.centre, snap=True)[:1] if tab.one_input() else tab.sample.middle[:-1]
        tab.part.change(later("Show or hide"), probe=None if tab.state.probe else tuple(middle.tolist()))
        if tab.state.probe and not tab.one_input():
            tab.pages.open("probe")

    def _put(self, x: float) -> None:
        tab = self._tab
        tab.part.change(later("Move the probe"), probe=(x,))
        if not tab.canvas.mapping.holds(tab.canvas.mapping.px([x, tab.canvas.mapping.centre[1]]), 10):
            tab.fit()

    def _update(self) -> None:
        tab, x = self._tab, np.array(self._tab.state.probe)
        self._field.set(float(x[0]))
        warning = GAP + tex.tinted("wrong", tr("Outside the data")) if tab.sample.outside(x) else ""
        self._value.set(f"${tab.function}(x) = {short(tab.predict(x[None])[0])}${warning}")
