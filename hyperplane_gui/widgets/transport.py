"""The controls of a training player: restart, back, step, play, to the end, the timeline and the speed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QHideEvent, QIcon, QPainter, QPixmap, QPolygonF, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QWidget

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.runtime.player import Player
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.controls import Choice, button, chip, describe, notify
from hyperplane_gui.widgets.fields import Slider
from hyperplane_gui.widgets.tab import Command, Tab, When, always

SPEEDS = (0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 100.0, 1000.0)


def _bar(left: float, right: float) -> list[tuple[float, float]]:
    return [(left, 3), (right, 3), (right, 13), (left, 13)]


_SHAPES: dict[str, list[list[tuple[float, float]]]] = {  # polygons in a square of 16
    "restart": [_bar(1, 3), [(9, 3), (9, 13), (3, 8)], [(15, 3), (15, 13), (9, 8)]],
    "back": [[(9.5, 3), (9.5, 13), (2, 8)], _bar(11, 13)],
    "play": [[(4, 2), (4, 14), (14, 8)]],
    "pause": [_bar(3.5, 6.5), _bar(9.5, 12.5)],
    "end": [[(1, 3), (1, 13), (7, 8)], [(7, 3), (7, 13), (13, 8)], _bar(13, 15)],
}


def _icon(name: str) -> QIcon:
    """Drawn here, because fonts show these signs as coloured emoji or not at all."""
    icon = QIcon()
    for mode, role in ((QIcon.Mode.Normal, "ink"), (QIcon.Mode.Disabled, "axis")):
        pixmap = QPixmap(64, 64)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink.colour(role))
            for corners in _SHAPES[name]:
                painter.drawPolygon(QPolygonF([QPointF(4 * x, 4 * y) for x, y in corners]))
        icon.addPixmap(pixmap, mode)
    return icon


class _Timeline(Slider):
    def present(self, cursor: int, length: int) -> None:
        self.setEnabled(length > 0)
        if not self.held:  # under the hand, the scale stays as it was
            self.high = max(length, 1)
            self.blockSignals(True)
            self.setRange(0, self.high)
            self.setPageStep(max(length // 10, 1))
            self.blockSignals(False)
            self.set(cursor)


class Transport(QWidget):
    """It wires the player to the tab, and adds the Train menu's commands, which work `when` training applies.

    Its parts are named `prefix` + restart, back, step, play, end, timeline, counter and speed.
    """

    def __init__(self, tab: Tab[Any], player: Player, prefix: str = "", when: When = always) -> None:
        super().__init__()
        self.player, self._icons = player, {name: _icon(name) for name in _SHAPES}
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        verbs: tuple[tuple[str, str, Callable[[], None], str, When], ...] = (
            ("restart", tr("Restart"), player.restart, "R", always),
            ("back", tr("Step back"), player.back, "Shift+S", lambda: player.cursor),
            ("step", tr("Step"), player.step, "S", lambda: not player.stop),
            ("play", tr("Play or pause"), player.toggle, "P", always),
            ("end", tr("Run to the end"), player.finish, "E", lambda: not player.stop),
        )
        self._buttons = {}
        for name, title, verb, keys, can in verbs:
            made = button(title, verb) if name == "step" else chip("", verb, checkable=False)
            if name != "step":
                made.setIcon(self._icons[name])
                made.setIconSize(QSize(16, 16) * theme.look.scale)
            describe(made, prefix + name, f"{title} ({keys})", title)
            layout.addWidget(made)
            self._buttons[name] = made, can
            enabled = partial(lambda can: when() and can(), can)
            tab.commands.append(Command("train", prefix + name, title, verb, keys, enabled))
        for name, title, key, by in (("slower", tr("Slower"), "[", -1), ("faster", tr("Faster"), "]", 1)):
            tab.commands.append(Command("train", prefix + name, title, partial(self._shift, by), key, when, group=10))
        self._timeline = _Timeline(0, 1, lambda k: player.seek(round(k)), None, prefix + "timeline", tr("Timeline"))
        self._timeline.setMinimumWidth(60)
        self._counter = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        describe(self._counter, prefix + "counter")
        speeds = {speed: tr("{steps}/s", steps=short(speed)) for speed in SPEEDS}
        self._speed = Choice(speeds, self._set_speed, prefix + "speed", tr("Steps a second"))
        describe(self._speed, tip=tr("Steps a second"))
        layout.addSpacing(4)
        layout.addWidget(self._timeline, 1)
        layout.addWidget(self._counter)
        layout.addWidget(self._speed)
        player.changed.connect(tab.refresh)
        player.refused.connect(lambda message: notify(self, message))
        tab.canvas.keys[Qt.Key.Key_Space] = lambda: player.toggle() if when() else None
        tab.keep(prefix + "player", player.hand_over, player.take_over)
        tab.watch(self, self._update)
        self._shown: object = None
        self._update()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.player.pause()

    def minimumSizeHint(self) -> QSize:
        parts = [made.sizeHint().width() + 2 for made, _ in self._buttons.values()]
        return QSize(sum(parts) + self._timeline.minimumWidth() + 8, self._speed.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """In a narrow window the speed gives way, and then the counter. The menu still has Slower and Faster."""
        spare = self.width() - self.minimumSizeHint().width()
        for part, width in (
            (self._counter, self._counter.minimumWidth()),
            (self._speed, self._speed.sizeHint().width()),
        ):
            spare -= width + 2
            part.setVisible(spare >= 0)

    def _shift(self, by: int) -> None:
        self._set_speed(SPEEDS[min(max(self._speed.currentIndex() + by, 0), len(SPEEDS) - 1)])

    def _set_speed(self, speed: float) -> None:
        self.player.set_speed(speed)
        self._update()

    def _update(self) -> None:
        player = self.player
        run, cursor = player.run, player.cursor
        length, whole = (0, False) if run is None else (len(run), run.stop is not None)
        if (state := (cursor, length, whole, player.mode, player.speed)) == self._shown:
            return
        self._shown = state
        for made, can in self._buttons.values():
            if not can() and made.hasFocus():  # or Qt would hand the focus, and the next Space, to a neighbour
                made.clearFocus()
            made.setEnabled(bool(can()))
        self._buttons["play"][0].setIcon(self._icons["play" if player.mode == "paused" else "pause"])
        self._timeline.present(cursor, length)
        self._speed.set(player.speed)
        self._counter.setText(f"{cursor:,} / {length:,}" if whole else f"{cursor:,}")
        widest = "0" * max(2 * len(f"{length:,}") + 2, 7)
        self._counter.setFixedWidth(self.fontMetrics().horizontalAdvance(widest) + round(4 * theme.look.scale))
        self._make_room()
