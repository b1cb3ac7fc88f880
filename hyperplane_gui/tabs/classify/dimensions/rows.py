"""A few rows of widgets that scroll through the features, so that a thousand features cost no more than five."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QScrollBar, QSizePolicy, QWidget

from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import describe


class Name(QWidget):
    """A user's text, cut short where there is no room. Its tooltip has all of it."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def set(self, text: str, tip: str) -> None:
        if text != self.text:
            self.text = text
            describe(self, tip=tip, title=text)
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(30, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text, Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)


class Rows(QWidget):
    """`build(place)` makes a row's widgets. The row at `place` stands for the feature `first + place`."""

    def __init__(self, build: Callable[[int], Sequence[QWidget]], scrolled: Callable[[], object], name: str) -> None:
        super().__init__()
        self._build, self.grid, self.bar = build, QGridLayout(), QScrollBar()
        self._rows: list[Sequence[QWidget]] = []
        self._size, self.shown = (0, 0), 0
        self.grid.setSpacing(4)
        self.grid.setVerticalSpacing(2)
        self.bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bar.valueChanged.connect(lambda: scrolled())
        describe(self.bar, name, title=tr("Scroll through the features"))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addLayout(self.grid, 1)
        layout.addWidget(self.bar)

    @property
    def first(self) -> int:
        return self.bar.value()

    def offer(self, features: int, most: int) -> None:
        """Show at most so many rows. The grid's row 0 is left for headings."""
        if (features, most) == self._size:
            return
        self._size, self.shown = (features, most), min(features, most)
        for place in range(len(self._rows), self.shown):
            self._rows.append(self._build(place))
            for column, widget in enumerate(self._rows[-1]):
                self.grid.addWidget(widget, place + 1, column)
        for place, widgets in enumerate(self._rows):
            for widget in widgets:
                widget.setVisible(place < self.shown)
        self.bar.setPageStep(self.shown)
        self.bar.setMaximum(features - self.shown)
        self.bar.setVisible(features > self.shown)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.bar.maximum():
            self.bar.wheelEvent(event)
        else:
            event.ignore()
