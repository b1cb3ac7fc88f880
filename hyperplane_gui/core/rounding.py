"""Round numbers: what the mouse sets should be short enough to check with a pencil."""

import math
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array


def nice(x: float, up: bool = True) -> float:
    """The nearest 1, 2 or 5 times a power of ten at or above x > 0, or at or below it."""
    power = math.floor(math.log10(x))
    steps = [float(f"{m}e{p}") for p in (power - 1, power, power + 1) for m in (1, 2, 5)]
    return min(s for s in steps if s >= x) if up else max(s for s in steps if s <= x)


def to_resolution(values: Any, resolution: Any) -> Array:
    """The shortest decimals within half of `resolution` of the values. It may differ by column."""
    places = np.clip(-np.floor(np.log10(np.maximum(resolution, 1e-100))), -100, 100)
    up, down = 10.0 ** np.maximum(places, 0), 10.0 ** np.maximum(-places, 0)
    return np.round(np.asarray(values) * up / down) * down / up + 0.0


def to_grid(values: Any, step: Any) -> Array:
    """The nearest multiples of a round step, without the tail that 3 × 0.1 has."""
    return to_resolution(np.round(np.asarray(values) / step) * step, np.asarray(step) / 10)
