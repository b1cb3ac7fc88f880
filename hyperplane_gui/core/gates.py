"""Boolean functions as points on the corners of a square or a cube: output 1 is the positive class."""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from hyperplane_gui.core.arrays import Array, frozen
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.separability import decide

INPUTS = (2, 3)
# By outputs, in the order of the truth table. These names are symbols, and read the same in every language.
NAMES = {
    "0000": "FALSE",
    "0001": "AND",
    "0010": "x₁ ∧ ¬x₂",
    "0011": "x₁",
    "0100": "¬x₁ ∧ x₂",
    "0101": "x₂",
    "0110": "XOR",
    "0111": "OR",
    "1000": "NOR",
    "1001": "XNOR",
    "1010": "NOT x₂",
    "1011": "x₂ → x₁",
    "1100": "NOT x₁",
    "1101": "x₁ → x₂",
    "1110": "NAND",
    "1111": "TRUE",
    "00000000": "FALSE",
    "00000001": "AND",
    "00010111": "MAJORITY",
    "01101001": "XOR",
    "01111111": "OR",
    "10000000": "NOR",
    "10010110": "XNOR",
    "11111110": "NAND",
    "11111111": "TRUE",
}


@cache
def corners(inputs: int) -> Array:
    """The rows of a truth table: 00, 01, 10, 11."""
    return frozen(list(product((0, 1), repeat=inputs)))


@dataclass(frozen=True)
class Gate:
    """A truth table's output column, such as "0001" for AND."""

    outputs: str

    @classmethod
    def of(cls, X: Array, t: Array) -> "Gate | None":
        """The gate that these points are, in any order, if they are one."""
        inputs = X.shape[1]
        if inputs not in INPUTS or len(X) != 2**inputs:
            return None
        order = np.lexsort(X.T[::-1])
        if not np.array_equal(X[order], corners(inputs)):
            return None
        return cls("".join("1" if sign > 0 else "0" for sign in t[order]))

    @property
    def inputs(self) -> int:
        return len(self.outputs).bit_length() - 1

    @property
    def name(self) -> str:
        return NAMES.get(self.outputs, self.outputs)

    @property
    def t(self) -> Array:
        return np.array([1 if bit == "1" else -1 for bit in self.outputs])

    @property
    def separable(self) -> bool:
        return _separable(self)

    def dataset(self) -> Dataset:
        return Dataset.of_signs(corners(self.inputs), self.t)

    def toggled(self, row: int) -> "Gate":
        return Gate(self.outputs[:row] + "10"[int(self.outputs[row])] + self.outputs[row + 1 :])

    def line(self) -> Hyperplane | None:
        """The smallest whole weights that compute the gate, with a bias halfway between: (−1.5; 1, 1) for AND."""
        return _simplest_line(self)


@cache
def gallery(inputs: int) -> tuple[Gate, ...]:
    """Every Boolean function of so many inputs."""
    return tuple(Gate("".join(bits)) for bits in product("01", repeat=2**inputs))


@cache
def _separable(gate: Gate) -> bool:
    return bool(decide(corners(gate.inputs), gate.t).separable)


@cache
def _simplest_line(gate: Gate) -> Hyperplane | None:
    X, on = corners(gate.inputs), gate.t > 0
    # No threshold function of three inputs needs a weight larger than 2.
    for w in sorted(product((0, 1, -1, 2, -2), repeat=gate.inputs), key=lambda w: sum(map(abs, w)))[1:]:
        y = X @ w
        lowest = y[on].min(initial=y.max() + 1)
        if (y[~on] < lowest).all():
            return Hyperplane(np.array(w), 0.5 - lowest)
    return None
