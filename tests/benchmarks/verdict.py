"""The verdict against a general LP solver, and the hulls against Qhull."""

from functools import partial

import numpy as np
from scipy.spatial import ConvexHull

from hyperplane_gui.core.hulls import closest_pair, outline
from hyperplane_gui.core.separability import decide
from tests.benchmarks.tasks import by_linprog
from tests.benchmarks.timing import Row, best_ms


def cloud(n, d, kind):
    rng = np.random.default_rng(1)
    X = np.asfortranarray(rng.standard_cauchy((n, d)) if kind == "heavy-tailed" else rng.uniform(-1, 1, (n, d)))
    y = X @ rng.normal(size=d)
    if kind == "overlapping":
        y += 0.3 * rng.normal(size=n)
    t = np.where(y > np.quantile(y, 0.999 if kind == "unequal classes" else 0.5), 1.0, -1.0)
    if kind == "one stray point":
        t[np.argsort(y)[n // 4]] = 1.0
    return X, t


def rows():
    kinds = ("separable", "overlapping", "heavy-tailed", "unequal classes", "one stray point")
    sizes = [(100_000, 2, kind, 10) for kind in kinds] + [
        (n, d, k, None) for n, d in ((300, 2), (5000, 50)) for k in kinds[:2]
    ]
    for n, d, kind, target in sizes:
        data = cloud(n, d, kind)
        ours, theirs = best_ms(partial(decide, *data), 5), best_ms(partial(by_linprog, *data), 2)
        yield Row(f"Verdict, {n:,} × {d}, {kind}", ours, "scipy linprog", theirs, target)
    for n, d in ((1_000_000, 2), (100_000, 50)):
        yield Row(f"Verdict, {n:,} × {d}, separable", best_ms(partial(decide, *cloud(n, d, "separable"))))
    X, t = cloud(1_000_000, 2, "separable")
    yield Row("Shortest segment between hulls, 1,000,000 × 2", best_ms(partial(closest_pair, X, t)))
    yield Row("Convex hull, 1,000,000 × 2", best_ms(partial(outline, X)), "Qhull", best_ms(partial(ConvexHull, X), 1))
