"""What the player needs to train the Classify tab's worksheet, and what can be said about its run."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS, novikoff
from hyperplane_gui.core.learners.perceptron import MistakeRun, PerceptronRun, Update
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.multiclass import training as multiclass
from hyperplane_gui.core.multiclass.machine import Machine, Scheme
from hyperplane_gui.core.multiclass.perceptron import MachinePerceptronRun, MachineUpdate
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.run import Run
from hyperplane_gui.runtime.player import Player, Training
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.dimensions.camera import bounds
from hyperplane_gui.text.language import Refusal, later, tr
from hyperplane_gui.worksheet.classification import Classification

_QUICK_CELLS, _QUICK_PERCEPTRON_CELLS = 2_000, 3_000_000  # beyond these sizes of Φ, steps are made in the background


class Score(NamedTuple):
    errors: int
    loss: float | None  # the learner's own, where it has one


class Trainer:
    def __init__(self, tab: Classify) -> None:
        self.tab = tab
        training = Training(self._inputs, self.weights, self._begin, self._show, self._slow, self._ahead)
        self.player = Player(tab.store, tab.job(tr("Training")), training, tab)
        self._bound = tab.job(tr("Finding Novikoff’s bound"))
        self._scorer = tab.job(tr("Scoring the steps"))
        self._scores: tuple[Run | None, dict[int, Score]] = None, {}
        self._errors: tuple[Run | None, dict[int, int]] = None, {}  # of the steps that have been the best so far
        self._update = lru_cache(128)(lambda k: self.player.run.update(k))  # type: ignore[union-attr]
        self._updated: Run | None = None

    @property
    def settings(self) -> Settings:
        return self.tab.state.settings

    @property
    def scheme(self) -> Scheme | None:
        machine = self.tab.state.machine
        return multiclass.scheme_for(self.settings.method, machine.scheme) if machine else None

    def iterates(self) -> bool:
        return LEARNERS[self.settings.method].iterates or self.scheme not in (None, "largest")

    def by_mistakes(self) -> bool:
        """Whether a step is one update of a perceptron."""
        return self.settings.method == "perceptron" and self.scheme in (None, "largest")

    def by_hand(self) -> bool:
        return self.by_mistakes() and self.settings.order == "by-hand"

    def weights(self) -> Array:
        state = self.tab.state
        return state.machine.W if state.machine else state.line.weights

    def configure(self, **changes: Any) -> None:
        """Change the settings. A perceptron that does not start from the line on screen goes back to its start."""
        state = self.tab.state
        if (settings := replace(state.settings, **changes)) == state.settings:
            return
        state = replace(state, settings=settings)
        if "method" in changes:
            self.player.forget()
        elif self.by_mistakes() and settings.start != "line":
            self.player.forget()
            state = self._with_weights(state, self._start(settings))
        self.tab.part.apply(later("Change the training settings"), state)
        if changes.get("start", "line") != "line" or changes.get("bias") is False:
            self._show_origin()

    def _show_origin(self) -> None:
        """Small weights put the line near the origin, so bring that into view unless the points would be tiny."""
        space, canvas = self.tab.space, self.tab.canvas
        if space.X.shape[1] != 2 or not (space.linear and len(space.X)):
            return
        extent = np.vstack((bounds(space.X, (0, 1)), np.zeros(2)))
        near = np.ptp(extent, axis=0).max() <= 3 * np.ptp(extent[:2], axis=0).max()
        if near and not canvas.mapping.holds(canvas.mapping.px(extent[2]), 8):
            canvas.fit(canvas.frame.project(extent))

    def choose(self, row: int) -> None:
        """By hand: update with the point in this row of the data."""
        rows = self.tab.problem.training_rows
        place = int(np.searchsorted(rows, row))
        if place == len(rows) or rows[place] != row:
            raise Refusal(tr("That point is not one of the training points."))

        def change(run: PerceptronRun | MachinePerceptronRun, k: int) -> None:
            run.choose(place, k)
            self._update.cache_clear()
            self._errors = None, {}

        self.player.branch(change)

    def update(self, k: int | None = None) -> Update | MachineUpdate | None:
        """The perceptron's step k, or the one that led to the line on screen."""
        if not isinstance(run := self.player.run, MistakeRun):
            return None
        k = self.player.cursor if k is None else k
        if not 0 < k <= len(run):
            return None
        if run is not self._updated:
            self._updated = run
            self._update.cache_clear()
        return self._update(k)

    def row_of(self, update: Update | MachineUpdate) -> int:
        """The row in the data, where test points and classes out of play count too."""
        return int(self.tab.problem.training_rows[update.row])

    def bound(self) -> novikoff.Bound | None:
        """Novikoff's bound, if it applies to the run: one that started from zero, on points that can be separated."""
        run = self.player.run
        return self._find_bound(run) if isinstance(run, PerceptronRun) and not run.weights(0).any() else None

    def pocket(self) -> tuple[int, int] | None:
        """The best step so far and its errors, if the run has not converged or never can."""
        run, k = self.player.run, self.player.cursor
        if not (isinstance(run, MistakeRun) and k):
            return None
        hopeless = isinstance(run, PerceptronRun) and not self._find_bound(run) and not self._bound.busy
        if run.stop == "converged" or not (hopeless or self.player.stop):
            return None
        if run is not self._errors[0]:
            self._errors = run, {}
        errors, best = self._errors[1], run.best(k)
        if best not in errors:
            errors[best] = self._scoring(run)(best).errors
        # Among very many points the run scores only some of its steps, and the one on screen may beat them.
        best = min((j for j in errors if j <= k), key=lambda j: (errors[j], j))
        if (now := self.tab.tally.errors) < errors[best]:
            best, errors[k] = k, now
        return best, errors[best]

    def scores(self) -> dict[int, Score]:
        """The scores of the steps of a run that is not a perceptron's, as far as they are known yet."""
        if (run := self.player.run) is not self._scores[0]:
            self._scores = run, {}
        known = self._scores[1]
        if run is not None:
            score, steps = self._scoring(run), len(run) + 1

            def work() -> None:
                for k in range(len(known), steps):
                    checkpoint(k / steps)
                    known[k] = score(k)

            self._scorer.request((run, steps), work, "background" if self._slow() else "try")
        return known

    def _find_bound(self, run: PerceptronRun) -> novikoff.Bound | None:
        work = partial(novikoff.bound, run.X, run.t, run.settings.bias)
        key = self.tab.problem, run.settings.bias
        return self._bound.request(key, work, "try" if run.X.size < 100_000 else "background")

    def _scoring(self, run: Run) -> Callable[[int], Score]:
        X, t = self._points()
        settings, scheme = self.settings, self.scheme

        def score(k: int) -> Score:
            if scheme:
                return Score(Machine(run.weights(k), scheme).errors(X, t), None)
            line = Hyperplane.from_weights(run.weights(k))
            with np.errstate(over="ignore"):
                return Score(line.errors(X, t), LEARNERS[settings.method].loss(line, X, t, settings))

        return score

    def _points(self) -> tuple[Array, Array]:
        problem = self.tab.problem
        X, t = problem.training
        return X, problem.data.targets[problem.training_rows] if self.scheme else t

    def _inputs(self) -> object:
        state, settings = self.tab.state, self.settings
        # The Compare page sets λ and C too, which must not end the run of a learner that does not read them.
        own = {"logistic": settings.l2, "svm": settings.c, "perceptron": replace(settings, l2=0.0, c=None)}
        points = state.data, state.scaling, state.basis, state.positive, state.negative, state.split
        return points, self.scheme, settings.method, own.get(settings.method)

    def _start(self, settings: Settings) -> Array:
        weights = self.weights()
        if settings.start == "line":
            return weights
        drawn = np.random.default_rng(settings.seed).random(weights.size).reshape(weights.shape)
        drawn = np.round(2 * drawn - 1, 2)
        drawn[..., 0] *= settings.bias
        return drawn + 0.0 if settings.start == "random" else np.zeros(weights.shape)

    def _begin(self, carry_on: bool) -> Callable[[], Run]:
        (X, t), settings, scheme = self._points(), self.settings, self.scheme
        initial = self._start(settings) if self.by_mistakes() and not carry_on else self.weights()
        classes = len(self.tab.state.data.classes)

        def make() -> Run:
            if not len(X):
                raise Refusal(tr("There are no points to train on. Click on the canvas to add some."))
            if scheme:
                return multiclass.start(X, t, classes, settings, scheme, initial)
            return LEARNERS[settings.method].start(X, t, settings, initial)

        return make

    def _with_weights(self, state: Classification, weights: Array) -> Classification:
        if scheme := self.scheme:
            return replace(state, machine=Machine(weights, scheme))
        return replace(state, line=Hyperplane.from_weights(weights))

    def _show(self, weights: Array, merge: object) -> None:
        self.tab.part.apply(later("Training"), self._with_weights(self.tab.state, weights), merge)

    def _slow(self) -> bool:
        if self.by_mistakes():
            return self.tab.problem.Phi.size > _QUICK_PERCEPTRON_CELLS
        Phi = self.tab.problem.Phi
        return Phi.size > _QUICK_CELLS or Phi.shape[1] > 20 or self.scheme not in (None, "largest")

    def _ahead(self) -> int:
        return 1 if self.by_hand() else 200
