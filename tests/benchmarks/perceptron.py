"""The perceptron beside scikit-learn's compiled loop, for the same number of epochs."""

from pathlib import Path

import numpy as np
from sklearn.linear_model import Perceptron

from hyperplane_gui.core.learners import perceptron
from hyperplane_gui.core.learners.settings import Settings
from tests.benchmarks.timing import Row, best_ms

SONAR = Path(__file__).parents[3] / "shared" / "data" / "sonar.csv"


def compared(measure, X, t, max_epochs, target=None):
    runs = []

    def ours():
        runs.append(perceptron.start(X, t, Settings(max_epochs=max_epochs)))
        runs[-1].finish()

    ours_ms, run = best_ms(ours, 1), runs[-1]
    peer = Perceptron(max_iter=run.epochs, tol=None, shuffle=False)
    measure = f"Perceptron, {measure} ({run.updates:,} updates, {run.epochs:,} epochs)"
    return run, Row(measure, ours_ms, "scikit-learn", best_ms(lambda: peer.fit(X, t), 1), target)


def rows():
    if SONAR.exists():
        cells = np.loadtxt(SONAR, delimiter=",", dtype=str)
        X, t = cells[:, :-1].astype(float), np.where(cells[:, -1] == "R", 1, -1)
        run, row = compared("sonar.csv", X, t, 1_000_000, 1 / 1.5)
        yield row
        yield Row("Perceptron, rewind sonar.csv to any step", best_ms(lambda: run.update(1_234_943), 20))
    random = np.random.default_rng(0)
    X = random.standard_t(3, size=(20_000, 50))
    yield compared("2e4 × 50 heavy-tailed", X, np.where(X.sum(axis=1) > 0, 1, -1), 100)[1]
