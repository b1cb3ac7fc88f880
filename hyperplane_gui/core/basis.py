"""Basis functions φ_j(x) of a vector x (PRML 3.1). φ0 = 1 is never among them: it belongs to the bias."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement
from numbers import Integral
from typing import Literal

import numpy as np

from hyperplane_gui.core.arrays import Array, blocks, column_reach, sampled, sealed
from hyperplane_gui.core.centres import Family, spread_gaussians, spread_sigmoids
from hyperplane_gui.core.checks import check_positive
from hyperplane_gui.core.dataset import MAX_CELLS, MAX_FEATURES, plain_names
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST, subscript, superscript

MAX_TERMS, MAX_DEGREE = MAX_FEATURES, 100
DEFAULT_DEGREE, DEFAULT_COUNT = 2, 5


@dataclass(frozen=True)
class Term:
    """One basis function. Each kind reads the fields that concern it.

    monomial: Π x_i^powers_i            gaussian: exp(−‖x − centre‖²/2·width²)   (3.4)
    squares:  x1² + x2² + …             sigmoid:  σ(directionᵀ(x − centre)/width)   (3.5)
    """

    kind: Literal["monomial", "squares", "gaussian", "sigmoid"]
    powers: tuple[int, ...] = ()
    centre: tuple[float, ...] = ()
    width: float = 1.0
    direction: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        # Plain numbers, because numpy's own cannot be saved.
        object.__setattr__(self, "powers", tuple(map(int, self.powers)))
        object.__setattr__(self, "centre", tuple(map(float, self.centre)))
        object.__setattr__(self, "direction", tuple(map(float, self.direction)))
        object.__setattr__(self, "width", float(self.width))
        if self.kind == "monomial":
            _check_degree(sum(self.powers) if min(self.powers, default=0) >= 0 else -1, least=1)
        check_positive(tr("The width s"), self.width)
        if not all(abs(value) <= LARGEST for value in self.centre + self.direction):
            raise Refusal(tr("Every value must be a finite number no larger than 1e100."))

    @classmethod
    def monomial(cls, *powers: int) -> "Term":
        return cls("monomial", powers)

    @classmethod
    def gaussian(cls, centre: Sequence[float] | Array, width: float) -> "Term":
        return cls("gaussian", centre=tuple(centre), width=width)

    @classmethod
    def sigmoid(
        cls, centre: Sequence[float] | Array, width: float, direction: Sequence[float] | Array = (1,)
    ) -> "Term":
        return cls("sigmoid", centre=tuple(centre), width=width, direction=tuple(direction))

    def suits(self, dimension: int) -> bool:
        powers, centre, direction = len(self.powers), len(self.centre), len(self.direction)
        sizes = {"monomial": {powers}, "squares": {dimension}, "gaussian": {centre}, "sigmoid": {centre, direction}}
        return sizes[self.kind] == {dimension}

    def values(self, X: Array) -> Array:
        """φ(x) for each row of X. A power that overflows is not finite."""
        with np.errstate(over="ignore", under="ignore", invalid="ignore"):
            if self.kind == "monomial":
                return math.prod(_power(X[:, i], p) for i, p in enumerate(self.powers) if p)  # type: ignore[return-value]
            if self.kind == "squares":
                return np.einsum("ij,ij->i", X, X)
            offsets = (X - self.centre) / self.width
            if self.kind == "gaussian":
                return np.exp(-0.5 * np.einsum("ij,ij->i", offsets, offsets))
            return 1 / (1 + np.exp(-np.dot(offsets, self.direction)))


@dataclass(frozen=True)
class Basis:
    """The functions φ_1 … φ_M of an x with `dimension` coordinates. Equal bases compare and hash as equal."""

    dimension: int
    terms: tuple[Term, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "terms", tuple(self.terms))
        _check_terms(len(self.terms))
        if not 1 <= self.dimension <= MAX_FEATURES or not all(term.suits(self.dimension) for term in self.terms):
            raise Refusal(tr("The basis functions do not match the number of features."))

    @classmethod
    def polynomial(cls, dimension: int, degree: int) -> "Basis":
        """Every monomial up to `degree`: by degree, then x1 first. Degree 1 is x itself, and degree 0 is empty."""
        _check_degree(degree, least=0)
        _check_terms(math.comb(dimension + degree, degree) - 1)
        factors = (f for d in range(degree) for f in combinations_with_replacement(range(dimension), d + 1))
        return cls(dimension, tuple(Term.monomial(*np.bincount(f, minlength=dimension).tolist()) for f in factors))

    @classmethod
    def spread(cls, family: Family, X: Array, count: int, width: float | None = None) -> "Basis":
        """`count` Gaussians or sigmoids spread over the data X. The width defaults to their spacing."""
        if not isinstance(count, Integral) or count < 1:
            raise Refusal(tr("The count of basis functions must be a whole number, 1 or more."))
        if width is not None:
            check_positive(tr("The width s"), width)
        _check_terms(count)
        X = X if len(X) else np.outer([0.0, 1.0], np.ones(X.shape[1]))
        if family == "gaussian":
            terms = [Term.gaussian(*place) for place in spread_gaussians(X, count)]
        else:
            terms = [Term.sigmoid(*place) for place in spread_sigmoids(X, count)]
        return cls(X.shape[1], tuple(term if width is None else replace(term, width=width) for term in terms))

    def __len__(self) -> int:
        return len(self.terms)

    def __bool__(self) -> bool:
        return True  # an empty basis is still a basis: the model y = w0

    @property
    def family(self) -> Literal["polynomial", "gaussian", "sigmoid", "mixed"]:
        kinds = {term.kind for term in self.terms}
        if kinds <= {"monomial", "squares"}:
            return "polynomial"
        return "gaussian" if kinds == {"gaussian"} else "sigmoid" if kinds == {"sigmoid"} else "mixed"

    def with_term(self, j: int, term: Term) -> "Basis":
        """The same basis with `terms[j]`, which is φ_(j+1), replaced."""
        return replace(self, terms=(*self.terms[:j], term, *self.terms[j + 1 :]))

    def names(self, features: tuple[str, ...] = ()) -> tuple[str, ...]:
        """Plain text for each function, such as x₁x₂, x₁² or φ₃."""
        features = features or plain_names(self.dimension)
        times = "" if features == plain_names(self.dimension) else "·"

        def name(j: int, term: Term) -> str:
            if term.kind == "monomial":
                factors = zip(features, term.powers, strict=True)
                return times.join(x + (superscript(p) if p > 1 else "") for x, p in factors if p)
            return " + ".join(f"{x}²" for x in features) if term.kind == "squares" else f"φ{subscript(j)}"

        return tuple(name(j, term) for j, term in enumerate(self.terms, 1))

    def expand(self, X: Array) -> Array:
        """The design matrix Φ, of shape (N, M), without the column of φ0. It is read-only."""
        self.check(X)
        return sealed(self.values(X))

    def check(self, X: Array) -> None:
        """Refuse points whose design matrix would be too large, or would hold too large a number."""
        if len(X) * len(self) > MAX_CELLS:
            message = tr(
                "{n} points with {m} basis functions make more cells than the limit of {limit}.",
                n=f"{len(X):,}",
                m=len(self),
                limit=f"{MAX_CELLS:,}",
            )
            raise Refusal(message)
        if len(X) and not self.values(column_reach(X)[None]).max(initial=0) <= LARGEST:
            raise Refusal(tr("A power of x is larger than the limit of 1e100. Lower the degree, or rescale x."))

    def values(self, X: Array) -> Array:
        """`expand` without its limits, for drawing far from the data: a power that overflows is not finite."""
        X = np.asarray(X, dtype=float)
        if X.ndim != 2 or X.shape[1] != self.dimension:
            raise Refusal(tr("The basis functions do not match the number of features."))
        Phi = np.empty((len(X), len(self)), order="F")
        for rows in blocks(len(X), max(256, 2**19 // (len(self) * self.dimension + 16))):
            checkpoint()
            for j, term in enumerate(self.terms):
                Phi[rows, j] = term.values(X[rows])
        return Phi

    def check_reach(self, X: Array) -> None:
        """Refuse Gaussians so narrow that most of the data is out of reach of all of them."""
        if self.family != "gaussian" or not len(X):
            return
        if np.mean(self.values(sampled(X, 2048)).max(axis=1) < 1 / LARGEST) > 0.5:
            raise Refusal(tr("The width s is too small: at most points every Gaussian is below 1e−100. Widen it."))


def from_options(
    X: Array, basis: str | None = None, degree: int | None = None, count: int | None = None, width: float | None = None
) -> Basis | None:
    """The basis that the command line's and the API's options ask for; None when they leave x as it is."""
    if basis not in (None, "polynomial", "gaussian", "sigmoid"):
        raise Refusal(tr("The basis must be polynomial, gaussian or sigmoid."))
    if degree is not None and basis != "polynomial":
        raise Refusal(tr("A degree needs the polynomial basis."))
    if basis is None or basis == "polynomial":
        if count is not None or width is not None:
            raise Refusal(tr("A count or a width needs the gaussian or sigmoid basis."))
        return Basis.polynomial(X.shape[1], DEFAULT_DEGREE if degree is None else degree) if basis else None
    family: Family = "gaussian" if basis == "gaussian" else "sigmoid"
    made = Basis.spread(family, X, DEFAULT_COUNT if count is None else count, width)
    made.check_reach(X)
    return made


def _power(x: Array, p: int) -> Array:
    """x^p by squaring, which is many times faster than `**`."""
    if p == 1:
        return x
    half = _power(x, p // 2)
    return half * half * x if p % 2 else half * half


def _check_degree(degree: int, least: int) -> None:
    if not isinstance(degree, Integral) or not least <= degree <= MAX_DEGREE:
        raise Refusal(tr("The degree must be a whole number from {least} to {limit}.", least=least, limit=MAX_DEGREE))


def _check_terms(count: int) -> None:
    if count > MAX_TERMS:
        shown = f"{count:,}" if count < 10**15 else "> 1e15"
        raise Refusal(tr("This basis has {n} terms, more than the limit of {limit}.", n=shown, limit=f"{MAX_TERMS:,}"))
