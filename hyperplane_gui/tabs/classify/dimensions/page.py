"""The Data page: how many features there are, their units, and which of them are viewed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QToolButton, QWidget

from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.dimensions.camera import feature_title
from hyperplane_gui.tabs.classify.dimensions.rows import Name, Rows
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.controls import Choice, chip, column, describe, notify, row, tick
from hyperplane_gui.widgets.fields import NumberField
from hyperplane_gui.widgets.text import Text, label
from hyperplane_gui.worksheet import dimensions
from hyperplane_gui.worksheet.classification import Classification

_MOST_ROWS = 5
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def standardise(tab: Classify, on: bool) -> None:
    tab.part.apply(later("Standardise"), dimensions.standardised(tab.state, on))
    if tab.state.basis:
        notify(tab, tr("The basis functions now take other units, so the weights start afresh. Undo brings them back."))


def resize(tab: Classify, state: Classification) -> None:
    had_basis = tab.state.basis
    tab.part.apply(later("Change the dimension"), state)
    if had_basis and not state.basis:
        notify(tab, tr("The basis functions were for another dimension, so they are gone. Undo brings them back."))


class DataPage:
    def __init__(self, tab: Classify) -> None:
        self._tab = tab
        self._seen: tuple[object, ...] = ()
        self._parts: list[tuple[QLabel, Name, QLabel, QLabel, NumberField, QToolButton]] = []
        self._rows = Rows(self._build, self._update, "feature-scroll")
        self._rows.grid.setColumnStretch(1, 1)
        self._headings = [label(tex.tinted("muted", text)) for text in (tr("Mean"), tr("Spread"), tr("Slice at"))]
        self._rows.grid.addWidget(label(tex.tinted("muted", tr("Feature"))), 0, 0, 1, 2)
        for place, heading in enumerate(self._headings):
            heading.setIndent(6)
            heading.setAlignment(_RIGHT)
            self._rows.grid.addWidget(heading, 0, place + 2)
        self.widget = column(self._dimension_row(), *self._view_rows(), *self._unit_rows(), self._rows, None)
        tab.watch(self.widget, self._update)
        self._update()

    def _dimension_row(self) -> QWidget:
        tab = self._tab

        def change(dimension: float) -> None:
            resize(tab, dimensions.with_dimension(tab.state, int(dimension)))
            self._show()

        tip = tr("New features start at 0. Fewer dimensions drop the last features, and Undo brings them back.")
        self._chips = [chip(str(d), partial(change, d), f"dimension-{d}", tip) for d in (1, 2, 3, 4)]
        for button in self._chips:
            button.setAutoRaise(False)
        self._dimension = NumberField(change, "dimension", tr("Dimension"), tip, whole=True, chars=4)
        return row(label(tr("Dimension"), tip), *self._chips, self._dimension, None, spacing=4)

    def _view_rows(self) -> tuple[QWidget, QWidget]:
        def edit(change: Callable[..., Classification], *arguments: object) -> None:
            self._tab.part.apply(later("Change the view"), change(self._tab.state, *arguments))

        def choose(count: int) -> None:
            viewed = self._tab.state.viewed
            edit(dimensions.sliced, [*viewed, *(j for j in range(3) if j not in viewed)][:count])

        self._view = Choice({}, choose, "view", tr("Viewed as"))
        self._axes = [
            Choice({}, partial(edit, dimensions.viewing, axis), f"view-axis-{axis}", tr("Axis {n}", n=axis + 1))
            for axis in range(3)
        ]
        for choice in self._axes:
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._view_row, self._axes_row = row(label(tr("Viewed as")), self._view, None), row(*self._axes, spacing=4)
        return self._view_row, self._axes_row

    def _unit_rows(self) -> tuple[QWidget, QWidget]:
        tip = tr("For features in unlike units. The axes, the weights and the learners then all use $z$.")
        self._standard = tick(tr("Standardise"), partial(standardise, self._tab), "standardise", tip)
        formula = Text(tr("$z = (x - \\text{mean})/\\text{spread}$"), "standard-formula")
        text = tr("The spread is the standard deviation. It and the mean stay fixed while you edit points.")
        self._explanation = Text(tex.tinted("muted", text))
        return row(self._standard, formula), self._explanation

    def _build(self, place: int) -> tuple[QWidget, ...]:
        tab = self._tab

        def move(value: float) -> None:
            tab.part.apply(later("Move the slice"), dimensions.sliced_at(tab.state, self._rows.first + place, value))

        def remove() -> None:
            resize(tab, dimensions.without_feature(tab.state, self._rows.first + place))

        mean, spread = QLabel(alignment=_RIGHT, indent=6), QLabel(alignment=_RIGHT, indent=6)
        field = NumberField(move, "", "", tr("The value that this feature has in the slice."), chars=6)
        cross = chip("×", remove, "", tr("Remove this feature."), checkable=False)
        self._parts.append((label(""), Name(), mean, spread, field, cross))
        return self._parts[-1]

    def _update(self) -> None:
        state = self._tab.state
        through = dimensions.slice_point(state).tolist() if state.viewed else None  # it may follow the points
        now = state.data.features, state.scaling, state.viewed, through, self._rows.first
        if now != self._seen:
            self._seen = now
            self._show()

    def _show(self) -> None:
        state, D = self._tab.state, self._tab.state.data.dimension
        for d, button in enumerate(self._chips, 1):
            button.setChecked(d == D)
        self._dimension.set(D)
        self._standard.setChecked(bool(state.scaling))
        self._explanation.setVisible(bool(state.scaling))
        slices = {2: tr("A slice of two features"), 3: tr("A slice of three features")}
        self._view.offer(
            {0: tr("All three features"), 2: slices[2]} if D == 3 else {0: tr("Signed distance"), **slices}
        )
        self._view.set(len(state.viewed))
        self._view_row.setVisible(D > 2)
        self._axes_row.setVisible(bool(state.viewed))
        for axis, choice in enumerate(self._axes):
            choice.setVisible(axis < len(state.viewed))
            if axis < len(state.viewed):
                choice.offer(dict(enumerate(state.data.features)))
                choice.set(state.viewed[axis])
        self._show_features()

    def _show_features(self) -> None:
        tab, state, scaling = self._tab, self._tab.state, self._tab.state.scaling
        self._rows.offer(state.data.dimension, _MOST_ROWS)
        point = dimensions.slice_point(state)
        for heading, wanted in zip(self._headings, (scaling, scaling, state.viewed), strict=True):
            heading.setVisible(bool(wanted))
        for j, (symbol, name, mean, spread, field, cross) in enumerate(
            self._parts[: self._rows.shown], self._rows.first
        ):
            symbol.setText(tex.rich(f"${tab.problem.inputs[j]}$"))
            name.set(
                "" if state.data.features[j] == tab.problem.inputs[j] else state.data.features[j], feature_title(tab, j)
            )
            mean.setVisible(bool(scaling))
            spread.setVisible(bool(scaling))
            if scaling:
                mean.setText(short(scaling.mean[j]))
                spread.setText(short(scaling.spread[j]))
            field.setVisible(bool(state.viewed) and j not in state.viewed)
            field.set(float(point[j]))
            cross.setVisible(state.data.dimension > 1)
            describe(field, f"slice{j + 1}", title=f"{tr('Slice at')} {state.data.features[j]}")
            describe(cross, f"remove{j + 1}", title=f"{tr('Remove this feature.')} {state.data.features[j]}")
