"""The components of a vector, to be typed."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QWidget

from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import Choice, empty, row
from hyperplane_gui.widgets.fields import NumberField
from hyperplane_gui.widgets.flow import Flow
from hyperplane_gui.widgets.text import label


class VectorFields(QWidget):
    """A field for each component, named `name-0`, `name-1`…; past `most`, a choice of component and one field."""

    def __init__(self, name: str, action: Callable[[int, float], object], most: int = 4) -> None:
        super().__init__()
        self._most = most
        self._name, self._action, self._row = name, action, QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._symbols: Sequence[str] = ()
        self._values: Sequence[float] = ()
        self._fields: list[NumberField] = []
        self._first = 0  # the component in the first field

    def set(self, symbols: Sequence[str], values: Sequence[float]) -> None:
        """`symbols` are formulas, one for each value."""
        if symbols != self._symbols:
            self._symbols = symbols
            self._build()
        self._values = values
        self._show(self._first)

    def _show(self, first: int) -> None:
        self._first = first
        for field, value in zip(self._fields, self._values[first:], strict=False):
            field.set(value)

    def _build(self) -> None:
        empty(self._row)
        titles = [tex.plain(f"${symbol}$") if symbol.isascii() else symbol for symbol in self._symbols]  # x₁ stays
        self._fields, self._first, many = [], 0, len(titles) > self._most
        flow = Flow(spacing=8)
        for j, symbol in enumerate(self._symbols[: 1 if many else None]):
            title = tr("Value") if many else titles[j]
            self._fields.append(NumberField(partial(self._type, j), f"{self._name}-{j}", title))
            name = (
                Choice(dict(enumerate(titles)), self._show, f"{self._name}-component", tr("Component"))
                if many
                else label(f"${symbol}$")
            )
            flow.add(row(name, self._fields[-1], spacing=3))
        self._row.addWidget(flow)

    def _type(self, place: int, value: float) -> None:
        self._action(self._first + place, value)
