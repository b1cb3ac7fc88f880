"""Answering modal dialogs as a user would, while the code that opened them waits."""

from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QPushButton

from tests.driving import PLAIN, click

Button = QMessageBox.StandardButton


@contextmanager
def answering(*answers):
    """Each answer is a message box's button, or the path to type into a file dialog. Yields the questions asked."""
    left, asked, timer = list(answers), [], QTimer(interval=2)

    def answer():
        dialog = QApplication.activeModalWidget()
        if not isinstance(dialog, QMessageBox | QFileDialog):
            return
        asked.append(dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle())
        given = left.pop(0) if left else None
        if isinstance(dialog, QFileDialog) and isinstance(given, Path):
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            dialog.selectFile(str(given))
            field.setText(str(given))
            # Posted, since this timer could not answer a question that the key raised inside it.
            QApplication.postEvent(field, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, PLAIN))
        elif isinstance(dialog, QMessageBox) and isinstance(given, Button):
            dialog.button(given).click()
        else:
            dialog.reject()

    timer.timeout.connect(answer)
    timer.start()
    try:
        yield asked
    finally:
        timer.stop()
    assert len(asked) == len(answers), asked


def choose(window, title):
    """Click a button of the notice bar."""
    QApplication.processEvents()
    click(next(b for b in window.notices.findChildren(QPushButton) if b.isVisible() and b.text() == title))


def add_point(window):
    before = len(window.X)
    click(window.tab.canvas, (90, 70 + 25 * (before % 8)))
    assert len(window.X) == before + 1
