"""Generated data: a known curve plus Gaussian noise, from a small seeded recipe."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.checks import check_seed
from hyperplane_gui.core.dataset import Dataset, check_size
from hyperplane_gui.text.language import Refusal, later, tr

MAX_NOISE = 1e6


@dataclass(frozen=True)
class Source:
    title: str
    truth: Callable[[Array], Array]
    low: float
    high: float
    size: int
    noise: float
    degree: int = 1  # a model that suits it
    dimension: int = 1
    places: int = 12  # the decimals that t is given
    seed: int = 0  # of a sample that shows what the example is about


SOURCES = {
    "line": Source(later("A noisy line, t = 0.2x"), lambda X: 0.2 * X[:, 0], 0, 200, 200, 5),
    "few": Source(later("Five points, to check by hand"), lambda X: 1 + 0.5 * X[:, 0], 0, 8, 5, 0.8, places=1),
    "sine": Source(later("sin 2πx, as in PRML 1.1"), lambda X: np.sin(2 * np.pi * X[:, 0]), 0, 1, 10, 0.3, 3, seed=2),
    "bump": Source(later("A narrow bump"), lambda X: 1 / (1 + 25 * X[:, 0] ** 2), -1, 1, 25, 0.05, 6),
    "step": Source(later("A step"), lambda X: np.where(X[:, 0] > 0, 1.0, 0.0), -1, 1, 40, 0.1, 5),
    "years": Source(later("A cubic over calendar years"), lambda X: (X[:, 0] - 2020) ** 3, 2015, 2025, 11, 8, 3),
    "plane": Source(later("Two inputs: a plane"), lambda X: 1 + X @ [0.3, 0.5], -3, 3, 60, 0.4, dimension=2),
    "inputs": Source(later("Four inputs"), lambda X: 2 + X @ [1, -2, 0.5, 0], -1, 1, 100, 0.4, dimension=4),
}


@dataclass(frozen=True)
class Recipe:
    name: str
    size: int
    noise: float  # the standard deviation
    seed: int = 0

    def __post_init__(self) -> None:
        if self.name not in SOURCES:
            raise Refusal(tr("There is no regression example named “{name}”.", name=self.name[:40]))
        if self.size < 1 or not 0 <= self.noise <= MAX_NOISE:
            raise Refusal(tr("An example needs at least one point, and noise from 0 to 1e6."))
        check_seed(self.seed)
        check_size(self.size, self.source.dimension)

    @classmethod
    def named(cls, name: str) -> "Recipe":
        return cls(name, SOURCES[name].size, SOURCES[name].noise, SOURCES[name].seed)

    @property
    def source(self) -> Source:
        return SOURCES[self.name]

    def sample(self, draw: int = 0) -> Dataset:
        """The training points; each other `draw` is a fresh sample. A single x is evenly spaced, as in the book."""
        return self._drawn(self.size, np.random.default_rng([self.seed, 0, draw]), even=self.source.dimension == 1)

    def test(self) -> Dataset:
        """Other points from the same source, which no fit has seen."""
        return self._drawn(100, np.random.default_rng([self.seed, 1]), even=False)

    def _drawn(self, size: int, rng: np.random.Generator, even: bool) -> Dataset:
        low, high, D = self.source.low, self.source.high, self.source.dimension
        X = np.linspace(low, high, size)[:, None] if even else rng.uniform(low, high, (size, D))
        return Dataset(X, np.round(self.source.truth(X) + self.noise * rng.standard_normal(size), self.source.places))
