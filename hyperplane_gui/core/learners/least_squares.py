"""Least squares for classification (PRML 4.1.3): fit y(x) to the targets t = ±1 as if they were measurements."""

import numpy as np

from hyperplane_gui.core.arrays import Array, row_blocks
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.learners.task import run_of
from hyperplane_gui.core.learners.whitening import Whitening
from hyperplane_gui.core.run import Run, Steps


def start(X: Array, t: Array, settings: Settings, initial: Array | None = None) -> Run:
    """A run of one step."""
    return run_of(_steps, X, t, initial)


def fit(X: Array, T: Array) -> Array:
    """The (w0; w) that minimises Σ(y − t)² (4.16), with the least ‖w‖ if several do.

    X is (N, D). Targets T of shape (N,) give one discriminant, and of shape (N, K) a row for each of K.
    """
    whitening = Whitening.of(X)
    mean, rank = T.mean(axis=0), whitening.T.shape[1]
    # The columns of U are orthonormal and sum to 0, so the normal equations are already solved.
    v, gram, squares = np.zeros((rank, *T.shape[1:])), np.zeros((rank, rank)), 0.0
    for block in row_blocks(X):
        U, centred = whitening.design(X[block])[:, 1:], T[block] - mean
        v += U.T @ centred
        gram += U.T @ U
        squares += np.einsum("n...,n...->...", centred, centred)
    v += v - gram @ v  # nearly orthonormal, that is
    # Equal class means, as in XOR, give w = 0 and not a direction made of rounding.
    v *= np.linalg.norm(v, axis=0) > min(whitening.noise, 1e-9) * np.sqrt(squares)
    return whitening.weights(np.concatenate((mean[None], v)).T)


def loss(line: Hyperplane, X: Array, t: Array, settings: Settings) -> float:
    """The mean squared error, (1/N)·Σ(t − y)²."""
    residuals = t - line.score(X)
    return float(residuals @ residuals) / len(X)


def _steps(X: Array, t: Array, initial: Array) -> Steps:
    yield fit(X, t)
    return "converged"
