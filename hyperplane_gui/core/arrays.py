"""The arrays that frozen types hold, and ways to go through their rows."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from hyperplane_gui.core.progress import checkpoint

Array = np.ndarray[Any, Any]
EPS = float(np.finfo(float).eps)


class Room(np.ndarray[Any, Any]):
    """The memory under the arrays of `core.versions`. Its rows up to `filled` never change."""

    filled: int
    family: object
    edited: Array


def frozen(values: Any, dtype: Any = float) -> Array:
    """A read-only array that nobody else can change. One that is so already is shared, not copied.

    Matrices are stored by column, which makes X @ w several times faster when X is tall and narrow.
    """
    if isinstance(values, np.ndarray) and values.dtype == dtype:
        flags = values.flags
        if not flags.writeable and ((flags.owndata and flags.f_contiguous) or isinstance(values.base, Room)):
            return values
    return sealed(np.array(values, dtype=dtype, order="F"))


def sealed(fresh: Array) -> Array:
    """Make an array that was just built read-only, so that `frozen` need not copy it."""
    fresh.flags.writeable = False
    return fresh


def blocks(n: int, size: int = 32768) -> Iterator[slice]:
    """Slices that cover n rows, small enough for their temporaries to stay in the processor's cache."""
    return (slice(start, min(start + size, n)) for start in range(0, n, size))


@lru_cache(maxsize=8)  # a drag asks for the same sample at every frame
def sample(n: int, most: int) -> Array:
    """All n rows, or a fixed random choice of `most`. Every k-th row would miss classes that take turns."""
    return sealed(np.arange(n) if n <= most else np.sort(np.random.default_rng(0).choice(n, most, replace=False)))


def sampled(values: Array, most: int) -> Array:
    """The rows that `sample` chooses."""
    return values if len(values) <= most else values[sample(len(values), most)]


def column_reach(X: Array) -> Array:
    """The largest size of each column, without the copy that np.abs would make; 0 with no rows."""
    return np.maximum(np.max(X, axis=0, initial=0), -np.min(X, axis=0, initial=0))


def row_blocks(X: Array) -> Iterator[slice]:
    """Slices of X's rows whose temporaries stay in the processor's cache, with a checkpoint before each."""
    for block in blocks(len(X), max(1024, min(16384, (1 << 17) // X.shape[1]))):
        checkpoint()
        yield block
