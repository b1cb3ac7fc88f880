"""The textbook's eight pictures, each one click away."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.graphs import curve_role
from hyperplane_gui.canvas.sketch import qpolygon
from hyperplane_gui.tabs.basis.base import BasisFunctions
from hyperplane_gui.text.families import TITLES
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import chip, describe
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.widgets.text import label
from hyperplane_gui.worksheet.curves import PICTURES, Curves, Kind, Swept, picture

_SWEEPS = {"nothing": later("One"), "power": later("Vary j"), "centre": later("Vary μ"), "width": later("Vary s")}
_COLUMNS = {"nothing": 1, "power": 2, "centre": 2, "width": 3}


class Gallery(QWidget):
    def __init__(self, tab: BasisFunctions) -> None:
        super().__init__()
        self._tab, grid = tab, QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        self._buttons: dict[tuple[str, str], QToolButton] = {}
        size = QSize(76, 26) * theme.look.scale
        for place, title in enumerate(TITLES.values()):
            grid.addWidget(label(tr(title)), place, 0)
        for kind, swept in PICTURES:
            name, title = f"picture-{kind}-{swept}", f"{tr(TITLES[kind])}: {tr(_SWEEPS[swept])}"
            button = self._buttons[kind, swept] = chip(tr(_SWEEPS[swept]), partial(self._open, kind, swept), name)
            describe(button, title=title)
            button.setIcon(_thumbnail(picture(kind, swept), size))
            button.setIconSize(size)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            grid.addWidget(button, list(TITLES).index(kind), _COLUMNS[swept])
            grid.setColumnStretch(_COLUMNS[swept], 1)
            tab.commands.append(Command("examples", name, title, partial(self._open, kind, swept), group=-10))
        tab.watch(self, self._update)

    def _open(self, kind: Kind, swept: Swept) -> None:
        tab = self._tab
        tab.part.apply(later("Choose basis functions"), replace(picture(kind, swept), weighted=tab.state.weighted))
        tab.fit()

    def _update(self) -> None:
        state = self._tab.state
        for which, button in self._buttons.items():
            button.setChecked(which == (state.basis.family, state.swept))


def _thumbnail(curves: Curves, size: QSize) -> QIcon:
    pixmap = QPixmap(size * 3)
    pixmap.fill(Qt.GlobalColor.transparent)
    x = np.linspace(-1, 1, 77)
    Y = curves.values(x[:, None])
    Y = (Y - min(Y.min(), 0)) / (1 - min(Y.min(), 0))
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(3, 3)
        for j in curves.drawn[1:6] if curves.swept == "power" else curves.drawn[::2]:
            painter.setPen(ink.pen(curve_role(j), 1.2))
            px = np.column_stack(((x + 1) / 2 * size.width(), 2 + (1 - Y[:, j]) * (size.height() - 4)))
            painter.drawPolyline(qpolygon(px))
    return QIcon(pixmap)
