"""Real mouse and key events for the window's tests."""

import warnings

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

LEFT, RIGHT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton
PLAIN, SHIFT, CONTROL = (getattr(Qt.KeyboardModifier, name + "Modifier") for name in ("No", "Shift", "Control"))


def find(window, name):
    """The visible widget of that name, or failing that a hidden one."""
    found = window.findChildren(QWidget, name)
    assert found, f"no widget is named {name}"
    return next((widget for widget in found if widget.isVisible()), found[0])


def words(window, name):
    """A label's text without its formatting."""
    from PySide6.QtGui import QTextDocumentFragment

    return " ".join(QTextDocumentFragment.fromHtml(find(window, name).text()).toPlainText().split())


def send(widget, kind, px, button=LEFT, held=NONE, keys=PLAIN):
    surface = widget.viewport() if hasattr(widget, "viewport") else widget
    at = QPointF(*map(float, px))
    QApplication.sendEvent(surface, QMouseEvent(kind, at, surface.mapToGlobal(at), button, held, keys))
    QApplication.processEvents()


def hover(widget, px):
    send(widget, QEvent.Type.MouseMove, px, NONE)


def press(widget, px, button=LEFT, keys=PLAIN):
    hover(widget, px)
    if widget.focusPolicy() & Qt.FocusPolicy.ClickFocus:  # Qt does this only for events from the system
        widget.setFocus()
    send(widget, QEvent.Type.MouseButtonPress, px, button, button, keys)


def move(widget, px, button=LEFT, keys=PLAIN):
    send(widget, QEvent.Type.MouseMove, px, NONE, button, keys)


def release(widget, px, button=LEFT, keys=PLAIN):
    send(widget, QEvent.Type.MouseButtonRelease, px, button, NONE, keys)


def click(widget, px=None, button=LEFT, keys=PLAIN):
    px = (min(widget.width() / 2, 10), widget.height() / 2) if px is None else px
    press(widget, px, button, keys)
    release(widget, px, button, keys)


def drag(widget, start, end, button=LEFT, keys=PLAIN, steps=3):
    """Positions are pixels; `canvas.mapping.px(x)` gives those of a world point."""
    press(widget, start, button, keys)
    for px in np.linspace(start, end, steps + 1)[1:]:
        move(widget, px, button, keys)
    release(widget, end, button, keys)


def wheel(canvas, px, notches):
    at = QPointF(*map(float, px))
    phase = Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, canvas.mapToGlobal(at), QPoint(), QPoint(0, 120 * notches), NONE, PLAIN, phase, False)
    QApplication.sendEvent(canvas.viewport(), event)
    QApplication.processEvents()


def drop(window, path):
    """Drag a file on to the canvas."""
    mime, action = QMimeData(), Qt.DropAction.CopyAction
    mime.setUrls([QUrl.fromLocalFile(path)])
    at = window.tab.canvas.mapTo(window, QPoint(100, 100))
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # Qt 6.9 takes no QPointF here
        entering = QDragEnterEvent(at, action, mime, LEFT, PLAIN)
    for event in (entering, QDropEvent(QPointF(at), action, mime, LEFT, PLAIN)):
        QApplication.sendEvent(window.windowHandle(), event)


def grip_at(canvas, key):
    """The pixel of the grip with that key."""
    return next(target.at for target in canvas.current_targets() if target.grip and target.grip.key == key)


def key(window, which, keys=PLAIN):
    """Press a key wherever the focus is, so that shortcuts see it too."""
    QTest.keyClick(window.focusWidget() or window, which, keys)
    QApplication.processEvents()


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    if text.isascii():
        QTest.keyClicks(field, text)
    else:
        field.insert(text)
    QTest.keyClick(field, Qt.Key.Key_Return)
    QApplication.processEvents()


def switch(tab, name):
    """Choose an entry of the Show menu, such as "show-perpendiculars" or "companion-weights"."""
    menu = tab.show_button.menu()
    menu.popup(QPoint())
    action = next(action for action in menu.actions() if action.objectName() == name)
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
    QApplication.processEvents()


def settle(window, qtbot):
    """Wait for the background jobs."""
    qtbot.waitUntil(lambda: not window.jobs.busy(), timeout=60_000)
    QApplication.processEvents()
