"""Distances, training and the question of separability."""

from dataclasses import replace
from typing import Any

import numpy as np

from hyperplane_gui.api.inputs import check_numbers, classified
from hyperplane_gui.api.results import Distances, Separation, Training
from hyperplane_gui.api.space import Space
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.labels import listed
from hyperplane_gui.core.learners import LEARNERS, solve
from hyperplane_gui.core.learners.settings import Method, Settings
from hyperplane_gui.text.language import Refusal, tr

_READ_BY = {"eta": "perceptron", "max_epochs": "perceptron", "l2": "logistic", "c": "svm"}


def train(
    X: Any,
    t: Any,
    method: Method = "perceptron",
    *,
    eta: float = 1.0,
    max_epochs: int = 10_000,
    l2: float = 0.0,
    c: float | None = None,
    scheme: str | None = None,
    positive: Any = None,
    negative: Any = None,
    basis: str | None = None,
    degree: int | None = None,
    count: int | None = None,
    width: float | None = None,
    standardise: bool = False,
) -> Training:
    """Train from zero, in the order of the rows, on points X of shape (N, D) with labels t.

    `method` is perceptron (`eta`, `max_epochs`), least-squares, fisher, logistic (`l2`) or svm (`c`; None is the hard
    margin). Of two labels the greater is positive; more than two are all fitted, unless `positive` names one.
    """
    settings = settings_from(method, eta=eta, max_epochs=max_epochs, l2=l2, c=c)
    data, rows = classified(X, t, positive, negative)
    space = Space.of(data, standardise, basis=basis, degree=degree, count=count, width=width)
    return train_in(space, settings, scheme, rows)


def separable(
    X: Any,
    t: Any,
    *,
    positive: Any = None,
    negative: Any = None,
    basis: str | None = None,
    degree: int | None = None,
    count: int | None = None,
    width: float | None = None,
    standardise: bool = False,
) -> Separation:
    """Whether a hyperplane separates two classes, with one that does, or a `witness`: a point in both hulls.

    The result is true exactly when its `separable` is.
    """
    data, rows = classified(X, t, positive, negative)
    return separable_in(Space.of(data, standardise, basis=basis, degree=degree, count=count, width=width), rows)


def settings_from(method: Method, **options: Any) -> Settings:
    if not isinstance(method, str) or method not in LEARNERS:
        raise Refusal(
            tr("There is no method “{name}”. The methods are: {names}.", name=method, names=listed([*LEARNERS]))
        )
    check_numbers(**options)
    check_numbers(whole=True, max_epochs=options["max_epochs"])
    return Settings(method, start="zero", **{name: value for name, value in options.items() if value is not None})


def signs(data: Dataset) -> Array:
    """t = ±1 for data that has two classes."""
    if len(data.classes) > 2:
        message = tr(
            "This needs two classes, and there are {count}: {names}. "
            "Set one against the rest (--positive), or against another (--positive and --negative).",
            count=len(data.classes),
            names=listed(data.classes),
        )
        raise Refusal(message)
    return 2.0 * data.targets - 1.0


def _check_two_present(data: Dataset) -> None:
    if data.targets.min() == data.targets.max():
        message = tr(
            "Every point is in the class “{name}” of “{target}”. Two classes are needed.",
            name=listed([data.classes[data.targets[0]]]),
            target=listed([data.target]),
        )
        raise Refusal(message)


def distances_in(space: Space, line: Hyperplane) -> Distances:
    data = space.data
    t = signs(data)
    if line.dimension != data.dimension:
        message = tr(
            "w has {d} weights, but there are {count} features: {names}.",
            d=line.dimension,
            count=data.dimension,
            names=listed(data.features),
        )
        raise Refusal(message)
    y = line.score(data.X)
    with np.errstate(over="ignore"):
        r = y / line.norm if line.norm else None
    errors = int(np.count_nonzero(t * y <= 0))
    return Distances(**space.described(line.weights), norm=line.norm, offset=line.offset, y=y, r=r, errors=errors)


def train_in(space: Space, settings: Settings, scheme: Any, rows: Array) -> Training:
    """`rows` gives the number by which the result refers to each point."""
    _check_two_present(space.data)
    if len(space.data.classes) > 2:
        result, run = _train_machine(space, settings, scheme)
    else:
        found = solve(space.design(), signs(space.data), settings)
        result = Training(
            **space.described(found.line.weights),
            method=settings.method,
            errors=found.errors,
            stop=found.stop,
            margin=found.margin,
            support=None if found.support is None else rows[found.support],
        )
        run = found.run
    changed = [name for name in _READ_BY if getattr(settings, name) != getattr(Settings, name)]
    idle = [name for name in changed if _READ_BY[name] != settings.method]
    if scheme is not None and result.scheme is None:
        idle.append("scheme")
    notes = (tr("These options do not apply here, and were not used: {names}.", names=listed(idle)),) if idle else ()
    return replace(result, updates=getattr(run, "updates", None), epochs=getattr(run, "epochs", None), notes=notes)


def _train_machine(space: Space, settings: Settings, scheme: Any) -> tuple[Training, object]:
    from hyperplane_gui.core.multiclass import machine, training

    classes = space.data.classes
    if scheme is None and settings.method == "svm":
        scheme = "one-versus-rest"  # one row of weights for each class, as the other methods give
    found = training.solve(space.design(), space.data.targets, len(classes), settings, scheme)
    paired = found.machine.scheme == "one-versus-one"
    result = Training(
        **space.described(found.machine.W),
        method=settings.method,
        errors=found.errors,
        stop=found.stop,
        scheme=found.machine.scheme,
        pairs=tuple((classes[j], classes[k]) for j, k in machine.pairs(len(classes))) if paired else None,
        confusion=found.confusion,
    )
    return result, found.run


def separable_in(space: Space, rows: Array) -> Separation:
    from hyperplane_gui.core.separability import decide

    t = signs(space.data)
    _check_two_present(space.data)
    verdict = decide(space.design(), t)
    witness = verdict.witness and replace(verdict.witness, rows=rows[verdict.witness.rows])
    weights = verdict.line.weights if verdict.line else None
    return Separation(**space.described(weights), separable=verdict.separable, witness=witness)
