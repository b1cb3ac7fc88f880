"""Orbiting beside matplotlib's mplot3d, and drags in 3 and 50 dimensions: from a mouse move to the repainted window."""

import numpy as np
from PySide6.QtTest import QTest

import hyperplane_gui as hg
from hyperplane_gui.worksheet.dimensions import sliced
from tests import driving
from tests.benchmarks.timing import Row
from tests.benchmarks.window import dragging, frame_ms


def cloud(shape, n, D):
    rng = np.random.default_rng(3)
    t = rng.choice([-1.0, 1.0], n)
    if shape == "uniform":
        return rng.uniform(-3, 3, (n, D)), t
    return rng.normal(size=(n, D)) + t[:, None] * 1.2 / np.sqrt(D), t


def ours(X, t, grip, viewed=()):
    window = hg.show(X, t, hyperplane=hg.Hyperplane(np.ones(X.shape[1]), 0), block=False)
    tab, canvas = window.tab, window.tab.canvas
    tab.part.apply("", sliced(tab.state, viewed))
    QTest.qWait(50)
    while window.jobs.busy():
        QTest.qWait(20)
    before = tab.state.line, canvas.frame
    if grip == "orbit":
        ms = dragging(canvas, canvas.mapping.corners[3] + (60, -60))
    else:
        ms = dragging(canvas, driving.grip_at(canvas, grip))
    assert (tab.state.line, canvas.frame) != before
    size = canvas.size()
    window.close()
    return ms, size


def mplot3d(X, t, size, artist):
    """The same picture at the same size. `plot` is its fastest way to draw points, since it does not sort by depth."""
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    from matplotlib.figure import Figure

    view = FigureCanvasQTAgg(Figure())
    axes = view.figure.add_axes((0, 0, 1, 1), projection="3d", proj_type="ortho", xlabel="x", ylabel="y", zlabel="z")
    for sign in (-1, 1):
        if artist == "plot":
            axes.plot(*X[t == sign].T, "o", ms=4, mew=0)
        else:
            axes.scatter(*X[t == sign].T, s=16, linewidths=0, depthshade=False)
    x, y = np.meshgrid([-3, 3], [-3, 3])
    axes.plot_surface(x, y, -x - y, alpha=0.3)
    view.resize(size)
    view.show()

    def orbit(i):
        axes.view_init(22, -60 + 3 * i)
        view.draw()

    ms = frame_ms(orbit, 3 if artist == "scatter" and len(X) > 10_000 else 9)
    view.close()
    return ms


def rows():
    for shape, n in (("Gaussian", 1_000), ("Gaussian", 100_000), ("uniform", 100_000)):
        X, t = cloud(shape, n, 3)
        ms, size = ours(X, t, "orbit")
        measure = f"Orbit, {n:,} {shape} points"
        yield Row(measure, ms, "mplot3d scatter", mplot3d(X, t, size, "scatter"), 5)
        yield Row(measure, ms, "mplot3d plot, with no depth order", mplot3d(X, t, size, "plot"))
    yield Row("Orbit, 1,000,000 points", ours(*cloud("Gaussian", 1_000_000, 3), "orbit")[0])
    yield Row("Slide the plane, 100,000 × 3", ours(*cloud("Gaussian", 100_000, 3), "line")[0])
    X, t = cloud("Gaussian", 100_000, 50)
    yield Row("Slide the boundary, 100,000 × 50", ours(X, t, "line")[0])
    yield Row("Turn the boundary, 100,000 × 50", ours(X, t, ("turn", 0))[0])
    yield Row("Slide the boundary in a slice, 100,000 × 50", ours(X, t, "line", (0, 1))[0])
