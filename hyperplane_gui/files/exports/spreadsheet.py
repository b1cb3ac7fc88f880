"""Points and steps as CSV. It is UTF-8 with a BOM, by which Excel knows the encoding in any language, and every
number has the digits that read back to the same value.
"""

import codecs
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from hyperplane_gui.core.arrays import Array, blocks
from hyperplane_gui.core.dataset import TWO_CLASSES
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners.perceptron import PerceptronRun, Update
from hyperplane_gui.core.multiclass.machine import Machine, pairs
from hyperplane_gui.core.multiclass.perceptron import MachinePerceptronRun
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.regression.descent import BatchDescent, MiniBatchDescent
from hyperplane_gui.core.run import Run
from hyperplane_gui.files.atomic import replacing
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.fitted import Sample
from hyperplane_gui.worksheet.problem import problem_of

MAX_STEPS = 1_000_000  # about the rows that a spreadsheet has
_CELLS = 4_000  # written at once
_NUMBER = re.compile(r"[+-]?[0-9]+\.?[0-9]*")


@dataclass(frozen=True)
class Sheet:
    """`columns(rows)` gives one array for each title. An array holds numbers, or the bytes that `cell` made."""

    titles: Sequence[str]
    length: int
    columns: Callable[[slice], Sequence[Array]]


def cell(text: str) -> bytes:
    """Text that a spreadsheet would take for a formula gets the apostrophe that keeps it text."""
    if text.lstrip(" ")[:1] in tuple("=+-@＝＋－＠\t\r") and not _NUMBER.fullmatch(text):
        text = "'" + text
    quoted = re.search(r'[",;\t\r\n]|^[\s#]|\s$', text)
    return ('"' + text.replace('"', '""') + '"' if quoted else text).encode(errors="replace")


def save(sheet: Sheet, path: Path) -> None:
    with replacing(path) as file:
        file.write(codecs.BOM_UTF8 + b",".join(map(cell, sheet.titles)) + b"\r\n")
        for rows in blocks(sheet.length, _CELLS // len(sheet.titles) + 1):
            checkpoint(rows.start / sheet.length)
            with np.errstate(all="ignore"):
                columns = [c.tolist() if c.dtype == object else _numbers(c.tolist()) for c in sheet.columns(rows)]
            file.write(b"\r\n".join(map(b",".join, zip(*columns, strict=True))) + b"\r\n")


def _numbers(values: list[object]) -> list[bytes]:
    # JSON writes the shortest digits, several times faster than repr, and null for a value that does not exist.
    return msgspec.json.encode(values)[1:-1].replace(b"null", b"").split(b",")


def _words(texts: Sequence[str]) -> Array:
    return np.array([cell(text) for text in texts], object)


def _discriminants(machine: Machine, classes: Sequence[str]) -> list[str]:
    if machine.scheme == "one-versus-one":
        return [f"{classes[k]} / {classes[j]}" for j, k in pairs(len(classes))]
    return list(classes)


def classified(state: Classification) -> Sheet:
    """Each point as it was given, then as the weights see it, then its scores."""
    problem, data, machine = problem_of(state), state.data, state.machine
    # "−1" with a real minus sign would not be a number to a spreadsheet.
    labels = _words([*(("-1", "1") if data.classes == TWO_CLASSES else data.classes), ""])
    signed = not machine and data.classes != TWO_CLASSES
    titles = [*data.features, data.target]
    titles += [*problem.inputs] if state.scaling else []
    titles += [f"φ: {symbol}" for symbol in problem.symbols] if state.basis else []
    titles += [tr("test point")] * (problem.test is not None) + ["t (±1)"] * signed
    titles += [*(f"y: {y}" for y in _discriminants(machine, data.classes)), tr("winner")] if machine else ["y(x)", "r"]

    def columns(rows: slice) -> list[Array]:
        Phi, t = problem.Phi[rows], problem.t[rows]
        made = [*data.X[rows].T, labels[data.targets[rows]]]
        made += [*problem.Z[rows].T] if state.scaling else []
        made += [*Phi.T] if state.basis else []
        made += [] if problem.test is None else [problem.test[rows].astype(int)]
        made += [_words(["-1", "", "1"])[t + 1]] if signed else []
        if machine:
            return [*made, *machine.scores(Phi).T, labels[machine.winners(Phi)]]
        y = state.line.score(Phi)
        return [*made, y, y / state.line.norm]

    return Sheet(titles, len(data), columns)


def regressed(sample: Sample, predict: Callable[[Array], Array]) -> Sheet:
    data, trains = sample.data, sample.trains

    def columns(rows: slice) -> list[Array]:
        t, y = data.targets[rows], predict(data.X[rows])
        return [*data.X[rows].T, t, *([] if trains is None else [1 - trains[rows]]), y, t - y]

    held = [tr("test point")] * (trains is not None)
    return Sheet([*data.features, data.target, *held, tr("prediction"), tr("residual")], len(data), columns)


def steps(run: Run, last: int, state: Classification | None) -> Sheet:
    """A row for the start and for each step up to `last`. Give the state if the run classifies."""
    if last > MAX_STEPS:
        raise Refusal(tr("A step table holds up to {limit} steps. Go back on the timeline.", limit=f"{MAX_STEPS:,}"))
    titles, facts = _facts(run, state)
    weights = [f"w{j}" for j in range(run.weights(0).shape[-1])]
    if state and state.machine:
        weights = [f"{w}: {y}" for y in _discriminants(state.machine, state.data.classes) for w in weights]

    def written(k: int) -> list[bytes]:
        checkpoint()
        known = [cell(x) if isinstance(x, str) else _numbers([x])[0] for x in (k, *facts(k))]
        return known + [b""] * (1 + len(titles) - len(known))

    def columns(rows: slice) -> list[Array]:
        numbers = range(rows.start, rows.stop)
        return [
            *np.array([written(k) for k in numbers], object).T,
            *np.array([run.weights(k).ravel() for k in numbers]).T,
        ]

    return Sheet([tr("step"), *titles, *weights], last + 1, columns)


def _facts(run: Run, state: Classification | None) -> tuple[list[str], Callable[[int], Sequence[object]]]:
    """What this kind of run has to say about a step, beside the weights."""
    if isinstance(run, BatchDescent | MiniBatchDescent):
        return ["MSE"], lambda k: [float(run.objective.mse(run.position(k)))]
    assert state is not None
    problem, classes = problem_of(state), state.data.classes

    def mistake(k: int) -> list[object]:
        if not k or not isinstance(run, PerceptronRun | MachinePerceptronRun):
            return []
        step = run.update(k)
        where: list[object] = [step.epoch, int(problem.training_rows[step.row]) + 1]
        if isinstance(step, Update):
            return [*where, step.t, step.y_before, step.y_after]
        return [*where, classes[step.target], classes[step.rival]]

    if isinstance(run, PerceptronRun):
        return [tr("epoch"), tr("point"), "t", tr("y before"), tr("y after")], mistake
    if isinstance(run, MachinePerceptronRun):
        return [tr("epoch"), tr("point"), "t", tr("rival")], mistake
    Phi, t = problem.training
    if machine := state.machine:
        targets = state.data.targets[problem.training_rows]
        return [tr("errors")], lambda k: [Machine(run.weights(k), machine.scheme).errors(Phi, targets)]
    return [tr("errors")], lambda k: [Hyperplane.from_weights(run.weights(k)).errors(Phi, t)]
