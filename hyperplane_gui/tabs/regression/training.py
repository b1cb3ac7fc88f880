"""Gradient descent: the player, and each update written out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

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
from hyperplane_gui.text.numerals import bracketed, short
from hyperplane_gui.widgets.controls import column
from hyperplane_gui.widgets.text import Text
from hyperplane_gui.widgets.transport import Transport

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
