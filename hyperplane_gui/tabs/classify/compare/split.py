"""Holding out test points."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import button, column, row, tick
from hyperplane_gui.widgets.fields import NumberField, Slider
from hyperplane_gui.widgets.text import Text, label
from hyperplane_gui.worksheet.classification import Classification, Split

_USUAL = 0.3


def controls(tab: Classify) -> QWidget:
    def drawn(fraction: float | None = None, seed: int | None = None) -> Classification:
        before = tab.state.split or Split.drawn(0, _USUAL, 0)
        fraction, seed = before.fraction if fraction is None else fraction, before.seed if seed is None else seed
        return replace(tab.state, split=Split.drawn(len(tab.state.data), fraction, seed))

    def switch(on: bool) -> None:
        tab.part.apply(edit, drawn() if on else replace(tab.state, split=None))

    def again() -> None:
        tab.part.apply(edit, drawn(seed=int(seed.value or 0) + 1))

    edit, title = later("Choose test points"), tr("Share of test points")
    box = tick(tr("Hold out test points"), switch, "split")
    slider = Slider(
        5, 95, lambda share: tab.part.preview(edit, drawn(round(share) / 100)), tab.store, "split-slider", title, 18
    )
    share = NumberField(lambda share: tab.part.apply(edit, drawn(share / 100)), "split-share", title, chars=4)
    seed = NumberField(
        lambda seed: tab.part.apply(edit, drawn(seed=int(seed))), "split-seed", tr("Seed"), whole=True, chars=5
    )
    share.setFixedWidth(share.sizeHint().width())
    fields = column(
        row(slider, share, label("%")),
        row(label(tr("Seed")), seed, button(tr("Draw again"), again, "split-again"), None),
    )
    facts = Text(name="split-facts")

    def update() -> None:
        split = tab.state.split
        box.setChecked(split is not None)
        fields.setVisible(split is not None)
        about = tr("Test points are drawn hollow and never trained on, so their errors show how a line generalises.")
        if split:
            slider.set(100 * split.fraction)
            share.set(100 * split.fraction)
            seed.set(split.seed)
            counts = tr(
                "Training: {train} · Test: {test}",
                train=f"{len(tab.state.data) - len(split.rows):,}",
                test=f"{len(split.rows):,}",
            )
        facts.set((counts + "\n" if split else "") + tex.tinted("muted", about))

    holder = column(box, fields, facts, spacing=4)
    tab.watch(holder, update)
    return holder
