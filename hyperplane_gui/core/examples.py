"""The classification examples. Each is made from a small recipe, so that it comes out the same every time."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib import resources
from numbers import Integral, Real

import numpy as np

from hyperplane_gui.core import generators
from hyperplane_gui.core.arrays import Array, blocks, sealed
from hyperplane_gui.core.basis import Basis, Term
from hyperplane_gui.core.checks import check_seed
from hyperplane_gui.core.dataset import MAX_ROWS, TWO_CLASSES, Dataset
from hyperplane_gui.core.generators import Generator, clusters
from hyperplane_gui.core.learners.settings import Method
from hyperplane_gui.core.multiclass.machine import class_name
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.text.language import Refusal, later, tr

MIN_SIZE, MAX_SIZE, MAX_NOISE = 2, MAX_ROWS, 100.0
PENCIL_SIZE = 1000  # up to this many points have two decimals, so that their numbers can be checked by hand

LOGIC, PLANE, DIMENSIONS = later("Logic gates"), later("Two classes"), later("Other dimensions")
CURVED, MANY = later("Feature space"), later("More than two classes")


@dataclass(frozen=True)
class Recipe:
    """A size or noise of None is the example's own. Only generated examples read size, noise and seed."""

    name: str
    size: int | None = None
    noise: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        if self.name not in EXAMPLES:
            raise Refusal(tr("There is no example named “{name}”.", name=str(self.name)[:40]))
        if self.size is not None and not (isinstance(self.size, Integral) and MIN_SIZE <= self.size <= MAX_SIZE):
            raise Refusal(tr("The number of points must be a whole number from 2 to {limit}.", limit=f"{MAX_SIZE:,}"))
        if self.noise is not None and not (isinstance(self.noise, Real) and 0 <= self.noise <= MAX_NOISE):
            raise Refusal(tr("The noise must be a number from 0 to {limit}.", limit=f"{MAX_NOISE:g}"))
        check_seed(self.seed)

    def filled(self) -> "Recipe":
        """The same recipe with the example's own size and noise written in."""
        example = EXAMPLES[self.name]
        noise = example.noise if self.noise is None else self.noise
        return replace(self, size=self.size or example.size, noise=noise)


@dataclass(frozen=True)
class Example:
    """`title`, `group` and `credit` are English, for `tr`. `basis` and `method` are what it comes with."""

    title: str
    group: str
    build: Callable[[int, float, int], Dataset]  # from size, noise and seed
    size: int
    noise: float = 0.0
    generated: bool = False
    credit: str = ""
    basis: Basis | None = None
    method: Method | None = None


def make(recipe: Recipe) -> Dataset:
    recipe = recipe.filled()
    assert recipe.size is not None and recipe.noise is not None
    return EXAMPLES[recipe.name].build(recipe.size, recipe.noise, recipe.seed)


def _listed(title: str, group: str, rows: Sequence[Sequence[float]], basis: Basis | None = None) -> Example:
    """Rows of coordinates, each followed by its t."""
    table = np.array(rows, float)
    return Example(title, group, lambda *_: Dataset.of_signs(table[:, :-1], table[:, -1]), len(table), basis=basis)


def _gate(title: str, truth: Sequence[int], group: str = LOGIC, basis: Basis | None = None) -> Example:
    return _listed(title, group, [(*divmod(i, 2), t) for i, t in enumerate(truth)], basis)


def _iris(title: str, group: str, columns: Sequence[int], species: Sequence[str]) -> Example:
    def build(*_: float) -> Dataset:
        text = (resources.files("hyperplane_gui_resources") / "examples" / "iris.csv").read_text(encoding="utf-8")
        rows = [row for line in text.splitlines() if (row := line.split(","))[-1] in species]
        names = tr("sepal length"), tr("sepal width"), tr("petal length"), tr("petal width")
        X = np.array([[float(row[j]) for j in columns] for row in rows])
        targets = np.array([species.index(row[-1]) for row in rows])
        return Dataset(X, targets, tuple(species), tuple(names[j] for j in columns), tr("species"))

    credit = later("Iris, in cm: measured by E. Anderson, published by R. A. Fisher (1936). From scikit-learn's copy.")
    return Example(title, group, build, 50 * len(species), credit=credit)


def _generated(
    title: str,
    group: str,
    generate: Generator,
    size: int,
    noise: float,
    classes: int = 2,
    features: tuple[str, ...] = (),
    basis: Basis | None = None,
    method: Method | None = None,
) -> Example:
    def build(size: int, noise: float, seed: int) -> Dataset:
        # The classes take turns, so that training in order meets all of them early.
        targets, rng = np.resize(np.arange(classes, dtype=np.uint8), size), np.random.default_rng(seed)
        if size > PENCIL_SIZE:  # in strict turn, a sample of every fifth point could hold one class only
            rng.shuffle(targets[PENCIL_SIZE // 10 :])
        X: Array | None = None
        for rows in blocks(size, 30_000):
            checkpoint(rows.start / size)
            part = generate(targets[rows], noise, rng)
            X = np.empty((size, part.shape[1]), order="F") if X is None else X
            X[rows] = part.round(2) + 0.0 if size <= PENCIL_SIZE else part
        assert X is not None
        names = TWO_CLASSES if classes == 2 else tuple(map(class_name, range(classes)))
        return Dataset(sealed(X), targets, names, tuple(map(tr, features)))

    return Example(title, group, build, size, noise, True, later("Generated data, not measurements."), basis, method)


def _circle(count: int, radius: float) -> list[tuple[float, float]]:
    angles = (math.pi / 2 + math.tau * k / count for k in range(count))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


# The line (w0; w) = (−1; 1, 2) gets points 5 and 6 wrong, and the perceptron mends it in four updates.
_FIRST = [
    (3.5, 1, 1), (1, -2.5, -1), (0, 3, 1), (-1.5, 0, -1), (3, -1.5, 1), (-2.5, 3, -1), (2.5, 2.5, 1),
    (-1.5, -3, -1), (2, 0.5, 1), (-2.5, 0, -1), (1, 2.5, 1), (-1, -1, -1), (3, 3.5, 1), (-2.5, -2, -1),
]  # fmt: skip
_NUMBER_LINE = [(-2, -1), (2, 1), (-1, -1), (2.5, 1), (0, -1), (3.5, 1), (0.5, -1), (4.5, 1)]
_SANDWICH = [(x, 1 if abs(x) > 1.5 else -1) for x in (-3, -2.5, -2, -1, -0.5, 0, 0.5, 1, 2, 2.5, 3)]
_EASY_IRIS, _ALL_IRIS = ("setosa", "versicolor"), ("setosa", "versicolor", "virginica")
_BODY = later("height (cm)"), later("weight (kg)"), later("hair length (cm)")
_X1, _X2 = Term.monomial(1, 0), Term.monomial(0, 1)
_GRID = [-3, -1.8, -0.6, 0.6, 1.8, 3]

EXAMPLES: dict[str, Example] = {
    "first": _listed(later("First steps"), PLANE, _FIRST),
    "blobs": _generated(later("Blobs"), PLANE, clusters([(-1.5, -1), (2, 2)], 2), 60, 0.75),
    "narrow-gap": _generated(later("A narrow gap"), PLANE, generators.narrow_gap, 80, 0.8),
    "overlap": _generated(later("Overlap"), PLANE, clusters([(-1, -0.5), (1, 1)], 2), 120, 1.1),
    "outlier": _generated(later("Outliers"), PLANE, generators.outlier, 60, 0.9),
    "iris": _iris(later("Iris"), PLANE, (0, 2), _EASY_IRIS),
    "and": _gate(later("AND"), (0, 0, 0, 1)),
    "or": _gate(later("OR"), (0, 1, 1, 1)),
    "xor": _gate(later("XOR"), (0, 1, 1, 0)),
    "number-line": _listed(later("A number line (1-D)"), DIMENSIONS, _NUMBER_LINE),
    "people": _generated(
        later("Height, weight and hair length (3-D, generated)"), DIMENSIONS, generators.people, 60, 1, features=_BODY
    ),
    "iris-1d": _iris(later("Iris in 1-D"), DIMENSIONS, (2,), _EASY_IRIS),
    "iris-3d": _iris(later("Iris in 3-D"), DIMENSIONS, (0, 1, 2), _EASY_IRIS),
    "iris-4d": _iris(later("Iris in 4-D"), DIMENSIONS, (0, 1, 2, 3), _EASY_IRIS),
    "xor-product": _gate(later("XOR with x₁x₂"), (0, 1, 1, 0), CURVED, Basis(2, (_X1, _X2, Term.monomial(1, 1)))),
    "rings": _generated(
        later("Rings with x₁² + x₂²"), CURVED, generators.rings, 120, 0.15, basis=Basis(2, (_X1, _X2, Term("squares")))
    ),
    "sandwich": _listed(later("A sandwich with x² (1-D)"), CURVED, _SANDWICH, Basis.polynomial(1, 2)),
    "two-gaussians": _generated(
        later("Two Gaussians (after PRML figure 4.12)"),
        CURVED,
        clusters([(0, 0), (-1, -1), (0, 0), (1, 1)], 2),
        120,
        0.2,
        basis=Basis(2, (Term.gaussian((-1, -1), 0.75), Term.gaussian((0, 0), 0.75))),
    ),
    "moons": _generated(later("Moons"), CURVED, generators.moons, 120, 0.08, basis=Basis.polynomial(2, 3)),
    "spirals": _generated(
        later("Spirals"),
        CURVED,
        generators.spirals,
        240,
        0.08,
        basis=Basis(2, tuple(Term.gaussian((a, b), 0.8) for b in _GRID for a in _GRID)),
    ),
    "three-blobs": _generated(later("Three blobs"), MANY, clusters(_circle(3, 2.2), 3), 60, 0.6, classes=3),
    "five-blobs": _generated(later("Five blobs"), MANY, clusters(_circle(5, 3), 5), 100, 0.55, classes=5),
    "masked": _generated(
        later("Least squares masks the middle class"),
        MANY,
        clusters([(-2.5, -2.5), (0, 0), (2.5, 2.5)], 3, [(0.8, -0.3), (-0.3, 0.8)]),
        150,
        0.8,
        classes=3,
        method="least-squares",
    ),
    "iris-three": _iris(later("Iris, all three species"), MANY, (2, 3), _ALL_IRIS),
    "iris-three-4d": _iris(later("Iris, all three species in 4-D"), MANY, (0, 1, 2, 3), _ALL_IRIS),
}
