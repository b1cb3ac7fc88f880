"""Labels for prose with formulas (see `text.tex`)."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from hyperplane_gui.text import tex
from hyperplane_gui.widgets.controls import describe


def label(prose: str, tip: str = "") -> QLabel:
    """Short prose that stays as it is, on one line."""
    made = QLabel(tex.rich(prose))
    made.setTextFormat(Qt.TextFormat.RichText)
    describe(made, tip=tip)
    return made


class Text(QWidget):
    """Prose that wraps and may change at every mouse move.

    Its label is outside the layout, so a change does not lay out the window again. It takes the width it is given,
    and it does not shrink during a drag, so that nothing around it jumps.
    """

    def __init__(self, prose: str = "", name: str = "", tip: str = "", lines: int = 0) -> None:
        super().__init__()
        self.label = QLabel(self)
        self.label.setTextFormat(Qt.TextFormat.RichText)
        self.label.setWordWrap(True)
        self.label.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        describe(self.label, name, tip)
        self.prose, self._lines, self._height, self._needed = "", lines, 0, 0
        self._measured = 0  # the length of the text that was last measured
        self.set(prose)
        self._measure()

    def set(self, prose: str) -> None:
        if prose != self.prose:
            longest, self.prose = self._measured, prose
            self.label.setText(tex.rich(prose))
            # In a drag the height never shrinks, so only text longer than any before needs laying out twice.
            if len(prose) > longest or not QGuiApplication.mouseButtons():
                self._measure()
        elif (self._needed != self._height or self._measured != len(prose)) and not QGuiApplication.mouseButtons():
            self._measure()

    def sizeHint(self) -> QSize:
        return QSize(120, self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self._height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.label.resize(self.size())
        self._measure()

    def _measure(self) -> None:
        self._measured = len(self.prose)
        needed = self.label.heightForWidth(self.width()) if self.prose else 0
        self._needed = max(needed, round(self._lines * 1.35 * self.fontMetrics().height()))
        if self._needed > self._height or (self._needed < self._height and not QGuiApplication.mouseButtons()):
            self._height = self._needed
            self.updateGeometry()
