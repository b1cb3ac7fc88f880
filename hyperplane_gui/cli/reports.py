"""Results as short reports that can be checked with a pencil."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from hyperplane_gui.api.results import Distances, Result, Separation, Training
from hyperplane_gui.cli.terminal import aligned
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.labels import listed
from hyperplane_gui.files.tables.selection import Selection
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import MINUS, short

if TYPE_CHECKING:
    from hyperplane_gui.api.fitting import Regression

MOST_ROWS, MOST_TERMS = 40, 6
_STOPS = {
    "converged": later("Converged."),
    "limit": later("Stopped at the limit. These weights are not a solution."),
    "cycle": later("Stopped in a cycle: the weights repeat, so they will never converge."),
    "diverged": later("Diverged: the steps overshoot. These weights are not a solution."),
    "no-finite-optimum": later("No finite optimum: the weights would grow without end. A penalty (--l2) gives one."),
    "inseparable": later("No hard margin exists, as the classes are not separable. A soft margin (--c) does."),
}


def report(options: Namespace, result: Any, selection: Selection) -> Iterator[str]:
    yield from _data(result, selection.data)
    yield ""
    if isinstance(result, Distances):
        yield from _distances(result, selection.data)
    elif isinstance(result, Training):
        yield from _training(result)
    elif isinstance(result, Separation):
        yield from _separation(result, selection.data)
    else:
        yield from _regression(result, options.predict)
    if result.notes:
        yield ""
        yield from result.notes


def _vector(values: Iterable[float]) -> str:
    return f"({', '.join(map(short, values))})"


def _data(result: Result, data: Dataset) -> Iterator[str]:
    yield tr("Points: {n}", n=f"{result.n:,}")
    yield tr("Features: {names}", names=listed(result.features))
    counts = np.bincount(data.targets, minlength=len(data.classes)) if data.classes else ()
    classes = [f"{listed([name])} (n = {count:,})" for name, count in zip(data.classes, counts, strict=True)]
    if len(classes) == 2:
        yield tr("Classes: t = +1 is {positive}, t = −1 is {negative}", negative=classes[0], positive=classes[1])
    elif classes:
        yield tr("Classes: {names}", names=", ".join(classes))
    else:
        yield tr("Target: {name}", name=listed([result.target]))
    if result.mean is not None and result.spread is not None:
        mean, spread = _vector(result.mean), _vector(result.spread)
        yield tr("Standardised: z = (x − mean)/spread, with mean {mean} and spread {spread}", mean=mean, spread=spread)


def _equation(w: Sequence[float], w0: float, terms: Sequence[str]) -> Iterator[str]:
    if len(terms) > MOST_TERMS:
        rows = [(term, short(weight)) for term, weight in zip(terms, w, strict=True)]
        yield from aligned([(tr("term"), tr("weight")), ("1 (w₀)", short(w0)), *rows], left=1)
        return
    products = [(weight, f"·{listed([term])}") for weight, term in zip(w, terms, strict=True)]
    (first, factor), *rest = [*products, (w0, "")]
    yield f"y(x) = {short(first)}{factor}" + "".join(f" {MINUS if a < 0 else '+'} {short(abs(a))}{x}" for a, x in rest)
    yield f"w = {_vector(w)}   w₀ = {short(w0)}"


def _weights(result: Any) -> Iterator[str]:
    """One discriminant as an equation, or several as a table; then the same in the user's own units."""
    for w, w0, terms in ((result.w, result.w0, result.terms), (result.raw_w, result.raw_w0, result.features)):
        if w is None:
            continue
        if w is result.raw_w:
            yield tr("In the units of the file:")
        if w.ndim == 1:
            yield from _equation(w, w0, terms)
            continue
        names = [f"{k} / {j}" for j, k in result.pairs] if result.pairs else result.classes
        rows = [(name, short(bias), *map(short, row)) for name, bias, row in zip(names, w0, w, strict=True)]
        yield from aligned([("", "w₀", *terms), *rows], left=1)


def _errors(result: Distances | Training) -> str:
    return tr("Wrong: {errors} of {n}", errors=f"{result.errors:,}", n=f"{result.n:,}")


def _distances(result: Distances, data: Dataset) -> Iterator[str]:
    yield from _weights(result)
    yield f"‖w‖ = {short(result.norm)}   −w₀/‖w‖ = {short(result.offset)}"
    if result.r is None:
        yield tr("With w = 0 there is no boundary, and so no distance.")
    yield _errors(result)
    yield ""
    shown = data.features if data.dimension <= MOST_TERMS else ()
    rows = []
    for i, y in enumerate(result.y[:MOST_ROWS]):
        t = 2 * int(data.targets[i]) - 1
        remark = tr("on the boundary") if y == 0 else tr("wrong") if t * y < 0 else ""
        r = short(None if result.r is None else result.r[i])
        rows.append((str(i + 1), *map(short, data.X[i, : len(shown)]), "+1" if t > 0 else "−1", short(y), r, remark))
    yield from aligned([("#", *shown, "t", "y(x)", "r", ""), *rows])
    if result.n > MOST_ROWS:
        yield tr("The first {count} points are shown; --json gives them all.", count=MOST_ROWS)


def _training(result: Training) -> Iterator[str]:
    from hyperplane_gui.core.learners import LEARNERS

    title = tr(LEARNERS[result.method].title)  # type: ignore[index]
    voting = f" ({result.scheme})" if result.scheme not in (None, "largest") else ""
    yield f"{title}{voting}: {tr(_STOPS[result.stop])}"
    if result.updates is not None and result.epochs is not None:
        yield tr("Updates: {updates}   Epochs: {epochs}", updates=f"{result.updates:,}", epochs=f"{result.epochs:,}")
    if result.stop == "inseparable" and result.scheme is None:
        return
    yield from _weights(result)
    if result.support is not None:
        yield tr("Margin: 1/‖w‖ = {margin}", margin=short(result.margin))
        points = listed([str(i) for i in result.support[:21]], 20)
        yield tr("Support vectors ({count}): points {points}", count=f"{len(result.support):,}", points=points)
    yield _errors(result)
    if result.confusion is not None and result.classes:
        shown = len(result.classes) + bool(result.confusion[:, -1].any())
        head = (tr("true class / decided"), *result.classes, tr("undecided"))[: shown + 1]
        rows = [(name, *map(str, row[:shown])) for name, row in zip(result.classes, result.confusion, strict=True)]
        yield from aligned([head, *rows], left=1)


def _separation(result: Separation, data: Dataset) -> Iterator[str]:
    if result.separable:
        yield tr("Separable. This hyperplane has t·y > 0 at every point:")
        yield from _weights(result)
    elif (witness := result.witness) is None:
        yield tr("Undecided: the classes come too close for the arithmetic to tell.")
    else:
        yield tr(
            "Not separable. The convex hulls of both classes hold the point {point}:", point=_vector(witness.point)
        )
        for k in (1, 0):
            ours = data.targets[witness.rows - 1] == k
            parts = zip(witness.weights[ours], witness.rows[ours], strict=True)
            average = " + ".join(f"{short(weight)}·{tr('(point {number})', number=row)}" for weight, row in parts)
            yield f"  {listed([data.classes[k]])}: {average}"
        if result.terms != result.features:
            yield tr("Its coordinates are: {names}.", names=listed(result.terms))


def _regression(result: "Regression", at: list[float] | None) -> Iterator[str]:
    if result.steps is not None:
        yield f"{tr('Gradient descent')}: {tr(_STOPS[result.stop])}"
        yield tr("Steps: {steps}   η = {eta}", steps=f"{result.steps:,}", eta=short(result.eta))
    yield from _weights(result)
    yield f"MSE = {short(result.mse)}   RMS = {short(result.rms)}"
    if at is not None and result.prediction is not None:
        points = np.reshape(at, (-1, len(result.features)))
        for x, y in zip(points, np.atleast_1d(result.prediction), strict=True):
            yield tr("Prediction: y{point} = {y}", point=_vector(x), y=short(y))
