"""Pure edits of the Classify tab's basis functions. Centres and widths are in the units that are drawn."""

import math
from dataclasses import replace

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis, Term
from hyperplane_gui.core.centres import Family
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet.classes import first_guess
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.problem import problem_of

MOST_INPUTS_TO_TICK = 4  # with more, the products are too many to list
SQUARES = Term("squares")


def basis_of(state: Classification) -> Basis:
    """The basis, or the coordinates of x as one."""
    return state.basis or Basis.polynomial(state.data.dimension, 1)


def tickable(dimension: int) -> tuple[Term, ...]:
    """The terms that are offered one by one."""
    if dimension > MOST_INPUTS_TO_TICK:
        return ()
    return Basis.polynomial(1, 4).terms if dimension == 1 else (*Basis.polynomial(dimension, 2).terms, SQUARES)


def degree_of(state: Classification) -> int | None:
    """The degree, if the basis is a whole polynomial."""
    if not state.basis:
        return 1
    terms, dimension = state.basis.terms, state.data.dimension
    degree = max(sum(term.powers) for term in terms)
    needed = math.comb(dimension + degree, degree) - 1
    whole = all(term.kind == "monomial" for term in terms) and len(set(terms)) == needed
    return degree if whole else None


def with_basis(state: Classification, basis: Basis | None) -> Classification:
    """Terms that stay keep their weights and new ones start at 0, so the boundary stays if it can."""
    old, plain = basis_of(state), Basis.polynomial(state.data.dimension, 1)
    new = basis or plain
    if new == old:
        return state
    if not len(new):
        raise Refusal(tr("At least one feature must stay."))
    new.check(problem_of(state).Z)
    places = {term: j + 1 for j, term in enumerate(old.terms)}
    columns = [0, *(places.pop(term, -1) for term in new.terms)]

    def carried(W: Array) -> Array:
        return np.where(np.array(columns) >= 0, W[..., columns], 0.0)

    line = Hyperplane.from_weights(carried(state.line.weights))
    machine = state.machine and replace(state.machine, W=carried(state.machine.W))
    changed = replace(state, basis=None if new == plain else new, line=line, machine=machine, anchors={})
    return changed if max(columns[1:]) > 0 else first_guess(changed)


def ticked(state: Classification, term: Term, on: bool) -> Classification:
    terms = [other for other in basis_of(state).terms if other != term]
    if on:
        terms.append(term)
    terms.sort(key=lambda t: (0, sum(t.powers), [-p for p in t.powers]) if t.powers else (1, t.kind != "squares", []))
    return with_basis(state, Basis(state.data.dimension, tuple(terms)))


def polynomial(state: Classification, degree: int) -> Classification:
    return with_basis(state, Basis.polynomial(state.data.dimension, degree))


def spread(state: Classification, family: Family, count: int) -> Classification:
    """Gaussians or sigmoids spread over the points, at round coordinates."""
    Z = problem_of(state).Z
    basis = Basis.spread(family, Z, count)
    if family == "sigmoid" and Z.shape[1] == 2:
        # A sigmoid's centre may be anywhere on its line, so the handles are set apart along those lines.
        along = [np.array([-t.direction[1], t.direction[0]]) * t.width / 2 for t in basis.terms]
        basis = Basis(2, tuple(replace(t, centre=tuple(t.centre + a)) for t, a in zip(basis.terms, along, strict=True)))
    terms = (
        replace(
            t, centre=tuple(to_resolution(t.centre, t.width / 20)), width=float(to_resolution(t.width, t.width / 20))
        )
        for t in basis.terms
    )
    return with_basis(state, replace(basis, terms=tuple(terms)))


def with_term(state: Classification, j: int, term: Term) -> Classification:
    """Move or reshape one function. It keeps its weight."""
    return replace(state, basis=basis_of(state).with_term(j, term))


def with_width(state: Classification, width: float) -> Classification:
    """The same s for every Gaussian and sigmoid."""
    basis = basis_of(state)
    terms = (replace(term, width=width) if term.centre else term for term in basis.terms)
    return replace(state, basis=replace(basis, terms=tuple(terms)))


def placed(state: Classification, centre: Array, like: Term) -> Classification:
    """One more function of the same kind and shape, with weight 0."""
    basis = basis_of(state)
    return with_basis(state, replace(basis, terms=(*basis.terms, replace(like, centre=tuple(centre)))))


def removed(state: Classification, j: int) -> Classification:
    basis = basis_of(state)
    return with_basis(state, replace(basis, terms=basis.terms[:j] + basis.terms[j + 1 :]))
