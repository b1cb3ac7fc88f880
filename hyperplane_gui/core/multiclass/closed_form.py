"""The two learners for K classes that need no iteration. Every class has at least one point."""

import numpy as np

from hyperplane_gui.core.arrays import Array, row_blocks
from hyperplane_gui.core.learners import least_squares
from hyperplane_gui.core.learners.whitening import Whitening

FLAT = 1e-10  # a share of the total scatter below which the classes have no spread in a direction


def one_of_k(X: Array, targets: Array, classes: int) -> Array:
    """Least squares on 1-of-K targets (PRML 4.16). The y_k sum to 1 everywhere (4.19)."""
    return least_squares.fit(X, np.eye(classes).take(targets, axis=1).T)


def discriminant_analysis(X: Array, targets: Array, classes: int) -> Array:
    """LDA: w_k = Σ⁻¹μ_k and w_k0 = −½μ_kᵀΣ⁻¹μ_k + ln(N_k/N) (4.69, 4.70), with the shared covariance Σ = S_W/N.

    The μ_k are measured from the mean of all points. That adds the same to every y_k, and keeps the digits that an
    offset would take. If the means differ in a direction without spread, that direction decides, as in the limit of
    Σ + εI; all the weights are then scaled down to stay finite, which changes no winner.
    """
    whitening = Whitening.of(X)
    U = whitening.design(X)[:, 1:]
    counts = np.bincount(targets, minlength=classes)
    means = np.array([np.bincount(targets, column, classes) for column in U.T]).reshape(-1, classes).T / counts[:, None]
    within = np.zeros((U.shape[1],) * 2)
    for block in row_blocks(X):
        residuals = U[block] - means[targets[block]]
        within += residuals.T @ residuals
    spreads, V = np.linalg.eigh(within)
    w = len(X) * (means @ V / np.maximum(spreads, FLAT)) @ V.T
    w0 = np.log(counts / len(X)) - (w * means).sum(axis=1) / 2
    return whitening.weights(np.column_stack((w0, w))) * (FLAT if (spreads < FLAT).any() else 1.0)
