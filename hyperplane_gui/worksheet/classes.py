"""Pure edits of the Classify tab's classes, and of the question that is asked about them."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from hyperplane_gui.core.arrays import Array, sample, sealed
from hyperplane_gui.core.dataset import TWO_CLASSES
from hyperplane_gui.core.multiclass.machine import Machine, Scheme, class_name, confusion, pairs, widened
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet import edits
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.guesses import SAMPLE, nearest_means, rough_line
from hyperplane_gui.worksheet.problem import Problem, problem_of

LONGEST_NAME = 60


@lru_cache(maxsize=1)
def winners_of(problem: Problem, machine: Machine) -> Array:
    """The winner at every point, worked out once for all the views."""
    return sealed(machine.winners(problem.Phi, problem.reach))


@lru_cache(maxsize=1)
def confusion_of(problem: Problem, machine: Machine) -> Array:
    """The confusion matrix of the training points."""
    targets, winners = problem.data.targets, winners_of(problem, machine)
    counts = confusion(targets, winners, machine.classes)
    if split := problem.split:
        counts -= confusion(targets[split.rows], winners[split.rows], machine.classes)
    return sealed(counts)


def first_guess(state: Classification, scheme: Scheme | None = None) -> Classification:
    """Start again from the class means: with the line, and with a machine if there is one or a scheme is given."""
    problem, rows = problem_of(state), sample(len(state.data), SAMPLE)
    Z, targets, t = problem.Z[rows], state.data.targets[rows], problem.t[rows]
    Phi, K = state.basis.expand(Z) if state.basis else Z, len(state.data.classes)
    machine, scheme = None, scheme or (state.machine.scheme if state.machine else None)
    present = np.bincount(targets, minlength=K) > 0
    if scheme == "one-versus-rest":
        W = np.array([rough_line(Phi, targets == k).weights for k in range(K)])
        W[~present] = -np.eye(1, W.shape[1])
        machine = Machine(W, scheme)
    elif scheme:
        W = nearest_means(Phi, targets, K).W
        machine = Machine(widened(W[present], present) if present.any() else W)
        machine = _in_pairs(machine) if scheme == "one-versus-one" else machine
    return replace(state, line=rough_line(Phi[t != 0], t[t != 0] > 0), machine=machine)


def with_scheme(state: Classification, scheme: Scheme) -> Classification:
    """Put all the classes in play. The SVM only votes, so "largest" takes the perceptron in its place."""
    if scheme == "largest" and state.settings.method == "svm":
        state = replace(state, settings=replace(state.settings, method="perceptron"))
    if state.machine and state.machine.scheme == scheme:
        return state
    if state.machine and (state.machine.scheme, scheme) == ("largest", "one-versus-one"):
        return replace(state, machine=_in_pairs(state.machine))
    return first_guess(state, scheme)


def against(state: Classification, positive: int, negative: int | None) -> Classification:
    """One class against another, or against the rest. It takes the machine's own line for them, if it has one."""
    machine = state.machine
    changed = replace(state, positive=positive, negative=negative, machine=None)
    if machine and negative is None and machine.scheme == "one-versus-rest":
        return replace(changed, line=machine.lines[positive])
    if machine and negative is not None and machine.scheme != "one-versus-rest":
        paired = _in_pairs(machine) if machine.scheme == "largest" else machine
        line = paired.lines[pairs(machine.classes).index((min(positive, negative), max(positive, negative)))]
        return replace(changed, line=line if positive > negative else line.scaled(-1))
    return first_guess(changed)


def added(state: Classification) -> Classification:
    """One more class, which has no points and wins nowhere yet. All the classes come into play."""
    names = state.data.classes if state.data.classes != TWO_CLASSES else (class_name(0), class_name(1))
    fresh = next(name for k in range(len(names), 2 * len(names) + 1) if (name := class_name(k)) not in names)
    data, K = replace(state.data, classes=(*names, fresh)), len(names)
    machine = state.machine
    if not machine and K == 2:
        machine = Machine(np.outer([-1, 1] if state.positive else [1, -1], state.line.weights) + 0.0)
    machine = machine or first_guess(state, "largest").machine
    assert machine
    never = -np.eye(1, machine.dimension + 1)[0]
    if machine.scheme == "one-versus-one":
        known = dict(zip(pairs(K), machine.W, strict=True))
        W = np.array([known.get(pair, never) for pair in pairs(K + 1)])
    else:
        W = np.vstack((machine.W, never + (machine.W.mean(axis=0) if machine.scheme == "largest" else 0)))
    return with_scheme(replace(state, data=data, machine=replace(machine, W=W), recipe=None), machine.scheme)


def renamed(state: Classification, k: int, name: str) -> Classification:
    names, name = list(state.data.classes), " ".join(name.split())
    if name == names[k]:
        return state
    if not 0 < len(name) <= LONGEST_NAME or name.casefold() in (n.casefold() for n in names[:k] + names[k + 1 :]):
        raise Refusal(tr("Each class needs a name of its own, of up to {limit} characters.", limit=LONGEST_NAME))
    names[k] = name
    return replace(state, data=replace(state.data, classes=tuple(names)), recipe=None)


def removed(state: Classification, k: int) -> Classification:
    """Take out a class with its points. With two left, the screen is the two-class one again."""
    K = len(state.data.classes)
    if K == 2:
        raise Refusal(tr("Classifying needs two different classes."))
    state = edits.delete(state, np.flatnonzero(state.data.targets == k))
    data, machine = state.data, state.machine
    data = replace(data, targets=data.targets - (data.targets > k), classes=data.classes[:k] + data.classes[k + 1 :])
    if machine:
        owners = pairs(K) if machine.scheme == "one-versus-one" else [(j,) for j in range(K)]
        machine = replace(machine, W=machine.W[[k not in owner for owner in owners]])
    changed = replace(state, data=data, machine=machine, positive=1, negative=0 if K == 3 else None)
    return changed if machine and K > 3 else against(changed, 1, changed.negative)


def nudged(machine: Machine, dw: Array, dy: Array, pivot: Array, pixel: float) -> Machine:
    """Add dw, (R, M), to the weights, and dy, (R,), to each y at the pivot. What changes is rounded to the pixel."""
    w, w0 = machine.W[:, 1:], machine.W[:, 0]
    size = float(np.abs(w - w.mean(axis=0) * (machine.scheme == "largest"))[dw.any(axis=1) | (dy != 0)].max(initial=0))
    if not size:
        return machine
    new = np.where(dw != 0, to_resolution(w + dw, size / 300), w)
    shift = dy + (w - new) @ pivot
    bias = np.where(shift != 0, to_resolution(w0 + shift, size * pixel), w0)
    return replace(machine, W=np.column_stack((bias, new)))


def _in_pairs(machine: Machine) -> Machine:
    """The same regions from votes: y_k − y_j for each pair."""
    return Machine(np.array([machine.W[k] - machine.W[j] for j, k in pairs(machine.classes)]), "one-versus-one")
