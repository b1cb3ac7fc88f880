"""Logistic regression (PRML 4.3.2): p(+1|x) = σ(y(x)), fitted by iterative reweighted least squares (4.3.3)."""

import math
from functools import partial
from itertools import islice

import numpy as np

from hyperplane_gui.core.arrays import Array, row_blocks, sample
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import chord
from hyperplane_gui.core.learners.far_points import drawn_in
from hyperplane_gui.core.learners.newton import Expansion, minimise
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.learners.task import WIDE, run_of
from hyperplane_gui.core.learners.whitening import Whitening
from hyperplane_gui.core.run import Run, Steps, mapped

MANY = 20_000  # from this many points on, the first step goes to the solution for a sample of them
VAST = 1_000_000  # numbers in X, from which on a whitened copy of it costs more than it saves
ROUGH = 0.05  # after a step this small a part of w, what is left is less than a sample's own error
FLAT = 30.0  # beyond this |y| a point adds no curvature, so Newton's method cannot start there


def start(X: Array, t: Array, settings: Settings, initial: Array | None = None) -> Run:
    """Minimise Σ cross-entropy + (λ/2)‖w‖². One step is one Newton step.

    With λ = 0 and separable data, or ties only on the boundary, ‖w‖ would grow for ever. The run then stops with
    "no-finite-optimum" once it gives every point that can be separated a probability above 0.999.
    """
    return run_of(partial(_steps, l2=settings.l2), X, t, initial)


def loss(line: Hyperplane, X: Array, t: Array, settings: Settings) -> float:
    """Σ ln(1 + exp(−t·y)) + (λ/2)‖w‖², which is (4.90) for t = ±1."""
    penalty = settings.l2 * line.norm * line.norm / 2
    return float(np.logaddexp(0.0, -t * line.score(X)).sum()) + penalty


def _steps(X: Array, t: Array, initial: Array, l2: float) -> Steps:
    costly = X.shape[1] >= WIDE or X.size >= VAST
    if costly and len(X) >= max(MANY, 200 * len(initial)) and (path := _by_chords(X, t, l2)):
        yield from path
        return "converged"
    return (yield from _newton(X, t, initial, l2))


def _by_chords(X: Array, t: Array, l2: float) -> list[Array] | None:
    rows = sample(len(X), max(len(X) // 32, 60 * X.shape[1]))
    found = np.zeros(X.shape[1] + 1)
    for better in islice(_newton(X[rows], t[rows], found, l2 * len(rows) / len(X)), 12):
        change, found = np.abs(better - found)[1:].max(), better
        if change < ROUGH * np.abs(found[1:]).max():
            return chord.refine(X, t, l2, found, rows)
    return None


def _newton(X: Array, t: Array, initial: Array, l2: float) -> Steps:
    near, shrunk = drawn_in(X)
    whitening = Whitening.of(near, l2)
    A = whitening.design(X)
    A *= t[:, None]  # so that A·v is t·y
    penalty = whitening.penalty
    v = np.zeros(A.shape[1])
    if initial.any():
        with np.errstate(all="ignore"):
            given = whitening.coordinates(initial)
            margins = A @ given
            if -margins.min() < FLAT and np.abs(margins).min() < FLAT and given @ penalty @ given < FLAT * len(A):
                v = given
    if len(A) >= max(MANY, 200 * len(v)):
        v = _from_sample(A, penalty, v)
        yield whitening.weights(v)
    judged = A if shrunk is None else A / shrunk[:, None]
    steps = minimise(partial(_expand, A, penalty), None if l2 else partial(np.matmul, judged), v, shrunk is not None)
    return (yield from mapped(steps, whitening.weights, start=v))


def _expand(A: Array, penalty: Array, v: Array) -> Expansion:
    """E, ∇E (4.96) and H = ΦᵀRΦ (4.97) at v."""
    gradient, H = penalty @ v, penalty.copy()
    E = float(v @ gradient) / 2
    for block in row_blocks(A):
        rows = A[block]
        margins = rows @ v
        odds = np.exp(-np.abs(margins))  # of the less likely class, so it cannot overflow
        likelier = 1 / (1 + odds)
        E += float(np.log1p(odds).sum() - np.minimum(margins, 0.0).sum())
        gradient -= (np.maximum(odds, margins <= 0) * likelier) @ rows
        weighted = rows.T * (np.sqrt(odds) * likelier)
        H += np.dot(weighted, weighted.T) if len(v) > 8 else np.einsum("in,jn->ij", weighted, weighted)
    return E, gradient, H


def _from_sample(A: Array, penalty: Array, v: Array) -> Array:
    """The minimum for a sample of the points, if it is better on all of them than v."""
    count = max(len(A) // 16, 50 * len(v))
    some = A.T.take(np.random.default_rng(0).integers(len(A), size=count), axis=1).T
    expand = partial(_expand, some, penalty * (count / len(A)))
    found = v
    for better in minimise(expand, None if penalty.any() else partial(np.matmul, some), v):
        change, found = np.abs(better - found).max(), better
        if change < ROUGH * np.abs(found).max():
            break
    wrong = -float(np.minimum(A @ found, 0.0).sum())  # within N·ln 2 of E, and far cheaper
    return found if wrong < len(A) * math.log(2) else v
