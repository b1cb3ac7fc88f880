"""Softmax regression (PRML 4.3.4): p(C_k|x) = exp(y_k)/Σ_j exp(y_j), fitted by Newton's method.

Adding the same to every y_k changes nothing, so the search holds the last at 0, and the weights shown sum to 0.
"""

from functools import partial

import numpy as np

from hyperplane_gui.core.arrays import Array, blocks
from hyperplane_gui.core.learners.far_points import drawn_in
from hyperplane_gui.core.learners.logistic import MANY
from hyperplane_gui.core.learners.newton import Expansion, minimise
from hyperplane_gui.core.learners.whitening import Whitening
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.run import Iterates, Steps, mapped
from hyperplane_gui.text.language import Refusal, tr

MAX_WEIGHTS = 2500  # a Newton step takes their number cubed


def check_size(classes: int, dimension: int) -> None:
    if (count := classes * (dimension + 1)) > MAX_WEIGHTS:
        message = tr("Softmax would have {n} weights, more than the limit of {limit}.", n=count, limit=MAX_WEIGHTS)
        raise Refusal(message)


def steps(X: Array, targets: Array, classes: int, l2: float) -> Steps:
    """Minimise the cross-entropy (4.108) + (λ/2)·Σ‖w_k‖² from zero. Every class has at least one point."""
    near, shrunk = drawn_in(X)
    whitening = Whitening.of(near, l2)
    Phi = whitening.design(X)
    penalty = np.kron(np.eye(classes - 1) - 1 / classes, whitening.penalty)

    def weights(v: Array) -> Array:
        V = np.vstack((v.reshape(classes - 1, -1), np.zeros(Phi.shape[1])))
        return whitening.weights(V - V.mean(axis=0))

    v = np.zeros(len(penalty))
    if len(X) >= max(MANY, 200 * len(v)):
        v = _from_sample(Phi, targets, penalty, v)
        yield weights(v)
    return (yield from mapped(_newton(Phi, targets, penalty, v, shrunk), weights, start=v))


def _newton(Phi: Array, targets: Array, penalty: Array, v: Array, shrunk: Array | None = None) -> Steps:
    judged = Phi if shrunk is None else Phi / shrunk[:, None]
    margins = None if penalty.any() else partial(_margins, judged, targets)
    return minimise(partial(_expand, Phi, targets, penalty), margins, v, shrunk is not None)


def _scores(Phi: Array, v: Array) -> Array:
    """The y_k, with a row for each class."""
    Y = np.zeros((len(v) // Phi.shape[1] + 1, len(Phi)))
    np.matmul(v.reshape(-1, Phi.shape[1]), Phi.T, out=Y[:-1])
    return Y


def _margins(Phi: Array, targets: Array, v: Array) -> Array:
    """How far each point's own y is above each of the others."""
    Y = _scores(Phi, v)
    return (Y[targets, np.arange(len(Phi))] - Y)[np.arange(len(Y))[:, None] != targets]


def _expand(Phi: Array, targets: Array, penalty: Array, v: Array) -> Expansion:
    """E, ∇E (4.109) and H (4.110) at v."""
    width = Phi.shape[1]
    free = len(v) // width
    gradient, H = penalty @ v, penalty.copy()
    E, others = float(v @ gradient) / 2, 1 - np.eye(free + 1)
    diagonal, coupling = np.zeros((len(v), width)), np.zeros_like(H)
    for block in blocks(len(Phi), max(256, min(4096, (1 << 24) // len(v) ** 2))):
        checkpoint()
        rows, own = Phi[block], np.arange(free + 1)[:, None] == targets[block]
        Y = _scores(rows, v)
        Y -= Y.max(axis=0)
        P = np.exp(Y)
        # Summing the others keeps the digits of 1 − p when p is close to 1.
        rest, total = others @ P, P.sum(axis=0)
        E += float(np.log1p(rest.min(axis=0)).sum() - (Y * own).sum())
        P, rest = P[:-1] / total, rest[:-1] / total
        gradient += (np.where(own[:-1], -rest, P) @ rows).ravel()
        weighted = P[:, None] * rows.T
        diagonal += (weighted * rest[:, None]).reshape(len(v), -1) @ rows
        weighted = weighted.reshape(len(v), -1)
        coupling -= weighted @ weighted.T
    for part in blocks(len(v), width):
        coupling[part, part] = diagonal[part]
    return E, gradient, H + coupling


def _from_sample(Phi: Array, targets: Array, penalty: Array, v: Array) -> Array:
    """The minimum for a sample of the points, if the sample has one."""
    count = max(len(Phi) // 16, 50 * len(v))
    rows = np.random.default_rng(0).integers(len(Phi), size=count)
    if len(np.unique(targets[rows])) <= len(v) // Phi.shape[1]:
        return v
    run = Iterates(v, _newton(np.asfortranarray(Phi[rows]), targets[rows], penalty * (count / len(Phi)), v))
    found = run.finish()
    return found if run.stop == "converged" else v
