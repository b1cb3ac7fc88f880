"""The learners beside scikit-learn's."""

import warnings
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from hyperplane_gui.core.learners import solve
from hyperplane_gui.core.learners.settings import Settings
from tests import driving
from tests.benchmarks.tasks import slotted, two_classes
from tests.benchmarks.timing import Row, best_ms
from tests.benchmarks.window import dragging, opened

HARD, SOFT, LOGISTIC = Settings("svm"), Settings("svm", c=1), Settings("logistic")


def against(measure, data, settings, peers, target=None, repeats=3):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        peer_ms, name = min((best_ms(partial(peer.fit, *data), repeats), name) for name, peer in peers.items())
    return Row(measure, best_ms(partial(solve, *data, settings)), name, peer_ms, target)


def compared_drag(data, settings):
    window, canvas = opened(*data)
    window.tab.part.change("Set", settings=settings)
    for name in ("page-compare", "compare-all"):
        driving.click(driving.find(window, name))
    before = window.X
    ms = dragging(canvas, canvas.mapping.px(before[before[:, 0].argmax()]))
    assert not np.array_equal(window.X, before)
    window.document.guards = False
    window.close()
    return ms


def rows():
    hard, soft = {"SVC": SVC(kernel="linear", C=1e6)}, {"SVC": SVC(kernel="linear", C=1)}
    solvers = ("lbfgs", "newton-cholesky", "liblinear")
    logistic = {f"LogisticRegression, {name}": LogisticRegression(C=1e12, solver=name) for name in solvers}
    yield against("Hard margin, 1e5 × 2, blobs", two_classes(100_000, gap=5), HARD, hard, 10)
    yield against("Hard margin, 1e5 × 2, narrow gap", slotted(100_000, 0.01), HARD, hard, 10, repeats=1)
    yield against("Soft margin, 1e4 × 2", two_classes(10_000), SOFT, soft, 2, repeats=1)
    yield against(
        "Soft margin, 1e4 × 2, heavy tails, 1:9", two_classes(10_000, positive=0.1, tails=5), SOFT, soft, 2, 1
    )
    yield against("Soft margin, 3,000 × 50", two_classes(3000, 50), SOFT, soft, repeats=1)
    yield against("Soft margin, 2,000 × 200", two_classes(2000, 200), SOFT, soft, repeats=1)
    yield against("Logistic, 1e5 × 2", two_classes(100_000), LOGISTIC, logistic, 2)
    yield against(
        "Logistic, 1e5 × 2, heavy tails, 1:9", two_classes(100_000, positive=0.1, tails=2), LOGISTIC, logistic, 2
    )
    X, t = two_classes(100_000, 50)
    yield against("Logistic, 1e5 × 50", (X, t), LOGISTIC, logistic, repeats=1)
    mixed = X @ np.random.default_rng(1).normal(size=(50, 50))
    del logistic["LogisticRegression, liblinear"]  # seconds slower than the others here
    yield against("Logistic, 1e5 × 50, correlated", (mixed, t), LOGISTIC, logistic, repeats=1)
    for name, data, settings in (("apart", two_classes(200, gap=3.5), HARD), ("overlapping", two_classes(200), SOFT)):
        yield Row(f"Drag 1 of 200 points, five compared, {name}", compared_drag(data, settings), "60 fps", 1000 / 60, 1)
