"""How well fits predict points that they have not seen (PRML figures 1.5, 1.8 and 3.5)."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.regression.examples import Recipe
from hyperplane_gui.core.regression.least_squares import LeastSquares, Solution
from hyperplane_gui.text.language import Refusal

LN_LAMBDAS = range(-36, 11, 2)
HELD_OUT = slice(3, None, 4)  # every fourth row, so that adding a point moves no other point between the sets
FRESH_SAMPLES = 20
_MOST_TERMS = 120  # a sweep stops before bases larger than this, unless the user's own is


@dataclass(frozen=True, eq=False)
class Sweep:
    """The RMS error at each place. `test` is empty without test points; a value that overflowed is not finite."""

    places: Array
    training: Array
    test: Array


def size_of(basis: Basis) -> int:
    """The degree of a polynomial, or the count of other functions."""
    if basis.family == "polynomial":
        return max((sum(term.powers) or 2 for term in basis.terms), default=0)
    return len(basis)


def sized(family: str, X: Array, size: int) -> Basis:
    """The polynomial of degree `size`, or that many functions spread over X."""
    if family == "polynomial":
        return Basis.polynomial(X.shape[1], size)
    return Basis.spread("sigmoid" if family == "sigmoid" else "gaussian", X, max(size, 1))


def rms(solution: Solution, data: Dataset) -> float:
    with np.errstate(all="ignore"):
        return math.sqrt(np.mean(np.square(data.targets - solution.values(data.X))))


def by_size(training: Dataset, test: Dataset | None, basis: Basis, l2: float) -> Sweep:
    """RMS against the degree or count. At the size of `basis` it is that very basis, moved centres and all."""
    own = size_of(basis)

    def solved(size: int) -> Solution:
        other = basis if size == own else sized(basis.family, training.X, size)
        return LeastSquares(training.X, training.targets, other).solve(l2)

    if basis.family == "polynomial":
        D = basis.dimension
        sizes = [d for d in range(max(own, 9) + 1) if d <= own or math.comb(D + d, d) <= _MOST_TERMS]
    else:
        sizes = list(range(1, max(own, 12) + 1))
    return _sweep(sorted({*sizes[:: len(sizes) // 32 + 1], own}), solved, test)


def by_ridge(problem: LeastSquares, test: Dataset | None) -> Sweep:
    return _sweep(LN_LAMBDAS, lambda ln_lambda: problem.solve(math.exp(ln_lambda)), test)


def fresh_fits(recipe: Recipe, basis: Basis, l2: float) -> list[Solution]:
    """The same model fitted to other samples from the same source."""
    samples = (recipe.sample(draw + 1) for draw in range(FRESH_SAMPLES))
    return [LeastSquares(sample.X, sample.targets, basis).solve(l2) for sample in samples]


def _sweep(places: Iterable[int], solved: Callable[[int], Solution], test: Dataset | None) -> Sweep:
    done, training, tested = [], [], []
    for place in places:
        try:
            solution = solved(place)
        except Refusal:
            continue  # past a limit; the others are still worth seeing
        done.append(place)
        training.append(math.sqrt(solution.mse))
        if test:
            tested.append(rms(solution, test))
    return Sweep(np.array(done), np.array(training), np.array(tested))
