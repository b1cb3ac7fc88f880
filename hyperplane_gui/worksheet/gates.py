"""The Classify tab's points, seen and edited as a logic gate."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.gates import Gate
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.worksheet import edits
from hyperplane_gui.worksheet.classification import Classification


def gate_of(state: Classification) -> Gate | None:
    """The gate that the points are, if there are two classes on the corners of the unit square or cube."""
    if state.machine or len(state.data.classes) != 2 or len(state.data) > 8:
        return None
    return Gate.of(state.data.X, state.data.targets == state.positive)


def table_rows(state: Classification) -> Array:
    """The point in each row of a gate's truth table."""
    return np.lexsort(state.data.X.T[::-1])


def with_gate(state: Classification, gate: Gate) -> Classification:
    """Another gate of the same inputs only relabels the points, so the line and the features stay."""
    present = gate_of(state)
    if present == gate:
        return state
    if present and present.inputs == gate.inputs:
        return edits.relabel(state, table_rows(state), np.where(gate.t > 0, state.positive, 1 - state.positive))
    line = Hyperplane(np.ones(gate.inputs), -1.5)
    return Classification(gate.dataset(), line, settings=state.settings, shown=state.shown)


def with_simplest_line(state: Classification) -> Classification:
    """The gate's smallest whole weights, if it has any."""
    gate = gate_of(state)
    line = gate.line() if gate and not state.basis else None
    if line is None:
        return state
    return replace(state, line=state.scaling.standard_line(line) if state.scaling else line)
