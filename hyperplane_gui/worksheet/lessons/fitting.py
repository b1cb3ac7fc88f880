"""The goals of the Regression and Basis functions tabs."""

import math

import numpy as np

from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.regression.objective import Objective
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.worksheet.fitted import Fitted, Sample, fitted
from hyperplane_gui.worksheet.lessons.attempt import Attempt, Finding
from hyperplane_gui.worksheet.lessons.changes import Change, setting


def small_mse(a: Attempt) -> Finding:
    objective = _objective(a)
    mse = float(objective.mse(objective.inward(a.sheet.regression.line.weights)))
    return Finding(mse <= a.number, rf"$\mathrm{{MSE}} = {short(mse, 4)}$")


def exact_line(a: Attempt) -> Change:
    objective = _objective(a)
    return setting("regression", line=Hyperplane.from_weights(objective.outward(objective.minimum)))


def small_training_error(a: Attempt) -> Finding:
    rms = math.sqrt(_fit(a).solution.mse)
    return Finding(rms <= a.number, tr("Training RMS: {rms}", rms=short(round(rms, 12), 3)))


def small_test_error(a: Attempt) -> Finding:
    if (rms := _fit(a).test_rms) is None:
        raise Refusal(tr("This goal needs test points."))
    return Finding(rms <= a.number, tr("Test RMS: {rms}", rms=short(rms, 3)))


def curve_passes(a: Attempt) -> Finding:
    places, curves = np.reshape(a.goal.numbers, (-1, 2)), a.sheet.curves
    heights = [curves.total(x) for x in places[:, 0]]
    readings = (f"$y({short(x)}) = {short(round(y, 2))}$" for x, y in zip(places[:4, 0], heights, strict=False))
    return Finding(bool(np.all(np.abs(heights - places[:, 1]) <= a.slack(places))), ", ".join(readings))


def _objective(a: Attempt) -> Objective:
    data = a.sheet.regression.data
    return Objective(data.X, data.targets, standardise=True)


def _fit(a: Attempt) -> Fitted:
    state = a.sheet.regression
    if state.stage != "curves":
        raise Refusal(tr("This goal needs a fit with basis functions."))
    return fitted(Sample(state.data, state.recipe, state.hold_out and not state.recipe), state.basis, state.l2)
