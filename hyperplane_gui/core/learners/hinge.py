"""Minimise ½‖w‖² + C·Σ max(0, 1 − t·y) exactly, by a primal active-set method.

The objective is made of quadratic pieces that meet where a point is on the margin. Some points, at most D + 1, are
held on the margin while the line moves downhill; one more is held when it stops the descent, and one is let go when
its multiplier a leaves the box 0 ≤ a ≤ C (PRML 7.33). A step may carry any number of other points across the margin.
"""

import math

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array, row_blocks
from hyperplane_gui.core.learners import interior
from hyperplane_gui.core.learners.task import WIDE
from hyperplane_gui.core.learners.unit_box import UnitBox
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.run import Steps

# Each margin is moved by its own trace, or points on a grid would tie and the search could go in circles.
# The last step solves for the true margins.
JITTER, ROUNDS = 1e-10, 4
STIFFEST = 1e-250


def minimise(X: Array, t: Array, initial: Array, C: float) -> Steps:
    """Yield (w0; w) after each move. With an infinite C, `initial` must already have t·y ≥ 1 everywhere."""
    search = _Search(X, t, C, initial)
    jitter = JITTER
    for _ in range(ROUNDS):
        search.begin(jitter)
        if jitter == JITTER and math.isfinite(C) and X.shape[1] >= WIDE:
            yield from search.leap()
        for _ in range(1000 + 200 * X.shape[1]):
            checkpoint()
            if search.descend():
                yield search.weights()
            elif not search.release():
                break
        else:
            break
        if search.finish():
            yield search.weights()
            return "converged"
        jitter = min(jitter / 100, JITTER * float(np.abs(search.v).max()))
    return "limit"


class _Search:
    """Works on the rows A = t·(1, z) of scaled features, where ½‖w‖² is in proportion to ½Σ H·v².

    v[0] is the bias less the larger class's target. A small C leaves y very near that target, so no digits are lost.
    """

    def __init__(self, X: Array, t: Array, C: float, initial: Array) -> None:
        N, D = X.shape
        self.box = box = UnitBox.of(X)
        # Elimination pivots in the order of the columns, and must spend the cheapest weights first.
        self.order = np.concatenate(([0], 1 + np.argsort(-box.scale)))
        self.A = np.empty((N, D + 1), order="F")
        self.A[:, 0] = t
        self.t = self.A[:, 0]
        for block in row_blocks(X):
            self.A[block, 1:] = box.apply(X[block])[:, self.order[1:] - 1] * t[block, None]
        scales = box.scale[box.varying] if box.varying.any() else box.scale
        unit = float(scales.min()) / 1024
        self.H = np.concatenate(([0.0], np.clip((unit / box.scale[self.order[1:] - 1]) ** 2, STIFFEST, 1.0)))
        self.settled = False  # whether v is the minimum of the present piece
        self.C = C if math.isinf(C) else min(max(C * unit * unit, 1e-290), 1e40)
        self.positives = int(np.count_nonzero(t > 0))
        self.larger = 1.0 if 2 * self.positives > N else -1.0
        self.margin = np.where(t == self.larger, np.int8(0), np.int8(2))  # the A·v of a point on the margin
        with np.errstate(all="ignore"):
            self.v = box.coordinates(initial)[self.order]
        if math.isfinite(C) and not np.abs(self.v).max() < 1e6:
            self.v = np.zeros(D + 1)

    def begin(self, jitter: float) -> None:
        traces = np.random.default_rng(0).random(len(self.A))
        self.goal = self.margin - np.maximum(jitter, self.margin * np.float64(1e-14)) * traces
        self.visited: set[tuple[int, ...]] = set()
        self._balance()

    def leap(self) -> list[Array]:
        """Go to the interior-point guess, if there is one, and hold its margin. Returns (w0; w) along the way."""
        with np.errstate(over="ignore"):
            guess = interior.approach(self.A, self.goal, self.H / self.C)
        if guess is None:
            return []
        path, stiffness = guess
        steps = []
        for v in path:
            self.v = v
            steps.append(self.weights())
        near = np.flatnonzero(np.abs(self.A @ self.v - self.goal) < 1e-4 * min(np.abs(self.v).max(), 1.0))
        near = near[np.argsort(-stiffness[near])[: len(self.v)]]
        lengths = np.abs(np.linalg.qr(self.A[near].T)[1].diagonal())
        held = near[lengths > 1e-6]  # each adds a direction to those before it, as a copy of a point does not
        if not len(held):
            self._balance()
            return steps
        Q, R = np.linalg.qr(self.A[held].T)
        self.v = self.v + Q @ np.linalg.solve(R.T, self.goal[held] - self.A[held] @ self.v)
        self.held, self.inside = held.tolist(), self.A @ self.v < self.goal
        self.inside[held] = False
        return steps

    def weights(self) -> Array:
        v = np.empty_like(self.v)
        v[self.order] = self.v
        v[0] += self.larger
        return self.box.weights(v)

    def descend(self) -> bool:
        """Move towards the minimum of the present piece. False if v is there, with the multipliers in `a`."""
        if self.settled:
            return False
        target = self._solve(self.goal[self.held])
        step = target - self.v
        if len(self.held) == len(step):
            self.v = target
            return False
        rate = self.A @ step
        rate[self.held] = 0.0
        noise = 64 * EPS * float(np.abs(step).sum() + np.abs(self.v).sum())
        short = self.A @ self.v
        np.subtract(self.goal, short, out=short)
        # The points that would reach the margin within the step.
        rising, falling = (rate > noise) & (rate > short), (rate < -noise) & (rate < short)
        rows = np.flatnonzero((rising & self.inside) | (falling & ~self.inside))
        rate, short = rate[rows], short[rows]
        times = np.maximum(short / rate, 0.0)
        size = float(np.abs(step[1:]).max())  # divided out, because its square may underflow
        curvature = size * float(self.H[1:] @ (step[1:] / size) ** 2) if size else 0.0
        time, crossed, stopper = _line_search(times, rate / (size or 1.0), curvature, self.C)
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
        piece = (int(np.count_nonzero(self.inside)), *sorted(self.held))
        # Every move goes down, so only rounding can lead back to the same piece.
        if self.excess[worst] <= 0 or piece in self.visited:
            return False
        self.visited.add(piece)
        self.inside[self.held.pop(worst)] = self.a[worst] > 0
        self.settled = False
        if not self.held:
            self._balance()
        return True

    def finish(self) -> bool:
        """Solve for the true margins. False if that puts a point on the other side of one than was assumed."""
        self.v = self._solve(self.margin[self.held])
        beyond = self.A @ self.v - self.margin
        beyond[self.inside] *= -1
        size = float(np.abs(self.v).sum())
        if beyond.min() < -min(1e-8 * min(size, 1.0) + 1024 * EPS * size, 0.01):
            return False
        # If no multiplier is strictly inside the box, w0 is free within a range. Take its middle.
        kinks, k = self.t * (self.margin - self.A[:, 1:] @ self.v[1:]), self.positives
        self.v[0] = np.partition(kinks, (k - 1, k))[k - 1 : k + 1].sum() / 2
        return True

    def _balance(self) -> None:
        """Take the best w0 for the present w: it leaves as many points of each class inside the margin."""
        kinks = self.t * (self.goal - self.A[:, 1:] @ self.v[1:])
        ranked = np.argpartition(kinks, self.positives - 1)
        below = np.zeros(len(kinks), dtype=bool)
        below[ranked[: self.positives]] = True
        row = int(ranked[self.positives - 1])
        self.inside = (below != (self.t > 0)) & math.isfinite(self.C)
        self.v[0], self.held, self.inside[row], self.settled = kinks[row], [row], False, False

    def _solve(self, goals: Array) -> Array:
        """The minimum of the piece: H·v = Σ a·A over the held points + C·Σ A over those inside (7.29), A·v = goals."""
        n, held, C = len(self.v), self.A[self.held], self.C
        system = np.zeros((n + len(held),) * 2)
        system.flat[: n * (len(system) + 1) : len(system) + 1] = self.H
        system[:n, n:], system[n:, :n] = -held.T, held
        # The part that grows with C is found apart, so that a large C cannot magnify its rounding.
        sides = np.zeros((len(system), 2))
        sides[n:, 0] = goals
        count = np.count_nonzero(self.inside)
        if count:
            sides[:n, 1] = self.inside.astype(float) @ self.A
        try:
            fixed, growing = np.linalg.solve(system, sides).T
        except np.linalg.LinAlgError:
            if self.H[1:].min() > 1e-9:
                raise
            # Collinear features so large that their weights' cost rounds away. Costing more, they are still cheap.
            self.H[1:] = np.maximum(self.H[1:], 1e3 * self.H[1:].min())
            return self._solve(goals)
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
