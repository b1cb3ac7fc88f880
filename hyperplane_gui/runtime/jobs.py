"""Slow work in the background. The latest request wins, and a stale result is never shown as current."""

import threading
import time
from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from hyperplane_gui.core.progress import Cancelled, listening
from hyperplane_gui.text.language import Refusal

T = TypeVar("T")
Where = Literal["now", "try", "background"]


class _Task:
    def __init__(self, work: Callable[[], Any]) -> None:
        self.work, self.cancelled, self.deadline = work, False, float("inf")
        self.done: float | None = None
        self.result: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        self.error = None
        try:
            with listening(self._listen):
                self.result = self.work()
        except Exception as error:  # handed to the window's thread, which shows or raises it
            self.error = error

    def _listen(self, done: float | None) -> None:
        if self.cancelled or time.perf_counter() > self.deadline:
            raise Cancelled
        if done is not None:
            self.done = done


class Job(QObject, Generic[T]):
    """One kind of work. After `request`, exactly one of `busy`, `result`, `refusal` and `cancelled` holds."""

    finished = Signal()  # background work ended or was cancelled; not sent for work done inside `request`
    _returned = Signal()

    def __init__(self, jobs: "Jobs", title: str) -> None:
        super().__init__(jobs)
        self.title, self._jobs = title, jobs
        self.key: object = None
        self.result: T | None = None
        self.refusal: str | None = None
        self.cancelled = False
        self.since = 0.0
        self._wanted: _Task | None = None
        self._running: tuple[_Task, threading.Thread] | None = None
        self._returned.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    @property
    def done(self) -> float | None:
        """The fraction done, if the work reports it."""
        return self._wanted.done if self._wanted else None

    def request(
        self, key: object, work: Callable[[], T], where: Where = "background", patience: float = 0.006
    ) -> T | None:
        """Have `work` done unless `key`, its real inputs, equals the last one. Return the result if it is here.

        "now" works at once. "try" starts at once, and begins again in the background if a checkpoint comes
        after `patience` seconds, so the work must be repeatable.
        Frozen types in a key compare by identity; put no bare array in one.
        """
        if key == self.key:
            return self.result
        self.forget()
        self.key, task = key, _Task(work)
        if where != "background":
            task.deadline = time.perf_counter() + (patience if where == "try" else float("inf"))
            task.run()
            if not isinstance(task.error, Cancelled):
                self._accept(task)
                return self.result
            task.deadline = float("inf")
        self._wanted, self.since = task, time.perf_counter()
        self._launch()
        self._jobs.changed.emit()
        return None

    def forget(self) -> None:
        """Drop the request and its result, silently."""
        if self._wanted:
            self._wanted.cancelled = True
        self._wanted = self.key = self.result = self.refusal = None
        self.cancelled = False

    def cancel(self) -> None:
        """Stop at the user's wish. The key stays, so the same request does not start it again."""
        if self._wanted:
            self._wanted.cancelled, self._wanted, self.cancelled = True, None, True
            self._jobs.changed.emit()
            self.finished.emit()

    def close(self) -> None:
        """Stop, and wait for the thread to reach its next checkpoint."""
        self.forget()
        if self._running:
            self._running[1].join()
            self._running = None

    def _launch(self) -> None:
        if self._running or not (task := self._wanted):
            return

        def run() -> None:
            task.run()
            self._returned.emit()

        self._running = task, threading.Thread(target=run, name="hyperplane-job", daemon=True)
        self._running[1].start()

    def _collect(self) -> None:
        if not self._running:
            return
        (task, thread), self._running = self._running, None
        thread.join()
        if task is not self._wanted:
            self._launch()
            return
        self._wanted = None
        self._jobs.changed.emit()
        self._accept(task)
        self.finished.emit()

    def _accept(self, task: _Task) -> None:
        if isinstance(task.error, Refusal):
            self.refusal = str(task.error)
        elif task.error:
            self.cancelled = True
            raise task.error
        self.result = task.result


class Jobs(QObject):
    """A window's jobs, for its progress bar and for closing it cleanly."""

    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._all: list[tuple[Job[Any], object]] = []

    def new(self, title: str, owner: object = None) -> Job[Any]:
        """`title` says in the status bar what is going on, once it has taken a while."""
        job: Job[Any] = Job(self, title)
        self._all.append((job, owner))
        return job

    def busy(self) -> list[Job[Any]]:
        return [job for job, _ in self._all if job.busy]

    def release(self, owner: object) -> None:
        """Close and delete the jobs of a view that is going away."""
        for job in [job for job, own in self._all if own is owner]:
            job.close()
            job.deleteLater()
        self._all = [(job, own) for job, own in self._all if own is not owner]
        self.changed.emit()

    def close(self) -> None:
        for job, _ in self._all:
            job.forget()
        for job, _ in self._all:
            job.close()
