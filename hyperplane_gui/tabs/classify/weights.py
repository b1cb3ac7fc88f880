"""The controls of the weights: fields, flip, normalise, and the slider that scales them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.dimensions.bars import WeightBars
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import Refusal, later, tr
from hyperplane_gui.text.numerals import short, subscript
from hyperplane_gui.widgets.controls import chip, describe, empty, row
from hyperplane_gui.widgets.fields import NumberField, Slider
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.widgets.text import label

MOST_FIELDS = 3  # more weights than this are shown as bars


class WeightFields(QWidget):
    def __init__(self, tab: Classify) -> None:
        super().__init__()
        self._tab, self._grid = tab, QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self._fields: dict[int, NumberField] = {}
        self._bars: WeightBars | None = None
        tab.watch(self, self._update)

    def _update(self) -> None:
        weights = self._tab.state.line.weights.tolist()
        wanted = [*range(1, len(weights) if len(weights) <= MOST_FIELDS + 1 else 0), 0]
        if wanted != list(self._fields):
            self._build(wanted)
        for j, field in self._fields.items():
            field.set(weights[j])
        if self._bars:
            self._bars.refresh()

    def _build(self, wanted: list[int]) -> None:
        empty(self._grid)
        self._fields, across = {}, 2 if len(wanted) == 4 else 3
        self._bars = WeightBars(self._tab) if wanted == [0] else None
        if self._bars:
            self._grid.addWidget(self._bars, 0, 0, 1, 2 * across)
        for column in range(6):
            self._grid.setColumnStretch(column, int(column < 2 * across and column % 2))
        for place, j in enumerate(wanted):
            tip = (
                tr("A weight: one coordinate of the arrow $\\mathbf{w}$.")
                if j
                else tr("The bias: the value of $y$ at the origin.")
            )
            self._fields[j] = NumberField(partial(self._tab.set_weight, j), f"w{j}", f"w{subscript(j)}", tip, chars=9)
            symbol = f"${tex.tinted('w', f'w_{j}')}$" if j else "$w_0$"
            name, (line, pair) = label(symbol, tip), divmod(place + across * bool(self._bars), across)
            name.setContentsMargins(8 if pair else 0, 0, 0, 0)
            self._grid.addWidget(name, line, 2 * pair, Qt.AlignmentFlag.AlignRight)
            self._grid.addWidget(self._fields[j], line, 2 * pair + 1)


class Scaler:
    """The slider multiplies the line as it was when something else last changed it."""

    def __init__(self, tab: Classify) -> None:
        self._tab = tab
        self._base = self._made = tab.state.line
        self._factor = label("× 1")
        self._factor.setFixedWidth(self._factor.fontMetrics().horizontalAdvance("× 0.125") + 4)
        self._slider = Slider(-1, 1, self._scale, tab.store, "scale", tr("Scale the weights"), 40)
        describe(
            self._slider,
            tip=tr("Multiply $\\mathbf{w}$ and $w_0$ by one number: $y$ changes, but the line and $r$ stay."),
        )
        flip = chip(
            tr("Flip"), self._flip, "flip", tr("Change the sign of $\\mathbf{w}$ and $w_0$: the sides swap."), False
        )
        normalise = chip(
            tr("Normalise"), self._normalise, "normalise", tr("Divide by $\\|\\mathbf{w}\\|$, so that $y = r$."), False
        )
        for button in (flip, normalise):
            button.setAutoRaise(False)
        self.widget = row(flip, normalise, self._slider, self._factor, spacing=5)
        tab.watch(self.widget, self._update)
        tab.commands += [
            Command("edit", "flip", tr("Flip the line"), self._flip, "I", tab.two_class, group=40),
            Command("edit", "normalise", tr("Normalise the weights"), self._normalise, "N", tab.two_class, group=40),
        ]

    def _flip(self) -> None:
        self._tab.part.change(later("Flip the line"), line=self._tab.state.line.scaled(-1))

    def _normalise(self) -> None:
        line = self._tab.state.line
        if line.offset is None:
            raise Refusal(tr("With w = 0 there is no boundary, and so no distance."))
        self._tab.part.change(later("Normalise the weights"), line=Hyperplane(line.normal, -line.offset))

    def _scale(self, power: float) -> None:
        k = float(to_resolution(10**power, 10**power / 10))
        self._made = self._base.scaled(k)
        self._factor.setText(f"× {short(k)}")
        self._tab.propose_line(later("Scale the weights"), self._made)

    def _update(self) -> None:
        if (line := self._tab.state.line) is not self._made:
            self._base = self._made = line
            self._factor.setText("× 1")
        if self._made is self._base:
            self._slider.set(0)
