"""A frame projects D-dimensional space onto the screen: every view is one canvas with another frame."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array, frozen
from hyperplane_gui.core.hyperplane import Hyperplane


@dataclass(frozen=True, eq=False)
class Frame:
    """An origin (D,) and orthonormal axes: right and up, (2, D), and in a 3-D view also towards the viewer, (3, D).

    In 1-D the up axis is zero. With unequal scales, the axes are orthonormal ones times `stretch`.
    """

    origin: Array
    axes: Array
    stretch: Array | float = 1.0  # view units for each unit of each world coordinate

    def __post_init__(self) -> None:
        object.__setattr__(self, "origin", frozen(self.origin))
        object.__setattr__(self, "axes", frozen(self.axes))

    @classmethod
    def plain(cls, dimension: int = 2) -> "Frame":
        """The first two coordinates as they are."""
        return cls(np.zeros(dimension), np.eye(2, dimension))

    @property
    def steps(self) -> Array:
        """The world vectors (2, D) that move a point one view unit right, and one up, and keep its depth."""
        return self.axes[:2] / self.stretch / self.stretch

    def project(self, X: Any) -> Array:
        """View coordinates (…, 2) of points (…, D)."""
        return (np.asarray(X) - self.origin) @ self.axes[:2].T

    def lift(self, xy: Array, through: Array | None = None) -> Array:
        """The point seen at `xy` that lies in the screen-parallel plane through `through`, or through the origin."""
        base = self.origin if through is None else through
        unseen = base - (base @ self.axes[:2].T) @ self.steps
        return unseen + (np.asarray(xy) + self.axes[:2] @ self.origin) @ self.steps

    def trace(self, line: Hyperplane) -> Hyperplane:
        """The hyperplane restricted to the frame's plane, in view coordinates."""
        return Hyperplane(self.steps @ line.w, float(line.w @ self.origin) + line.w0)

    def same(self, other: "Frame") -> bool:
        return self is other or (np.array_equal(self.origin, other.origin) and np.array_equal(self.axes, other.axes))
