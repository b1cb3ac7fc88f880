"""A row that wraps, so that longer words in another language or larger type are never cut off."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget


class Flow(QWidget):
    """It places its parts itself. A layout with a height for each width would slow every frame of a drag."""

    def __init__(self, *parts: QWidget, spacing: int = 4) -> None:
        super().__init__()
        self._parts: list[QWidget] = []
        self._spacing, self._height = spacing, 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        for part in parts:
            self.add(part)

    def add(self, part: QWidget, place: int | None = None) -> None:
        self._parts.insert(len(self._parts) if place is None else place, part)
        part.setParent(self)
        part.show()
        self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(200, self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self._height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._arrange()
        return super().event(event)

    def _arrange(self) -> None:
        sizes = [(part, part.sizeHint().boundedTo(part.maximumSize())) for part in self._parts if not part.isHidden()]
        tall = max((size.height() for _, size in sizes), default=0)
        x = y = 0
        for part, size in sizes:
            if x and x + size.width() > self.width():
                x, y = 0, y + tall + 2
            part.setGeometry(x, y + (tall - size.height()) // 2, min(size.width(), self.width()), size.height())
            x += size.width() + self._spacing
        if y + tall != self._height:
            self._height = y + tall
            self.updateGeometry()
