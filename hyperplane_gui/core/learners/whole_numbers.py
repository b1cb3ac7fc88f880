"""Short decimals as whole numbers, in which the perceptron's sums are exact."""

import math
from fractions import Fraction

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array, blocks

MOST_PLACES, LARGEST_WHOLE = 8, 1e12


def whole_numbers(Z: Array) -> int:
    """If every entry is a short decimal, scale Z in place to whole numbers. Returns the factor, or 1.

    Sums of whole numbers carry no rounding error, so a tie or a cycle falls exactly where it does with a pencil.
    """

    def whole(part: Array) -> bool:
        size = np.abs(part)
        return bool(np.all((np.abs(part - np.rint(part)) <= 2 * EPS * size) & (size <= LARGEST_WHOLE)))

    for places in range(MOST_PLACES + 1):
        if whole(Z[:64] * 10**places) and all(whole(Z[rows] * 10**places) for rows in blocks(len(Z))):
            np.rint(np.multiply(Z, 10**places, out=Z), out=Z)
            return int(10**places)
    return 1


def in_common_units(step: Fraction, weights: Array) -> tuple[Fraction, float, Array]:
    """A unit of which the step and the weights are all modest multiples, or else 1; and both in that unit.

    From zero the unit is the step itself, which is why η cannot change the updates.
    """
    values = [step, *(Fraction(repr(w)) for w in weights.tolist())]
    unit = Fraction(math.gcd(*(v.numerator for v in values)), math.lcm(*(v.denominator for v in values)))
    if max(map(abs, values)) > unit * int(LARGEST_WHOLE):
        unit = Fraction(1)
    return unit, float(step / unit), np.array([float(v / unit) for v in values[1:]])
