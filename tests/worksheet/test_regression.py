from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.core.basis import Basis, Term
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.regression.examples import Recipe
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.worksheet import curves, regression
from hyperplane_gui.worksheet.fitted import Sample, fitted


@pytest.mark.parametrize(
    "change",
    [
        {"line": Hyperplane([1, 2])},
        {"probe": (1, 2)},
        {"probe": (float("nan"),)},
        {"ln_lambda": 1e3},
        {"recipe": Recipe.named("plane")},
        {"data": Dataset.of_signs([[0]], [1])},
        {"basis": Basis(1, (Term.monomial(1), Term.gaussian([0], 1)))},
    ],
)
def test_inconsistent_states_are_refused(change):
    with pytest.raises(Refusal):
        replace(regression.first(), **change)


def test_another_seed_keeps_the_model():
    sine = Recipe.named("sine")
    before = replace(regression.example(sine, regression.first()), ln_lambda=-3)
    after = regression.example(replace(sine, seed=9), before)
    assert after.ln_lambda == -3 and not np.array_equal(after.data.targets, before.data.targets)


def test_curves_are_stretched_only_when_the_points_lie_elsewhere():
    bump = regression.example(Recipe.named("bump"), regression.first())
    assert regression.with_curves(bump, curves.first()).basis == curves.first().basis
    last = regression.with_curves(regression.first(), curves.first()).basis.terms[-1]
    assert (last.centre, last.width) == ((200,), 20)


def test_parts_that_cancel_are_not_handed_over():
    sample = Sample(Recipe.named("years").sample(), None, False)
    assert fitted(sample, Basis.polynomial(1, 3), 0).as_curves().weighted
    with pytest.raises(Refusal, match="rounding"):
        fitted(sample, Basis.polynomial(1, 9), 0).as_curves()
