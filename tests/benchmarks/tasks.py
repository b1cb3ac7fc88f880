"""What a user can ask for, each with its data and its peer. The areas `api`, `commands` and `clicks` time them all.

Run as a program, with a task's number and a CSV file, this is the peer of a command. Peers import what they need when
they are called, so that such a process pays for its own libraries only.
"""

import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module

import numpy as np

SMALL = 100


def two_classes(n, d=2, gap=1.0, positive=0.5, tails=None):
    random = np.random.default_rng(0)
    t = np.where(random.random(n) < positive, 1, -1)
    X = random.normal(size=(n, d)) if tails is None else random.standard_t(tails, size=(n, d))
    X[:, 0] += gap * t
    return X, t


def slotted(n, gap):
    """A uniform square with a narrow, slanted gap cut through it."""
    X = np.random.default_rng(0).uniform(-1, 1, (n, 2))
    y = X @ [0.6, 0.8] - 0.1
    t = np.where(y > 0, 1, -1)
    return X + np.outer(t, [0.6, 0.8]) * gap, t


def five_classes(n):
    random = np.random.default_rng(0)
    t = random.choice(5, n, p=[0.4, 0.3, 0.15, 0.1, 0.05])
    return 2 * np.c_[np.cos(1.25 * t), np.sin(1.25 * t)] + random.normal(size=(n, 2)), t


def ring(n):
    random = np.random.default_rng(0)
    X = random.uniform(-2, 2, (n, 2))
    return X, np.where(np.hypot(*X.T) + 0.3 * random.normal(size=n) > 1.3, 1, -1)


def wave(n, d=1):
    random = np.random.default_rng(0)
    X = random.uniform(0, 1, (n, d))
    return X, np.sin(6 * X[:, 0]) + 0.3 * random.standard_t(4, n)


def fitted(name, degree=1, **options):
    """Fit one of scikit-learn's models and score it, as our results do."""

    def peer(X, t):
        module, _, kind = name.rpartition(".")
        if degree > 1:
            X = import_module("sklearn.preprocessing").PolynomialFeatures(degree, include_bias=False).fit_transform(X)
        model = getattr(import_module(f"sklearn.{module}"), kind)(**options)
        with warnings.catch_warnings(action="ignore"):
            y = model.fit(X, t).predict(X)
        return model.coef_, model.intercept_, np.mean((y - t) ** 2)

    return name.rpartition(".")[2], peer


def distances(X, t):
    r = (X @ [1.0, 1.0] + 0.5) / np.hypot(1, 1)
    return r[:40], np.count_nonzero(t * r <= 0)


def by_linprog(X, t):
    from scipy.optimize import linprog

    A = t[:, None] * np.c_[X, np.ones(len(X))]
    return linprog(np.zeros(A.shape[1]), A_ub=-A, b_ub=-np.ones(len(X)), bounds=(None, None)).x


def gaussians(X, t):
    from sklearn.metrics.pairwise import rbf_kernel

    return fitted("linear_model.LinearRegression")[1](rbf_kernel(X, np.linspace(0, 1, 9)[:, None], 32), t)


def descent(X, t):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(200):
        residual = X @ w + b - t
        w, b = w - 0.02 * (residual @ X) / len(X), b - 0.02 * residual.mean()
    return w, b


def plotted(X, t):
    """A matplotlib figure of the points and a line, as fast as it can be drawn: one marker for each class."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure((9, 5.5), dpi=100)
    canvas, axes = FigureCanvasAgg(figure), figure.subplots()
    for part in [np.c_[X[:, 0], t]] if t.dtype.kind == "f" else [X[t == k, :2] for k in np.unique(t)]:
        axes.plot(*part.T, "o", ms=4, mew=0)
    axes.axline((0, 0), slope=1)
    return canvas


@dataclass(frozen=True)
class Task:
    title: str
    command: str
    data: Callable
    peer: tuple[str, Callable]
    options: dict = field(default_factory=dict)  # as in Python
    large: int = 1_000_000

    def sizes(self):
        return [(f"{self.title}, {n:,} points", n) for n in (SMALL, self.large)]


def training(title, data, peer, large=1_000_000, **options):
    return Task(title, "train", data, peer, options, large)


def fitting(title, data, peer, large=1_000_000, **options):
    return Task(title, "fit", data, peer, options, large)


_perceptron = partial(fitted, "linear_model.Perceptron", tol=None, shuffle=False)
_logistic = partial(fitted, "linear_model.LogisticRegression", C=1.0)
_least_squares = partial(fitted, "linear_model.LinearRegression")
_unequal = partial(two_classes, positive=0.1, tails=3)
_cubic = {"basis": "polynomial", "degree": 3}

TASKS = [
    Task("Distances", "distances", two_classes, ("numpy", distances), {"w": "1,1", "w0": 0.5}),
    Task("Verdict, uniform", "separable", partial(slotted, gap=0.001), ("linprog", by_linprog)),
    training("Perceptron, a gap", partial(slotted, gap=0.01), _perceptron(max_iter=2)),
    training("Perceptron, 3 epochs of overlap", two_classes, _perceptron(max_iter=3), max_epochs=3),
    training("Least squares, heavy tails, 1:9", _unequal, _least_squares(), method="least-squares"),
    training("Fisher", _unequal, fitted("discriminant_analysis.LinearDiscriminantAnalysis"), method="fisher"),
    training("Logistic, heavy tails, 1:9", _unequal, _logistic(solver="newton-cholesky"), method="logistic", l2=1),
    training("Logistic, 50 features", partial(two_classes, d=50), _logistic(), 100_000, method="logistic", l2=1),
    training("Logistic, cubic", ring, _logistic(3, solver="newton-cholesky"), method="logistic", l2=1, **_cubic),
    training("Logistic, five classes", five_classes, _logistic(), method="logistic", l2=1),
    training("Hard margin", partial(two_classes, gap=6), fitted("svm.SVC", kernel="linear", C=1e6), method="svm"),
    training("Soft margin", two_classes, fitted("svm.LinearSVC", loss="hinge"), method="svm", c=1),
    fitting("Regression line", wave, _least_squares()),
    fitting("Regression plane, 50 features", partial(wave, d=50), _least_squares(), 100_000),
    fitting("Regression, degree 9", wave, _least_squares(9), basis="polynomial", degree=9),
    fitting("Regression, 9 Gaussians", wave, ("LinearRegression", gaussians), basis="gaussian", count=9),
    fitting("Gradient descent, 200 steps", wave, ("a numpy loop", descent), method="descent", eta=0.01, steps=200),
    Task("A PNG figure", "render", _unequal, ("matplotlib", plotted)),
]


if __name__ == "__main__":
    import pandas as pd

    task, table = TASKS[int(sys.argv[1])], pd.read_csv(sys.argv[2])
    answer = task.peer[1](table.iloc[:, :-1].to_numpy(), table.iloc[:, -1].to_numpy())
    print(answer.figure.savefig(sys.argv[2] + ".png", dpi=200) if task.command == "render" else answer)
