"""Rows that take turns must not hide from a sample, whatever their period."""

import numpy as np
import pytest

from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.directions import Scatter
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.files.tables.preview import suggested
from hyperplane_gui.files.tables.source import Source
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.dimensions import slice_point
from hyperplane_gui.worksheet.problem import problem_of
from hyperplane_gui.worksheet.tally import tally_of

CENTRES = np.array([[0.0, 0.0], [30.0, 0.0], [0.0, 30.0]])


def in_turn(n):
    return CENTRES[np.arange(n) % 3] + np.random.default_rng(0).normal(0, 0.1, (n, 2))


def test_gaussians_are_spread_over_every_cluster():
    centres = [term.centre for term in Basis.spread("gaussian", in_turn(6000), 3).terms]
    assert sorted(np.round(centres).tolist()) == sorted(CENTRES.tolist())


def test_the_principal_directions_see_every_cluster():
    assert Scatter.of(in_turn(300_000)).mean == pytest.approx([10, 10], abs=0.5)


def test_a_slice_passes_near_the_mean():
    state = classification.of(Dataset.of_signs(in_turn(6000), np.arange(6000) % 2))
    assert slice_point(state) == pytest.approx([10, 10], abs=1.5)


def test_the_histogram_reaches_every_cluster():
    line = Hyperplane(np.array([1.0, 0.0]))
    state = classification.of(Dataset.of_signs(in_turn(9000), np.arange(9000) % 2), line)
    assert tally_of(problem_of(state), line).reach == 50


def test_a_column_of_labels_that_take_turns_is_suggested_as_the_target():
    text = "a,t,b\n" + "".join(f"{i / 7:.2f},{i % 2},{i / 3:.2f}\n" for i in range(6000))
    assert suggested(Source.of_text(text), Choice()).target == 1
