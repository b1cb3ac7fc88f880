"""The longest stall of the window while a million points are saved, opened, autosaved and exported."""

import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer

import hyperplane_gui as hg
from hyperplane_gui.files.exports import spreadsheet
from hyperplane_gui.shell.exporting import dialog, figures, film, player_of
from hyperplane_gui.shell.waiting import wait_for
from tests.benchmarks.timing import Row, best_ms


def longest_stall_ms(window, work):
    """The longest gap between the ticks of a 1 ms timer, until the work and the jobs that it starts have ended."""
    ticks, timer = [time.perf_counter()], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    work()
    QCoreApplication.processEvents()
    while window.jobs.busy():
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    timer.stop()
    return 1e3 * float(np.diff([*ticks, time.perf_counter()]).max())


def rows():
    random = np.random.default_rng(0)
    X = random.standard_t(5, size=(1_000_000, 2))
    window = hg.show(X, X @ [1, 2] + random.normal(size=len(X)) > 0, block=False)
    document = window.document
    longest_stall_ms(window, lambda: None)

    def autosave():
        window.tab.part.change("", line=window.hyperplane.scaled(2))
        document.recovery.update()

    with tempfile.TemporaryDirectory() as name:
        path = Path(name, "a.hyperplane")

        def figure(suffix, scale=2):
            return lambda: dialog.save(window, figures.of(window.tab)[0], path.with_suffix(suffix), scale)

        def points():
            spreadsheet.save(spreadsheet.classified(window.store.sheet.classify), path.with_suffix(".csv"))

        def training():
            film.save(window, player_of(window), figures.of(window.tab)[0], path.with_suffix(".gif"), 1)

        for title, work in {
            "save": lambda: document.save_to(path),
            "open": lambda: document.open(path),
            "autosave": autosave,
            "PNG at 2×": figure(".png"),
            "PNG at 6×": figure(".png", 6),
            "SVG": figure(".svg"),
            "PDF": figure(".pdf"),
            "CSV": lambda: wait_for(window, "", points),
            "GIF": training,
        }.items():
            yield Row(f"Longest stall, {title}, 1e6 points", longest_stall_ms(window, work))
        ours = best_ms(points, 1)
        table = pd.read_csv(path.with_suffix(".csv"))
        peer = best_ms(lambda: table.to_csv(path.with_suffix(".csv"), index=False), 1)
        yield Row("Write 1e6 points with scores as CSV", ours, "pandas to_csv", peer, 1.0)
    window.close()
