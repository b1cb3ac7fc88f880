"""What `show` puts in the window, checked before any window opens."""

from dataclasses import replace
from typing import Any

import numpy as np

from hyperplane_gui.api.inputs import as_numbers, as_points, classified
from hyperplane_gui.api.results import Result
from hyperplane_gui.core.dataset import TWO_CLASSES, Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.labels import Labels
from hyperplane_gui.core.multiclass.machine import Machine, Scheme
from hyperplane_gui.text.language import Refusal, tr

Rule = Hyperplane | Machine


def scene(X: Any, t: Any, model: Any, positive: Any, negative: Any) -> tuple[Dataset | None, Rule | None]:
    rule, names = (None, ()) if model is None else _rule(model)
    if X is None:
        if t is not None:
            raise Refusal(tr("t is given without X."))
        return None, rule
    points, features = as_points(X)
    if rule and rule.dimension != points.shape[1]:
        message = tr("w has {d} weights, but the points have the shape {shape}.", d=rule.dimension, shape=points.shape)
        raise Refusal(message)
    if t is None:
        return Dataset(points, _decided(points, rule), names or TWO_CLASSES, features), rule
    data, _ = classified(X, t, positive, negative)
    # A model knows the order of its classes, whatever our own order of the labels is.
    if isinstance(rule, Machine):
        if positive is not None or negative is not None:
            raise Refusal(tr("A classifier of {count} classes cannot be shown on two.", count=rule.classes))
        known, present = Labels(names, data.targets), np.unique(data.targets)
        order = np.zeros(len(data.classes), int)
        order[present] = [known.index(data.classes[k]) for k in present]
        return replace(data, targets=order[data.targets], classes=names), rule
    if names and positive is None and negative is None:
        given = Labels(data.classes, data.targets)
        negative, positive = (name if name in given else None for name in names)
        data, _ = classified(X, t, positive, negative)
    return data, rule


def _decided(points: Any, rule: Rule | None) -> Any:
    """Points without labels take the class that the model gives them."""
    if isinstance(rule, Machine):
        return np.maximum(rule.winners(points), 0)
    return rule.score(points) > 0 if rule else np.ones(len(points), bool)


def _rule(model: Any) -> tuple[Rule, tuple[str, ...]]:
    """A model's discriminants, and the names of its classes if it knows them."""
    if isinstance(model, Hyperplane):
        return model, ()
    scheme: Scheme
    if isinstance(model, Result) and model.w is not None and model.classes:
        if model.raw_w is None and model.terms != model.features:
            raise Refusal(tr("These weights belong to basis functions, not to the columns of X."))
        w, w0 = (model.w, model.w0) if model.raw_w is None else (model.raw_w, model.raw_w0)
        names, scheme, sign = model.classes, getattr(model, "scheme", "largest"), 1
    elif hasattr(model, "coef_") and hasattr(model, "intercept_"):
        w, w0 = as_numbers(model.coef_, "coef_"), model.intercept_
        names = tuple(map(str, getattr(model, "classes_", ())))
        # libsvm's classifiers have a row for each pair of classes, positive for the first of the two.
        scheme, sign = ("one-versus-one", -1) if hasattr(model, "n_support_") else ("largest", 1)
    else:
        raise Refusal(tr("hyperplane must be a Hyperplane, or a fitted linear classifier with coef_ and intercept_."))
    w = np.atleast_2d(w)
    W = np.column_stack((np.broadcast_to(np.ravel(np.asarray(w0, float)), len(w)), w))
    if len(W) == 1:
        return Hyperplane.from_weights(W[0]), names if len(names) == 2 else ()
    machine = Machine(sign * W + 0.0, scheme)
    if machine.classes != len(names):
        raise Refusal(tr("There must be one row of weights for each class, or for each pair of classes."))
    return machine, names
