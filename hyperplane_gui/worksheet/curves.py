"""The saved state of the Basis functions tab, and the textbook's pictures."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis, Term
from hyperplane_gui.core.hyperplane import LARGEST_WEIGHT
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST

MAX_CURVES = 50
Kind = Literal["polynomial", "gaussian", "sigmoid"]
Swept = Literal["nothing", "power", "centre", "width"]


@dataclass(frozen=True)
class Curves:
    """Basis functions of one x, each with a weight."""

    basis: Basis
    weights: tuple[float, ...]  # (w0; w1, w2, …)
    swept: Swept = "nothing"  # what differs from one curve to the next
    constant: bool = False  # draw φ0 = 1 among the curves even while they are not weighted
    weighted: bool = False  # draw each w_j·φ_j and their sum, in place of each φ_j
    cursor: float = 0.5  # the x at which every φ_j is read
    span: tuple[float, float] = (-1.0, 1.0)  # the range of x that the picture is about

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", tuple(map(float, self.weights)))
        object.__setattr__(self, "span", tuple(map(float, self.span)))
        object.__setattr__(self, "cursor", float(self.cursor))
        _check_count(len(self.basis) if self.basis.dimension == 1 else -1)
        if len({term.kind for term in self.basis.terms}) > 1 or any(t.kind == "squares" for t in self.basis.terms):
            raise Refusal(tr("The curves must be all powers, all Gaussians or all sigmoids."))
        if self.swept != "nothing" and (self.swept == "power") != (self.basis.family == "polynomial"):
            raise Refusal(tr("Only powers can vary j, and only Gaussians and sigmoids can vary μ or s."))
        if len(self.weights) != len(self.basis) + 1:
            raise Refusal(tr("There must be one weight for each basis function, and one for φ₀."))
        if not all(abs(w) <= LARGEST_WEIGHT for w in self.weights):
            raise Refusal(tr("Weights must be finite numbers no larger than 1e200."))
        if not (abs(self.cursor) <= LARGEST and -LARGEST <= self.span[0] < self.span[1] <= LARGEST):
            raise Refusal(tr("The range of x must run from a smaller number to a larger one, within ±1e100."))

    @property
    def drawn(self) -> range:
        """The j of the curves on screen."""
        with_constant = self.constant or self.weighted or not len(self.basis)
        return range(0 if with_constant else 1, len(self.weights))

    def values(self, X: Array) -> Array:
        """φ_j(x) for j from 0, of shape (N, M + 1)."""
        return np.column_stack((np.ones(len(X)), self.basis.values(X)))

    def total(self, x: float) -> float:
        """y(x), the weighted sum (PRML 3.3)."""
        with np.errstate(all="ignore"):
            return float(self.values(np.array([[x]]))[0] @ self.weights)

    def values_of(self, parameter: Swept) -> list[float]:
        """Each curve's power, centre or width. Among powers, φ0 = x⁰ comes first if it is drawn."""
        terms = self.basis.terms
        if parameter == "power":
            powers: list[float] = [term.powers[0] for term in terms]
            return [0.0, *powers] if self.constant or not terms else powers
        return [term.centre[0] if parameter == "centre" else term.width for term in terms]

    def with_weight(self, j: int, w: Any) -> "Curves":
        return replace(self, weights=(*self.weights[:j], w, *self.weights[j + 1 :]))

    def with_shape(self, parameter: Swept, value: float, j: int | None = None) -> "Curves":
        """φ_j, or every curve, with another centre or width."""
        return replace(self, basis=reshaped(self.basis, parameter, value, j))

    def with_powers(self, low: int, high: int) -> "Curves":
        """x^low … x^high."""
        low, high = sorted((low, high))
        _check_count(high - max(low, 1) + 1)
        return replace(self._with_terms([Term.monomial(j) for j in range(low, high + 1) if j]), constant=not low)

    def with_sweep(self, first: float, last: float, count: int) -> "Curves":
        """`count` copies of the first curve, their swept parameter evenly spaced with both ends included."""
        _check_count(count)
        # In fifteen digits, the fourth of −1, −0.8, … is the −0.4 that a reader expects.
        places = [(first * (count - 1 - i) + last * i) / (count - 1) for i in range(count)] if count > 1 else [first]
        return self._with_terms([_shaped(self.basis.terms[0], self.swept, float(f"{x:.15g}")) for x in places])

    def _with_terms(self, terms: list[Term]) -> "Curves":
        weights = (*self.weights, *(1.0,) * len(terms))[: len(terms) + 1]
        return replace(self, basis=Basis(1, tuple(terms)), weights=weights)


PICTURES: tuple[tuple[Kind, Swept], ...] = (
    ("polynomial", "nothing"),
    ("polynomial", "power"),
    ("gaussian", "nothing"),
    ("gaussian", "centre"),
    ("gaussian", "width"),
    ("sigmoid", "nothing"),
    ("sigmoid", "centre"),
    ("sigmoid", "width"),
)


def picture(kind: Kind, swept: Swept) -> Curves:
    """One of the `PICTURES`, on x from −1 to 1."""
    terms = {"polynomial": Term.monomial(3), "gaussian": Term.gaussian([0], 0.2), "sigmoid": Term.sigmoid([0], 0.1)}
    one = Curves(Basis(1, (terms[kind],)), (0.0, 1.0), swept)
    if swept == "nothing":
        return one
    if swept == "power":
        return one.with_powers(0, 10)
    return one.with_sweep(-1, 1, 11) if swept == "centre" else one.with_sweep(0.1, 1, 10)


def first() -> Curves:
    """Eleven Gaussians side by side, as in PRML's figure 3.1."""
    return picture("gaussian", "centre")


def fitted(basis: Basis, weights: Array, low: float, high: float) -> Curves:
    """A fit from the Regression tab, to be taken apart over the range of its points."""
    low, high = (low, high) if low < high else (low - max(1, abs(low)), high + max(1, abs(high)))
    swept: Swept = "nothing" if len(basis) == 1 else "power" if basis.family == "polynomial" else "centre"
    return Curves(basis, tuple(weights), swept, swept == "power", True, (low + high) / 2, (low, high))


def reshaped(basis: Basis, parameter: Swept, value: float, j: int | None = None) -> Basis:
    """The basis with another centre or width for φ_j, or for every function."""
    if j == 0:
        raise Refusal(tr("φ₀ is the constant 1: it has no centre and no width."))
    terms = (_shaped(term, parameter, value) if j in (None, i) else term for i, term in enumerate(basis.terms, 1))
    return replace(basis, terms=tuple(terms))


def _shaped(term: Term, parameter: Swept, value: float) -> Term:
    return replace(term, centre=(value,)) if parameter == "centre" else replace(term, width=value)


def _check_count(count: int) -> None:
    if not 0 <= count <= MAX_CURVES:
        raise Refusal(tr("The Basis functions tab draws up to {limit} functions of one x.", limit=MAX_CURVES))
