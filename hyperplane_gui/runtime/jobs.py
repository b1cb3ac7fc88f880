"""Slow work in the background. The latest request wins, and a stale result is never shown as current."""

import atexit
import threading
import time
from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from hyperplane_gui.core.progress import Cancelled, listening
from hyperplane_gui.text.language import Refusal

T = TypeVar("T")
Where = Literal["now", "try", "background"]
_REST_MS = 80


class _Task:
    def __init__(self, work: Callable[[], Any]) -> None:
        self.work, self.cancelled, self.deadline = work, False, float("inf")
        self.done: float | None = None
        self.result: Any = None
        self.error: BaseException | None = None

    def run(self) -> None:
        self.error = None
        try:
            with listening(self._listen):
                self.result = self.work()
        except (Cancelled, Refusal) as error:
            # A traceback would tie all the work's arrays into a cycle, which only the collector frees.
            self.error = Refusal(str(error)) if isinstance(error, Refusal) else Cancelled()
        except BaseException as error:  # even a library's panic is handed to the window's thread, which raises it
            self.error = error

    def _listen(self, done: float | None) -> None:
        if self.cancelled or time.perf_counter() > self.deadline:
            raise Cancelled
        if done is not None:
            self.done = done


class _Worker(threading.Thread):
    def __init__(self, task: _Task, then: Callable[[], None]) -> None:
        super().__init__(name="hyperplane-job", daemon=True)
        self.task, self._then, self.returned = task, then, False

    def run(self) -> None:
        self.task.run()
        self.returned = True
        self._then()


@atexit.register
def _stop_workers() -> None:
    """A script may end with its window open. No thread may still be at work when Qt and numpy are taken down."""
    workers = [thread for thread in threading.enumerate() if isinstance(thread, _Worker)]
    for worker in workers:
        worker.task.cancelled = True
    for worker in workers:
        worker.join()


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
        self._running: _Worker | None = None
        self._returned.connect(self._collect, Qt.ConnectionType.QueuedConnection)
        self._overtaken = 0  # tries in a row that were dropped before they had an answer
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._launch)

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
        if self._jobs.closed:
            self.cancelled = True
            return None
        self._wanted, self.since = task, time.perf_counter()
        # Work that cannot keep up with a drag would only take frames from it, so it rests between tries.
        if self._overtaken > 1:
            self._overtaken = 0
            self._rest.start()
        self._launch()
        self._jobs.changed.emit()
        return None

    def forget(self) -> None:
        """Drop the request and its result, silently."""
        if self._wanted:
            self._wanted.cancelled = True
            self._overtaken += not self._rest.isActive()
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
            self._running.join()
            self._running = None

    def _launch(self) -> None:
        if self._wanted and not self._running and not self._rest.isActive():
            self._running = _Worker(self._wanted, self._returned.emit)
            self._running.start()

    def _collect(self) -> None:
        if not (self._running and self._running.returned):  # the signal may be from a worker that `close` joined
            return
        self._running.join()
        task, self._running = self._running.task, None
        if task is not self._wanted:
            self._launch()
            return
        self._wanted = None
        self._jobs.changed.emit()
        self._accept(task)
        self.finished.emit()

    def _accept(self, task: _Task) -> None:
        self._overtaken = 0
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
        self.closed = False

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
        """Stop them all for good: events that were already queued can start no more threads."""
        self.closed = True
        for job, _ in self._all:
            job.forget()
        for job, _ in self._all:
            job.close()
