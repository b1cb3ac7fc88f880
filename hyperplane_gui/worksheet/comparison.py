"""The lines that the learners choose for the Classify tab's points, and how any line measures up."""

from dataclasses import dataclass, replace

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import has_both_classes
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS, fisher, perceptron, solve, svm
from hyperplane_gui.core.learners.mistakes import MOST_FOR_GRAM
from hyperplane_gui.core.learners.settings import Method, Settings
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.run import Stop
from hyperplane_gui.core.separability import decide
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet.problem import Problem

BRIEF = 1000  # updates that the perceptron makes within a frame, and all it makes when it can never converge


@dataclass(frozen=True, eq=False)
class Fit:
    """A perceptron that did not converge gives its best line so far. It is `unfinished` if it would, given longer."""

    line: Hyperplane | None
    stop: Stop
    steps: int
    support: Array | None = None  # rows of `problem.training`
    unfinished: bool = False


@dataclass(frozen=True)
class Measures:
    errors: int
    test_errors: int | None
    margin: float | None


def concerning(method: Method, settings: Settings) -> Settings:
    """Only the settings that the method reads, so that a change to another's does not refit it."""
    if method == "perceptron":
        order = "shuffled" if settings.order == "shuffled" else "in-turn"
        return replace(settings, method=method, order=order, start="zero", l2=0.0, c=None)  # type: ignore[arg-type]
    return Settings(method, l2=settings.l2 if method == "logistic" else 0.0, c=settings.c if method == "svm" else None)


def fit(problem: Problem, settings: Settings, brief: bool = False) -> Fit:
    """Train from zero on the training points."""
    Phi, t = problem.training
    if not has_both_classes(t):
        raise Refusal(tr("The learners need a training point of each class."))
    if settings.method == "perceptron":
        return _pocket(Phi, t, settings, brief)
    solution = solve(Phi, t, settings)
    found = solution.stop in ("converged", "no-finite-optimum")
    return Fit(solution.line if found else None, solution.stop, len(solution.run), solution.support)


def _pocket(Phi: Array, t: Array, settings: Settings, brief: bool) -> Fit:
    def errors(line: Hyperplane) -> int:
        checkpoint()
        return line.errors(Phi, t)

    run = perceptron.start(Phi, t, settings)
    while run.stop is None and not (brief and len(run) >= BRIEF):
        checkpoint()
        run.extend(BRIEF - len(run) if brief else 1 << 62)
    line = Hyperplane.from_weights(run.weights(len(run)))
    if run.stop == "converged":
        return Fit(line, run.stop, len(run))
    # Among many points the run counts errors only now and then, so a few more of its lines get a look.
    others = np.linspace(0, len(run), 9, dtype=int)[1:].tolist() if len(t) > MOST_FOR_GRAM else []
    line = min((Hyperplane.from_weights(run.weights(k)) for k in (run.best(), *others)), key=errors)
    if not decide(Phi, t).separable:
        return Fit(line, "inseparable", len(run))
    return Fit(line, run.stop or "limit", len(run), unfinished=run.stop is None)


def measures(problem: Problem, line: Hyperplane) -> Measures:
    checkpoint()
    margins = problem.t * line.score(problem.Phi)
    trained = margins[problem.training_rows]
    least = float(trained.min()) if len(trained) and line.norm else 0.0
    tested = None if problem.test is None else int(np.count_nonzero(problem.test & (margins <= 0) & (problem.t != 0)))
    return Measures(int(np.count_nonzero(trained <= 0)), tested, least / line.norm if least > 0 else None)


def losses(problem: Problem, line: Hyperplane, settings: Settings) -> tuple[float | None, ...]:
    """What each learner, in order, makes of the line."""
    Phi, t = problem.training
    found: list[float | None] = []
    for learner in LEARNERS.values():
        checkpoint()
        with np.errstate(over="ignore"):
            found.append(learner.loss(line, Phi, t, settings) if len(t) else None)
    return tuple(found)


@dataclass(frozen=True, eq=False)
class Projection:
    """The training points on a unit normal (PRML 4.20), with the negative class first in each pair."""

    means: Array  # (2, M)
    heights: Array  # the two projected means (4.23)
    scatters: Array  # s² of each class (4.24)
    criterion: float | None


def projection(problem: Problem, line: Hyperplane) -> Projection | None:
    Phi, t = problem.training
    if not line.norm or not has_both_classes(t):
        return None
    checkpoint()
    means, y = fisher.means(Phi, t), Phi @ line.normal
    heights = means @ line.normal
    scatters = np.array([np.square(y[t == side] - m).sum() for side, m in zip((-1, 1), heights, strict=True)])
    return Projection(means, heights, scatters, fisher.criterion(line, Phi, t))


def slack_sum(problem: Problem, line: Hyperplane) -> float:
    checkpoint()
    return float(svm.slacks(line, *problem.training).sum())
