"""Gradient descent, w ← w − η·∇MSE, on all the points or on seeded mini-batches."""

import math
from bisect import bisect_left
from functools import lru_cache

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array, blocks
from hyperplane_gui.core.regression.objective import Objective
from hyperplane_gui.core.regression.settings import MAX_STEPS, DescentSettings
from hyperplane_gui.core.rounding import nice
from hyperplane_gui.core.run import Iterates, Run, Steps, Stop
from hyperplane_gui.text.numerals import LARGEST

# A run has converged when its predictions are this close to the best ones, in standard deviations of t.
TO_THE_EYE, TO_THE_DIGIT = 1e-3, 1e-11
BLOWN_UP = 1e3  # times the error at the start, or the variance of t: enough overshoot to be seen, and still drawn
MINI_BATCH_STEPS, MAX_MINI_BATCH_STEPS = 300, 100_000


def gentle_eta(objective: Objective, batch: int | None = None) -> float:
    """A round rate, at most half the largest stable one, and slow enough for the steps to be watched."""
    N, gentlest = len(objective.t), float(objective.s[-1]) ** 2
    # Along the bowl's gentlest axis, a step goes at most a fifth of the way to the bottom.
    eta = min(objective.largest_eta / 2, 0.1 / (gentlest or 1.0))
    if batch is not None and batch < N:
        # No mini-batch is steeper than that of the longest inputs.
        lengths = [np.square((objective.X[rows] - objective.shift) / objective.scale).sum(axis=1) for rows in blocks(N)]
        eta = min(eta, 1 / (1 + np.partition(np.concatenate(lengths), N - batch)[N - batch :].mean()))
    return nice(eta * 1.00001, up=False)  # a rate that is round but for rounding stays


def descend(objective: Objective, start: Array, settings: DescentSettings) -> "Descent":
    """The run that the window shows. `start` and the run's weights are in the user's units."""
    eta = settings.eta or gentle_eta(objective, settings.batch)
    if settings.batch is None or settings.batch >= len(objective.t):
        return BatchDescent(objective, start, eta, settings.steps, TO_THE_EYE)
    return MiniBatchDescent(objective, start, eta, settings.steps, settings.batch, settings.seed)


def _ceiling(objective: Objective, start: Array) -> float:
    return BLOWN_UP * max(float(objective.mse(start)), objective.t_spread**2)


def _can_be_shown(objective: Objective, v: Array) -> bool:
    with np.errstate(all="ignore"):
        return bool(np.abs(objective.outward(v)).max() <= LARGEST**1.5 and objective.mse(v) <= LARGEST**3)


class BatchDescent(Run):
    """On a quadratic bowl, each step multiplies the distance left along each axis by 1 − η·curvature.

    So step k is known without taking the steps before it, and a run of millions needs no time and no trace.
    """

    def __init__(self, objective: Objective, start: Array, eta: float, steps: int | None, tolerance: float) -> None:
        self.objective, self.eta, self._given, self._made = objective, eta, start, 0
        self._start = objective.inward(start)
        s, self._axes = objective.s, objective.axes
        with np.errstate(all="ignore"):
            self._rates = 2 * eta * s * s
            self._first = -eta * (self._axes @ objective.gradient(self._start))
        self._ceiling = _ceiling(objective, self._start)
        self._close = tolerance * (objective.t_spread or abs(objective.b[0]) or objective.gap(self._start))
        self._end, self._ending = self._find_end(MAX_STEPS if steps is None else steps)
        self.extend(0)

    def __len__(self) -> int:
        return self._made

    def extend(self, steps: int) -> None:
        self._made = min(self._made + steps, self._end)
        if self._made == self._end:
            self.stop = self._ending

    def weights(self, k: int) -> Array:
        return self.objective.outward(self.position(k)) if k else self._given

    def position(self, k: int) -> Array:
        """The objective's own v after k steps: the first step, times the geometric sum 1 + q + … + q^(k−1)."""
        if not k:
            return self._start
        with np.errstate(all="ignore"):
            rates = self._rates
            done = np.where(rates < 0.5, -np.expm1(k * np.log1p(-rates)), 1 - (1 - rates) ** k)
            return self._start + (self._first * np.where(rates > 0, done / rates, k)) @ self._axes

    def rows(self, k: int) -> None:
        """Every step uses all the points."""

    def _find_end(self, limit: int) -> tuple[int, Stop]:
        objective, excess = self.objective, self._rates[0] - 2

        def converged(k: int) -> bool:
            v = self.position(k)
            rounding = 16 * EPS * float((np.abs(objective.A) @ np.abs(v)).max())
            return objective.gap(v) <= max(self._close, min(rounding, 1e4 * self._close))

        def repeats(k: int) -> bool:
            return k >= 2 and math.hypot(*objective.A @ (self.position(k) - self.position(k - 2))) <= self._close

        def blown_up(k: int) -> bool:
            return not objective.mse(self.position(k)) <= self._ceiling

        if not _can_be_shown(objective, self._start):
            return 0, "diverged"
        if converged(0):
            return 0, "converged"
        steps = range(limit + 1)
        if excess > 1e-12:
            end = min(bisect_left(steps, True, key=blown_up), limit)
            return end if _can_be_shown(objective, self.position(end)) else end - 1, "diverged" if limit else "limit"
        swings = excess > -1e-12
        end = bisect_left(steps, True, key=repeats if swings else converged)
        return (limit, "limit") if end > limit else (end, "converged" if converged(end) else "cycle")


class MiniBatchDescent(Iterates):
    """Each epoch shuffles the points and deals them into full mini-batches. Their noise never lets it converge."""

    def __init__(self, objective: Objective, start: Array, eta: float, steps: int | None, size: int, seed: int) -> None:
        self.objective, self.eta, self._size = objective, eta, size
        self._order = lru_cache(2)(lambda epoch: np.random.default_rng([seed, epoch]).permutation(len(objective.t)))
        limit = MINI_BATCH_STEPS if steps is None else min(steps, MAX_MINI_BATCH_STEPS)
        super().__init__(start, self._updates(objective.inward(start), limit))

    def position(self, k: int) -> Array:
        return self.objective.inward(self.weights(k))

    def rows(self, k: int) -> Array:
        """The points that step k, counted from 1, uses."""
        epoch, place = divmod(k - 1, len(self.objective.t) // self._size)
        return self._order(epoch)[place * self._size : (place + 1) * self._size]

    def _updates(self, v: Array, limit: int) -> Steps:
        ceiling = _ceiling(self.objective, v)
        for k in range(1, limit + 1):
            with np.errstate(all="ignore"):
                v = v - self.eta * self.objective.gradient(v, self.rows(k))
            if not _can_be_shown(self.objective, v):
                return "diverged"
            yield self.objective.outward(v)
            if self.objective.mse(v) > ceiling:
                return "diverged"
        return "limit"


Descent = BatchDescent | MiniBatchDescent
