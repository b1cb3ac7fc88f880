"""The named goals, as rows of one table. A lesson file can only name them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.run import Stop
from hyperplane_gui.text.language import Refusal, later, tr
from hyperplane_gui.worksheet.lessons import classifying, fitting
from hyperplane_gui.worksheet.lessons.attempt import Attempt, Finding, agrees
from hyperplane_gui.worksheet.lessons.changes import PARTS, Change, TabKey, applied
from hyperplane_gui.worksheet.lessons.lesson import MOST_LABELS, Goal, Page
from hyperplane_gui.worksheet.lessons.words import spoken
from hyperplane_gui.worksheet.sheet import Worksheet


@dataclass(frozen=True)
class Kind:
    """`title` and `numbers`, which says what the goal's numbers are, are English, for `tr`."""

    title: str
    tabs: tuple[TabKey, ...]
    check: Callable[[Attempt], Finding]
    solve: Callable[[Attempt], Change] | None = None  # without it, "show me" needs the page's own solution
    numbers: str = ""
    usual: tuple[float, ...] = (1,)  # the numbers that the editor suggests
    several: bool = False  # whether there may be more than one
    asks: Literal["", "numbers", "choice"] = ""
    labels: str = ""  # what the goal's labels are, if it has any
    edits_points: bool = False


def right_answers(goal: Goal, start: Worksheet) -> tuple[float, ...]:
    if goal.name == "next-weights":
        return classifying.next_weights(start.classify)
    return goal.numbers if KINDS[goal.name].asks else ()


def labels_of(goal: Goal, start: Worksheet) -> list[str]:
    """The prose beside each answer field, or of each choice."""
    if goal.name == "next-weights":
        return [*(f"$w_{{{j + 1}}}$" for j in range(start.classify.line.dimension)), "$w_0$"]
    return [spoken(label) for label in goal.labels] or [""] * len(right_answers(goal, start))


def _answered(a: Attempt) -> Finding:
    right = right_answers(a.goal, a.start)
    if len(a.answers) != len(right) or None in a.answers:
        return Finding(False)
    good = sum(agrees(given or 0.0, wanted) for given, wanted in zip(a.answers, right, strict=True))
    if good in (0, len(right)):
        return Finding(bool(good), tr("Not quite. Try again."))
    return Finding(False, tr("{good} of {total} right so far.", good=good, total=len(right)))


def _stepped(a: Attempt) -> Finding:
    return Finding(a.steps >= a.number, tr("Steps so far: {n}", n=f"{a.steps:,}"))


def _ending(title: str, stop: Stop) -> Kind:
    return Kind(title, _TRAINED, lambda a: Finding(a.stop == stop), lambda _: Change(train="end"))


_CLASSIFY: tuple[TabKey, ...] = ("classify",)
_REGRESSION: tuple[TabKey, ...] = ("regression",)
_TRAINED, _ALL = _CLASSIFY + _REGRESSION, tuple(PARTS)
_SHARE, _AT_MOST, _PLACES = later("Percent of the best"), later("At most"), later("Coordinates, point by point")
_VALUE = later("Value")

# fmt: off
KINDS: dict[str, Kind] = {
    "answer": Kind(later("Type an answer"), _ALL, _answered, lambda _: Change(), later("The right answers"),
                   several=True, asks="numbers", labels=later("A label for each answer, one on a line")),
    "choice": Kind(later("Choose an answer"), _ALL, _answered, lambda _: Change(), later("Number of the right choice"),
                   asks="choice", labels=later("The choices, one on a line")),
    "next-weights": Kind(later("Type the perceptron’s next weights"), _CLASSIFY, _answered, lambda _: Change(train=1),
                         asks="numbers"),
    "errors": Kind(later("Get few points wrong"), _CLASSIFY, classifying.few_errors, classifying.best_line,
                   _AT_MOST, (0,)),
    "weights": Kind(later("Set these weights"), _CLASSIFY, classifying.has_weights, classifying.given_weights,
                    later("The weights, the bias first"), (0, 1, 1), several=True),
    "through": Kind(later("Put the boundary through points"), _CLASSIFY, classifying.passes_through,
                    classifying.line_through, _PLACES, (0, 0), several=True),
    "norm": Kind(later("Change ‖w‖ and keep the boundary"), _CLASSIFY, classifying.has_norm, classifying.scaled_line,
                 _VALUE),
    "flip": Kind(later("Swap the boundary’s sides"), _CLASSIFY, classifying.is_flipped, classifying.flipped_line),
    "offset": Kind(later("Slide the boundary to an offset"), _CLASSIFY, classifying.has_offset, classifying.slid_line,
                   _VALUE),
    "distance": Kind(later("Put the probe at a signed distance"), _CLASSIFY, classifying.probe_at,
                     classifying.moved_probe, _VALUE),
    "margin": Kind(later("Widen the margin"), _CLASSIFY, classifying.wide_margin, classifying.widest_line,
                   _SHARE, (90,)),
    "fisher": Kind(later("Raise Fisher’s criterion"), _CLASSIFY, classifying.good_projection, classifying.fishers_line,
                   _SHARE, (95,)),
    "separable": Kind(later("Make the classes separable"), _CLASSIFY, classifying.is_separable, edits_points=True),
    "inseparable": Kind(later("Make the classes inseparable"), _CLASSIFY, classifying.is_inseparable,
                        edits_points=True),
    "least-squares-fails": Kind(later("Make least squares go wrong"), _CLASSIFY, classifying.least_squares_fails,
                                edits_points=True),
    "steps": Kind(later("Take steps of training"), _TRAINED, _stepped, lambda a: Change(train=int(np.ceil(a.number))),
                  later("At least")),
    "converged": _ending(later("Train until it converges"), "converged"),
    "cycle": _ending(later("Train until it goes round in a cycle"), "cycle"),
    "diverged": Kind(later("Make gradient descent diverge"), _REGRESSION, lambda a: Finding(a.stop == "diverged")),
    "mse": Kind(later("Lower the line’s mean squared error"), _REGRESSION, fitting.small_mse, fitting.exact_line,
                _AT_MOST),
    "training-error": Kind(later("Lower the training RMS"), _REGRESSION, fitting.small_training_error, None,
                           _AT_MOST, (0.1,)),
    "test-error": Kind(later("Lower the test RMS"), _REGRESSION, fitting.small_test_error, None,
                       _AT_MOST, (0.3,), edits_points=True),
    "curve": Kind(later("Put the weighted sum through points"), ("basis",), fitting.curve_passes, None,
                  _PLACES, (0, 1), several=True),
}
# fmt: on


def check_arguments(page: Page, start: Worksheet) -> None:
    """Refuse a goal that does not suit its page, or has the wrong arguments."""
    if not (goal := page.goal):
        return
    kind, count = KINDS[goal.name], len(goal.numbers)
    if page.tab not in kind.tabs:
        raise Refusal(tr("The goal “{goal}” does not suit this tab.", goal=tr(kind.title)))
    if not _counts(kind, goal.name, count, start.classify.line.dimension):
        raise Refusal(tr("The goal “{goal}” has the wrong count of numbers.", goal=tr(kind.title)))
    if kind.asks == "choice" and goal.numbers[0] not in range(1, len(goal.labels) + 1):
        raise Refusal(tr("The right choice must be one of the choices, counted from 1."))
    if goal.name == "answer" and len(goal.labels) not in (0, count):
        raise Refusal(tr("There must be one label for each answer."))
    if kind.asks and len(right_answers(goal, start)) > MOST_LABELS:
        raise Refusal(tr("A page has at most {limit} answers or choices.", limit=MOST_LABELS))


def _counts(kind: Kind, name: str, count: int, dimension: int) -> bool:
    """Whether a goal can have so many numbers."""
    if not (kind.several and count):
        return count == bool(kind.numbers)
    return {"weights": count == dimension + 1, "through": not count % dimension, "curve": not count % 2}.get(name, True)


def judge(page: Page, attempt: Attempt) -> Finding:
    """A goal that cannot be judged as things stand, as with w = 0, raises a `Refusal` that says why."""
    kind = KINDS[attempt.goal.name]
    before, now = (getattr(getattr(sheet, PARTS[page.tab]), "data", None) for sheet in (attempt.start, attempt.sheet))
    if page.locked and not (kind.asks or kind.edits_points) and before and now is not None and not _alike(before, now):
        return Finding(False, tr("These are not the page’s points. Press **Reset**."))
    with np.errstate(all="ignore"):
        return kind.check(attempt)


def can_show(page: Page) -> bool:
    return bool(page.solution or (page.goal and KINDS[page.goal.name].solve))


def solution(page: Page, start: Worksheet) -> tuple[Worksheet, int | Literal["end"]]:
    """What "show me" puts on screen, and how far it then trains."""
    change = page.solution
    if not change and page.goal and (solve := KINDS[page.goal.name].solve):
        change = solve(Attempt(page.goal, start, start))
    return (applied(change, start, page.tab), change.train) if change else (start, 0)


def _alike(one: Dataset, other: Dataset) -> bool:
    return one is other or (np.array_equal(one.X, other.X) and np.array_equal(one.targets, other.targets))
