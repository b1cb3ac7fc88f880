"""Gradient descent: its settings, the player, and each update written out."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QStyle

from hyperplane_gui.canvas import ink
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.regression.descent import Descent, descend, gentle_eta
from hyperplane_gui.core.regression.objective import Objective
from hyperplane_gui.core.regression.settings import MAX_STEPS
from hyperplane_gui.core.run import Run
from hyperplane_gui.runtime.player import Player, Training
from hyperplane_gui.tabs.regression.base import GAP, MSE, Regressing
from hyperplane_gui.text import equations, tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import LARGEST, bracketed, short
from hyperplane_gui.widgets.controls import column, describe, row, tick
from hyperplane_gui.widgets.fields import NumberField, Slider
from hyperplane_gui.widgets.text import Text, label
from hyperplane_gui.widgets.transport import Transport

_BELOW, _ABOVE = 3.0, 0.5  # how far the slider of η reaches either side of the largest stable one, in powers of ten
# The steps whose weights are drawn: every one at first, and ever fewer in a long run.
_LADDER = np.unique(np.concatenate((np.arange(300), np.geomspace(300, MAX_STEPS, 250))).astype(int))


def symbol(tab: Regressing, j: int) -> str:
    """The TeX of the weight that descent changes; j = 0 is the bias. On standardised inputs it has a prime."""
    prime = "'" * tab.state.standardise
    return f"b{prime}" if not j else f"w{prime}" + ("" if tab.one_input() else f"_{{{j}}}")


class Descender:
    def __init__(self, tab: Regressing) -> None:
        self._tab = tab
        training = Training(
            lambda: (tab.state.data, tab.state.standardise, tab.state.descent),
            lambda: tab.state.line.weights,
            self._begin,
            self._show,
            lambda: (
                tab.objective is None or tab.state.data.dimension > 100 or (self.mini and len(tab.state.data) > 1e4)
            ),
            lambda: MAX_STEPS,
        )
        self.player = Player(tab.store, tab.job(tr("Gradient descent")), training, tab, speed=5.0)
        self._rate: tuple[object, float] = None, 0.0
        self._trail: tuple[object, list[Array]] = None, []
        self._story = Text(name="regression-arithmetic", lines=3)
        bar = column(Transport(tab, self.player, "regression-", tab.descending), self._story, spacing=2)
        tab.under.addWidget(bar)
        tab.control("training", tr("Gradient descent"), bar, tab.descending)
        tab.watch(self._story, lambda: self._story.set(self._told()))
        Settings(tab, self)

    @property
    def run(self) -> Descent | None:
        run: Any = self.player.run
        return run

    @property
    def mini(self) -> bool:
        state = self._tab.state
        return state.descent.batch is not None and state.descent.batch < len(state.data)

    def eta(self, objective: Objective) -> float:
        settings = self._tab.state.descent
        if not settings.eta and (key := (objective, settings.batch)) != self._rate[0]:
            self._rate = key, gentle_eta(objective, settings.batch)
        return settings.eta or self._rate[1]

    def trail(self) -> tuple[Array, Array]:
        """Some steps up to the cursor, both ends among them, and the objective's v at each."""
        run, cursor = self.run, self.player.cursor
        if run is None:
            return np.empty(0, int), np.empty((0, self._tab.state.data.dimension + 1))
        if self._trail[0] is not run:
            self._trail = run, []
        steps, known = _LADDER[: np.searchsorted(_LADDER, cursor)], self._trail[1]
        known += [run.position(k) for k in steps[len(known) :].tolist()]
        return np.append(steps, cursor), np.array([*known[: len(steps)], run.position(cursor)])

    def _begin(self, _carry_on: bool) -> Callable[[], Run]:
        state, known = self._tab.state, self._tab.objective

        def make() -> Run:
            objective = known or Objective(state.data.X, state.data.targets, state.standardise)
            return descend(objective, state.line.weights, state.descent)

        return make

    def _show(self, weights: Array, merge: object) -> None:
        state = replace(self._tab.state, line=Hyperplane.from_weights(weights))
        self._tab.part.apply(later("Gradient descent"), state, merge)

    def _told(self) -> str:
        tab, run, k = self._tab, self.run, self.player.cursor
        if run is None or not k:
            rule = rf"$\mathbf{{w}} \gets \mathbf{{w}} − \eta\,{tex.tinted('step', rf'∇{MSE}')}$"
            return f"{self._ending(run) or tr('Press **Step** to go downhill from the line on screen.')}\n{rule}"
        before, after, rows = run.position(k - 1), run.position(k), run.rows(k)
        gradient, eta = run.objective.gradient(before, rows), short(run.eta)
        errors = (short(float(run.objective.mse(v))) for v in (before, after))
        heading = tr("Step {k}", k=f"{k:,}") + rf": ${MSE} = " + " → ".join(errors) + "$"
        if rows is not None:
            listed = ", ".join([*(str(n + 1) for n in rows[:8].tolist()), *["…"] * (len(rows) > 8)])
            heading += GAP + tex.tinted("muted", tr("Mini-batch: points {rows}", rows=listed))

        def update(name: str, old: str, slope: str, new: str) -> str:
            derivative = tex.tinted("step", rf"\partial{MSE}/\partial {name}")
            arithmetic = rf"{old} − {eta} \times {tex.tinted('step', slope)} = {new}"
            return rf"${name} \gets {name} − \eta\,{derivative} = {arithmetic}$"

        lines = [update(symbol(tab, j), short(before[j]), bracketed(gradient[j]), short(after[j])) for j in (1, 0)]
        if not tab.one_input():
            vectors = (equations.vector(v[1:], lambda x: short(x, 4)) for v in (before, gradient, after))
            lines[0] = update(r"\mathbf{w}" + "'" * tab.state.standardise, *vectors)
        return "\n".join([self._ending(run) or heading, *lines])

    def _ending(self, run: Descent | None) -> str:
        if run is None or not (stop := self.player.stop):
            return ""
        fields = {"k": f"{len(run):,}", "eta": short(run.objective.largest_eta, 4)}
        if stop == "converged":
            return tex.tinted("good", tr("**Converged** at step {k}: the line is at the bottom of the bowl.", **fields))
        if stop == "limit":
            return tr("**Stopped at the limit**, step {k}, without settling at the minimum.", **fields)
        if stop == "cycle":
            return tex.tinted(
                "wrong", tr("**A cycle**: at this η the line jumps to and fro for ever. Lower η.", **fields)
            )
        if self.mini:
            return tex.tinted("wrong", tr("**Diverged**: the steps overshoot. Lower η, or use larger mini-batches."))
        return tex.tinted("wrong", tr("**Diverged**: each step overshoots further. Keep η below {eta}.", **fields))


class _RateSlider(Slider):
    """Its value is log₁₀ of η over the largest stable η. The part from there on is marked."""

    def paintEvent(self, event: QPaintEvent) -> None:
        knob = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        edge = round(knob / 2 + (self.width() - knob) * _BELOW / (_BELOW + _ABOVE))
        with QPainter(self) as painter:
            painter.fillRect(edge, 1, self.width() - edge, self.height() - 2, ink.colour("wrong", 0.18))
            painter.fillRect(edge - 1, 0, 2, self.height(), ink.colour("wrong"))
        super().paintEvent(event)


class Settings:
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
