"""Training for K classes: the five methods under the three schemes. X is (N, D); a target is a class's index."""

from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.learners.far_points import refuse_far_points
from hyperplane_gui.core.learners.settings import Method, Settings
from hyperplane_gui.core.multiclass import closed_form, softmax
from hyperplane_gui.core.multiclass.machine import SCHEMES, Machine, Scheme, widened
from hyperplane_gui.core.multiclass.perceptron import MachinePerceptronRun
from hyperplane_gui.core.multiclass.voting import VotingRun
from hyperplane_gui.core.run import Iterates, Run, Steps, Stop, mapped
from hyperplane_gui.text.language import Refusal, tr


@dataclass(frozen=True, eq=False)
class MachineSolution:
    """Where a run ended. The run is a `VotingRun` under a voting scheme, else for the perceptron its own kind."""

    machine: Machine
    stop: Stop
    confusion: Array
    run: Run

    @property
    def errors(self) -> int:
        return int(self.confusion.sum() - self.confusion.trace())


def scheme_for(method: Method, wanted: Scheme | None = None) -> Scheme:
    """The scheme that `method` trains when `wanted` is asked for. The SVM knows only two classes, so it votes."""
    if wanted is not None and wanted not in SCHEMES:
        raise Refusal(tr("The scheme must be largest, one-versus-rest or one-versus-one."))
    if wanted in (None, "largest"):
        return "one-versus-one" if method == "svm" else "largest"
    return wanted


def start(
    X: Array, targets: Array, classes: int, settings: Settings, scheme: Scheme, initial: Array | None = None
) -> Run:
    """A run whose weights are the W of a `Machine` with this scheme. Only the perceptron goes on from `initial`."""
    X, targets = np.asfortranarray(X, dtype=float), np.asarray(targets)
    if scheme != scheme_for(settings.method, scheme):
        raise Refusal(tr("The SVM knows only two classes. Choose one-versus-rest or one-versus-one."))
    if settings.method == "perceptron" and scheme == "largest":
        return MachinePerceptronRun(X, targets, classes, settings, initial)
    present = np.bincount(targets, minlength=classes) > 0
    if present.sum() < 2:
        raise Refusal(tr("Training needs points in at least two classes."))
    if scheme != "largest":
        return VotingRun(X, targets, classes, settings, scheme)
    refuse_far_points(X)
    if settings.method == "logistic":
        softmax.check_size(int(present.sum()), X.shape[1])
    return Iterates(Machine.zero(classes, X.shape[1]).W, _steps(X, targets, present, settings))


def solve(X: Array, targets: Array, classes: int, settings: Settings, scheme: Scheme | None = None) -> MachineSolution:
    """Run `settings.method` from zero to its end. Without a scheme, the method's own is used."""
    scheme = scheme or scheme_for(settings.method)
    run = start(X, targets, classes, settings, scheme)
    machine = Machine(run.finish(), scheme)
    assert run.stop is not None
    return MachineSolution(machine, run.stop, machine.confusion(X, np.asarray(targets)), run)


def _steps(X: Array, targets: Array, present: Array, settings: Settings) -> Steps:
    """Train on the classes that have points."""
    targets, classes = (np.cumsum(present) - 1).astype(np.uint8)[targets], int(present.sum())
    if settings.method != "logistic":
        fit = closed_form.one_of_k if settings.method == "least-squares" else closed_form.discriminant_analysis
        yield widened(fit(X, targets, classes), present)
        return "converged"
    return (yield from mapped(softmax.steps(X, targets, classes, settings.l2), lambda W: widened(W, present)))
