"""With K classes, "separable" can mean three things. Each implies the next, and none the one before it.

1. One hyperplane cuts each class from all the rest.
2. With one y_k for each class, the largest is right at every point.
3. One hyperplane lies between each pair of classes.
"""

from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.learners.unit_box import UnitBox
from hyperplane_gui.core.multiclass.machine import Machine, Scheme, pairs
from hyperplane_gui.core.multiclass.voting import contests
from hyperplane_gui.core.separability import decide

MOST_UNKNOWNS = 1000  # beyond this many weights, question 2 is answered only if 1 or 3 settles it
BATCH = 256


@dataclass(frozen=True)
class Verdicts:
    """Each answer is True, False, or None where it could not be decided."""

    rest: tuple[bool | None, ...]  # for each class
    largest: bool | None
    pairs: dict[tuple[int, int], bool | None]

    def of(self, scheme: Scheme) -> bool | None:
        """Whether every discriminant of this scheme can do its own job without an error."""
        if scheme == "largest":
            return self.largest
        return _all(self.rest if scheme == "one-versus-rest" else tuple(self.pairs.values()))


def decide_classes(X: Array, targets: Array, classes: int) -> Verdicts:
    def answers(scheme: Scheme) -> tuple[bool | None, ...]:
        return tuple(decide(points, t).separable for _, points, t in contests(X, targets, classes, scheme))

    rest, paired = answers("one-versus-rest"), answers("one-versus-one")
    largest = True if _all(rest) else False if False in paired else _largest_can_be_right(X, targets)
    return Verdicts(rest, largest, dict(zip(pairs(classes), paired, strict=True)))


def _all(answers: tuple[bool | None, ...]) -> bool | None:
    return False if False in answers else None if None in answers else True


def _largest_can_be_right(X: Array, targets: Array) -> bool | None:
    """Kesler's construction: y_k − y_j > 0 is linear in all the weights together, so this is a two-class question.

    It is asked of a few pairs of a point and a rival class; those that the answer gets wrong join them, until none do.
    """
    present, targets = np.unique(targets, return_inverse=True)
    classes, width = len(present), X.shape[1] + 1
    if classes * width > MOST_UNKNOWNS:
        return None
    # The scale is a power of two, so that points that touch still do.
    box = UnitBox.of(X)
    Z = np.asfortranarray((X - box.centre) * box.varying / np.exp2(np.ceil(np.log2(box.scale))))
    machine, chosen, identity = Machine.zero(classes, X.shape[1]), np.empty(0, int), np.eye(classes)
    while len(wrong := np.flatnonzero(machine.winners(Z) != targets)):
        wrong = wrong[:: 1 + len(wrong) // max(BATCH, classes * width)]
        Y = machine.scores(Z[wrong])
        Y[np.arange(len(wrong)), targets[wrong]] = -np.inf
        known, chosen = len(chosen), np.union1d(chosen, wrong * classes + Y.argmax(axis=1))
        if len(chosen) == known:
            return None
        rows, rivals = np.divmod(chosen, classes)
        signs = (identity[targets[rows]] - identity[rivals])[:, 1:]  # y of the first class is held at 0
        A = (signs[:, :, None] * np.column_stack((np.ones(len(rows)), Z[rows]))[:, None]).reshape(len(rows), -1)
        # Some v has aᵀv > 0 for every a exactly when the a can be separated from the origin.
        verdict = decide(np.vstack((A, np.zeros(A.shape[1]))), np.append(np.ones(len(A)), -1.0))
        if verdict.line is None:
            return verdict.separable
        machine = Machine(np.vstack((np.zeros(width), verdict.line.w.reshape(-1, width))))
    return True
