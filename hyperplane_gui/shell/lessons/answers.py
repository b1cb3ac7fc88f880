"""Where an answer is typed or chosen."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QVBoxLayout, QWidget

from hyperplane_gui import theme
from hyperplane_gui.shell.lessons.sidebar import Prose, scaled
from hyperplane_gui.shell.lessons.study import Study
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import button, describe, row
from hyperplane_gui.widgets.fields import NumberField
from hyperplane_gui.widgets.flow import Flow
from hyperplane_gui.widgets.text import label


class Blanks(Flow):
    def __init__(self, study: Study, labels: list[str]) -> None:
        super().__init__(spacing=8)
        self._study, self._fields = study, []
        for i, prose in enumerate(labels):
            title = tex.plain(prose) or tr("Answer")
            self._fields.append(field := NumberField(partial(self._take, i), f"answer-{i + 1}", title, chars=5))
            field.setFixedWidth(field.sizeHint().width())
            field.returnPressed.connect(partial(self._go_on, i))
            self.add(row(label(prose), field, spacing=4))
        self._check = button(tr("Check"), self._send, "answer-check")
        self.add(self._check)
        self.setFocusProxy(self._fields[0])

    def follow(self) -> None:
        visit = self._study.visit
        for i, field in enumerate(self._fields):
            field.set(visit.answers.get(i))
            field.setReadOnly(visit.met)
        self._check.setVisible(not visit.met)

    def _take(self, place: int, value: float) -> None:
        self._study.answer(place, value)

    def _go_on(self, place: int) -> None:
        if place + 1 < len(self._fields):
            self._fields[place + 1].setFocus(Qt.FocusReason.TabFocusReason)

    def _send(self) -> None:
        for field in self._fields:
            field.editingFinished.emit()
        if blank := next((field for field in self._fields if field.value is None), None):
            blank.setFocus()


class Choices(QWidget):
    def __init__(self, study: Study, labels: list[str]) -> None:
        super().__init__()
        self._study, self._group = study, QButtonGroup(self)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        side, ring, mark = scaled(6), theme.colour("muted"), theme.colour("accent")
        self.setStyleSheet(  # Fusion's own dots can hardly be seen in the dark theme
            f"""QRadioButton::indicator {{
                width: {2 * side}px; height: {2 * side}px; border: 1px solid {ring}; border-radius: {side + 1}px
            }}
            QRadioButton::indicator:checked {{ background: {mark} }}
            QRadioButton::indicator:focus {{ border-color: {mark} }}"""
        )
        for n, prose in enumerate(labels, 1):
            describe(dot := QRadioButton(), f"choice-{n}", title=tex.plain(prose))
            self._group.addButton(dot, n)
            layout.addWidget(line := row(dot, caption := _Caption(prose, dot), spacing=2))
            line.layout().setStretchFactor(caption, 1)  # type: ignore[union-attr]
        self._group.idClicked.connect(lambda n: study.answer(0, n))

    def follow(self) -> None:
        visit = self._study.visit
        for dot in self._group.buttons():
            if chosen := self._group.id(dot) == visit.answers.get(0):
                dot.setChecked(True)
            dot.setEnabled(chosen or not visit.met)


class _Caption(Prose):
    """A radio button's own text cannot hold a formula, or wrap."""

    def __init__(self, prose: str, dot: QRadioButton) -> None:
        super().__init__(prose)
        self.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._dot = dot

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dot.click()
