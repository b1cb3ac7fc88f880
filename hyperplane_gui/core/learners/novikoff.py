"""Novikoff's theorem: from zero, in any order and at any η, the perceptron makes at most (R/γ)² updates."""

import math
from typing import NamedTuple

import numpy as np

from hyperplane_gui.core.active_set import ActiveSet
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.learners.perceptron import signed_inputs
from hyperplane_gui.core.progress import checkpoint


class Bound(NamedTuple):
    """The length R of the longest input, and the widest margin γ, both with the bias input 1 appended if it is used."""

    R: float
    gamma: float

    @property
    def updates(self) -> float:
        return (self.R / self.gamma) ** 2


def bound(X: Array, t: Array, bias: bool = True) -> Bound | None:
    """None if no weights get every point right, or if the margin is too thin for arithmetic to find."""
    Z = signed_inputs(X, t, bias)
    R = math.sqrt(np.einsum("ij,ij->i", Z, Z).max(initial=0))
    if not R:
        return None
    Z /= R
    active = ActiveSet(Z.shape[1])
    for _ in range(1000 + 50 * Z.shape[1]):
        checkpoint()
        margins = Z @ active.v
        worst = int(margins.argmin())
        if margins[worst] >= 1 - 1e-10 or worst in active.keys or not active.impose(Z[worst], worst):
            break
    # The margin that v really has, so that the bound is true even if v is not quite the best.
    least = float((Z @ active.v).min())
    return Bound(R, R * least / math.hypot(*active.v)) if least > 0.5 else None
