"""Redrawing curved regions during training, against scikit-learn's DecisionBoundaryDisplay; and K-class training."""

import statistics
import time
from dataclasses import replace
from functools import partial

import numpy as np

from hyperplane_gui.canvas.regions import cell_size
from hyperplane_gui.core.examples import Recipe, make
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.multiclass import training
from hyperplane_gui.core.multiclass.machine import SCHEMES
from hyperplane_gui.worksheet import classes, classification, features
from hyperplane_gui.worksheet.problem import problem_of
from tests.benchmarks.timing import Row, best_ms

FRAMES, POINTS = 24, 1000


def median_ms(draw, frames):
    times = []
    for frame in frames:
        start = time.perf_counter()
        draw(frame)
        times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times)


def scenes():
    def example(name):
        return classification.example(Recipe(name, POINTS), classification.first())

    yield "rings, 3 terms", example("rings")
    yield "moons, degree 3", example("moons")
    yield "spirals, 36 Gaussians", example("spirals")
    yield "overlap, degree 8", features.polynomial(example("overlap"), 8)
    yield "five classes, degree 2", features.polynomial(example("five-blobs"), 2)


def trajectory(state):
    """Weights on the way from least squares to a penalised logistic fit, so that every frame has a new boundary."""
    Phi, K = problem_of(state).Phi, len(state.data.classes)
    first, last = (
        training.solve(Phi, state.data.targets, K, Settings(method, l2=0.1)).machine.W
        for method in ("least-squares", "logistic")
    )
    return np.linspace(first, last / np.abs(last).max(), FRAMES)


def peer_ms(state, path, canvas):
    """With the same basis, view, size and number of samples: as it is normally drawn, and blitted over saved axes."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from sklearn.inspection import DecisionBoundaryDisplay
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer

    mapping, X, targets = canvas.mapping, state.data.X, state.data.targets
    model = make_pipeline(FunctionTransformer(state.basis.values), LogisticRegression(solver="newton-cg")).fit(
        X, targets
    )
    figure = Figure((canvas.width() / 100, canvas.height() / 100), dpi=100)
    agg, axes, corners = FigureCanvasAgg(figure), figure.subplots(), mapping.world(mapping.corners)
    points = axes.scatter(*X.T, c=targets, s=12, animated=True)
    axes.set(xlim=corners[:2, 0], ylim=corners[[3, 0], 1])
    agg.draw()
    paper = agg.copy_from_bbox(figure.bbox)
    resolution = round(np.sqrt(np.prod(mapping.corners[2] - mapping.corners[0])) / cell_size(mapping, len(state.basis)))

    def draw(blitted, W):
        W = W if state.machine else W[1:] - W[:1]
        model[-1].coef_, model[-1].intercept_ = W[:, 1:], W[:, 0]
        shown = DecisionBoundaryDisplay.from_estimator(
            model, corners, grid_resolution=resolution, eps=0, response_method="predict", ax=axes, alpha=0.2
        )
        if blitted:
            agg.restore_region(paper)
            axes.draw_artist(shown.surface_)
        else:
            agg.draw()
        axes.draw_artist(points)
        shown.surface_.remove()

    return [median_ms(partial(draw, blitted), path) for blitted in (False, True)]


def drawing_rows():
    from PySide6.QtWidgets import QApplication

    from hyperplane_gui.shell import launch

    window = launch.show(None, None, False)
    window.document.guards = False
    tab = window.tab

    def settle():
        while QApplication.processEvents() or window.jobs.busy():
            time.sleep(0.01)

    def step(state, W):
        line, machine = Hyperplane.from_weights(W[1] - W[0]), state.machine and replace(state.machine, W=W)
        tab.part.preview("", replace(state, machine=machine) if machine else replace(state, line=line))

    def frame(state, W):
        step(state, W)
        QApplication.processEvents()

    for name, state in scenes():
        tab.part.apply("", state)
        tab.open_companion(None)
        tab.pages.open("points")
        tab.fit()
        settle()
        path = trajectory(state)
        whole = median_ms(partial(frame, state), path)
        times = []
        for W in path:
            step(state, W)
            times.append(median_ms(lambda _: tab.canvas.viewport().repaint(), [W]))
            QApplication.processEvents()
        ours, (peer, blitted) = statistics.median(times), peer_ms(state, path, tab.canvas)
        yield Row(f"Redraw curved regions: {name}", ours, "DecisionBoundaryDisplay", peer, 5)
        yield Row(f"Redraw curved regions: {name}", ours, "DecisionBoundaryDisplay, blitted", blitted, None)
        yield Row(f"A whole frame at 1,000 points: {name}", whole, "60 frames a second", 1e3 / 60, 1)
        window.store.cancel()
    state = classification.example(Recipe("five-blobs", 1_000_000), classification.first())
    for scheme in SCHEMES:
        tab.part.apply("", voting := classes.with_scheme(state, scheme))
        tab.fit()
        settle()
        path = voting.machine.W + np.linspace(0, 1, FRAMES)[:, None, None] * np.eye(*voting.machine.W.shape)
        whole = median_ms(partial(frame, voting), path)
        yield Row(f"A whole frame at 1e6 points: five classes, {scheme}", whole, "60 frames a second", 1e3 / 60, 1)
        window.store.cancel()
    window.close()


def training_rows():
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.linear_model import LogisticRegression

    data = make(Recipe("five-blobs", 200_000, 1.5))
    peers = {"fisher": LinearDiscriminantAnalysis("lsqr"), "logistic": LogisticRegression(tol=1e-8, max_iter=1000)}
    for method, peer in peers.items():
        ours = best_ms(partial(training.solve, data.X, data.targets, 5, Settings(method, l2=1.0)), 2)
        theirs = best_ms(partial(peer.fit, data.X, data.targets), 2)
        yield Row(f"Five classes, 2e5 points: {method}", ours, type(peer).__name__, theirs, 1)


def rows():
    yield from drawing_rows()
    yield from training_rows()
