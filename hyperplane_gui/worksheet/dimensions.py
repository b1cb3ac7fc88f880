"""Pure edits of the Classify tab's features: how many there are, their units, and the slice that is viewed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from hyperplane_gui.core.arrays import Array, sampled, sealed
from hyperplane_gui.core.dataset import check_size, plain_names
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.multiclass.machine import Machine
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.core.scaling import Scaling
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet.classes import first_guess
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.features import with_basis
from hyperplane_gui.worksheet.problem import problem_of

SLICE = "slice"  # the anchor that a slice passes through


def with_dimension(state: Classification, dimension: int) -> Classification:
    """New features are 0 and have weight 0, so y stays. Features go from the last."""
    if dimension < 1:
        raise Refusal(tr("At least one feature must stay."))
    check_size(len(state.data), dimension)
    old = state.data.dimension
    return state if dimension == old else _with_features(state, range(min(old, dimension)), max(dimension - old, 0))


def without_feature(state: Classification, j: int) -> Classification:
    if state.data.dimension == 1:
        raise Refusal(tr("At least one feature must stay."))
    return _with_features(state, [k for k in range(state.data.dimension) if k != j], 0)


def standardised(state: Classification, on: bool) -> Classification:
    """The same boundary, in z-scores or in raw units. With a basis no weights give that, so they start afresh."""
    if on == bool(state.scaling):
        return state
    scaling = state.scaling or Scaling.of(state.data.X)
    carried = scaling.standard if on else scaling.raw
    if state.basis:
        factor = float(np.exp(np.log(scaling.spread).mean())) ** (-1 if on else 1)
        terms = tuple(
            replace(term, centre=tuple(carried(np.array(term.centre))), width=term.width * factor)
            if term.centre
            else term
            for term in state.basis.terms
        )
        basis = replace(state.basis, terms=terms)
        basis.check(scaling.standard(state.data.X) if on else state.data.X)
        return first_guess(replace(state, scaling=scaling if on else None, basis=basis, anchors={}))
    line, machine = _rewritten(state, scaling.standard_line if on else scaling.raw_line)
    anchors = _carried_anchors(state, carried)
    return replace(state, scaling=scaling if on else None, line=line, machine=machine, anchors=anchors)


def sliced(state: Classification, features: Sequence[int]) -> Classification:
    """View two or three features, or with none the default view. The slice then stays put while points are edited."""
    return replace(state, viewed=tuple(features), anchors={**state.anchors, SLICE: tuple(slice_point(state).tolist())})


def viewing(state: Classification, axis: int, j: int) -> Classification:
    """Put feature j on one axis of the slice. If it is on another already, the two change places."""
    features = [state.viewed[axis] if other == j else other for other in state.viewed]
    features[axis] = j
    return sliced(state, features)


def sliced_at(state: Classification, j: int, value: float) -> Classification:
    point = slice_point(state).tolist()
    point[j] = value
    return replace(state, anchors={**state.anchors, SLICE: tuple(point)})


def slice_point(state: Classification) -> Array:
    """The coordinates that a slice holds fixed, as drawn: those chosen, or else round numbers near the means."""
    chosen = state.anchors.get(SLICE, ())
    return np.array(chosen) if len(chosen) == state.data.dimension else _typical(problem_of(state).Z)


def _typical(Z: Array) -> Array:
    sample = sampled(Z, 2_000) if len(Z) else np.zeros((1, Z.shape[1]))
    reach = np.ptp(sample, axis=0)
    return np.where(reach > 0, to_resolution(sample.mean(axis=0), reach / 10), sample[0])


def _with_features(state: Classification, kept: Sequence[int], added: int) -> Classification:
    """A feature that goes is held at a value near its mean, which the bias takes up. A basis goes too."""
    state, kept = with_basis(state, None), list(kept)
    data, scaling, held = state.data, state.scaling, _typical(problem_of(state).Z)
    held[kept] = 0.0

    def resized(values: Array, fill: float = 0.0) -> Array:
        return np.concatenate((values[kept], np.full(added, fill)))

    X = np.zeros((len(data), len(kept) + added), order="F")
    X[:, : len(kept)] = data.X[:, kept]
    names = plain_names(X.shape[1])
    if data.features != plain_names(data.dimension):
        names = (*(data.features[j] for j in kept), *names[len(kept) :])
    line, machine = _rewritten(state, lambda old: Hyperplane(resized(old.w), float(old.score(held))))
    viewed = tuple(kept.index(j) for j in state.viewed if j in kept)
    return replace(
        state,
        data=replace(data, X=sealed(X), features=names),
        scaling=scaling and Scaling(resized(scaling.mean), resized(scaling.spread, 1.0)),
        line=line,
        machine=machine,
        recipe=None,
        anchors=_carried_anchors(state, resized),
        viewed=viewed if len(viewed) == len(state.viewed) < X.shape[1] else (),
    )


def _rewritten(state: Classification, rewrite: Callable[[Hyperplane], Hyperplane]) -> tuple[Hyperplane, Machine | None]:
    machine = state.machine
    return rewrite(state.line), machine and replace(machine, W=np.array([rewrite(y).weights for y in machine.lines]))


def _carried_anchors(state: Classification, carry: Callable[[Array], Array]) -> dict[str, tuple[float, ...]]:
    D = state.data.dimension
    return {name: tuple(carry(np.array(x)).tolist()) for name, x in state.anchors.items() if len(x) == D}
