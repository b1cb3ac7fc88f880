"""What `show` puts in the window, checked before any window opens."""

from typing import Any

import numpy as np

from hyperplane_gui.api.inputs import as_numbers, as_points, classified
from hyperplane_gui.api.results import Result
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.labels import Labels
from hyperplane_gui.text.language import Refusal, tr


def scene(X: Any, t: Any, model: Any, positive: Any, negative: Any) -> tuple[Dataset | None, Hyperplane | None]:
    line, sides = (None, ()) if model is None else _line(model)
    if X is None:
        if t is not None:
            raise Refusal(tr("t is given without X."))
        return None, line
    if t is None:
        points, names = as_points(X)
        data = Dataset.of_signs(points, np.ones(len(points)), names)
    else:
        data, _ = classified(X, t, positive, negative)
    if line is None:
        return data, None
    if line.dimension != data.dimension:
        raise Refusal(
            tr("w has {d} weights, but the points have the shape {shape}.", d=line.dimension, shape=data.X.shape)
        )
    if t is None:
        return Dataset.of_signs(data.X, line.score(data.X), data.features), line
    if positive is None and negative is None and sides:
        # The model knows which class it calls positive, whatever our own order of the labels is.
        known = Labels(data.classes, data.targets)
        negative, positive = (side if side in known else None for side in sides)
        data, _ = classified(X, t, positive, negative)
    return data, line


def _line(model: Any) -> tuple[Hyperplane, tuple[str, ...]]:
    """A model's hyperplane, and its (negative, positive) classes if it knows them."""
    if isinstance(model, Hyperplane):
        return model, ()
    if isinstance(model, Result) and model.hyperplane and model.classes:
        if model.raw_w is None and model.terms != model.features:
            raise Refusal(tr("These weights belong to basis functions, not to the columns of X."))
        return model.hyperplane, model.classes
    if not (hasattr(model, "coef_") and hasattr(model, "intercept_")):
        raise Refusal(tr("hyperplane must be a Hyperplane, or a fitted linear classifier with coef_ and intercept_."))
    w, w0 = np.atleast_2d(as_numbers(model.coef_, "coef_")), np.ravel(model.intercept_)
    if len(w) != 1:
        raise Refusal(tr("The classifier has {count} rows of weights, and one hyperplane needs one.", count=len(w)))
    sides = tuple(map(str, getattr(model, "classes_", ())))
    return Hyperplane(w[0], w0[0]), sides if len(sides) == 2 else ()
