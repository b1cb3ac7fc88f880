"""A run of training: a record that grows step by step and can be read at any step, so rewinding is indexing."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from typing import Literal

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.progress import checkpoint

Stop = Literal["converged", "limit", "cycle", "diverged", "no-finite-optimum", "inseparable"]
Steps = Generator[Array, None, Stop]
SLICE_SECONDS = 0.008


class Run(ABC):
    """One thread may `extend` a run while another reads the steps that `len` already counts."""

    stop: Stop | None = None  # set once there is no next step

    @abstractmethod
    def __len__(self) -> int:
        """The number of steps made so far."""

    @abstractmethod
    def weights(self, k: int) -> Array:
        """(w0; w) after k steps, for k from 0 to len(self); one row for each discriminant if there are several."""

    @abstractmethod
    def extend(self, steps: int) -> None:
        """Make up to `steps` more steps, but return after about `SLICE_SECONDS` if that comes first."""

    @property
    def done(self) -> float | None:
        """How far the run is on the way to its limit, if it has one that it is likely to meet."""
        return None

    def finish(self) -> Array:
        """Run to the end, and return the last weights."""
        while self.stop is None:
            checkpoint(self.done)
            self.extend(1 << 62)
        return self.weights(len(self))


class Iterates(Run):
    """The run of a generator that yields the weights after each step and returns its reason for stopping."""

    def __init__(self, start: Array, steps: Steps) -> None:
        self._trace, self._steps = [start], steps

    def __len__(self) -> int:
        return len(self._trace) - 1

    def weights(self, k: int) -> Array:
        return self._trace[k]

    def extend(self, steps: int) -> None:
        deadline, goal = time.perf_counter() + SLICE_SECONDS, len(self) + steps
        while self.stop is None and len(self) < goal:
            try:
                self._trace.append(next(self._steps))
            except StopIteration as end:
                self.stop = end.value
            if time.perf_counter() > deadline:
                return


def mapped(steps: Steps, convert: Callable[[Array], Array], start: Array | None = None) -> Steps:
    """The same steps, each converted. If there are none, `start` is the only one, so that the run ends on it."""
    while True:
        try:
            step, start = next(steps), None
        except StopIteration as end:
            if start is not None:
                yield convert(start)
            return end.value
        yield convert(step)
