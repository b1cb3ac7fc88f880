"""From lists, arrays and data frames to a data set."""

from numbers import Integral, Real
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import Dataset, check_size
from hyperplane_gui.core.labels import MISSING, Labels, check_label_count, listed
from hyperplane_gui.text.language import Refusal, tr


def as_numbers(values: Any, name: str) -> Array:
    """A finite array of floats. Nothing is left out, so that indices into it are the caller's own."""
    try:
        if hasattr(values, "toarray"):  # a sparse matrix
            check_size(values.shape[0], values.shape[-1])
            values = values.toarray()
        given = np.ma.filled(values.astype(float), np.nan) if np.ma.isMaskedArray(values) else np.asarray(values)
    except Refusal:
        raise
    except (TypeError, ValueError):
        raise Refusal(tr("The rows of {name} must all have the same length.", name=name)) from None
    if given.ndim == 0 or given.dtype.kind not in "biufOUS":
        raise Refusal(tr("{name} must be a list, an array or a data frame of real numbers.", name=name))
    try:
        numbers = given.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        numbers = np.array([_number_or_nan(value) for value in given.flat]).reshape(given.shape)
    if not np.isfinite(numbers).all():
        at = tuple(np.argwhere(~np.isfinite(numbers))[0].tolist())
        message = tr(
            "{name}{index} is “{text}”, which is not a finite number. Correct it, or leave its row or column out.",
            name=name,
            index=list(at),
            text=listed([str(given[at])]),
        )
        raise Refusal(message)
    return numbers


def _number_or_nan(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return np.nan


def as_points(X: Any) -> tuple[Array, tuple[str, ...]]:
    """X as (N, D), where a flat list is one feature, and the names of its columns if it has any."""
    points = as_numbers(X, "X")
    points = points[:, None] if points.ndim == 1 else points
    if points.ndim != 2:
        raise Refusal(tr("X must have one row for each target, and at least one column."))
    names = list(getattr(X, "columns", [getattr(X, "name", None)]))
    named = len(names) == points.shape[1] and any(isinstance(name, str) for name in names)
    return points, tuple(map(str, names)) if named else ()


def _flat(t: Array, rows: int) -> Array:
    t = t[:, 0] if t.ndim == 2 and t.shape[1] == 1 else t
    if t.shape != (rows,):
        raise Refusal(tr("X has {n} rows, but t has the shape {shape}.", n=rows, shape=t.shape))
    return t


def _target_name(t: Any) -> str:
    name = next(iter(getattr(t, "columns", [getattr(t, "name", None)])), None)
    return name if isinstance(name, str) and name else "t"


def label_text(label: Any) -> str | None:
    return None if label is None else label.decode(errors="replace") if isinstance(label, bytes) else str(label)


def as_labels(t: Any, rows: int) -> Labels:
    try:
        given = np.asarray(t, dtype=object if isinstance(t, list | tuple) else None)
    except (TypeError, ValueError):
        raise Refusal(tr("The rows of {name} must all have the same length.", name="t")) from None
    given = _flat(given, rows)
    if given.dtype.kind == "O" and all(issubclass(kind, Real) and kind is not bool for kind in set(map(type, given))):
        given = as_numbers(given, "t")
    if given.dtype.kind in "iuf":
        labels = Labels.of_numbers(as_numbers(given, "t"))
    else:
        texts = [label_text(label) or "" for label in given.tolist()]
        index = {text: i for i, text in enumerate(dict.fromkeys(texts))}
        check_label_count(len(index))
        codes = np.fromiter(map(index.__getitem__, texts), np.intp, rows)
        for text in index.keys() & {"", "nan", "<NA>", "NaT"}:
            if not text or not isinstance(given[texts.index(text)], str):
                codes[codes == index[text]] = MISSING
        labels = Labels.of_texts(list(index), codes)
    if len(missing := np.flatnonzero(labels.codes == MISSING)):
        raise Refusal(tr("t[{index}] is missing. Give it a label, or leave its row out.", index=missing[0]))
    return labels


def classified(X: Any, t: Any, positive: Any = None, negative: Any = None) -> tuple[Dataset, Array]:
    """The points of the chosen classes, and the index that each has in X."""
    points, names = as_points(X)
    labels = as_labels(t, len(points)).classes(label_text(positive), label_text(negative))
    rows = np.flatnonzero(labels.codes >= 0)
    kept = slice(None) if len(rows) == len(points) else rows
    return Dataset(points[kept], labels.codes[kept], labels.names, names, _target_name(t)), rows


def measured(X: Any, t: Any) -> Dataset:
    """Points whose target is a number to predict."""
    points, names = as_points(X)
    return Dataset(points, _flat(as_numbers(t, "t"), len(points)), (), names, _target_name(t))


def check_numbers(whole: bool = False, **options: Any) -> None:
    """Refuse an option of the wrong type; the core checks its range. None leaves an option at its default."""
    for name, value in options.items():
        if value is not None and not isinstance(value, Integral if whole else Real):
            message = (
                tr("{name} must be a whole number.", name=name) if whole else tr("{name} must be a number.", name=name)
            )
            raise Refusal(message)
