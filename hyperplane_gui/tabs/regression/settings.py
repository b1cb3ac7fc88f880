"""The settings of gradient descent: standardising, the learning rate and mini-batches."""

import math
from dataclasses import replace
from typing import Any

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle

from hyperplane_gui.canvas import ink
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.regression.objective import Objective
from hyperplane_gui.tabs.regression.base import Regressing
from hyperplane_gui.tabs.regression.training import Descender
from hyperplane_gui.text import equations, tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import LARGEST, short
from hyperplane_gui.widgets.controls import column, describe, row, tick
from hyperplane_gui.widgets.fields import NumberField, Slider
from hyperplane_gui.widgets.text import Text, label

_BELOW, _ABOVE = 3.0, 0.5  # how far the slider of η reaches either side of the largest stable one, in powers of ten


class _RateSlider(Slider):
    """Its value is log₁₀ of η over the largest stable η. The part from there on is marked."""

    def paintEvent(self, event: QPaintEvent) -> None:
        knob = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        edge = round(knob / 2 + (self.width() - knob) * _BELOW / (_BELOW + _ABOVE))
        with QPainter(self) as painter:
            painter.fillRect(edge, 1, self.width() - edge, self.height() - 2, ink.colour("wrong", 0.18))
            painter.fillRect(edge - 1, 0, 2, self.height(), ink.colour("wrong"))
        super().paintEvent(event)


class DescentSettings:
    def __init__(self, tab: Regressing, descender: Descender) -> None:
        self._tab, self._descender = tab, descender
        tip = tr(
            "Descend on $z = (x − \\text{mean})/\\text{spread}$, where the bowl is round. Off, it works on raw $x$."
        )
        self._standardise = tick(tr("Standardise x"), self._set_standardise, "regression-standardise", tip)
        self._scores = Text(name="z-scores")
        self._eta = NumberField(lambda eta: self._apply(eta=eta), "regression-eta", "η", chars=7)
        self._slider = _RateSlider(-_BELOW, _ABOVE, self._slide, tab.store, "regression-eta-slider", "η", 140)
        describe(self._slider, tip=tr("The learning rate. Past the red mark, descent diverges."))
        self._limit = Text(name="largest-eta", tip=r"$2/\lambda_{\max}(2\Phi^T\Phi/N)$")
        self._mini = tick(
            tr("Mini-batch"), self._set_mini, "mini-batch", tr("Each step sees only a few of the points.")
        )
        self._size = NumberField(lambda n: self._apply(batch=n), "batch-size", tr("Size"), whole=True, chars=4)
        self._seed = NumberField(lambda n: self._apply(seed=n), "batch-seed", tr("Seed"), whole=True, chars=3)
        details = row(label(tr("Size")), self._size, label(tr("Seed")), self._seed, spacing=4)
        scaling = column(self._standardise, self._scores, spacing=2)
        rate = column(row(label(r"$\eta$"), self._eta, self._slider), self._limit, spacing=2)
        batch = row(self._mini, details, None)
        batch.setMinimumHeight(details.sizeHint().height())
        whole = column(scaling, rate, batch)
        tab.add_to_panel(whole)
        for key, title, widget, when in (
            ("descent-settings", tr("The settings of gradient descent"), whole, tab.descending),
            ("standardise", tr("Standardise x"), scaling, tab.descending),
            ("eta", tr("The learning rate η"), rate, tab.descending),
            ("mini-batch", tr("Mini-batch"), batch, tab.descending),
            ("mini-batch", tr("Mini-batch"), details, lambda: tab.state.descent.batch),
        ):
            tab.control(key, title, widget, when)
        tab.watch(whole, self._update)

    def _update(self) -> None:
        state, objective = self._tab.state, self._tab.objective
        self._standardise.setChecked(state.standardise)
        self._mini.setChecked(state.descent.batch is not None)
        self._size.set(state.descent.batch)
        self._seed.set(state.descent.seed)
        self._slider.setEnabled(objective is not None)
        self._eta.set(self._descender.eta(objective) if objective else state.descent.eta)
        self._scores.set(self._in_scores(objective) if objective and state.standardise else "")
        if not objective:
            self._limit.set("")
            return
        eta, largest = self._descender.eta(objective), objective.largest_eta
        self._slider.set(math.log10(eta) - math.log10(largest))
        role = "muted" if eta < largest * (1 - 1e-12) else "wrong"
        self._limit.set(tex.tinted(role, tr("Batch descent is stable for η below {eta}.", eta=short(largest, 4))))

    def _in_scores(self, objective: Objective) -> str:
        v = objective.inward(self._tab.state.line.weights)
        if not self._tab.one_input():
            scores = [f"z_{{{j}}}" for j in range(1, len(v))]
            return f"$f = {equations.linear(v[1:], v[0], scores, lambda x: short(x, 4))}$"
        mean = objective.shift[0]
        z = rf"z = (x {'+' if mean < 0 else '−'} {short(abs(mean))})/{short(objective.scale[0])}"
        return f"${z}$\n$f = w'z + b' = {equations.linear(v[1:], v[0], 'z')}$"

    def _propose(self, standardise: bool | None = None, **settings: Any) -> None:
        """After a run has ended, other settings start from where it began, so that the runs can be compared."""
        state, run = self._tab.state, self._descender.run
        ended = run is not None and self._descender.player.stop
        self._tab.propose(
            later("Change the settings of descent"),
            line=Hyperplane.from_weights(run.weights(0)) if run is not None and ended else state.line,
            standardise=state.standardise if standardise is None else standardise,
            descent=replace(state.descent, **settings),
        )

    def _apply(self, **settings: Any) -> None:
        self._propose(**settings)
        self._tab.store.commit()

    def _slide(self, power: float) -> None:
        if objective := self._tab.objective:
            self._propose(eta=min(max(float(f"{objective.largest_eta * 10**power:.2g}"), 1 / LARGEST), LARGEST))

    def _set_standardise(self, on: bool) -> None:
        self._apply(standardise=on, eta=None)

    def _set_mini(self, on: bool) -> None:
        self._apply(batch=max(min(len(self._tab.state.data) // 2, 10), 1) if on else None)
