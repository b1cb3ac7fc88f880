"""Points with their targets."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array, frozen, sealed
from hyperplane_gui.core.versions import extended, patched
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST, subscript

MAX_ROWS, MAX_FEATURES, MAX_CELLS, MAX_CLASSES = 5_000_000, 1_000, 50_000_000, 10
TWO_CLASSES = ("−1", "+1")


def plain_names(dimension: int) -> tuple[str, ...]:
    """x₁, x₂, …, or just x."""
    return ("x",) if dimension == 1 else tuple(f"x{subscript(j + 1)}" for j in range(dimension))


def has_both_classes(t: Array) -> bool:
    """Whether some of the targets t = ±1 are positive, and some are not."""
    return bool(0 < np.count_nonzero(t > 0) < len(t))


def check_size(rows: int, features: int) -> None:
    if rows > MAX_ROWS:
        raise Refusal(tr("There are more rows than the limit of {limit}.", limit=f"{MAX_ROWS:,}"))
    if features > MAX_FEATURES:
        raise Refusal(tr("There are more features than the limit of {limit}.", limit=f"{MAX_FEATURES:,}"))
    if rows * features > MAX_CELLS:
        raise Refusal(tr("There are more cells than the limit of {limit}.", limit=f"{MAX_CELLS:,}"))


@dataclass(frozen=True, eq=False)
class Dataset:
    """N points X, of shape (N, D), and their targets, of shape (N,).

    With `classes`, a target is an index into it, and of two classes the second is the positive one.
    Without, a target is a real number to predict. Names are the user's text, never markup.
    """

    X: Array
    targets: Array
    classes: tuple[str, ...] = ()
    features: tuple[str, ...] = ()
    target: str = "t"

    def __post_init__(self) -> None:
        X, given = frozen(self.X), np.asarray(self.targets)
        if X.ndim != 2 or not X.shape[1] or given.shape != X.shape[:1]:
            raise Refusal(tr("X must have one row for each target, and at least one column."))
        check_size(*X.shape)
        if len(self.classes) > MAX_CLASSES:
            raise Refusal(tr("There are more classes than the limit of {limit}.", limit=MAX_CLASSES))
        object.__setattr__(self, "X", X)
        if len(X) and not all(float(a.min()) >= -LARGEST and float(a.max()) <= LARGEST for a in (self.bounds, given)):
            raise Refusal(tr("Every value must be a finite number no larger than 1e100."))
        if self.classes and len(X) and not (given.min() >= 0 and given.max() < len(self.classes)):
            raise Refusal(tr("A point belongs to a class that does not exist."))
        if len(self.features) not in (0, X.shape[1]):
            raise Refusal(tr("There must be one name for each feature."))
        object.__setattr__(self, "targets", frozen(given, np.uint8 if self.classes else float))
        object.__setattr__(self, "features", self.features or plain_names(X.shape[1]))

    @classmethod
    def of_signs(cls, X: Any, t: Any, features: tuple[str, ...] = ()) -> "Dataset":
        """Two classes named −1 and +1; a positive t is +1."""
        return cls(X, np.asarray(t) > 0, TWO_CLASSES, features)

    def __len__(self) -> int:
        return len(self.X)

    @property
    def dimension(self) -> int:
        return self.X.shape[1]

    @cached_property
    def bounds(self) -> Array:
        """The least and the greatest of each feature, of shape (2, D); zeros when there are no points."""
        return sealed(np.array([self.X.min(0), self.X.max(0)]) if len(self) else np.zeros((2, self.dimension)))

    def added(self, X: Array, targets: Any) -> "Dataset":
        X = np.reshape(X, (len(np.atleast_2d(X)), self.dimension))
        targets = np.broadcast_to(np.asarray(targets, self.targets.dtype), len(X))
        return replace(self, X=extended(self.X, X), targets=extended(self.targets, targets))

    def moved(self, rows: Any, X: Array) -> "Dataset":
        return replace(self, X=patched(self.X, rows, X))

    def retargeted(self, rows: Any, targets: Any) -> "Dataset":
        changed = self.targets.copy()
        changed[rows] = targets
        return replace(self, targets=changed)

    def without(self, rows: Any) -> "Dataset":
        kept = np.ones(len(self), bool)
        kept[rows] = False
        X = np.empty((np.count_nonzero(kept), self.dimension), order="F")
        for j in range(self.dimension):
            X[:, j] = self.X[:, j][kept]
        return replace(self, X=sealed(X), targets=self.targets[kept])
