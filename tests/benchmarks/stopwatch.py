"""Timing a window: its frames, and work that it does partly in the background."""

import gc
import time
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, Qt, QTimer
from shiboken6 import isValid

import hyperplane_gui as hg
from hyperplane_gui.runtime.player import Player


class Waited(NamedTuple):
    ms: float  # until the result is painted
    stall_ms: float  # the longest gap between the ticks of a 1 ms timer


def fresh_window():
    """With points, so that it takes up no remembered layout. As in the command, the collector skips the imports."""
    if not gc.get_freeze_count():
        gc.collect()
        gc.freeze()
    window = hg.show([[0, 0], [1, 1]], [0, 1], block=False)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # the windows before it
    gc.collect()
    waited(window)
    return window


def waited(window, work=lambda: None):
    """Do something, and wait until the jobs and the training that it starts have ended."""
    players = window.findChildren(Player)
    ticks, timer = [time.perf_counter()], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    work()
    while True:
        QCoreApplication.processEvents()
        QCoreApplication.processEvents()  # what the last events asked to have painted
        if not (window.jobs.busy() or any(player.busy for player in players if isValid(player))):
            break
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    timer.stop()
    ticks.append(time.perf_counter())
    return Waited(1e3 * (ticks[-1] - ticks[0]), 1e3 * float(np.diff(ticks).max()))


def frame_ms(act, frames=15, before=lambda i: None):
    times = []
    for i in range(frames + 2):
        before(i)
        start = time.perf_counter()
        act(i)
        QCoreApplication.processEvents()
        times.append(time.perf_counter() - start)
    return 1e3 * float(np.median(times[2:]))
