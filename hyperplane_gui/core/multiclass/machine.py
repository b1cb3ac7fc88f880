"""Several discriminants, and the rule that turns their values into one of K classes (PRML 4.1.2)."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Literal, get_args

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array, blocks, column_reach, frozen
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import subscript

Scheme = Literal["largest", "one-versus-rest", "one-versus-one"]
SCHEMES: tuple[Scheme, ...] = get_args(Scheme)
NOBODY = -1  # the winner where the discriminants tie or contradict each other


def class_name(k: int) -> str:
    """The book's name for the class with index k: C₁, C₂, …"""
    return f"C{subscript(k + 1)}"


def pairs(classes: int) -> list[tuple[int, int]]:
    """Every (j, k) with j < k, in the order of the rows of one-versus-one. Of each pair, k is the positive class."""
    return list(combinations(range(classes), 2))


def row_count(classes: int, scheme: Scheme) -> int:
    return math.comb(classes, 2) if scheme == "one-versus-one" else classes


@dataclass(frozen=True, eq=False)
class Machine:
    """W has one row (w0; w) for each discriminant: one for each class, or in one-versus-one for each of `pairs`."""

    W: Array
    scheme: Scheme = "largest"

    def __post_init__(self) -> None:
        try:
            W = frozen(self.W)
        except (TypeError, ValueError):
            W = np.empty(0)
        object.__setattr__(self, "W", W)
        shaped = W.ndim == 2 and self.scheme in SCHEMES and self.classes >= 2
        if not (shaped and len(self.lines) == row_count(self.classes, self.scheme)):
            raise Refusal(tr("There must be one row of weights for each class, or for each pair of classes."))

    @classmethod
    def zero(cls, classes: int, dimension: int, scheme: Scheme = "largest") -> "Machine":
        return cls(np.zeros((row_count(classes, scheme), dimension + 1)), scheme)

    @property
    def classes(self) -> int:
        rows = len(self.W)
        return (1 + math.isqrt(1 + 8 * rows)) // 2 if self.scheme == "one-versus-one" else rows

    @property
    def dimension(self) -> int:
        return self.W.shape[1] - 1

    @cached_property
    def lines(self) -> tuple[Hyperplane, ...]:
        """Each discriminant by itself."""
        return tuple(Hyperplane.from_weights(row) for row in self.W)

    def same(self, other: "Machine") -> bool:
        return self.scheme == other.scheme and np.array_equal(self.W, other.W)

    def scores(self, Phi: Any) -> Array:
        """y_k(x) = w_kᵀφ + w_k0 (4.9), of shape (N, discriminants), each rounded to 0 as `Hyperplane.score` does."""
        return np.array([line.score(Phi) for line in self.lines]).T

    def heights(self, Phi: Array) -> Array:
        """The y_k as they come out, unchecked and unrounded, with a row for each discriminant."""
        if len(self.W) > 2 * self.dimension:  # adding a row of ones is then less work than adding each w0
            padded = np.empty((1 + self.dimension, len(Phi)))
            padded[0], padded[1:] = 1.0, Phi.T
            return self.W @ padded
        Y = self.W[:, 1:] @ Phi.T
        Y += self.W[:, :1]
        return Y

    def leaders(self, Y: Array, doubt: Any = 0.0) -> Array:
        """The winner for each column of `heights`; `NOBODY` too if an error of `doubt` in each y could change it."""
        return self._judged(Y, doubt)[0]

    def _judged(self, Y: Array, doubt: Any) -> tuple[Array, Array]:
        """The `leaders`, and which of them the doubt may have decided. Votes can contradict each other without it."""
        if self.scheme == "largest":
            found = _leader(Y, Y.max(axis=0) - 2 * doubt)
            return found, found == NOBODY
        above, below = (doubt < Y).view(np.int8), (-doubt > Y).view(np.int8)
        close = np.bitwise_and.reduce(above | below, axis=0) == 0
        if self.scheme == "one-versus-rest":
            return _leader(1 - below, above.max(axis=0)), close
        # A y of 0 could go either way, so a class might still get every vote that it has not lost.
        won = self._votes(above, below)
        return _leader(self._votes(1 - below, 1 - above) if close.any() else won, won.max(axis=0)), close

    def _votes(self, above: Array, below: Array) -> Array:
        """For each class, how many of its pairs' discriminants are on its side."""
        votes = np.zeros((self.classes, above.shape[1]), np.int8)
        end = 0
        for j in range(self.classes - 1):  # the rows of j against each later class lie together
            start, end = end, end + self.classes - 1 - j
            votes[j + 1 :] += above[start:end]
            votes[j] += below[start:end].sum(axis=0, dtype=np.int8)
        return votes

    def winners(self, Phi: Any, reach: Array | None = None) -> Array:
        """The class of each row of Phi, or `NOBODY` where it is ambiguous, or tied within rounding.

        `reach`, the largest size of each column of Phi, saves a pass over the points if it is known.
        """
        Phi = np.atleast_2d(np.asarray(Phi, float))
        winners, widest = np.empty(len(Phi), np.int8), Hyperplane.from_weights(np.abs(self.W).max(axis=0))
        if reach is None:
            reach = column_reach(Phi)
        doubt = 2 * (self.dimension + 2) * EPS * widest.score(reach)
        for block in blocks(len(Phi), 16384):
            checkpoint()
            rows = Phi[block]
            winners[block], close = self._judged(self.heights(rows), doubt)
            if len(unclear := np.flatnonzero(close)):
                rows = rows[unclear]
                own = widest.rounding(rows) if self.scheme == "largest" else 0.0
                winners[block.start + unclear] = self.leaders(self.scores(rows).T, own)
        return winners

    def errors(self, Phi: Array, targets: Array) -> int:
        """How many points are not won by their own class. An ambiguous point is one."""
        return int(np.count_nonzero(self.winners(Phi) != targets))

    def confusion(self, Phi: Array, targets: Array) -> Array:
        return confusion(targets, self.winners(Phi), self.classes)


def widened(W: Array, present: Array) -> Array:
    """Add a row for each class without points. It lies below the mean of the others, so it wins nowhere."""
    whole = np.tile(W.mean(axis=0), (len(present), 1))
    whole[:, 0] -= max(1.0, float(np.abs(W[:, 0]).max()))
    whole[present] = W
    return whole


def _leader(most: Array, best: Array) -> Array:
    """For each column of `most`, the row that reaches `best`, if only one does."""
    # Row k counts K + k, so that the sum lies from K to 2K − 1 exactly when one row reaches.
    K = len(most)
    marks = np.arange(K, 2 * K, dtype=np.min_scalar_type(2 * K * K))[:, None]
    leader = ((most >= best).view(np.uint8) * marks).sum(axis=0, dtype=marks.dtype) - marks[0]
    return leader.astype(np.int8) | -(leader >= K).view(np.int8)  # NOBODY has every bit set


def confusion(targets: Array, winners: Array, classes: int) -> Array:
    """Counts of shape (K, K + 1): a row for each true class, a column for each winner, and last for `NOBODY`."""
    counts = np.zeros(classes * (classes + 1), np.intp)
    for rows in blocks(len(targets)):
        cells = targets[rows].astype(np.int16) * (classes + 1) + (winners[rows] - NOBODY)
        counts += np.bincount(cells, minlength=len(counts))
    return np.roll(counts.reshape(classes, classes + 1), NOBODY, axis=1)
