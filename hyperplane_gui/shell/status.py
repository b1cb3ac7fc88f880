"""The status bar: what a click or a drag does here, and the progress of slow work."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy, QStatusBar

from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import chip, row
from hyperplane_gui.widgets.text import label

_QUIET_SECONDS = 0.3  # work that ends sooner is not worth a flicker


class Status(QStatusBar):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs, self._hint, self._title, self._bar = jobs, label(""), QLabel(), QProgressBar()
        self._hint.setObjectName("hint")
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._hint.setIndent(8)
        self._bar.setFixedSize(140, 10)
        self._bar.setTextVisible(False)
        self._progress = row(self._title, self._bar, chip(tr("Cancel"), self._cancel, "cancel", checkable=False))
        self._progress.setObjectName("progress")
        self.addWidget(self._hint, 1)
        self.addPermanentWidget(self._progress)
        self.setSizeGripEnabled(False)
        self.setFixedHeight(2 * self.fontMetrics().height())
        self._progress.hide()
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._follow)
        jobs.changed.connect(self._wake)

    def hint(self, prose: str) -> None:
        # What Qt calls Ctrl is ⌘ on a Mac, whose own Control key makes a right-click.
        control = QKeySequence("Ctrl+A").toString(QKeySequence.SequenceFormat.NativeText).removesuffix("A")
        prose = prose.replace("Ctrl+", control.removesuffix("+") + "+")
        self._hint.setText(tex.rich(tex.tinted("muted", prose)))

    def _wake(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _follow(self) -> None:
        busy = self._jobs.busy()
        slow = [job for job in busy if job.title and time.perf_counter() - job.since > _QUIET_SECONDS]
        self._progress.setVisible(bool(slow))
        if slow:
            self._title.setText(slow[-1].title + "…")
            self._bar.setRange(0, 0 if slow[-1].done is None else 100)
            self._bar.setValue(round(100 * (slow[-1].done or 0)))
        if not busy:
            self._timer.stop()

    def _cancel(self) -> None:
        for job in self._jobs.busy():
            if job.title:
                job.cancel()
