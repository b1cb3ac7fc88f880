"""The training player: a run and a cursor in it. The weights at the cursor are always those of the worksheet."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.run import Run, Stop
from hyperplane_gui.runtime.jobs import Job
from hyperplane_gui.runtime.store import Store

Mode = Literal["paused", "playing", "finishing"]
_END = 1 << 60
_GLIMPSE_SECONDS = 0.1  # of work between the lines shown on the way to the end, however long each takes to draw


@dataclass(frozen=True)
class Training:
    """How a tab's worksheet is trained.

    `begin(carry_on)` reads the state and returns the function that makes the run, perhaps in another thread. With
    `carry_on` the inputs were edited in mid-run, and it must start from the weights on screen whatever the settings.
    """

    inputs: Callable[[], object]  # the points and settings that a run depends on, like a job's key
    weights: Callable[[], Array]  # those of the worksheet
    begin: Callable[[bool], Callable[[], Run]]
    show: Callable[[Array, object], None]  # apply weights to the store, with this `merge` token
    slow: Callable[[], bool]  # whether making the run, or one step, could stall the window
    ahead: Callable[[], int] = lambda: 200  # steps worked out at the start, so that a short run has a whole timeline


@dataclass(eq=False)
class _Trace:
    inputs: object
    shown: Array
    make: Callable[[], Run]
    origin: Array | None  # if it carries on from an earlier run, the weights that that one started from
    ahead: int
    run: Run | None = None
    cursor: int = 0
    goal: int = 0
    worked: float = 0.0  # seconds, since the cursor last moved

    @property
    def first(self) -> Array | None:
        return self.origin if self.origin is not None or self.run is None else self.run.weights(0)

    @property
    def lacking(self) -> int:
        """Steps still to work out. One beyond the goal tells whether the goal is the last."""
        if self.run is None:
            return 1
        return 0 if self.run.stop else max(self.goal + 1 - len(self.run), 0)

    def work(self, seconds: float) -> None:
        began = time.perf_counter()
        if self.run is None:
            run = self.make()
            run.extend(self.ahead)
            self.run = run
        while lacking := self.lacking:
            checkpoint()
            self.run.extend(lacking)
            if time.perf_counter() - began > seconds:
                break
        self.worked += time.perf_counter() - began


Handover = tuple[_Trace | None, Mode, float]


class Player(QObject):
    """A run lasts while its inputs and weights are those on screen, so it comes back when an edit is undone.

    Quick steps are made in the window's thread, a slice at a time: a Python loop in another thread would hold up
    every frame.
    """

    changed = Signal()  # something changed that the store does not announce
    moving = Signal(int)  # the cursor has gone so many steps forwards, and the worksheet is about to follow
    refused = Signal(str)

    def __init__(self, store: Store, job: Job[Any], training: Training, parent: QObject, speed: float = 1.0) -> None:
        super().__init__(parent)
        self._store, self._job, self._training = store, job, training
        self.speed = speed  # steps a second
        self.mode: Mode = "paused"
        self._trace: _Trace | None = None
        self._moved_at, self._showing = 0.0, False
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        job.finished.connect(self._advance)
        store.changed.connect(self._follow_edit)

    @property
    def run(self) -> Run | None:
        """The run that the worksheet is a step of."""
        return trace.run if (trace := self._current()) else None

    @property
    def cursor(self) -> int:
        return trace.cursor if (trace := self._current()) else 0

    @property
    def stop(self) -> Stop | None:
        """Why the run ended, once the cursor is at its end."""
        run = self.run
        return run.stop if run is not None and run.stop and self.cursor == len(run) else None

    @property
    def carries_on(self) -> bool:
        """Whether a new run would go on from a step of the last one, because only its inputs were edited."""
        old = self._trace
        return bool(old and (old.cursor or old.origin is not None) and self._on_screen(old))

    @property
    def busy(self) -> bool:
        """Whether anything more will happen without the user."""
        return self.mode != "paused" or self._job.busy or self._timer.isActive()

    def step(self) -> None:
        self.pause()
        self._prepared().goal += 1
        self._advance()

    def back(self) -> None:
        if self.cursor:
            self.seek(self.cursor - 1)

    def seek(self, k: int) -> None:
        """Go to step k, or to the end if that comes first."""
        self.pause()
        self._prepared().goal = k
        self._advance()

    def restart(self) -> None:
        """Go back to where training began, before any edits on the way, and start as the settings say."""
        trace = self._trace
        if trace and not (self._current() and trace.origin is None):
            self.forget()
            if self._on_screen(trace) and (first := trace.first) is not None and not np.array_equal(first, trace.shown):
                self._training.show(first, trace)
        self.seek(0)

    def play(self) -> None:
        if self.stop:
            self.restart()
            self._moved_at = time.perf_counter()
        else:
            self.step()
        self._set_mode("playing")

    def finish(self) -> None:
        """Run to the end, showing the line now and then on the way."""
        self._prepared()
        self._set_mode("finishing")

    def pause(self) -> None:
        if self.mode != "paused":
            self.mode = "paused"
            self._timer.stop()
            if self._trace:
                self._trace.goal = self._trace.cursor
            self.changed.emit()

    def toggle(self) -> None:
        (self.play if self.mode == "paused" else self.pause)()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self._advance()

    def branch(self, change: Callable[[Any, int], None]) -> None:
        """Have `change(run, cursor)` put another step after the cursor, and go there. It may refuse."""
        self.seek(self.cursor)
        if (trace := self._current()) and trace.run is not None and not self._job.busy:
            change(trace.run, trace.cursor)
            self.step()

    def forget(self) -> None:
        """Drop the run, so that the next one starts afresh. The worksheet stays as it is."""
        self._trace, self.mode = None, "paused"
        self._timer.stop()
        self._drop_work()

    def hand_over(self) -> Handover:
        """What a player needs to take this one's place when the views are made anew."""
        self._drop_work()
        made = self._trace and self._trace.run is not None
        return self._trace if made else None, self.mode, self.speed

    def take_over(self, handover: Handover) -> None:
        self._trace, mode, self.speed = handover
        if self._trace:
            self._trace.goal, self.mode, self._moved_at = self._trace.cursor, mode, time.perf_counter()
            self._timer.start(0)
        self.changed.emit()

    def _current(self) -> _Trace | None:
        trace = self._trace
        return trace if trace and self._on_screen(trace) and trace.inputs == self._training.inputs() else None

    def _on_screen(self, trace: _Trace) -> bool:
        return self._showing or np.array_equal(trace.shown, self._training.weights())

    def _prepared(self) -> _Trace:
        if not (trace := self._current()):
            training, old = self._training, self._trace
            origin = old.first if old and self.carries_on else None
            self._drop_work()
            make = training.begin(origin is not None)
            trace = _Trace(training.inputs(), training.weights(), make, origin, training.ahead())
            self._trace = trace
        return trace

    def _set_mode(self, mode: Mode) -> None:
        if self._trace:  # unless it was refused
            self.mode = mode
            self._advance()

    def _follow_edit(self) -> None:
        if self._showing or not (trace := self._trace):
            return
        if not self._on_screen(trace):
            self.pause()
        if not self._current():
            trace.goal = trace.cursor
            self._drop_work()
        if self.mode != "paused" or self._current():
            self._timer.start(0)

    def _drop_work(self) -> None:
        if self._job.busy and self._trace:
            self._trace.inputs = object()  # a step that is cut short cannot be taken up again
        self._job.forget()

    def _advance(self) -> None:
        self._timer.stop()
        if self._job.cancelled or self._job.refusal:
            self._give_up()
        elif not self._store.previewing:
            trace = self._current() if self.mode == "paused" else self._prepared()
            if trace:
                self._pursue(trace)

    def _pursue(self, trace: _Trace) -> None:
        waited, slow = time.perf_counter() - self._moved_at, self._training.slow()
        if self.mode == "finishing":
            trace.goal = _END
        elif self.mode == "playing":
            trace.goal = trace.cursor + min(int(waited * self.speed), max(int(self.speed / 4), 1))
        if trace.lacking and not self._job.busy:
            self._job.request(
                object(), lambda: trace.work(_GLIMPSE_SECONDS if slow else 0.0), "background" if slow else "now"
            )
            if self._job.refusal:
                self._give_up()
                return
        if (run := trace.run) is not None:
            ended = run.stop is not None and trace.goal >= len(run)
            if ended:
                trace.goal, self.mode = len(run), "paused"
            if self.mode != "finishing" or trace.worked > _GLIMPSE_SECONDS:
                self._move(trace, run, min(trace.goal, len(run)))
        else:
            self.changed.emit()
        if self._job.busy:
            return
        if trace.lacking:
            self._timer.start(0)
        elif self.mode == "playing":
            self._timer.start(max(round(1000 * (self._moved_at + 1 / self.speed - time.perf_counter())) + 1, 12))

    def _move(self, trace: _Trace, run: Run, k: int) -> None:
        weights, steps, trace.cursor = run.weights(k), k - trace.cursor, k
        if steps:
            self._moved_at, trace.worked = time.perf_counter(), 0.0
            self.moving.emit(steps)
        if np.array_equal(weights, trace.shown):
            self.changed.emit()
            return
        self._showing = True
        try:
            self._training.show(weights, trace)
        finally:
            self._showing, trace.shown = False, self._training.weights()

    def _give_up(self) -> None:
        refusal = self._job.refusal
        self.forget()
        self.changed.emit()
        if refusal:
            self.refused.emit(refusal)
