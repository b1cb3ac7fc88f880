"""The Regression tab's tool bar, and its commands for points."""

from functools import partial
from typing import get_args

from hyperplane_gui.tabs.regression.base import Regressing
from hyperplane_gui.tabs.regression.probe import Probe
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import chip, row
from hyperplane_gui.worksheet.regression import Stage

_STAGES = {"hand": later("By hand"), "descent": later("Gradient descent"), "curves": later("Basis functions")}


def install(tab: Regressing, probe: Probe) -> None:
    _add_stages(tab)
    tab.add_point_tools(lambda: tab.state.data.dimension <= 2)
    tab.add_point_commands()
    button = tab.add_toggle(
        "regression-probe", tr("Probe"), tr("Predict at any $x$."), probe.toggle, lambda: tab.state.probe
    )
    tab.control("probe", tr("Probe"), button)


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
