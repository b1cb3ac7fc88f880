"""Logistic regression for a large table, where H costs as much as several gradients and so is seldom renewed.

The table is read in place. Whatever makes that unsafe, such as collinear features or classes that can be separated,
shows as steps that do not shrink, and is left to Newton's method in full.
"""

import numpy as np

from hyperplane_gui.core.arrays import Array, row_blocks

MAX_STEPS = 16
SETTLED = 1e-9  # the root mean square error in y to stop at
SLOW = 0.2  # H is renewed after a step that is more than this part of the one before


def refine(X: Array, t: Array, l2: float, weights: Array, sample: Array) -> list[Array] | None:
    """(w0; w) after each step from `weights`, the minimum for the rows `sample`. None unless they reach the minimum."""
    centre = X[sample].mean(axis=0)
    ridge = np.concatenate(([0.0], np.full(X.shape[1], l2)))
    shift = np.eye(len(weights))  # from the weights on x − centre, for which H is well conditioned, to those on x
    shift[0, 1:] = -centre
    with np.errstate(all="ignore"):
        H = _curvature(X[sample], centre, weights) * (len(X) / len(sample)) + np.diag(ridge)
        if (rough := _inverse_root(H)) is None:
            return None
        root, path, last, renewed = rough, [weights], np.inf, -2
        for k in range(MAX_STEPS):
            gradient = (_gradient(X, t, weights) + ridge * weights) @ shift
            size = np.linalg.norm(gradient @ root) / np.sqrt(H[0, 0])
            if not size < last:
                return None
            if k > renewed + 1 and (size > SLOW * last or k == 1):
                H, renewed = _curvature(X, centre, weights) + np.diag(ridge), k
                if (fresh := _inverse_root(H)) is None:
                    return None
                root = fresh
            weights = weights - shift @ (root @ (gradient @ root))
            path.append(weights)
            # A far point can make H vast and the step tiny, so the sample's H has to agree that little is left.
            left = max(size, np.linalg.norm(gradient @ rough) / np.sqrt(H[0, 0]))
            if k > max(renewed, 1) and left * max(size / last, 0.01) <= SETTLED:
                return path
            last = size
    return None


def _gradient(X: Array, t: Array, weights: Array) -> Array:
    """∇E (4.96) without the penalty."""
    gradient = np.zeros(len(weights))
    for block in row_blocks(X):
        pull = t[block] / (1 + np.exp(t[block] * (X[block] @ weights[1:] + weights[0])))
        gradient[0] -= pull.sum()
        gradient[1:] -= pull @ X[block]
    return gradient


def _curvature(X: Array, centre: Array, weights: Array) -> Array:
    """H (4.97) for the rows (1, x − centre), without the penalty."""
    H = np.zeros((len(weights),) * 2)
    for block in row_blocks(X):
        root = 0.5 / np.cosh((X[block] @ weights[1:] + weights[0]) / 2)
        weighted = X[block] - centre
        weighted *= root[:, None]
        H[0, 0] += root @ root
        H[0, 1:] += root @ weighted
        H[1:, 1:] += np.dot(weighted.T, weighted)
    H[1:, 0] = H[0, 1:]
    return H


def _inverse_root(H: Array) -> Array | None:
    """R with RRᵀ = H⁻¹, if H is far from singular."""
    length = np.sqrt(H.diagonal())
    scaled = H / length / length[:, None]
    if not np.isfinite(scaled).all():
        return None
    squares, V = np.linalg.eigh(scaled)
    return V / np.sqrt(squares) / length[:, None] if squares[0] > 1e-8 else None
