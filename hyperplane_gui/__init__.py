"""Hyperplane: the geometry of linear models, by hand. Importing it loads no Qt; `show` does."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hyperplane_gui.api.classifying import separable, train
    from hyperplane_gui.api.fitting import fit
    from hyperplane_gui.core.hyperplane import Hyperplane

__all__ = ["Hyperplane", "fit", "separable", "show", "train"]
# Every import of a module passes through this one, so it loads these only when they are asked for.
_HOMES = {
    "Hyperplane": "core.hyperplane",
    "train": "api.classifying",
    "separable": "api.classifying",
    "fit": "api.fitting",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__


def show(
    X: Any = None,
    t: Any = None,
    hyperplane: Any = None,
    block: bool = True,
    *,
    positive: Any = None,
    negative: Any = None,
) -> Any:
    """Open the window on points X, of shape (N, D), with labels t, and return it; if `block`, once it is closed.

    `hyperplane` is a `Hyperplane`, a result of `train` or `separable`, or a fitted scikit-learn linear classifier.
    The window's `X`, `t` and `hyperplane` are what is on screen.
    """
    from hyperplane_gui.api.scene import scene

    data, line = scene(X, t, hyperplane, positive, negative)
    return import_module("hyperplane_gui.shell.launch").show(data, line, block)
