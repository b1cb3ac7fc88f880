"""Frames for points in more dimensions than a screen has."""

from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.arrays import Array, sampled
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.hyperplane import Hyperplane

_SAMPLE_CELLS, _MOST_DIRECTIONS = 250_000, 64


@dataclass(frozen=True, eq=False)
class Scatter:
    """The mean of some points, and their principal directions as rows, each as long as the spread along it."""

    mean: Array
    directions: Array
    reach: float  # the most that a coordinate differs from its mean

    @classmethod
    def of(cls, X: Array) -> "Scatter":
        """From a sample of the rows, so that it costs the same at any N."""
        sample = sampled(X, _SAMPLE_CELLS // X.shape[1]) if len(X) else np.zeros((1, X.shape[1]))
        mean = sample.mean(axis=0)
        centred = sample - mean
        reach = float(np.abs(centred).max()) or 1.0
        centred /= reach
        if len(centred) < X.shape[1]:
            directions = np.linalg.eigh(centred @ centred.T)[1].T @ centred
        else:
            values, vectors = np.linalg.eigh(centred.T @ centred)
            directions = (vectors * np.sqrt(values.clip(0))).T
        return cls(mean, directions[::-1][:_MOST_DIRECTIONS], reach)

    def main(self, apart_from: Array) -> Array:
        """The unit direction of greatest spread that is perpendicular to a unit vector, or to nothing if that is 0."""
        n = apart_from
        rest = self.directions - np.outer(self.directions @ n, n)
        u = np.linalg.eigh(rest @ rest.T)[1][:, -1] @ rest
        if np.linalg.norm(u) <= 1e-6 * np.linalg.norm(self.directions[0]):  # no spread is left: any direction will do
            u = np.eye(1, len(n), int(np.abs(n).argmin()))[0]
        u -= (u @ n) * n
        return u / np.linalg.norm(u) * np.sign(u[np.abs(u).argmax()])

    def near(self, line: Hyperplane) -> bool:
        """Whether the points can still be told apart when they are measured from the boundary."""
        return abs(float(self.mean @ line.w) + line.w0) < 1e8 * self.reach * line.norm

    def frame(self, line: Hyperplane | None, before: Frame | None = None) -> Frame:
        """Across is the signed distance r, and up the main remaining direction, the same way up as `before`.

        If the boundary is not `near`, across counts from the mean. If there is none, it is the main direction.
        """
        if line and line.norm:
            across = line.normal
            origin = self.mean - (self.mean @ across + line.w0 / line.norm) * across if self.near(line) else self.mean
        else:
            across, origin = self.main(np.zeros(len(self.mean))), self.mean
        up = self.main(across)
        if before and len(before.origin) == len(up) and before.axes[1] @ up < 0:
            up = -up
        return Frame(origin, np.array([across, up]))
