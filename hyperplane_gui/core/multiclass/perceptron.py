"""The perceptron for K classes: if a rival's y_j is as large as the point's own y_k, w_k += η·x and w_j −= η·x.

The rival is the other class with the largest y, and the first of several. The biases move by η likewise.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array
from hyperplane_gui.core.learners.mistakes import Sweeper
from hyperplane_gui.core.learners.perceptron import MistakeRun, check_rate
from hyperplane_gui.core.learners.record import Record
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.learners.whole_numbers import in_common_units, whole_numbers
from hyperplane_gui.core.multiclass.machine import Machine
from hyperplane_gui.text.language import Refusal, tr

WIDEST = 4096  # points scored at once


@dataclass(frozen=True, eq=False)
class MachineUpdate:
    """One step: the point x in `row` belongs to `target`, and `rival` scored at least as high."""

    row: int
    epoch: int | None
    x: Array
    target: int
    rival: int
    before: Machine
    after: Machine


class _Steps:
    """The change to all the weights for an update coded as row·K + rival. Only those asked for are built."""

    def __init__(self, Z: Array, targets: Array, classes: int, rate: float) -> None:
        self._Z, self._targets, self._signs = Z, targets, rate * np.eye(classes)

    def __getitem__(self, codes: Array | int) -> Array:
        rows, rivals = np.divmod(codes, len(self._signs))
        signs = self._signs[self._targets[rows]] - self._signs[rivals]
        steps = signs[..., None] * self._Z[rows][..., None, :]
        return steps.reshape(*np.shape(codes), len(self._signs) * self._Z.shape[1])


class _RivalSweeper(Sweeper):
    """Z holds the rows (1; x), and v the K weight vectors end to end."""

    def __init__(self, Z: Array, targets: Array, classes: int, rate: float, v: Array) -> None:
        self._targets, self._classes, self._rate = targets, classes, rate
        self._starts = np.arange(WIDEST) * classes
        super().__init__(Z, 1.0, v, Record(len(Z) * classes))
        self.steps = _Steps(Z, targets, classes, rate)
        self._reach = np.tile(self._reach, classes)
        self._stride = rate * self._reach

    def rival(self, row: int, v: Array) -> int | None:
        """The class that takes this point from its own under the weights v, ties within rounding included."""
        V, z, own = v.reshape(self._classes, -1), self.Z[row], int(self._targets[row])
        y = V.dot(z).tolist()
        mine, y[own] = y[own], -np.inf
        best = max(y)
        if best >= mine or mine - best <= 2 * (len(z) + 1) * EPS * (np.abs(V).max(axis=0) @ np.abs(z)):
            return int(y.index(best))
        return None

    def sweep(self, order: Array | None, position: int, updates: int) -> int:
        Z, V, width = self.Z, self.v.reshape(self._classes, -1), 64
        end = min(len(Z), position + 8 * WIDEST)
        while updates and position < end:
            window = slice(position, position + width) if order is None else order[position : position + width]
            Y = Z[window].dot(V.T)
            cells, own = Y.ravel(), self._starts[: len(Y)] + self._targets[window]
            least = cells[own] - self._slack
            cells[own] = -np.inf
            found = (least[:, None] <= Y).tobytes().find(1) // self._classes
            if found < 0:
                position, width = position + len(Y), min(2 * width, WIDEST)
                continue
            row = position + found if order is None else int(order[position + found])
            position, width = position + found + 1, min(32 + 2 * found, WIDEST)
            if (rival := self.rival(row, self.v)) is not None:
                step = self._rate * Z[row]
                V[self._targets[row]] += step
                V[rival] -= step
                self.record.recent.append(row * self._classes + rival)
                updates -= 1
        return position

    def _errors(self, v: Array) -> int:
        V = v.reshape(self._classes, -1)
        return Machine(np.column_stack((np.zeros(len(V)), V))).errors(self.Z, self._targets)


class MachinePerceptronRun(MistakeRun):
    """One step is one update, and `weights(k)` has a row for each class."""

    def __init__(
        self, X: Array, targets: Array, classes: int, settings: Settings, initial: Array | None = None
    ) -> None:
        self.classes = classes
        W = np.zeros((classes, X.shape[1] + 1)) if initial is None else np.array(initial, float, order="C")
        Z = np.empty((len(X), X.shape[1] + 1))
        Z[:, 0], Z[:, 1:] = settings.bias, X
        W[:, 0] *= settings.bias
        check_rate(Z, settings, W)
        unit, rate, v = in_common_units(Fraction(repr(float(settings.eta))) / whole_numbers(Z), W.ravel())
        self._rivals = _RivalSweeper(Z, targets, classes, rate, v)
        super().__init__(X, targets, settings, W.ravel() + 0.0, unit, self._rivals)

    def weights(self, k: int) -> Array:
        return super().weights(k).reshape(self.classes, -1)

    def update(self, k: int) -> MachineUpdate:
        """Step k, counted from 1: the one that leads from weights(k − 1) to weights(k)."""
        before, after = Machine(self.weights(k - 1)), Machine(self.weights(k))
        row, rival = divmod(self._record.row(k - 1), self.classes)
        return MachineUpdate(row, self.epoch_of(k), self.X[row], int(self.t[row]), rival, before, after)

    def choose(self, row: int, k: int | None = None) -> None:
        """By hand: make this wrong point the step after step k, in place of any later steps."""
        k = len(self) if k is None else k
        if (rival := self._rivals.rival(row, self._scaled(k))) is None:
            raise Refusal(tr("That point is already right, so the perceptron leaves it alone. Choose a wrong one."))
        self._choose(row * self.classes + rival, k)
