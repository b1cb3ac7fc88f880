"""The tool bar, the commands for points, and the examples."""

from functools import partial
from typing import get_args

import numpy as np

from hyperplane_gui.core.regression.examples import Recipe
from hyperplane_gui.runtime.jobs import Job
from hyperplane_gui.tabs.regression.base import Regressing
from hyperplane_gui.tabs.regression.readouts import Probe
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import chip, notify, row
from hyperplane_gui.widgets.recipe import RecipeFields
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.widgets.tools import add_tools
from hyperplane_gui.worksheet import regression
from hyperplane_gui.worksheet.regression import Regression, Stage

_STAGES = {"hand": later("By hand"), "descent": later("Gradient descent"), "curves": later("Basis functions")}


def install(tab: Regressing, probe: Probe) -> None:
    _add_stages(tab)
    add_tools(tab, tab.tools, lambda: tab.state.data.dimension <= 2)
    button = chip(tr("Probe"), probe.toggle, "regression-probe", tr("Predict at any $x$."))
    tab.add_tool(button)
    tab.control("probe", tr("Probe"), button)
    tab.watch(button, lambda: button.setChecked(bool(tab.state.probe)))

    def count() -> int:
        return len(tab.state.data)

    def some() -> int:
        return len(tab.selection.rows)

    def clear() -> None:
        tab.part.apply(later("Clear all points"), regression.deleted(tab.state, np.arange(count())))

    for name, title, run, keys, enabled in (
        ("select-all", tr("Select all points"), lambda: tab.selection.select(np.arange(count())), "Ctrl+A", count),
        ("delete", tr("Delete the selected points"), partial(delete, tab), "Del; Backspace", some),
        ("clear", tr("Clear all points"), clear, "", count),
    ):
        tab.commands.append(Command("edit", name, title, run, keys, enabled, group=20))


def delete(tab: Regressing) -> None:
    tab.part.apply(later("Delete points"), regression.deleted(tab.state, tab.selection.rows))


def _add_stages(tab: Regressing) -> None:
    def go(stage: Stage) -> None:
        if stage != tab.state.stage:
            tab.part.change(later("Change the way of fitting"), stage=stage)
        tab.refresh()
        tab.canvas.setFocus()

    buttons = {stage: chip(tr(_STAGES[stage]), partial(go, stage), f"stage-{stage}") for stage in get_args(Stage)}

    def update() -> None:
        for stage, button in buttons.items():
            button.setChecked(stage == tab.state.stage)

    for button in buttons.values():
        button.setAutoRaise(False)
    stages = row(*buttons.values(), spacing=2)
    stages.setContentsMargins(0, 0, 14, 0)
    tab.add_tool(stages)
    tab.control("stages", tr("Ways of fitting"), stages)
    tab.watch(stages, update)


class Examples:
    def __init__(self, tab: Regressing) -> None:
        self._tab = tab
        self._job: Job[Regression] = tab.job(tr("Making the example"))
        self._job.finished.connect(self._take)
        fields = RecipeFields(self.open)
        tab.under.addWidget(fields)
        tab.control("recipe", tr("Size, noise and seed"), fields, lambda: tab.state.recipe)
        tab.watch(fields, lambda: fields.set(tab.state.recipe))

    def open(self, recipe: Recipe) -> None:
        before = self._tab.state
        self._job.forget()
        self._job.request(
            recipe, lambda: regression.example(recipe, before), "now" if recipe.size < 1e5 else "background"
        )
        self._take()

    def _take(self) -> None:
        state, refusal = self._job.result, self._job.refusal
        if state:
            self._job.forget()
            self._tab.part.apply(later("Open an example"), state)
            self._tab.fit()
        elif refusal:
            notify(self._tab, refusal)
