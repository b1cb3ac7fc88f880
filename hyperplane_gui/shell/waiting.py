"""Waiting for work whose result is needed before anything else may happen, while the window goes on painting."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Self, TypeVar

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QDialog, QLabel, QProgressBar, QVBoxLayout

from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.widgets.controls import button, row

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

T = TypeVar("T")
Events = QEventLoop.ProcessEventsFlag
_QUIET_SECONDS = 0.3


class Waiting(QDialog):
    """Use it in a `with`. For a moment, clicks and keys are only held back; then progress and Cancel appear.

    Cancelling, or closing the window, raises a `Refusal` out of `until` and `result_of`.
    """

    def __init__(self, window: "Window", title: str) -> None:
        super().__init__(window)
        self._jobs, self._job = window.jobs, window.jobs.new("", self)
        self._since, self._cancelled = time.perf_counter(), False
        self.fraction: float | None = None  # set it to show progress that no job reports
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(320, 12)
        self.setObjectName("waiting")
        self.setWindowTitle("Hyperplane")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        layout = QVBoxLayout(self)
        layout.addWidget(QLabel(title + "…", textFormat=Qt.TextFormat.PlainText))
        layout.addWidget(self._bar)
        layout.addWidget(row(None, button(tr("Cancel"), self.reject, "waiting-cancel")))
        self._tick = QTimer(self, interval=50)
        self._tick.timeout.connect(self._follow)
        window.closed.connect(self.reject)

    def __enter__(self) -> Self:
        self._tick.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._tick.stop()
        self._jobs.release(self)
        self.hide()
        self.deleteLater()

    def reject(self) -> None:
        self._cancelled = True

    def until(self, done: Callable[[], object]) -> None:
        pause = Events.AllEvents
        while True:
            QCoreApplication.processEvents(pause if self.isVisible() else pause | Events.ExcludeUserInputEvents)
            if self._cancelled:
                raise Refusal(tr("Cancelled."))
            if done():
                return
            pause = Events.WaitForMoreEvents

    def result_of(self, work: Callable[[], T]) -> T:
        """Do the work in another thread. Whatever it raises is raised here."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        self._job.request(object(), run)
        self.until(lambda: not self._job.busy)
        return outcome.result()

    def _follow(self) -> None:
        fraction = self._job.done if self.fraction is None else self.fraction
        self._bar.setRange(0, 0 if fraction is None else 100)
        self._bar.setValue(round(100 * (fraction or 0)))
        if not self._cancelled and time.perf_counter() - self._since > _QUIET_SECONDS:
            self.show()


def wait_for(window: "Window", title: str, work: Callable[[], T]) -> T:
    with Waiting(window, title) as waiting:
        return waiting.result_of(work)
