"""The lower part of the side panel: a row of chips, and the one page that is open."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QToolButton, QVBoxLayout, QWidget

from hyperplane_gui.widgets.controls import chip
from hyperplane_gui.widgets.flow import Flow


class Pages(QWidget):
    """A page is built when it is first opened, so that pages cost nothing at start-up."""

    opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.current = ""
        self.chips: dict[str, QToolButton] = {}
        self._builders: dict[str, Callable[[], QWidget]] = {}
        self._built: dict[str, QWidget] = {}
        self._ranks: list[int] = []
        self._row, self._layout = Flow(spacing=1), QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(5)
        self._layout.addWidget(self._row, 0, Qt.AlignmentFlag.AlignTop)

    def add(self, key: str, title: str, build: Callable[[], QWidget], tip: str, rank: int) -> QToolButton:
        self._builders[key] = build
        self.chips[key] = chip(title, lambda: self.open(key), f"page-{key}", tip)
        self._ranks = sorted([*self._ranks, rank])
        self._row.add(self.chips[key], len(self._ranks) - 1 - self._ranks[::-1].index(rank))
        return self.chips[key]

    def open(self, key: str) -> None:
        if key not in self._builders:
            return
        self.current = key
        for name, button in self.chips.items():
            button.setChecked(name == key)
        for name, page in self._built.items():
            if name != key:
                page.hide()
        if key not in self._built:
            self._built[key] = scrolling(self._builders[key]())
            self._layout.addWidget(self._built[key], 1)
        self._built[key].show()
        self.opened.emit()

    def stay_on_offer(self) -> None:
        """If the open page's chip is hidden, go to the first that is not. With none left, hide."""
        if self.current in self.chips and not self.chips[self.current].isHidden():
            if self.isHidden():
                self.show()
        elif self.chips:
            offered = [key for key, button in self.chips.items() if not button.isHidden()]
            self.setVisible(bool(offered))
            if offered:
                self.open(offered[0])


def scrolling(page: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(page)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area
