"""Minimise ½‖w‖² + C·Σ max(0, 1 − t·y) exactly, by a primal active-set method.

The objective is made of quadratic pieces that meet where a point is on the margin. Some points, at most D + 1, are
held on the margin while the line moves downhill; one more is held when it stops the descent, and one is let go when
its multiplier a leaves the box 0 ≤ a ≤ C (PRML 7.33). A step may carry any number of other points across the margin.
"""

import math

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array
from hyperplane_gui.core.learners.whitening import Scaling, row_blocks
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.run import Steps

# Each margin is moved by its own trace, or points on a grid would tie and the search could go in circles.
# The last step solves for the true margins.
JITTER = 1e-10
STIFFEST = 1e-250


def minimise(X: Array, t: Array, C: float, initial: Array) -> Steps:
    """Yield (w0; w) after each move. With an infinite C, `initial` must already have t·y ≥ 1 everywhere."""
    search = _Search(X, t, C, initial)
    for _ in range(1000 + 200 * X.shape[1]):
        checkpoint()
        if search.descend():
            yield search.weights()
        elif not search.release():
            yield search.finish()
            return "converged"
    return "limit"


class _Search:
    """Works on the rows A = t·(1, z) of scaled features, so that A·v is t·y and ½‖w‖² is in proportion to ½Σ H·v²."""

    def __init__(self, X: Array, t: Array, C: float, initial: Array) -> None:
        N, D = X.shape
        self.scaling = scaling = Scaling.of(X)
        # Elimination pivots in the order of the columns, and must spend the cheapest weights first.
        self.order = np.concatenate(([0], 1 + np.argsort(-scaling.scale)))
        self.A = np.empty((N, D + 1), order="F")
        self.A[:, 0] = self.t = t
        for block in row_blocks(X):
            self.A[block, 1:] = scaling.apply(X[block])[:, self.order[1:] - 1] * t[block, None]
        scales = scaling.scale[scaling.varying] if scaling.varying.any() else scaling.scale
        unit = float(scales.min()) / 1024
        self.H = np.concatenate(([0.0], np.clip((unit / scaling.scale[self.order[1:] - 1]) ** 2, STIFFEST, 1.0)))
        self.true_C = C * unit * unit if C == math.inf else min(max(C * unit * unit, 1e-290), 1e40)
        # Below this C the smaller class is all inside the margin, and w only shrinks in proportion.
        self.C = max(self.true_C, 1 / (16 * N * float((1 / self.H[1:]).sum())))
        self.goal = 1 - JITTER * np.random.default_rng(0).random(N)
        self.positives = int(np.count_nonzero(t > 0))
        with np.errstate(all="ignore"):
            self.v = scaling.coordinates(initial)[self.order]
        if C < math.inf and not np.abs(self.v).max() < 1e6:
            self.v = np.zeros(D + 1)
        self._balance()

    def weights(self) -> Array:
        v = np.empty_like(self.v)
        v[self.order] = self.v
        return self.scaling.weights(v)

    def descend(self) -> bool:
        """Move towards the minimum of the present piece. False if v is there, with the multipliers in `a`."""
        if self.settled:
            return False
        target = self._solve(self.goal[self.held], self.C)
        step = target - self.v
        if len(self.held) == len(step):
            self.v = target
            return False
        rate = self.A @ step
        rate[self.held] = 0.0
        noise = 64 * EPS * float(np.abs(step).sum() + np.abs(self.v).sum())
        rows = np.flatnonzero(np.where(self.inside, rate, -rate) > noise)
        rate = rate[rows]
        times = np.maximum((self.goal - self.A @ self.v)[rows] / rate, 0.0)
        time, crossed, stopper = _line_search(times, rate, float(step @ (self.H * step)), self.C)
        self.v = self.v + time * step if time < 1 else target
        self.inside[rows[crossed]] ^= True
        self.settled = stopper is None and not len(crossed)
        if stopper is not None:
            self.held.append(int(rows[stopper]))
            self.inside[rows[stopper]] = False
        return True

    def release(self) -> bool:
        """Let go of the point whose multiplier is furthest outside the box. False if none is."""
        worst = int(self.excess.argmax())
        if self.excess[worst] <= 0:
            return False
        self.inside[self.held.pop(worst)] = self.a[worst] > 0
        self.settled = False
        if not self.held:
            self._balance()
        return True

    def finish(self) -> Array:
        """The solution for the true margins, with w0 in the middle of its range if it has one."""
        self.v = self._solve(np.ones(len(self.held)), self.true_C)
        kinks = self.t * (1 - self.A[:, 1:] @ self.v[1:])
        k = self.positives
        self.v[0] = np.partition(kinks, (k - 1, k))[k - 1 : k + 1].sum() / 2
        return self.weights()

    def _balance(self) -> None:
        """Take the best w0 for the present w: it leaves as many points of each class inside the margin."""
        kinks = self.t * (self.goal - self.A[:, 1:] @ self.v[1:])
        ranked = np.argpartition(kinks, self.positives - 1)
        below = np.zeros(len(kinks), dtype=bool)
        below[ranked[: self.positives]] = True
        row = int(ranked[self.positives - 1])
        self.inside = (below != (self.t > 0)) & (self.C < math.inf)
        self.v[0], self.held, self.inside[row], self.settled = kinks[row], [row], False, False

    def _solve(self, goals: Array, C: float) -> Array:
        """The minimum of the piece: H·v = Σ a·A over the held points + C·Σ A over those inside (7.29), A·v = goals."""
        n, held = len(self.v), self.A[self.held]
        system = np.zeros((n + len(held),) * 2)
        system.flat[: n * (len(system) + 1) : len(system) + 1] = self.H
        system[:n, n:], system[n:, :n] = -held.T, held
        # The part that grows with C is found apart, so that a large C cannot magnify its rounding.
        sides = np.zeros((len(system), 2))
        sides[n:, 0] = goals
        count = np.count_nonzero(self.inside)
        if count:
            sides[:n, 1] = self.inside.astype(float) @ self.A
        fixed, growing = np.linalg.solve(system, sides).T
        v, self.a = fixed[:n], fixed[n:]
        doubt = 1e-12 * np.abs(self.a).max()
        if not count:
            self.excess = np.maximum(-self.a, self.a - C) - doubt
            return v
        share = growing[n:]
        noise = 16 * EPS * (count + np.abs(share).sum())
        if len(held) < n and np.abs(self.H * growing[:n]).max() > noise:
            v = v + C * growing[:n]
        share = np.where(np.abs(share - share.round()) <= 16 * noise, share.round(), share)
        self.excess = np.maximum(-self.a - C * share, self.a + C * (share - 1)) - doubt
        self.a = self.a + C * share
        return v


def _line_search(times: Array, rates: Array, curvature: float, C: float) -> tuple[float, Array, int | None]:
    """The lowest point along a step whose slope is (time − 1)·curvature, plus C·|rate| for each kink passed.

    Returns the time, the kinks passed, and the kink that the lowest point is at, if it is at one.
    """
    early = np.flatnonzero(times < 1)
    if not curvature or not len(early):
        return 1.0, early[:0], None
    count = 1024
    while True:
        first = early if len(early) <= count else early[np.argpartition(times[early], count)[:count]]
        first = first[np.argsort(times[first])]
        with np.errstate(over="ignore"):
            gained = np.cumsum(np.abs(rates[first])) * (C / curvature)
        k = int(np.searchsorted(times[first] + gained, 1 - 1e-12))
        if k < len(first) or len(first) == len(early):
            break
        count *= 16
    between = 1 - float(gained[k - 1]) if k else 1.0
    if k < len(first) and times[first[k]] <= between:
        return float(times[first[k]]), first[:k], int(first[k])
    return between, first[:k], None
