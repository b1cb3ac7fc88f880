"""Values derived from the Classify tab's points, whatever the line. One `Problem` lasts until the points change."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from hyperplane_gui.core.arrays import Array, column_reach, sealed
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset, plain_names
from hyperplane_gui.core.scaling import Scaling
from hyperplane_gui.worksheet.classification import Classification, Split


@dataclass(frozen=True, eq=False)
class Problem:
    """Every array has one row for each point, except those of `training`. Use the object itself as a job's key."""

    data: Dataset
    scaling: Scaling | None
    basis: Basis | None
    signs: tuple[int, ...]  # the t of each class; 0 for a class that is out of play
    split: Split | None

    def __len__(self) -> int:
        return len(self.data)

    @cached_property
    def Z(self) -> Array:
        """The points as drawn, of shape (N, D)."""
        return self.scaling.standard(self.data.X) if self.scaling else self.data.X

    @cached_property
    def Phi(self) -> Array:
        """The points as the weights see them, of shape (N, M)."""
        return self.basis.expand(self.Z) if self.basis else self.Z

    @cached_property
    def t(self) -> Array:
        """+1, −1, or 0 for a point whose class is out of play."""
        if self.signs == (-1, 1):
            return sealed(self.data.targets.view(np.int8) * np.int8(2) - np.int8(1))
        return sealed(np.array(self.signs, np.int8)[self.data.targets])

    @cached_property
    def test(self) -> Array | None:
        """Which points are held out, if any are."""
        if not self.split:
            return None
        test = np.zeros(len(self), bool)
        test[self.split.rows] = True
        return sealed(test)

    @cached_property
    def training_rows(self) -> Array:
        """The row of each point of `training`."""
        return sealed(np.flatnonzero(self._trained))

    @cached_property
    def training(self) -> tuple[Array, Array]:
        """Φ and t = ±1 of the points that learners see: those in play, less the test points."""
        if self._trained.all():
            return self.Phi, sealed(self.t.astype(float))
        rows = self.training_rows
        return sealed(np.asfortranarray(self.Phi[rows])), sealed(self.t[rows].astype(float))

    @cached_property
    def reach(self) -> Array:
        """The largest size of each column of Φ."""
        if self.basis:
            return column_reach(self.Phi)
        return np.abs(self.scaling.standard(self.data.bounds) if self.scaling else self.data.bounds).max(axis=0)

    @cached_property
    def groups(self) -> Array:
        """0 and 1 for the negative and positive training points, 2 and 3 for the test points, and 4 out of play."""
        groups = (self.t > 0).view(np.uint8)
        if self.test is not None:
            groups = groups + self.test.view(np.uint8) * np.uint8(2)
        return sealed(np.where(self.t == 0, np.uint8(4), groups) if 0 in self.signs else groups)

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """Symbols for the columns of Z, in plain text that formulas accept too: x₁, or z₁ when standardised."""
        names = plain_names(self.data.dimension)
        return tuple(name.replace("x", "z") for name in names) if self.scaling else names

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """Symbols for the columns of Φ: x₁, z₁, x₁x₂, φ₃."""
        if not self.basis:
            return self.inputs
        names = (f"({name})" if "+" in name else name for name in self.basis.names())
        return tuple(name.replace("x", "z") if self.scaling else name for name in names)

    @property
    def _trained(self) -> Array:
        return self.t != 0 if self.test is None else (self.t != 0) & ~self.test


_in_use: WeakValueDictionary[tuple[Any, ...], Problem] = WeakValueDictionary()


@lru_cache(maxsize=1)
def _problem(*inputs: Any) -> Problem:
    """The same object for as long as anyone holds it, or two windows would restart each other's jobs for ever."""
    return _in_use.setdefault(inputs, Problem(*inputs))


def problem_of(state: Classification) -> Problem:
    """With a machine every class is in play: take targets from `data.targets[training_rows]`."""
    against_rest = state.negative is None or state.machine is not None
    classes = range(len(state.data.classes))
    signs = tuple(1 if k == state.positive else -1 if against_rest or k == state.negative else 0 for k in classes)
    return _problem(state.data, state.scaling, state.basis, signs, state.split)
