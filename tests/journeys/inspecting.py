"""What any screen must satisfy. Each check yields a sentence for each fault that it finds."""

import re

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QAccessible, QTextDocument, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QScrollArea,
    QSlider,
    QTabBar,
    QTableView,
    QTextEdit,
    QWidget,
)

from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.plot import Plot
from hyperplane_gui.shell.exporting.figures import Figure
from hyperplane_gui.text import tex

CONTROLS = QAbstractButton | QAbstractItemView | QAbstractSpinBox | QComboBox | QLineEdit | QSlider | QTextEdit | Canvas
# Names, keys and mathematics, which a Japanese book prints in Latin letters too.
LATIN = set(
    """hyperplane python numpy pyqtgraph windows excel english language
    shift alt esc tab del enter return space home end backspace ins exp log sin cos tanh min max sign""".split()  # noqa: SIM905
)
WORD = re.compile("(?<![A-Za-z])(?=[A-Za-z]*[aeiou])[A-Za-z][a-z]{2,}(?![A-Za-z])")  # not wTx, SVM or LaTeX


def shown(top):
    return [widget for widget in top.findChildren(QWidget) if widget.isVisible() and widget.window() is top]


def controls(top):
    def is_part(widget):
        """Of another control, as a spin box's field is, or a table's header."""
        return isinstance(widget, QHeaderView) or isinstance(widget.parent(), CONTROLS | QTabBar)

    return [widget for widget in shown(top) if isinstance(widget, CONTROLS) and not is_part(widget)]


def called(widget):
    text = plain(widget.text()) if isinstance(widget, QLabel | QAbstractButton | QLineEdit) else ""
    return f"{type(widget).__name__} {widget.objectName()} “{text[:40] or widget.accessibleName()}”"


def plain(text):
    return QTextDocumentFragment.fromHtml(text).toPlainText() if "<" in text else text


def unnamed(top, own=""):
    """A name needs a letter, and no TeX but what is in the user's `own` text."""
    for widget in controls(top):
        spoken = widget.accessibleName() or QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)
        if not re.search(r"\w", spoken) or any(sign in spoken and sign not in own for sign in "$\\"):
            yield f"no name to speak: {called(widget)}"


def unreachable(top):
    wanted = {widget for widget in controls(top) if widget.isEnabled()}
    for _ in range(4 * len(wanted) + 200):
        if not wanted:
            break
        QTest.keyClick(QApplication.focusWidget() or top, Qt.Key.Key_Tab)
        wanted.discard(QApplication.focusWidget())
    for widget in wanted:
        yield f"Tab does not reach: {called(widget)}"


def texts(widget):
    yield from (widget.toolTip(), widget.accessibleName(), widget.accessibleDescription(), widget.windowTitle())
    if isinstance(widget, QLabel | QAbstractButton):
        yield widget.text()
    elif isinstance(widget, QLineEdit):
        yield widget.placeholderText()
    elif isinstance(widget, QTextEdit):
        yield widget.toPlainText()
    elif isinstance(widget, QComboBox):
        yield from map(widget.itemText, range(widget.count()))
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QMenu):
        yield from (action.text() for action in widget.actions())
    elif isinstance(widget, QTableView):
        model = widget.model()
        for role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            for j in range(model.columnCount()):
                yield str(model.headerData(j, Qt.Orientation.Horizontal, role) or "")
                yield from (str(model.index(i, j).data(role) or "") for i in range(min(model.rowCount(), 6)))
    elif isinstance(widget, Plot):
        yield from re.findall(r">([^<]+)</text>", Figure("", (widget,)).svg().decode())
        for grip in {target.grip.key: target.grip for target in widget.current_targets() if target.grip}.values():
            yield from (tex.plain(prose() if callable(prose) else prose) for prose in (grip.tip, grip.hint))


def english(top, own=""):
    """`own` is the user's text, which stays as it was written."""
    for widget in (top, *shown(top)):
        for text in map(plain, texts(widget)):
            words = [word for word in WORD.findall(text) if word.lower() not in LATIN and word not in own]
            if words:
                yield f"English {words[:4]}: {called(widget)}"


def clipped(top, room):
    """`room` is the size of the screen."""
    if top.width() > room.width() or top.height() > room.height():
        yield f"{top.width()} × {top.height()} is larger than the screen"
    for widget in shown(top):
        if isinstance(widget, QScrollArea) and widget.horizontalScrollBar().maximum():
            yield f"scrolls sideways by {widget.horizontalScrollBar().maximum()} pixels"
        if isinstance(widget, QLabel | CONTROLS) and not isinstance(widget.parent(), CONTROLS | QTabBar):
            width, height = needs(widget)
            if width > widget.width() + 1 or height > widget.height() + 1:
                yield f"needs {width} × {height}, has {widget.width()} × {widget.height()}: {called(widget)}"
            elif sticks_out(widget):
                yield f"sticks out of its holder: {called(widget)}"


def needs(widget):
    if isinstance(widget, QLabel) and widget.text():
        if not widget.wordWrap():
            return widget.sizeHint().toTuple()
        page = QTextDocument(documentMargin=0, defaultFont=widget.font(), textWidth=widget.width())
        option = page.defaultTextOption()
        option.setWrapMode(option.WrapMode.WordWrap)
        page.setDefaultTextOption(option)
        (page.setHtml if widget.textFormat() == Qt.TextFormat.RichText else page.setPlainText)(widget.text())
        return int(page.idealWidth()), widget.heightForWidth(widget.width())
    metrics = widget.fontMetrics()
    if isinstance(widget, QLineEdit):
        return metrics.horizontalAdvance(widget.text()) + 6, metrics.height()
    if isinstance(widget, QComboBox):
        return metrics.horizontalAdvance(widget.currentText()) + 24, metrics.height()
    if isinstance(widget, QAbstractButton) and widget.text():
        return metrics.size(Qt.TextFlag.TextShowMnemonic, widget.text()).width() + 6, metrics.height()
    return 0, 0


def sticks_out(widget):
    holder = widget.parentWidget()
    while holder and not isinstance(holder.parentWidget(), QScrollArea):
        if not holder.rect().adjusted(-1, -1, 1, 1).contains(QRect(widget.mapTo(holder, QPoint()), widget.size())):
            return True
        holder = None if holder.isWindow() else holder.parentWidget()
    return False
