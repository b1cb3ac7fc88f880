"""The perceptron (PRML 4.1.7): visit the points again and again, and if t·y ≤ 0, w += η·t·x and w0 += η·t (4.55)."""

import time
from array import array
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import LARGEST_WEIGHT, Hyperplane
from hyperplane_gui.core.learners.mistakes import (
    MOST_FOR_GRAM,
    GramSweeper,
    PlaneSweeper,
    ScanSweeper,
    Sweeper,
)
from hyperplane_gui.core.learners.record import Record
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.learners.whole_numbers import in_common_units, whole_numbers
from hyperplane_gui.core.run import SLICE_SECONDS, Run, Stop
from hyperplane_gui.text.language import Refusal, tr

MAX_UPDATES = 20_000_000  # a run stops with "limit" here too, which bounds its time and its memory
EPOCHS_REMEMBERED = 16_384  # later ones are remembered sparsely, so a cycle among them is noticed a little late


@dataclass(frozen=True, eq=False)
class Update:
    """One step, with everything needed to check it by hand. Epochs count from 1, and are None when choosing by hand."""

    row: int
    epoch: int | None
    x: Array
    t: int
    before: Hyperplane
    after: Hyperplane

    @property
    def y_before(self) -> float:
        return float(self.before.score(self.x))

    @property
    def y_after(self) -> float:
        return float(self.after.score(self.x))


class MistakeRun(Run):
    """One step is one update. The record is the row each update used, and the weights at regular checkpoints."""

    _length: int
    _ends: "array[int]"  # the number of updates made when each epoch began
    _order: Array | None  # of this epoch; None is in turn
    _position: int

    def __init__(self, X: Array, t: Array, settings: Settings, initial: Array, unit: Fraction, sweeper: Sweeper):
        self.X, self.t, self.settings = X, t, settings
        self._initial, self._unit, self._sweeper, self._record = initial, unit, sweeper, sweeper.record
        self._checkpoints, self._spacing = [sweeper.v.copy()], max(1024, 16 * len(sweeper.v))
        self._random = np.random.default_rng(settings.seed) if settings.order == "shuffled" else None
        self.repeats: int | None = None  # of a cycle: the epoch that began with the weights the run ended with
        self._begin(0)

    def __len__(self) -> int:
        return self._length

    @property
    def updates(self) -> int:
        return self._length

    @property
    def epochs(self) -> int:
        """The epochs completed, the last and clean one included."""
        return len(self._ends) - 1

    @property
    def done(self) -> float:
        return max(self.epochs / self.settings.max_epochs, self._length / MAX_UPDATES)

    def weights(self, k: int) -> Array:
        if not 0 <= k <= self._length:
            raise IndexError(k)
        if k == 0:
            return self._initial.copy()
        return self._scaled(k) * float(self._unit.numerator) / float(self._unit.denominator)

    def path(self, first: int, last: int) -> Array:
        """The weights after each step from `first` to `last`, one row for each."""
        steps = self._sweeper.steps[self._record.rows(first, last)]
        return np.cumsum(np.vstack((self._scaled(first), steps)), axis=0) * float(self._unit)

    def epoch_of(self, k: int) -> int | None:
        """The epoch of step k, both counted from 1. Choosing by hand has no epochs."""
        return None if self.settings.order == "by-hand" else bisect_left(self._ends, k)

    def in_mid_epoch(self, k: int) -> bool:
        """Whether the epoch of step k is not known to end with it."""
        return self._ends[bisect_right(self._ends, k, 1) - 1] < k

    def epoch_errors(self, k: int | None = None) -> Array:
        """How many points were found wrong in each epoch, up to step k. The last epoch may be under way."""
        k = self._length if k is None else k
        ends = np.array(self._ends[: bisect_right(self._ends, k, 1)], int)  # by hand, they begin at the last choice
        return np.diff(ends if ends[-1] >= k else np.append(ends, k))

    def best(self, k: int | None = None) -> int:
        """The first step, up to k, whose line had the fewest errors: the line in the pocket.

        With more than `MOST_FOR_GRAM` points, errors are counted only every so many steps.
        """
        bests = self._sweeper.bests
        return bests[bisect_right(bests, self._length if k is None else k) - 1]

    def extend(self, steps: int) -> None:
        self._record.pack()
        # Within this loop, updates are counted from the start of the recent rows.
        sweeper, rows, earlier, n = self._sweeper, self._record.recent, self._record.earlier, len(self.X)
        deadline, goal = time.perf_counter() + SLICE_SECONDS, min(self._length + steps, MAX_UPDATES) - earlier
        stop, until = self.stop, self._length - earlier
        while stop is None and len(rows) < goal:
            if len(rows) == until:
                until = min(goal, len(self._checkpoints) * self._spacing - earlier)
            self._position = sweeper.sweep(self._order, self._position, until - len(rows))
            if len(rows) == until:
                sweeper.review()
                self._keep_checkpoint()
            if self._position == n:
                stop = self._end_epoch(earlier + len(rows))
            if time.perf_counter() > deadline:
                break
        # An occasional count must not fall where the clock ran out, or the pocket would depend on the machine.
        if stop or isinstance(sweeper, GramSweeper):
            sweeper.review()
        self._length = len(self._record)
        self.stop = stop or ("limit" if self._length >= MAX_UPDATES else None)

    def _choose(self, row: int, k: int) -> None:
        self._sweeper.rewind(k, self._scaled(k), self._scaled(self.best(k)))
        del self._checkpoints[k // self._spacing + 1 :]
        self._sweeper.use(row)
        self._keep_checkpoint()
        self._begin(k + 1)

    def _begin(self, k: int) -> None:
        self._length, self._ends, self.stop, self.repeats = k, array("I", [k]), None, None
        self._sweeper.load(self._sweeper.v, self._spacing)
        self._seen = {hash(self._sweeper.v.tobytes()): 1}
        self._next_epoch()

    def _next_epoch(self) -> None:
        self._position, self._order = 0, None  # the old order is freed before the new one is made
        if self._random is not None:
            self._order = self._random.permutation(len(self.X))

    def _end_epoch(self, updates: int) -> Stop | None:
        ends = self._ends
        ends.append(updates)
        if ends[-1] == ends[-2]:
            return "converged"
        epoch = len(ends)  # the one about to begin
        if self._random is None:
            key = hash(self._sweeper.v.tobytes())
            if key in self._seen:
                self.repeats = self._seen[key]
                return "cycle"
            if epoch < EPOCHS_REMEMBERED or epoch % 256 == 0:
                self._seen[key] = epoch
        if epoch > self.settings.max_epochs:
            return "limit"
        self._next_epoch()
        return None

    def _keep_checkpoint(self) -> None:
        if len(self._record) == len(self._checkpoints) * self._spacing:
            self._checkpoints.append(self._sweeper.v.copy())
            self._sweeper.load(self._sweeper.v, self._spacing)

    def _scaled(self, k: int) -> Array:
        """The weights after k steps in the run's own unit, added up in the order in which they first were."""
        index, since = divmod(k, self._spacing)
        steps = self._sweeper.steps[self._record.rows(k - since, k)]
        return np.cumsum(np.vstack((self._checkpoints[index], steps)), axis=0)[-1]


class PerceptronRun(MistakeRun):
    def __init__(self, X: Array, t: Array, settings: Settings, initial: Array | None = None) -> None:
        n, Z = len(X), signed_inputs(X, t, settings.bias)
        initial = np.zeros(Z.shape[1]) if initial is None else np.asarray(initial, float) + 0.0
        if not settings.bias:
            initial[0] = 0
        check_rate(Z, settings, initial)
        unit, rate, v = in_common_units(Fraction(repr(float(settings.eta))) / whole_numbers(Z), initial)
        kind = GramSweeper if n <= MOST_FOR_GRAM else PlaneSweeper if len(v) == 3 else ScanSweeper
        super().__init__(X, t, settings, initial, unit, kind(Z, rate, v, Record(n)))

    def update(self, k: int) -> Update:
        """Step k, counted from 1: the one that leads from weights(k − 1) to weights(k)."""
        before, after = (Hyperplane.from_weights(self.weights(j)) for j in (k - 1, k))
        row = self._record.row(k - 1)
        return Update(row, self.epoch_of(k), self.X[row], int(self.t[row]), before, after)

    def choose(self, row: int, k: int | None = None) -> None:
        """By hand: make this wrong point the step after step k, in place of any later steps.

        `extend` then carries on in turn from the first point. Nobody else may read the run meanwhile.
        """
        k = len(self) if k is None else k
        if self.t[row] * Hyperplane.from_weights(self.weights(k)).score(self.X[row]) > 0:
            raise Refusal(tr("That point is already right, so the perceptron leaves it alone. Choose a wrong one."))
        self._choose(row, k)


def signed_inputs(X: Array, t: Array, bias: bool) -> Array:
    """z = t·(1; x) for each point; t·(0; x) without bias."""
    Z = np.empty((len(X), X.shape[1] + 1))
    Z[:, 0] = t if bias else 0
    np.multiply(X, t[:, None], out=Z[:, 1:])
    return Z


def check_rate(Z: Array, settings: Settings, initial: Array) -> None:
    if len(Z) and settings.eta * max(Z.max(), -Z.min()) * MAX_UPDATES + np.abs(initial).max() > LARGEST_WEIGHT:
        raise Refusal(tr("η is so large for these points that the weights could pass 1e200."))


def start(X: Array, t: Array, settings: Settings, initial: Array | None = None) -> PerceptronRun:
    """Begin on points X, (N, D), with targets t = ±1, from the weights (w0; w), or from zero. Without bias, w0 = 0."""
    return PerceptronRun(np.asarray(X, float), np.asarray(t), settings, initial)
