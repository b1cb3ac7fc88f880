"""The two tables of the Compare page: how each line does, and what each learner makes of it."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.core.learners.settings import Method
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.compare.fits import ROLES, Fits, key_of
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import NOTHING, fixed, short
from hyperplane_gui.widgets.controls import chip, describe, tick
from hyperplane_gui.widgets.text import label
from hyperplane_gui.worksheet import comparison

WAITING = "…"
ROWS: tuple[Method | None, ...] = (None, *LEARNERS)  # None is the user's own line
_LOSSES: dict[Method, tuple[str, str]] = {
    "perceptron": ("$E_P$", r"$-\sum t\,y$, $t\,y \le 0$ (PRML 4.54)"),
    "least-squares": ("MSE", r"$(1/N) \sum (t - y)^2$"),
    "fisher": ("$J$", r"$(m_{+} - m_{-})^2 / (s_{+}^2 + s_{-}^2)$ (PRML 4.25)"),
    "logistic": ("CE", r"$\sum \ln(1 + e^{-t\,y}) + (\lambda/2) \|\mathbf{w}\|^2$ (PRML 4.90)"),
    "svm": ("SVM", r"$\|\mathbf{w}\|^2/2 + C \sum \xi$ (PRML 7.21)"),
}


class Cell(QLabel):
    """A number in a box of fixed size, so that a change lays nothing out again."""

    def __init__(self, name: str, chars: float) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setFixedSize(round(self.fontMetrics().horizontalAdvance("0") * chars), round(19 * theme.look.scale))

    def set(self, text: str, best: bool = False, exact: float | None = None) -> None:
        self.setText(text)
        self.setToolTip("" if exact is None else short(exact, 9))
        if best != self.font().bold():
            font = self.font()
            font.setBold(best)
            self.setFont(font)


def _grid(holder: QWidget) -> QGridLayout:
    grid = QGridLayout(holder)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setHorizontalSpacing(2)
    grid.setVerticalSpacing(0)
    grid.setColumnStretch(0, 1)
    return grid


def _heading(grid: QGridLayout, column: int, prose: str, tip: str) -> QLabel:
    made = label(prose, tip)
    made.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    grid.addWidget(made, 0, column, Qt.AlignmentFlag.AlignRight)
    return made


def _line(fits: Fits, row: Method | None) -> Hyperplane | None:
    if row is None:
        return fits.tab.state.line
    fit = fits.of(row) if row in fits.ticked else None
    return fit.line if fit else None


def _absent(fits: Fits, row: Method | None, line: Hyperplane | None) -> str:
    """What stands in a row that has no numbers."""
    if row and row not in fits.ticked:
        return ""
    return WAITING if line or fits.job(row).busy else NOTHING


def _is_best(value: float | None, values: list[float | None], pick: Callable[..., float]) -> bool:
    known = [other for other in values if other is not None]
    return value is not None and len(known) > 1 and math.isclose(value, pick(known), rel_tol=1e-9)


class LineTable(QWidget):
    def __init__(self, tab: Classify, fits: Fits, choose: Callable[[list[Method], bool], None]) -> None:
        super().__init__()
        self._tab, self._fits, grid = tab, fits, _grid(self)
        self._all = tick(tr("All five"), partial(choose, list(LEARNERS)), "compare-all")
        grid.addWidget(self._all, 0, 0)
        _heading(grid, 1, tr("Wrong"), tr("Training points with $t\\,y \\le 0$"))
        self._test = _heading(grid, 2, tr("Test"), tr("Wrong test points, which no learner has seen"))
        _heading(grid, 3, tr("Margin"), tr("The distance to the nearest training point, if none is wrong"))
        own = label(f"**{tr('Your line')}**")
        own.setIndent(round(20 * theme.look.scale))
        grid.addWidget(own, 1, 0)
        self._ticks, self._takes, self._cells = {}, {}, {}
        for place, row in enumerate(ROWS, 1):
            widths = {"errors": 7.3, "test": 7, "margin": 8}
            self._cells[row] = [Cell(f"{what}-{row or 'own'}", chars) for what, chars in widths.items()]
            for column, cell in enumerate(self._cells[row], 1):
                grid.addWidget(cell, place, column)
            if row:
                self._ticks[row] = box = tick(tr(LEARNERS[row].title), partial(choose, [row]), key_of(row))
                swatch = QPixmap(QSize(14, 4) * theme.look.scale)
                swatch.fill(ink.colour(ROLES[row]))
                box.setIcon(QIcon(swatch))
                tip = tr("Make this line your own.")
                self._takes[row] = take = chip(tr("Take"), partial(self._take, row), f"take-{row}", tip, False)
                take.setFixedHeight(round(22 * theme.look.scale))
                describe(take, title=f"{tr('Take')}: {box.text()}")
                grid.addWidget(box, place, 0)
                grid.addWidget(take, place, 4)
        tab.watch(self, self._update)

    def _take(self, method: Method) -> None:
        if line := _line(self._fits, method):
            self._tab.part.change(later("Take a learner’s line"), line=line)

    def _update(self) -> None:
        fits, split = self._fits, self._tab.state.split is not None
        lines = {row: _line(fits, row) for row in ROWS}
        found = {row: fits.value(("measures", row), comparison.measures, line) for row, line in lines.items() if line}
        margins = [measures.margin for measures in found.values() if measures]
        self._all.setChecked(len(fits.ticked) == len(LEARNERS))
        self._test.setVisible(split)
        for row, (errors, test, margin) in self._cells.items():
            test.setVisible(split)
            if measures := found.get(row):
                errors.set(_count(measures.errors))
                test.set(_count(measures.test_errors or 0))
                margin.set(fixed(measures.margin), _is_best(measures.margin, margins, max), measures.margin)
            else:
                for cell in (errors, test, margin):
                    cell.set(_absent(fits, row, lines[row]))
            if row:
                self._ticks[row].setChecked(row in fits.ticked)
                self._takes[row].setEnabled(lines[row] is not None)


class LossTable(QWidget):
    """Each learner wins its own column, which is the point of the table."""

    def __init__(self, tab: Classify, fits: Fits) -> None:
        super().__init__()
        self._tab, self._fits, grid = tab, fits, _grid(self)
        for column, (method, (symbol, formula)) in enumerate(_LOSSES.items(), 1):
            _heading(grid, column, tex.tinted(ROLES[method], symbol), f"{tr(LEARNERS[method].loss_name)}\n{formula}")
        self._names, self._cells = {}, {}
        for place, row in enumerate(ROWS, 1):
            self._names[row] = QLabel(tr(LEARNERS[row].title) if row else tr("Your line"))
            self._cells[row] = [Cell(f"loss-{method}-{row or 'own'}", 6.9) for method in LEARNERS]
            for column, widget in enumerate((self._names[row], *self._cells[row])):
                grid.addWidget(widget, place, column)
        tab.watch(self, self._update)

    def _update(self) -> None:
        fits, settings = self._fits, self._tab.state.settings
        lines = {row: _line(fits, row) for row in ROWS}
        found = {
            row: fits.value(("losses", row), comparison.losses, line, settings) for row, line in lines.items() if line
        }
        for row, cells in self._cells.items():
            for widget in (self._names[row], *cells):
                widget.setVisible(row is None or row in fits.ticked)
            for k, (method, cell) in enumerate(zip(LEARNERS, cells, strict=True)):
                if losses := found.get(row):
                    column = [other[k] for other in found.values() if other]
                    cell.set(
                        _brief(losses[k]), _is_best(losses[k], column, max if method == "fisher" else min), losses[k]
                    )
                else:
                    cell.set(_absent(fits, row, lines[row]))


def _count(n: int) -> str:
    return f"{n:,}" if n < 1_000_000 else str(n)


def _brief(x: float | None) -> str:
    """At most six characters, where the size allows."""
    if x is None or math.isinf(x):
        return NOTHING if x is None else "∞"
    if x == 0 or 1e-3 <= x < 1e5:
        return f"{x:.{max(0, 4 - len(str(int(x))) + (x < 1))}f}" if x else "0"
    return (
        f"{x:.{1 if 1e-9 <= x < 1e10 else 0}e}".replace("e+0", "e")
        .replace("e+", "e")
        .replace("e-0", "e-")
        .replace("-", "−")
    )
