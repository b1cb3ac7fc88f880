"""A seeded user who does anything at all, and the checks that must hold after whatever they did.

`python -m tests.journeys.random_user ACTIONS [SEED]` runs one for long, and reports its faults and its memory.
"""

import gc
import math
import os
import random
import re
import resource
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter, deque
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QSlider,
    QTableView,
    QToolButton,
)

from hyperplane_gui.files import worksheets
from hyperplane_gui.shell.lessons import classroom
from hyperplane_gui.widgets.fields import NumberField
from tests import driving

Key = Qt.Key
TYPED = [
    "0",
    "1",
    "-1",
    "2",
    "3",
    "5",
    "0.5",
    "−2.5",
    "１２",
    "40",
    "1e-9",
    "1e100",
    "-1e100",
    "1e-100",
    "1e308",
    "nan",
    "",
    "<b>x",
]
KEYS = [
    Key.Key_Left,
    Key.Key_Right,
    Key.Key_Up,
    Key.Key_Down,
    Key.Key_Tab,
    Key.Key_Escape,
    Key.Key_Return,
    Key.Key_Delete,
]
KEYS += [Key.Key_Plus, Key.Key_Minus, Key.Key_Space, Key.Key_S, Key.Key_S, Key.Key_P, Key.Key_E, Key.Key_X]
NOT_A_NUMBER = re.compile(r"(?<![“「\w])(nan|inf)(?![”」\w])", re.IGNORECASE)
LEAVES_THE_WORKSHEET = ("quit", "new", "recent", "presentation")


class RandomUser:
    def __init__(self, window, seed):
        self.window, self.random, self.done = window, random.Random(seed), deque(maxlen=12)
        self.start, self._saved = window.store.sheet, None
        self._dismisser = QTimer(window, interval=5)
        self._dismisser.timeout.connect(self._dismiss)
        self._dismisser.start()
        self._actions = {
            self.click_canvas: 10,
            self.drag_grip: 14,
            self.drag_anywhere: 6,
            self.zoom: 3,
            self.press_button: 20,
            self.choose: 6,
            self.slide: 5,
            self.type_number: 8,
            self.use_table: 3,
            self.press_key: 8,
            self.run_command: 12,
            self.show_something: 8,
            self.undo: 5,
            self.switch_tab: 2,
            self.wait: 2,
            self.reload: 0.5,
        }

    def act(self):
        action = self.random.choices(list(self._actions), list(self._actions.values()))[0]
        self.done.append([action.__name__])
        action()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self._dismiss()
        self.check()

    def click_canvas(self):
        if canvas := self._pick(self.window.tab.canvases):
            driving.click(canvas, self._somewhere(canvas), self.random.choice([driving.LEFT, driving.RIGHT]))

    def drag_grip(self):
        canvas = self._pick(self.window.tab.canvases)
        if canvas and (targets := [target for target in canvas.current_targets() if target.at is not None]):
            target = self.random.choice(targets)
            self.done[-1].append(target.grip.key)
            driving.hover(canvas, target.at)
            self._drag(canvas, target.at)

    def drag_anywhere(self):
        if canvas := self._pick(self.window.tab.canvases):
            state = self.window.store.sheet.classify
            on_a_point = (
                len(state.data) > 0 and state.data.dimension == len(canvas.frame.origin) and self.random.random() < 0.5
            )
            start = canvas.mapping.px(self.random.choice(state.data.X)) if on_a_point else self._somewhere(canvas)
            self._drag(canvas, canvas.mapping.clamp(start))

    def zoom(self):
        if canvas := self._pick(self.window.tab.canvases):
            driving.wheel(canvas, self._somewhere(canvas), self.random.choice([-40, -3, -1, 1, 3, 40]))

    def press_button(self):
        buttons = self.window.findChildren(QAbstractButton)
        if button := self._pick([b for b in buttons if not (isinstance(b, QToolButton) and b.menu())]):
            QTest.mouseClick(
                button,
                driving.LEFT,
                pos=button.rect().center()
                if button.width() < 30
                else button.rect().adjusted(0, 0, 16 - button.width(), 0).center(),
            )

    def choose(self):
        if box := self._pick(self.window.findChildren(QComboBox)):
            QTest.keyClick(box, self.random.choice([Key.Key_Down, Key.Key_Down, Key.Key_Up, Key.Key_End, Key.Key_Home]))

    def slide(self):
        if slider := self._pick(self.window.findChildren(QSlider)):
            self._drag(slider, self._somewhere(slider))

    def type_number(self):
        if field := self._pick(self.window.findChildren(QLineEdit)):
            naming = field.objectName() and not isinstance(field, NumberField)  # a name may rightly be "nan"
            self.done[-1].append(text := self.random.choice([x for x in TYPED if not (naming and x == "nan")]))
            driving.type_into(field, text)

    def use_table(self):
        if table := self._pick(self.window.findChildren(QTableView)):
            part = self.random.choice([table, table, table.horizontalHeader()])
            driving.click(part, self._somewhere(part), keys=self.random.choice([driving.PLAIN, driving.SHIFT]))
            driving.key(self.window, Key.Key_F2)

    def press_key(self):
        self.done[-1].append(key := self.random.choice(KEYS))
        driving.key(self.window, key)

    def run_command(self):
        menus = {}
        for command in self.window.commands():
            if not command.name.startswith(LEAVES_THE_WORKSHEET):
                menus.setdefault(command.menu.partition("/")[0], []).append(command.name)
        menu = self.random.choices(
            list(menus), [1 if key in ("file", "help") else 0.3 if key == "lessons" else 3 for key in menus]
        )[0]
        self.done[-1].append(name := self.random.choice(menus[menu]))
        self.window.menus.run(name)

    def show_something(self):
        tab = self.window.tab
        tab.show_button.menu().aboutToShow.emit()
        if tab.show_button.isVisible() and (
            names := [a.objectName() for a in tab.show_button.menu().actions() if a.objectName()]
        ):
            self.done[-1].append(name := self.random.choice(names))
            driving.switch(tab, name)

    def undo(self):
        self.window.menus.run(self.random.choice(["undo", "undo", "redo"]))

    def switch_tab(self):
        self.window.open_tab(self.random.choice(["classify", "classify", "regression", "basis"]))

    def wait(self):
        time.sleep(0.02)

    def reload(self):
        with tempfile.TemporaryDirectory() as folder:
            worksheets.save(self.window.store.sheet, path := Path(folder, "again.hyperplane"))
            self.window.store.apply("Open", worksheets.load(path)[0])

    def check(self):
        window, sheet = self.window, self.window.store.sheet
        assert not window.store.previewing, "a gesture was left open"
        for widget in [*window.findChildren(QLabel), *window.findChildren(QLineEdit)]:
            assert not (widget.isVisible() and NOT_A_NUMBER.search(widget.text())), widget.text()
        if window.tab_key == "classify" and not sheet.classify.machine:
            self._check_panel(sheet.classify)
        if sheet is not self._saved:
            self._saved = sheet
            assert_same(sheet, worksheets.decode(worksheets.encode(sheet), "again")[0])

    def undo_everything(self):
        classroom(self.window).shut()  # a lesson has a worksheet of its own, and gives the user's back
        self.window.open_tab("classify")
        while self.window.store.history.undo_name:
            self.window.menus.run("undo")
        assert self.window.store.sheet is self.start

    def _check_panel(self, state):
        X = (state.data.X - state.scaling.mean) / state.scaling.spread if state.scaling else state.data.X
        X, labels = state.basis.values(X) if state.basis else X, state.data.targets
        counted = np.ones(len(X), bool) if state.negative is None else np.isin(labels, [state.positive, state.negative])
        if state.split:
            counted[state.split.rows] = False
        terms = np.column_stack((X * state.line.w, np.full(len(X), state.line.w0)))[counted]
        margins = np.where(labels[counted] == state.positive, 1, -1) * np.array([math.fsum(row) for row in terms])
        doubt = 1e-12 * np.abs(terms).sum(axis=1)
        if not all(driving.find(self.window, name).isVisible() for name in ("errors", "norm")):
            assert self.window.tab.concealed, "only a lesson may hide the panel"
            return
        errors = int(re.search(r"\d[\d,]*", driving.words(self.window, "errors"))[0].replace(",", ""))
        assert np.sum(margins <= 0 - doubt) <= errors <= np.sum(margins <= doubt), "the error count is wrong"
        norm = float(driving.words(self.window, "norm").split("=")[1].replace("−", "-"))
        assert math.isclose(norm, math.hypot(*state.line.w), rel_tol=0.05), "the norm is wrong"

    def _drag(self, widget, start):
        button = self.random.choice([driving.LEFT] * 6 + [driving.RIGHT])
        end = self.random.choice([self._somewhere(widget), start + np.array([9, -7])])
        driving.press(widget, start, button)
        driving.move(widget, (start + end) / 2, button)
        if self.random.random() < 0.15:
            self.press_key()
        driving.move(widget, end, button)
        driving.release(widget, end, button)

    def _pick(self, widgets):
        usable = [widget for widget in widgets if widget.isVisible() and widget.isEnabled()]
        chosen = self.random.choice(usable) if usable else None
        self.done[-1].append(chosen and (chosen.objectName() or type(chosen).__name__))
        return chosen

    def _somewhere(self, widget):
        return np.array([self.random.random() * widget.width(), self.random.random() * widget.height()])

    def _dismiss(self):
        """Dialogs are opened, and closed again."""
        for widget in QApplication.topLevelWidgets():
            if isinstance(widget, QDialog) and widget.isVisible():
                widget.reject()
                self.window.activateWindow()
        if popup := QApplication.activePopupWidget():
            popup.close() if popup.property("seen") else popup.setProperty("seen", True)


def assert_same(a, b, where="worksheet"):
    if hasattr(a, "__dataclass_fields__"):
        for name in a.__dataclass_fields__:
            assert_same(getattr(a, name), getattr(b, name), f"{where}.{name}")
    else:
        assert np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b, f"{where} changed on saving"


def main(actions, seed=0):
    """A fresh window takes over every 500 actions, so that a fault's story stays short."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    warnings.simplefilter("error")
    from hyperplane_gui.shell.window import Window

    _ = QApplication([])
    faults = Counter()

    def note(kind, error, trace):
        last = traceback.extract_tb(trace)[-1]
        faults[place := f"{kind.__name__} at {Path(last.filename).name}:{last.lineno}"] += 1
        if faults[place] == 1:
            print(
                f"--- seed {seed + turn}, after {list(user.done)[-5:]}",
                *traceback.format_exception(error, limit=-5),
                sep="\n",
                flush=True,
            )

    for turn in range(math.ceil(actions / 500)):
        with tempfile.TemporaryDirectory() as os.environ["HYPERPLANE_HOME"]:
            window = Window()
            window.show()
            user, sys.excepthook = RandomUser(window, seed + turn), note
            for step in [user.act] * 500 + [user.undo_everything]:
                try:
                    step()
                except Exception:
                    note(*sys.exc_info())
            window.document.guards = False
            window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            gc.collect()
        if turn % 10 == 9:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            print(
                f"{500 * turn + 500} actions, {len(QApplication.allWidgets())} widgets left, peak {peak} MB", flush=True
            )
    print(dict(faults) or "No faults.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
