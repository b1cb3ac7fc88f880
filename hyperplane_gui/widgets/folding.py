"""Two parts in a row, which folds into two lines when it is narrow."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QBoxLayout, QWidget

Direction = QBoxLayout.Direction


class Folding(QWidget):
    """`main` stretches, and `extra` is after it or above it. Unlike a `Flow`, it leaves `main` at the bottom."""

    def __init__(self, main: QWidget, extra: QWidget) -> None:
        super().__init__()
        self._parts, self._box = (main, extra), QBoxLayout(Direction.LeftToRight, self)
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.setSpacing(6)
        self._box.addWidget(main, 1)
        self._box.addWidget(extra)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._least_widths()), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            main, extra = self._least_widths()
            folded = extra > 0 and self.width() < main + self._box.spacing() + extra
            self._box.setDirection(Direction.BottomToTop if folded else Direction.LeftToRight)
        return super().event(event)

    def _least_widths(self) -> list[int]:
        return [max(part.minimumSizeHint().width(), 0) for part in self._parts]
