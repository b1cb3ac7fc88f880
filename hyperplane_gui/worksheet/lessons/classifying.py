"""The goals of the Classify tab: for each, its check and the change that meets it."""

from dataclasses import replace

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import perceptron
from hyperplane_gui.core.learners.settings import Method, Settings
from hyperplane_gui.core.multiclass import training as multiclass
from hyperplane_gui.core.separability import decide
from hyperplane_gui.text import equations
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.worksheet import comparison
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.lessons.attempt import Attempt, Finding, all_agree
from hyperplane_gui.worksheet.lessons.changes import Change, setting
from hyperplane_gui.worksheet.problem import problem_of


def few_errors(a: Attempt) -> Finding:
    state, problem = a.sheet.classify, problem_of(a.sheet.classify)
    Phi, t = problem.training
    targets = state.data.targets[problem.training_rows]
    errors = state.machine.errors(Phi, targets) if state.machine else state.line.errors(Phi, t)
    remark = tr("{errors} of {total} wrong", errors=f"{errors:,}", total=f"{len(t):,}")
    return Finding(len(t) > 0 and errors <= a.number, remark)


def best_line(a: Attempt) -> Change:
    state, problem = a.sheet.classify, problem_of(a.sheet.classify)
    if state.machine:
        targets, K = state.data.targets[problem.training_rows], len(state.data.classes)
        solved = multiclass.solve(problem.training[0], targets, K, Settings("logistic"), state.machine.scheme)
        return setting("classify", machine=solved.machine)
    return setting("classify", line=_learned(state, "svm" if decide(*problem.training).separable else "perceptron"))


def has_weights(a: Attempt) -> Finding:
    return Finding(all_agree(a.sheet.classify.line.weights, np.array(a.goal.numbers)))


def given_weights(a: Attempt) -> Change:
    return setting("classify", line=Hyperplane.from_weights(np.array(a.goal.numbers)))


def passes_through(a: Attempt) -> Finding:
    state = a.sheet.classify
    gap = float(np.abs(state.line.signed_distance(_places(a))).max())
    return Finding(gap <= a.slack(problem_of(state).Phi), tr("The boundary misses by {gap}.", gap=short(gap, 3)))


def line_through(a: Attempt) -> Change:
    """The line turned as little as it must be."""
    places, w = _places(a), a.sheet.classify.line.w
    along = (places[1:] - places[0]).T
    w = w - along @ np.linalg.lstsq(along, w)[0]
    return setting("classify", line=Hyperplane(w).through(places[0]))


def has_norm(a: Attempt) -> Finding:
    line, first = a.sheet.classify.line, a.start.classify.line
    if not _same_boundary(a, line, first):
        return Finding(False, tr("The boundary is not where it was, or its sides are swapped."))
    return Finding(abs(line.norm - a.number) <= a.number / 100, f"${equations.NORM} = {short(line.norm, 4)}$")


def scaled_line(a: Attempt) -> Change:
    line = a.start.classify.line
    return setting("classify", line=Hyperplane(a.number * line.normal, -a.number * (line.offset or 0.0)))


def is_flipped(a: Attempt) -> Finding:
    return Finding(_same_boundary(a, a.sheet.classify.line, a.start.classify.line.scaled(-1)))


def flipped_line(a: Attempt) -> Change:
    return setting("classify", line=a.start.classify.line.scaled(-1))


def has_offset(a: Attempt) -> Finding:
    state = a.sheet.classify
    if not _same_normal(state.line, a.start.classify.line):
        return Finding(False, tr("The boundary has turned. Slide it without turning it."))
    offset = state.line.offset or 0.0
    return Finding(
        abs(offset - a.number) <= a.slack(problem_of(state).Phi), rf"$-w_0/\|\mathbf{{w}}\| = {short(offset, 4)}$"
    )


def slid_line(a: Attempt) -> Change:
    line = a.start.classify.line
    return setting("classify", line=Hyperplane(line.w, -a.number * line.norm))


def probe_at(a: Attempt) -> Finding:
    state = a.sheet.classify
    if not _same_boundary(a, state.line, a.start.classify.line):
        return Finding(False, tr("The boundary is not where it was, or its sides are swapped."))
    if "x" not in state.anchors:
        return Finding(False, tr("Switch the probe on, and move it."))
    r = float(state.line.signed_distance(state.anchors["x"]))
    return Finding(abs(r - a.number) <= a.slack(problem_of(state).Phi), f"$r = {short(r, 4)}$")


def moved_probe(a: Attempt) -> Change:
    state = a.sheet.classify
    x = state.line.project(state.anchors.get("x", 0 * state.line.w)) + a.number * state.line.normal
    anchors = state.anchors | {"x": tuple(float(f"{v:.12g}") for v in x)}
    return setting("classify", anchors=anchors, shown=state.shown | {"distance"})


def wide_margin(a: Attempt) -> Finding:
    state = a.sheet.classify
    own, best = (comparison.measures(problem_of(state), line).margin for line in (state.line, _learned(state, "svm")))
    if not (own and best):
        return Finding(False, tr("There is no margin while a point is wrong."))
    return _share(a, own / best)


def widest_line(a: Attempt) -> Change:
    return setting("classify", line=_learned(a.sheet.classify, "svm"))


def good_projection(a: Attempt) -> Finding:
    state = a.sheet.classify
    own, best = (comparison.projection(problem_of(state), line) for line in (state.line, _learned(state, "fisher")))
    if not (own and own.criterion and best and best.criterion):
        return Finding(False)
    return _share(a, 1.0 if own.criterion >= best.criterion else own.criterion / best.criterion)


def fishers_line(a: Attempt) -> Change:
    return setting("classify", line=_learned(a.sheet.classify, "fisher"))


def is_separable(a: Attempt) -> Finding:
    return _verdict(a, True)


def is_inseparable(a: Attempt) -> Finding:
    return _verdict(a, False)


def least_squares_fails(a: Attempt) -> Finding:
    state = a.sheet.classify
    if not _verdict(a, True).met:
        return Finding(False, tr("Keep the classes separable."))
    errors = _learned(state, "least-squares").errors(*problem_of(state).training)
    return Finding(errors > 0, tr("Least squares gets {n} wrong.", n=f"{errors:,}"))


def next_weights(state: Classification) -> tuple[float, ...]:
    """w and then w0, after one update of the perceptron."""
    settings = replace(state.settings, method="perceptron")
    if state.machine or settings.start != "line" or settings.order == "by-hand":
        raise Refusal(tr("This goal needs a two-class perceptron that starts from the line and picks its own point."))
    run = perceptron.start(*problem_of(state).training, settings, state.line.weights)
    while not len(run) and run.stop is None:
        run.extend(1)
    if not len(run):
        raise Refusal(tr("No point is wrong, so there is no next update."))
    return tuple(np.roll(run.weights(1), -1).tolist())


def _verdict(a: Attempt, wanted: bool) -> Finding:
    Phi, t = problem_of(a.sheet.classify).training
    if not 0 < np.count_nonzero(t > 0) < len(t):
        return Finding(False, tr("Keep a point of each class."))
    separable = decide(Phi, t).separable
    return Finding(separable is wanted, {True: tr("Separable"), False: tr("Not separable"), None: ""}[separable])


def _share(a: Attempt, share: float) -> Finding:
    percent = 100 * share + 1e-6
    return Finding(percent >= a.number, tr("{share}% of the best", share=int(percent)))


def _learned(state: Classification, method: Method) -> Hyperplane:
    if not (line := comparison.fit(problem_of(state), Settings(method)).line):
        raise Refusal(tr("Keep the classes separable."))
    return line


def _places(a: Attempt) -> Array:
    dimension = a.sheet.classify.line.dimension
    if len(a.goal.numbers) % dimension:
        raise Refusal(tr("Each point needs {n} coordinates.", n=dimension))
    return np.reshape(a.goal.numbers, (-1, dimension))


def _same_normal(line: Hyperplane, other: Hyperplane) -> bool:
    return line.dimension == other.dimension and bool(np.abs(line.normal - other.normal).max() <= 5e-3)


def _same_boundary(a: Attempt, line: Hyperplane, other: Hyperplane) -> bool:
    near = a.slack(problem_of(a.sheet.classify).Phi) / 5
    return _same_normal(line, other) and abs((line.offset or 0.0) - (other.offset or 0.0)) <= near
