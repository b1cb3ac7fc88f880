"""The experiment as a short numpy script that prints the weights on screen.

A script is only ever given a recipe that arrives at those weights. If none does, it says so and takes them as given.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis, Term
from hyperplane_gui.core.learners.perceptron import MistakeRun, PerceptronRun
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.regression.descent import BatchDescent, MiniBatchDescent
from hyperplane_gui.core.run import Run
from hyperplane_gui.files.exports import recipes
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.fitted import Fitted
from hyperplane_gui.worksheet.problem import problem_of
from hyperplane_gui.worksheet.regression import Regression

MAX_CELLS = 200_000
_MOST_TRIED, _MOST_STEPS = 200_000, 10_000_000  # turns of a Python loop that we wait for, and that a reader would


@dataclass(frozen=True)
class _Call:
    recipe: Callable[..., Array]
    arguments: dict[str, Any] = field(default_factory=dict)
    turns: int = 0

    def gives(self, weights: Array, Phi: Array, t: Array) -> bool:
        checkpoint()
        if self.turns > _MOST_TRIED:  # too long to try, but it repeats the run's own arithmetic
            return self.turns <= _MOST_STEPS * (10 if "updates" in self.arguments else 1)
        try:
            with np.errstate(all="ignore"):
                found = self.recipe(Phi, t, **self.arguments)
        except (np.linalg.LinAlgError, ValueError):
            return False
        close = 1e-5 * np.abs(weights) + 1e-7 * np.abs(weights).max()
        return found.shape == weights.shape and bool(np.all(np.abs(found - weights) <= close))

    def source(self) -> str:
        helpers = [value for value in self.arguments.values() if callable(value)]
        given = "".join(f", {name}={v.__name__ if callable(v) else repr(v)}" for name, v in self.arguments.items())
        call = f"w = {self.recipe.__name__}(Phi, t{given})"
        return "\n" + "\n\n".join([*map(inspect.getsource, [*helpers, self.recipe]), call])


def classifying(state: Classification, run: Run | None, step: int) -> str:
    problem, machine = problem_of(state), state.machine
    (Phi, signs), rows = problem.training, problem.training_rows
    t = state.data.targets[rows].astype(int) if machine else signs.astype(int)
    lines = _data(state.data.X[rows], t, state.data.features)
    if state.scaling:
        lines.append(f"X = (X - {state.scaling.mean.tolist()}) / {state.scaling.spread.tolist()}  # standardise")
    calls = [_mistakes(run, step)] if isinstance(run, MistakeRun) and step else []
    if len(np.unique(t)) == (machine.classes if machine else 2):  # a class without points has no mean to work from
        calls += _machines(state.settings, machine.scheme) if machine else _learners(state.settings)
    lines += _body(state.basis, calls, machine.W if machine else state.line.weights, Phi, t)
    if not machine:
        lines.append('print("wrong:", np.sum(t * (Phi @ w) <= 1e-13 * abs(Phi) @ abs(w)), "of", len(t))')
    return "\n".join(lines) + "\n"


def regressing(state: Regression, fit: Fitted | None, run: Run | None, step: int) -> str:
    """`fit` is the model on screen, if that is not the user's line."""
    data = fit.sample.training if fit else state.data
    lines, calls = _data(data.X, data.targets, data.features), []
    if isinstance(run, BatchDescent | MiniBatchDescent) and step and not fit:
        settings = {"start": run.weights(0).tolist(), "eta": run.eta, "steps": step, "standardise": state.standardise}
        if isinstance(run, MiniBatchDescent):
            settings |= {"batch": state.descent.batch, "seed": state.descent.seed}
        calls.append(_Call(recipes.gradient_descent, settings, step * (1 + len(data) // 200)))
    calls.append(_Call(recipes.least_squares, {"l2": state.l2} if fit and state.l2 else {}))
    basis, weights = (fit.basis, fit.solution.weights) if fit else (None, state.line.weights)
    lines += _body(basis, calls, weights, basis.expand(data.X) if basis else data.X, data.targets)
    return "\n".join([*lines, 'print("mean squared error:", np.mean((t - Phi @ w) ** 2))', ""])


def _data(X: Array, t: Array, features: tuple[str, ...]) -> list[str]:
    if not len(X):
        raise Refusal(tr("There are no points to put into a script."))
    if X.size + t.size > MAX_CELLS:
        raise Refusal(tr("A script holds up to {limit} numbers. Export the points as CSV.", limit=f"{MAX_CELLS:,}"))
    rows = [f"{', '.join(map(repr, x))}, {target!r}" for x, target in zip(X.tolist(), t.tolist(), strict=True)]
    # repr keeps a name on its line, whatever is in it.
    return [
        '"""An experiment from Hyperplane. It needs only numpy."""\n\nimport numpy as np\n',
        f"# The training points: {', '.join(map(repr, features))}, then the target t.",
        "\n".join(['table = """', *rows, '"""']),
        'table = np.loadtxt(table.strip().splitlines(), delimiter=",", ndmin=2)',
        "X, t = table[:, :-1], table[:, -1]" + ".astype(int)" * (t.dtype.kind == "i"),
    ]


def _body(basis: Basis | None, calls: Iterable[_Call], weights: Array, Phi: Array, t: Array) -> list[str]:
    columns = ["np.ones(len(X))", *(map(_term, basis.terms) if basis else ["X"])]
    stacked = ", ".join(columns) if len(columns) < 3 else "".join(f"\n    {column}," for column in columns) + "\n"
    Phi = np.column_stack((np.ones(len(Phi)), Phi))
    call = next((call for call in calls if call.gives(weights, Phi, t)), None)
    given = f"# Taken from the screen: no short recipe leads to exactly these.\nw = np.array({weights.tolist()})"
    return [
        f"Phi = np.column_stack([{stacked}])\n",
        call.source() if call else given,
        'print("weights, the bias first:", w.tolist())',
    ]


def _term(term: Term) -> str:
    if term.kind == "monomial":
        return " * ".join(f"X[:, {i}]" + f" ** {p}" * (p > 1) for i, p in enumerate(term.powers) if p)
    if term.kind == "squares":
        return "(X**2).sum(axis=1)"
    if term.kind == "gaussian":
        return f"np.exp(-((X - {list(term.centre)}) ** 2).sum(axis=1) / (2 * {term.width}**2))"
    return f"(1 + np.tanh((X - {list(term.centre)}) @ {list(term.direction)} / {term.width} / 2)) / 2"


def _mistakes(run: MistakeRun, step: int) -> _Call:
    settings = run.settings
    given: dict[str, Any] = {"start": run.weights(0).tolist(), "eta": settings.eta}
    given |= {} if settings.bias else {"bias": False}
    if settings.order == "by-hand" and isinstance(run, PerceptronRun):
        return _Call(recipes.perceptron_by_hand, given | {"rows": [run.update(k + 1).row for k in range(step)]})
    given |= {"updates": step} | ({"seed": settings.seed} if settings.order == "shuffled" else {})
    recipe = recipes.perceptron if isinstance(run, PerceptronRun) else recipes.class_perceptron
    return _Call(recipe, given, (run.epoch_of(step) or 1) * len(run.X))


def _learners(settings: Settings) -> list[_Call]:
    """The chosen learner first. The line may also have been taken from another."""
    calls = {
        "least-squares": _Call(recipes.least_squares),
        "fisher": _Call(recipes.fisher),
        "logistic": _Call(recipes.logistic, {"l2": settings.l2}),
        "svm": _Call(recipes.svm, {"C": settings.c}),
    }
    return [calls[method] for method in sorted(calls, key=lambda method: method != settings.method)]


def _machines(settings: Settings, scheme: str) -> Iterator[_Call]:
    if scheme != "largest":
        voting = recipes.one_versus_one if scheme == "one-versus-one" else recipes.one_versus_rest
        if settings.method != "perceptron":
            call = _learners(settings)[0]
            yield _Call(voting, {"learn": call.recipe} | call.arguments)
    elif settings.method == "logistic":
        yield _Call(recipes.softmax, {"l2": settings.l2})
    else:
        yield from map(_Call, (recipes.one_of_k, recipes.discriminant_analysis))
