"""The named points of the constructions, in any dimension. The worksheet's anchors say roughly where each one is."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.tabs.classify.base import PROBE
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST

# Where each point starts, along the boundary and along w, as parts of the size of the figure.
_PLACES = {"A": (-0.16, 0.0), "B": (0.36, 0.0), "P": (0.56, 0.0), "p": (-0.33, 0.0), PROBE: (-0.6, 0.33)}
_EDGE_ON = 0.15  # a direction this foreshortened would make a point race away from the pointer


def has_boundary(line: Hyperplane) -> bool:
    return line.offset is not None and abs(line.offset) <= LARGEST


def difference(a: Array, b: Array) -> Array:
    """a − b, with 0 where only rounding tells them apart."""
    step = a - b
    return np.where(np.abs(step) <= 8 * EPS * (np.abs(a) + np.abs(b)), 0.0, step)


def _solved(line: Hyperplane, x: Array, j: int) -> Array:
    """x, with coordinate j changed to put it on the boundary."""
    x = x.copy()
    x[j] = 0.0
    exact = -line.score(x) / line.w[j] + 0.0
    x[j] = float(f"{exact:.12g}")  # −0.02 rather than −0.020000000000000018, if that is on the boundary too
    if line.score(x) != 0:
        x[j] = exact
    return x


def _moved(line: Hyperplane, x: Array, to: Array, free: Array) -> Array:
    """x with its `free` coordinates taken from `to`, and one of them corrected to stay on the boundary."""
    x, pull = np.where(free, to, x), np.abs(line.w) * free
    return _solved(line, x, int(pull.argmax())) if pull.any() else x


def typed(line: Hyperplane, x: Array, j: int, value: float) -> Array:
    """A point of the boundary with one coordinate set; another gives way."""
    x, others = x.copy(), np.abs(line.w)
    x[j], others[j] = value, 0.0
    if line.score(x) == 0:
        return x
    if others.max() * LARGEST < abs(line.score(x)):
        raise Refusal(tr("No point of the boundary has that coordinate."))
    return _solved(line, x, int(others.argmax()))


def slid(line: Hyperplane, x: Array, frame: Frame, shift: Array, resolution: float) -> Array:
    """x after the move within the boundary that looks most like `shift`, a world vector in the plane of the screen."""
    normal = frame.axes @ line.normal
    normal /= float(np.linalg.norm(normal)) or 1.0
    seen = (np.eye(len(normal)) - np.outer(normal, normal))[:2]
    step = np.linalg.lstsq(seen, frame.axes[:2] @ shift, rcond=_EDGE_ON)[0] @ frame.axes
    return _moved(line, x, to_resolution(x + step, resolution), step != 0)


@dataclass(frozen=True, eq=False)
class Scene:
    """A line that `has_boundary`, its anchors, and the region where a point without an anchor is put."""

    line: Hyperplane
    anchors: dict[str, tuple[float, ...]]
    centre: Array
    size: float
    frame: Frame
    selected: tuple[int, Array] | None = None  # the row and place of a data point that stands in for the probe
    shown: tuple[int, ...] = ()  # the features of a slice, within which the points are kept on the boundary
    _points: dict[str, Array] = field(default_factory=dict, init=False)

    def point(self, name: str) -> Array:
        if name == PROBE and self.selected:
            return self.selected[1]
        if name not in self._points:
            anchor = self.anchors.get(name, ())
            x = np.array(anchor) if len(anchor) == self.line.dimension else self.fresh(name)
            self._points[name] = x if name == PROBE or self.y(x) == 0 else self._settled(x, self.size / 100)
        return self._points[name]

    def fresh(self, name: str, reach: float = 1.0) -> Array:
        """Where a point starts; or, with a `reach` below 1, nearer the middle or on its other side."""
        along, across = np.multiply(reach, _PLACES[name])
        middle = self._onto(self.centre)
        if name == "P" and abs(middle @ self.tangent / self.size + along) < 0.25:  # too near Q to make a triangle
            along = -along
        x = middle + self.size * (along * self.tangent + across * self._normal)
        if name == PROBE:
            return np.where(self._free, to_resolution(x, self.size / 10), x)
        return self._settled(x, self.size / 10)

    def y(self, x: Array) -> float:
        return float(self.line.score(x))

    def r(self, x: Array) -> float:
        return float(self.line.signed_distance(x))

    def foot(self, x: Array) -> Array:
        """x⊥ (PRML 4.6)."""
        return difference(x, self.r(x) * self.line.normal)

    @property
    def origin(self) -> Array:
        return np.zeros(self.line.dimension)

    @cached_property
    def tangent(self) -> Array:
        """A unit vector along the boundary that the view shows well; zero in 1-D."""
        n = self._normal
        right, up = self.frame.axes[:2]
        tangent = (n @ right) * up - (n @ up) * right
        if np.linalg.norm(tangent) < _EDGE_ON:
            tangent = right - (n @ right) * n
        return tangent / (float(np.linalg.norm(tangent)) or 1.0)

    @cached_property
    def _free(self) -> Array:
        """Which coordinates may change: those of a slice, unless the boundary is all but parallel to it."""
        free = np.zeros(self.line.dimension, bool)
        free[list(self.shown)] = True
        return free | (np.linalg.norm(self.line.normal[free]) < 1e-3)

    @cached_property
    def _normal(self) -> Array:
        """The unit normal of the boundary among the free coordinates."""
        n = self.line.normal * self._free
        return n / np.linalg.norm(n)

    def _onto(self, x: Array) -> Array:
        return x - self.r(x) / (self._normal @ self.line.normal) * self._normal

    def _settled(self, x: Array, resolution: float) -> Array:
        """A point of the boundary near x. All its coordinates but one are short, so that it can be checked by hand."""
        return _moved(self.line, x, to_resolution(self._onto(x), resolution), self._free)
