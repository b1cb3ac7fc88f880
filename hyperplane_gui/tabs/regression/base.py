"""What every part of the Regression tab can rely on."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.core.arrays import EPS, Array
from hyperplane_gui.core.dataset import plain_names
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.regression.objective import Objective
from hyperplane_gui.runtime.jobs import Job, Jobs
from hyperplane_gui.runtime.store import Store
from hyperplane_gui.text import equations, tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.point_tab import PointTab
from hyperplane_gui.worksheet.fitted import Fitted, Sample, fitted
from hyperplane_gui.worksheet.regression import Regression, deleted

T = TypeVar("T")
_PATIENCE = 0.06  # seconds after which a fit that looked small moves to the background
MSE = r"\mathrm{MSE}"
GAP = "\u00a0" * 3 + " "  # between the parts of a line of prose


class Regressing(PointTab[Regression]):
    """The model on screen is the user's line, or in the stage `curves` the fit of the basis."""

    def __init__(self, store: Store, jobs: Jobs) -> None:
        canvas = Canvas("regression-canvas", tr("The points and the fit"), equal=False)
        super().__init__(store, jobs, "regression", canvas, deleted)
        self.fitters: list[Callable[[], None]] = []  # each brings one view's subject into view
        self.fit_job: Job[Fitted] = self.job(tr("Fitting"))
        self.last_fitted: Fitted | None = None  # perhaps out of date
        self._objective_job: Job[Objective] = self.job(tr("Fitting"))
        self._sample = Sample(self.state.data, None, False)

    def curved(self) -> bool:
        return self.state.stage == "curves"

    def straight(self) -> bool:
        return not self.curved()

    def descending(self) -> bool:
        return self.state.stage == "descent"

    def one_input(self) -> bool:
        return self.state.data.dimension == 1

    @property
    def sample(self) -> Sample:
        """One object for as long as the points stay as they are."""
        state = self.state
        sample = Sample(state.data, state.recipe, state.hold_out and self.curved() and not state.recipe)
        if sample != self._sample:
            self._sample = sample
        return self._sample

    def request(self, job: Job[T], key: object, work: Callable[[], T], weights: int, fits: int = 1) -> T | None:
        """Small fits are made at once, so that they follow a drag without a flicker."""
        small = fits * (len(self.state.data) + 10 * weights) * (weights + 8) ** 2 < 3e6
        return job.request(key, work, "try" if small else "background", _PATIENCE)

    @property
    def objective(self) -> Objective | None:
        """None without points, and while it is being worked out."""
        data, standardise = self.state.data, self.state.standardise
        work = partial(Objective, data.X, data.targets, standardise)
        return self.request(self._objective_job, (data, standardise), work, data.dimension)

    @property
    def fitted(self) -> Fitted | None:
        """None if `fit_job` is busy or was refused."""
        sample, basis, l2, last = self.sample, self.state.basis, self.state.l2, self.last_fitted
        found = self.request(self.fit_job, (sample, basis, l2), lambda: fitted(sample, basis, l2, last), len(basis))
        self.last_fitted = found or last
        return found

    @property
    def model(self) -> Hyperplane | Fitted | None:
        return self.fitted if self.curved() else self.state.line

    @property
    def function(self) -> str:
        """The model's name in formulas."""
        return "y" if self.curved() else "f"

    def predict(self, X: Array) -> Array:
        """The model at each row of X; not finite where there is no value."""
        model = self.model
        if isinstance(model, Hyperplane):
            return model.score(X)
        return model.solution.values(X) if model else np.full(len(X), np.nan)

    def predictions(self, rows: Any) -> Array:
        """The model at some of the points: an array of rows, or a slice."""
        model = self.model
        return model.y[rows] if isinstance(model, Fitted) else self.predict(self.state.data.X[rows])

    def residuals(self, rows: Any) -> Array:
        """t − y. One within rounding error is 0."""
        t, y = self.state.data.targets[rows], self.predictions(rows)
        noise = 64 * EPS * (np.abs(self.sample.bounds[:, -1]).max() if self.curved() else np.abs(t))
        return np.where(np.abs(t - y) <= noise, 0.0, t - y)

    def line_mse(self) -> float | None:
        """The line's mean squared error, in a time that does not depend on the number of points."""
        if not (objective := self.objective):
            return None
        mse = float(objective.mse(objective.inward(self.state.line.weights)))
        return 0.0 if math.sqrt(mse) <= 16 * EPS * math.hypot(*objective.b) else mse

    def propose(self, name: str, **fields: Any) -> None:
        self.part.preview(name, replace(self.state, **fields))

    def title(self, j: int) -> str:
        """Input j, or for −1 the target, as prose: its symbol, and its name if it has one."""
        data = self.state.data
        symbol, name = ("t", data.target) if j < 0 else (plain_names(data.dimension)[j], data.features[j])
        return f"${symbol}$" + ("" if name == symbol else f": {tex.escape(name)}")

    def point(self, x: Array) -> str:
        """An input as TeX: a number, or a vector."""
        return short(x[0]) if len(x) == 1 else equations.vector(x)

    def describe(self, row: int) -> str:
        """A point's values, as prose."""
        data, rows = self.state.data, np.array([row])
        if row >= len(data):
            return ""
        y, residual = short(self.predictions(rows)[0]), short(self.residuals(rows)[0])
        return (
            tr("Point {n}", n=row + 1)
            + f": $x = {self.point(data.X[row])}, t = {short(data.targets[row])}$\n"
            + f"${self.function}(x) = {y}, {tex.tinted('r', f't − {self.function}(x) = {residual}')}$"
        )

    def fit(self) -> None:
        for fitter in self.fitters:
            fitter()
