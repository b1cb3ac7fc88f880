"""Well-conditioned columns ψ_j that span the same functions as a basis φ_j. Fits are solved and drawn in them."""

import math
from functools import cached_property
from typing import Protocol

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.progress import checkpoint


class Columns(Protocol):
    """Index 0 is the constant 1 throughout, and no column exceeds 1 in size on the data."""

    def fill(self, out: Array, X: Array) -> None:
        """Write ψ_j(x) into the first M + 1 columns of `out`, one row for each point."""

    @property
    def to_weights(self) -> Array:
        """The matrix that turns coefficients of ψ into weights of φ."""

    @property
    def from_weights(self) -> Array:
        """Its inverse, computed without inverting."""


def columns_for(basis: Basis, X: Array) -> Columns:
    powers = {term.powers for term in basis.terms if term.kind == "monomial"}
    lower = {(*p[:i], p[i] - 1, *p[i + 1 :]) for p in powers if sum(p) > 1 for i in np.flatnonzero(p)}
    return NewtonColumns(basis, X) if len(powers) == len(basis) and lower <= powers else ScaledColumns(basis, X)


class ScaledColumns:
    """The basis itself. Gaussians and sigmoids keep their size, so that one which reaches no point counts as 0."""

    def __init__(self, basis: Basis, X: Array) -> None:
        sizes = [1.0 if term.centre else float(np.abs(term.values(X)).max()) or 1.0 for term in basis.terms]
        self._basis, self._sizes = basis, np.array([1.0, *sizes])

    def fill(self, out: Array, X: Array) -> None:
        out[:, 0], out[:, 1 : len(self._sizes)] = 1, self._basis.values(X) / self._sizes[1:]

    @property
    def to_weights(self) -> Array:
        return np.diag(1 / self._sizes)

    @property
    def from_weights(self) -> Array:
        return np.diag(self._sizes)


class NewtonColumns:
    """For polynomials: x^k gives way to (x − ξ_1)…(x − ξ_k), scaled, and a monomial to a product of those.

    Each knot ξ is the data value at which the product so far is largest (Leja's order). That keeps the columns
    apart wherever the points lie, be it calendar years or a cluster with a far outlier. With too few distinct
    values the high columns are exactly 0, so the fit is the polynomial of lowest degree.
    """

    def __init__(self, basis: Basis, X: Array) -> None:
        self._powers = np.array([(0,) * basis.dimension, *(term.powers for term in basis.terms)])
        self._knots = [_leja(X[:, i], degree) for i, degree in enumerate(self._powers.max(axis=0))]
        self._factors = [[(i, p) for i, p in enumerate(term.powers) if p] for term in basis.terms]
        self.has_products = any(len(factors) > 1 for factors in self._factors)

    def fill(self, out: Array, X: Array) -> None:
        products = {}
        for i, knots in enumerate(self._knots):
            psi: Array | float = 1.0
            for k, (knot, size) in enumerate(knots, 1):
                psi = products[i, k] = (X[:, i] - knot) * psi / size
        out[:, 0] = 1
        for j, (first, *others) in enumerate(self._factors, 1):
            out[:, j] = math.prod((products[factor] for factor in others), start=products[first])

    @cached_property
    def to_weights(self) -> Array:
        return self.conversion(float)

    def conversion(self, number: type) -> Array:
        """`to_weights` in the arithmetic of `number`: float, or Decimal for more digits."""
        return self._combined([_newton_in_powers(knots, number) for knots in self._knots])

    @cached_property
    def from_weights(self) -> Array:
        return self._combined([_powers_in_newton(knots) for knots in self._knots])

    def _combined(self, tables: list[Array]) -> Array:
        """The conversion of products, from that of each coordinate."""
        matrix = np.ones((len(self._powers),) * 2, tables[0].dtype)
        for table, powers in zip(tables, self._powers.T, strict=True):
            checkpoint()
            used = powers > 0
            matrix[:, used] *= table[np.ix_(powers, powers[used])]
            matrix[np.ix_(used, ~used)] *= 0
        return matrix


def _leja(x: Array, degree: int) -> list[tuple[float, float]]:
    """Each knot, with the size that scales the product up to it to 1."""
    knots, psi, knot = [], np.ones(len(x)), float(x[np.argmin(np.abs(x))])
    for _ in range(degree):
        checkpoint()
        psi *= x - knot
        top = max(psi.argmax(), psi.argmin(), key=lambda n: abs(psi[n]))
        size = abs(float(psi[top])) or 1.0
        knots.append((knot, size))
        psi /= size
        knot = float(x[top])
    return knots


def _newton_in_powers(knots: list[tuple[float, float]], number: type) -> Array:
    """Column k holds ψ_k in powers of x, from ψ_(k+1) = (x − ξ)ψ_k/size."""
    table = np.eye(len(knots) + 1, dtype=number) * number(1)
    for k, (knot, size) in enumerate(knots):
        table[:, k + 1] = (np.roll(table[:, k], 1) - number(knot) * table[:, k]) / number(size)
    return table


def _powers_in_newton(knots: list[tuple[float, float]]) -> Array:
    """Column k holds x^k in the ψ, from x·ψ_k = size·ψ_(k+1) + ξ·ψ_k."""
    places, sizes = np.array([*knots, (0.0, 0.0)]).T
    table = np.eye(len(knots) + 1)
    for k in range(len(knots)):
        table[:, k + 1] = np.roll(sizes * table[:, k], 1) + places * table[:, k]
    return table
