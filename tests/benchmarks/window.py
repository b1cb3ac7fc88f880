"""The window's gestures, from a real mouse event until the canvas is repainted, beside matplotlib and pyqtgraph."""

import os
import subprocess
import sys
import time

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableWidget, QTableWidgetItem

import hyperplane_gui as hg
from hyperplane_gui.widgets.controls import row
from tests import driving
from tests.benchmarks.stopwatch import frame_ms, waited
from tests.benchmarks.timing import Row


def cloud(shape, n):
    rng = np.random.default_rng(7)
    t = np.where(rng.random(n) < (0.02 if shape == "unequal classes" else 0.5), 1.0, -1.0)
    if shape == "uniform":
        return rng.uniform(-5, 5, (n, 2)), t
    noise = rng.standard_t(3, (n, 2)) if shape == "heavy-tailed" else rng.normal(size=(n, 2))
    return noise + t[:, None] * (-2 if shape == "nearly all wrong" else 1), t


def opened(X, t):
    window = hg.show(X, t, hyperplane=hg.Hyperplane([0.6, 0.8], 0), block=False)
    QTest.qWait(50)
    waited(window)
    return window, window.tab.canvas


def dragging(canvas, start):
    """The events come through the window system, which also tells the program that a button is down."""
    top = canvas.window()

    def at(px):
        return canvas.viewport().mapTo(top, QPoint(*np.round(px).astype(int).tolist()))

    QTest.mouseMove(top.windowHandle(), at(start))
    QTest.mousePress(top.windowHandle(), driving.LEFT, driving.PLAIN, at(start))
    ms = frame_ms(lambda i: QTest.mouseMove(top.windowHandle(), at(start + (12 + i) * (-1) ** i)), 30)
    QTest.mouseRelease(top.windowHandle(), driving.LEFT, driving.PLAIN, at(start + 20))
    return ms


def line_drag(X, t):
    window, canvas = opened(X, t)
    ends = canvas.mapping.crossing(window.hyperplane)
    spots = canvas.mapping.px(X[:1000])
    places = np.linspace(*ends, 40)[10:14]
    ms = dragging(canvas, max(places, key=lambda px: np.hypot(*(spots - px).T).min()))
    assert window.hyperplane.w0 != 0
    window.close()
    return ms


def matplotlib_drag(X, t):
    """The points are a saved background. Over it go the shaded sides, the line, rings on the wrong points and a
    histogram, and beside it a Qt table repaints its column of r.
    """
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    from matplotlib.figure import Figure

    view = FigureCanvasQTAgg(Figure())
    table = QTableWidget(16, 1)
    holder = row(view, table)
    table.setFixedWidth(120)
    holder.resize(1280, 720)
    plot, bars = view.figure.subplots(1, 2, width_ratios=[3, 1])
    sides = [plot.fill([0], [0], alpha=0.1, lw=0, animated=True)[0] for _ in range(2)]
    for sign in (-1, 1):
        plot.plot(*X[t == sign].T, "o", ms=4, mew=0)
    (rings,), (line,) = plot.plot([], [], "o", mfc="none", mec="r", animated=True), plot.plot([], [], animated=True)
    edges = np.linspace(-5, 5, 41)
    steps = [bars.stairs(np.full(40, len(t) / 10), edges, animated=True) for _ in range(2)]
    holder.show()
    QTest.qWait(50)
    background = view.copy_from_bbox(view.figure.bbox)

    def act(i):
        w0 = 0.02 * i * (-1) ** i
        r = X @ [0.6, 0.8] + w0
        rings.set_data(*X[r * t <= 0].T)
        ends = np.array([[-80, 60], [80, -60]]) - w0 * np.array([0.6, 0.8])
        line.set_data(*ends.T)
        for k in range(16):
            table.setItem(k, 0, QTableWidgetItem(f"{r[k]:.3f}"))
        for sign, step, side in zip((-1, 1), steps, sides, strict=True):
            side.set_xy([*ends, *(ends[::-1] + sign * np.array([60, 80]))])
            step.set_data(np.histogram(r[t == sign], 40, (-5, 5))[0])
        view.restore_region(background)
        for artist in (*sides, rings, line, *steps):
            view.figure.draw_artist(artist)
        view.update()

    ms = frame_ms(act, 15 if len(t) < 1e6 else 3)
    holder.close()
    return ms


def drag_row(measure, X, t, target):
    """Both sides take turns, so that a slow spell of the machine falls on neither alone."""
    turns = [(line_drag(X, t), matplotlib_drag(X, t)) for _ in range(3)]
    ours, peer = np.min(turns, axis=0).tolist()
    return Row(measure, ours, "matplotlib, blitted", peer, target)


def gestures(X, t):
    window, canvas = opened(X, t)
    free = canvas.mapping.corners[1] + (-60, 60)
    ms = {"Pan": dragging(canvas, free), "Zoom": frame_ms(lambda i: driving.wheel(canvas, free, (-1) ** i))}
    spots = free - np.outer(np.arange(10), [14, 0])
    press = lambda i: (waited(window), driving.press(canvas, spots[i]))  # noqa: E731
    ms["Add a point"] = frame_ms(lambda i: driving.release(canvas, spots[i]), 8, press)
    added = window.X[-1]
    ms["Move a point"] = dragging(canvas, canvas.mapping.px(added))
    assert not np.array_equal(window.X[-1], added)
    ms["Undo"] = frame_ms(lambda i: window.menus.run("undo"), 6, lambda i: waited(window))
    assert len(X) < len(window.X) < len(X) + 10
    window.close()
    return ms


def pyqtgraph_gestures(X, t):
    import pyqtgraph as pg

    plot, parts = pg.PlotWidget(), [X[t < 0], X[t > 0]]
    plot.resize(900, 600)
    dots = [pg.ScatterPlotItem(pos=part, size=5, pen=None, brush=c) for part, c in zip(parts, "yb", strict=True)]
    for item in dots:
        plot.addItem(item, ignoreBounds=True)
    plot.setRange(xRange=(-9, 9), yRange=(-6, 6))
    plot.show()
    QTest.qWait(50)

    def timed(act):
        return frame_ms(lambda i: (act(i), plot.scene().prepareForPaint()), 1)

    ms = {
        "Pan": timed(lambda i: plot.getViewBox().translateBy(x=0.1)),
        "Zoom": timed(lambda i: plot.getViewBox().scaleBy((1.05, 1.05))),
        "Add a point": timed(lambda i: dots[0].addPoints(pos=[(i, i)])),
        "Move a point": timed(lambda i: dots[0].setData(pos=parts[0])),
    }
    plot.close()
    return ms


def printed(code, **settings):
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | settings, capture_output=True, check=True)
    return float(done.stdout)


ON_FIRST_PAINT = """
import os, time, sys
from PySide6 import QtCore, QtWidgets
application = QtWidgets.QApplication([])
def painted(kind):
    paint = kind.paintEvent
    kind.paintEvent = lambda *a: (paint(*a), print(1e3 * (time.time() - {start}), flush=True), os._exit(0))
"""
OURS = """
from hyperplane_gui.cli import main
def run():
    painted(sys.modules["hyperplane_gui.canvas.plot"].Plot)
    QtWidgets.QApplication.exec()
application.exec = run
main([])
"""
BARE = """
import pyqtgraph as pg
painted(pg.GraphicsView)
plot = pg.PlotWidget()
plot.resize(1280, 720)
plot.show()
application.exec()
"""
ALONE = """
from tests.benchmarks.timing import peak_mb
from tests.benchmarks.window import *
X, t = cloud("normal", 10**6)
ms = line_drag(X, t)
print({result})
"""


def rows():
    _ = QApplication.instance() or QApplication([])
    starts = [[printed(ON_FIRST_PAINT.format(start=time.time()) + code) for code in (OURS, BARE)] for _ in range(12)]
    ours, bare = np.min(starts, axis=0).tolist()
    yield Row("Start to first paint", ours, "a bare pyqtgraph window", bare, 1 / 1.5)
    for n, target in ((100, 1.5), (10**4, 1.5), (10**5, 2.5), (10**6, 10)):
        X, t = cloud("normal", n)
        yield drag_row(f"Line drag, {n:,} points", X, t, target)
    peers = pyqtgraph_gestures(X, t)
    turns = [gestures(X, t) | {"drag": line_drag(X, t)} for _ in range(3)]
    best = {name: min(turn[name] for turn in turns) for name in turns[0]}
    drag = best.pop("drag")
    for name, ms in best.items():
        yield Row(f"{name}, 1e6 points", ms, "stock pyqtgraph", peers.get(name), 15, more={"Drags (frames)": ms / drag})
    for shape in ("uniform", "heavy-tailed", "nearly all wrong", "unequal classes"):
        X, t = cloud(shape, 10**6)
        yield drag_row(f"Line drag, 1e6, {shape}", X, t, 10)
    yield Row("Pan, 1e6, uniform", gestures(*cloud("uniform", 10**6))["Pan"])
    if sys.platform == "linux":
        yield Row(
            "Line drag, 1e6, 2× display", printed(ALONE.format(result="ms"), QT_SCALE_FACTOR="2"), "60 fps", 16.7, 1
        )
        yield Row("Peak memory, 1e6 × 2", printed(ALONE.format(result="peak_mb()")), "the limit", 300, 1, "MB")
    window, _ = opened(*cloud("normal", 100))
    QTest.qWait(1500)
    loop, before = QEventLoop(), time.process_time()
    QTimer.singleShot(2000, loop.quit)
    loop.exec()
    yield Row("CPU time of an idle window in 2 s", 1e3 * (time.process_time() - before))
    window.close()
