"""Pure edits of the Classify tab's points. Coordinates are as drawn: z-scores when standardised."""

from dataclasses import replace
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST
from hyperplane_gui.worksheet.classification import Classification


def with_data(state: Classification, data: Dataset, **more: Any) -> Classification:
    return checked(replace(state, data=data, recipe=None, **more))


def checked(state: Classification) -> Classification:
    """Refuse points whose z or φ(z) would overflow. It reads every point, so it is not part of making a state."""
    X = state.data.X
    if len(X) and (state.scaling or state.basis):
        ends = state.data.bounds
        with np.errstate(over="ignore"):
            ends = state.scaling.standard(ends) if state.scaling else ends
        if not np.abs(ends).max() <= LARGEST:
            raise Refusal(tr("Every value must be a finite number no larger than 1e100."))
        if state.basis:
            state.basis.check(state.scaling.standard(X) if state.scaling else X)
    return state


def add(state: Classification, Z: Array, label: int) -> Classification:
    return with_data(state, state.data.added(state.scaling.raw(Z) if state.scaling else Z, label))


def move(state: Classification, rows: Array, Z: Array) -> Classification:
    if scaling := state.scaling:
        before = state.data.X[rows]  # a coordinate that did not move must not pick up rounding
        Z = np.where(scaling.standard(before) == Z, before, scaling.raw(Z))
    return with_data(state, state.data.moved(rows, Z))


def relabel(state: Classification, rows: Array, labels: Any) -> Classification:
    return with_data(state, state.data.retargeted(rows, labels))


def delete(state: Classification, rows: Array) -> Classification:
    split = state.split
    if split:
        test = np.zeros(len(state.data), bool)
        test[split.rows] = True
        split = replace(split, rows=np.flatnonzero(np.delete(test, rows)))
    return with_data(state, state.data.without(rows), split=split)


def opposite(state: Classification, labels: Any) -> Any:
    """The other class of each label: across the boundary for two classes, and the next one among many."""
    K = len(state.data.classes)
    if state.machine:
        return (labels + 1) % K
    negative = (state.positive + 1) % K if state.negative is None else state.negative
    return np.where(labels == state.positive, negative, state.positive)
