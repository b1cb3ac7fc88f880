"""Clouds of labelled points. A generator takes the class of each point, the noise and a source of randomness."""

from collections.abc import Callable, Sequence

import numpy as np

from hyperplane_gui.core.arrays import Array

Generator = Callable[[Array, float, "np.random.Generator"], Array]


def clusters(
    centres: Sequence[Sequence[float]], classes: int, shape: Sequence[Sequence[float]] | None = None
) -> Generator:
    """Gaussian clouds; centre i belongs to class i mod `classes`. `shape` stretches and correlates the noise."""

    def generate(targets: Array, noise: float, rng: "np.random.Generator") -> Array:
        table = np.array(centres, float)
        X = rng.standard_normal((len(targets), table.shape[1]))
        X = X @ (noise * (np.eye(table.shape[1]) if shape is None else np.array(shape)))
        turn = np.arange(len(targets)) // classes
        for k in range(classes):
            own, rows = table[k::classes], targets == k
            X[rows] += own[turn[rows] % len(own)]
        return X

    return generate


def narrow_gap(targets: Array, noise: float, rng: "np.random.Generator") -> Array:
    """Two long clouds with a thin empty strip between them, whatever the noise."""
    along = rng.uniform(-4, 4, len(targets))
    across = (2.0 * targets - 1) * (0.08 + noise * np.abs(rng.standard_normal(len(targets))))
    return np.column_stack((along, across + 0.5)) @ np.array([[0.8, -0.6], [0.6, 0.8]])


def outlier(targets: Array, noise: float, rng: "np.random.Generator") -> Array:
    """Two clouds, and a few points far out on their correct side, which drag least squares (PRML figure 4.4)."""
    X = clusters([(-1, 1), (1, -1)], 2, [(1, 0.75), (0, 0.55)])(targets, noise, rng)
    far = np.flatnonzero(targets == 1)[-max(1, len(targets) // 10) :]
    X[far] = 0.5 * X[far] + (7.5, -6.5)
    return X


def people(targets: Array, noise: float, rng: "np.random.Generator") -> Array:
    """Made-up heights, weights and hair lengths of two groups. All three stay positive."""
    typical = np.array([(158.0, 52.0, 32.0), (172.0, 68.0, 10.0)])
    spread = np.array([(0.032, 0.06, 0.0), (0.0, 0.08, 0.0), (0.0, 0.0, 0.28)])
    return typical[targets] * np.exp(np.clip(noise * rng.standard_normal((len(targets), 3)) @ spread, -2, 2))


def rings(targets: Array, noise: float, rng: "np.random.Generator") -> Array:
    return _polar(2.0 - 1.1 * targets, rng.uniform(0, 2 * np.pi, len(targets)), noise, rng)


def moons(targets: Array, noise: float, rng: "np.random.Generator") -> Array:
    arc = _polar(1.0, rng.uniform(0, np.pi, len(targets)), noise, rng)
    return (arc - (0.5, 0.25)) * (2.0 * targets - 1)[:, None]


def spirals(targets: Array, noise: float, rng: "np.random.Generator") -> Array:
    # The root spreads the points evenly along each arm.
    out = np.sqrt(rng.uniform(0.015, 1, len(targets)))
    return _polar(3 * out, 2.5 * np.pi * out + np.pi * targets, noise, rng)


def _polar(radius: Array | float, angle: Array, noise: float, rng: "np.random.Generator") -> Array:
    X = rng.normal(0, noise, (len(angle), 2))
    X[:, 0] += radius * np.cos(angle)
    X[:, 1] += radius * np.sin(angle)
    return X
