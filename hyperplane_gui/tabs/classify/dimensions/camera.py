"""Picks the frame, the axes and the range for a world of any dimension."""

import math
from enum import Enum, auto

import numpy as np

from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.solid import AZIMUTH, ELEVATION
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import plain_names
from hyperplane_gui.core.directions import Scatter
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.multiclass.outlook import true_frame
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.dimensions.landmarks import landmarks, roots
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.worksheet.dimensions import slice_point

_LOW = math.radians(13)  # the elevation for feature space, where the points are lifted above and below a plane
_LONGEST_NAME = 36


class View(Enum):
    NUMBER_LINE = auto()
    PLANE = auto()  # two features
    BOX = auto()  # three features
    DIRECTIONS = auto()  # the signed distance and the main remaining direction


def bounds(X: Array, features: tuple[int, ...]) -> Array:
    """The least and the greatest value of each feature, of shape (2, features); no rows if there are no points."""
    return np.array([(X[:, j].min(), X[:, j].max()) for j in features]).T if len(X) else np.empty((0, len(features)))


def room_around(extent: Array) -> Array:
    """Two corners of a box that holds the bounds with room to spare, and has no thin side."""
    middle = extent.mean(axis=0) if len(extent) else np.zeros(extent.shape[1])
    half = np.ptp(extent, axis=0) / 2 if len(extent) else middle
    widest = max(float(half.max()) or 3.0, 1e-9 * float(np.abs(middle).max()), 1e-90)
    half = np.maximum(half, 0.55 * widest) + 0.14 * widest
    return np.array([middle - half, middle + half])


def feature_title(tab: Classify, j: int, lifted: bool = False) -> str:
    """A feature's symbol and name, as prose."""
    problem = tab.problem
    if lifted and problem.basis:
        return f"${problem.symbols[j]}$"
    name = problem.data.features[j]
    name = tex.escape(name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…")
    if problem.scaling:
        return f"${problem.inputs[j]}$: " + tr("{name}, standardised", name=name)
    plain = problem.data.features[j] == plain_names(problem.data.dimension)[j]
    return f"${problem.inputs[j]}$" + ("" if plain else f": {name}")


class Camera:
    """While the canvas is being dragged the frame stays as it is, so that nothing moves but what is held."""

    def __init__(self, tab: Classify, canvas: Canvas, lifted: bool) -> None:
        self._tab, self._canvas, self._lifted = tab, canvas, lifted
        self.solid, self.view = tab.solid_on(canvas), View.PLANE
        self.features: tuple[int, ...] = (0, 1)  # those on the axes; none in the view by directions
        self.through = np.zeros(2)  # a slice's other coordinates
        self.truthful = False  # whether a view by directions shows each point in its true region of a machine
        self._shape: object = None
        self._followed: tuple[object, ...] = ()
        self._scatter: tuple[object, Scatter] | None = None
        self._extent: tuple[object, Array] | None = None
        self._boxed: object = None
        self._rooted = False  # whether the box was made to hold the origin
        canvas.moved.connect(self._keep_number_line)
        canvas.replacing.connect(self._take_directions)

    @property
    def X(self) -> Array:
        return self._tab.problem.Phi if self._lifted else self._tab.problem.Z

    @property
    def line(self) -> Hyperplane | None:
        """The worksheet's line, if it is a flat hyperplane in this world."""
        state = self._tab.state
        return state.line if not state.machine and (self._lifted or not state.basis) else None

    @property
    def wanted_features(self) -> tuple[int, ...]:
        """What `features` will be once the camera has followed the worksheet."""
        state = self._tab.state
        lifted = self._lifted and state.basis
        D = state.line.dimension if lifted else state.data.dimension
        return state.viewed if len(state.viewed) > 1 and not lifted else tuple(range(D if D <= 3 else 0))

    @property
    def sliced(self) -> bool:
        return 0 < len(self.features) < len(self.through)

    def follow(self) -> bool:
        """Keep up with the worksheet. Returns whether this is another world, so that the view began afresh."""
        if self._look_of_world() != self._shape:
            self.fit()
            return True
        tab = self._tab
        if self.view is View.DIRECTIONS and self._canvas.dragging:
            self._canvas.configure(axes=self._direction_axes())
        elif not self._canvas.dragging:
            now = tab.problem, self.line, tab.state.machine, tab.state.anchors, tab.state.shown, tab.store.previewing
            if now != self._followed:
                self._followed = now
                self._aim()
        return False

    def fit(self) -> None:
        canvas, X = self._canvas, self.X
        self._shape, self.features = self._look_of_world(), self.wanted_features
        self.view = (View.DIRECTIONS, View.NUMBER_LINE, View.PLANE, View.BOX)[len(self.features)]
        self.solid.glide.stop()
        self._boxed, self._followed = None, ()
        self._aim()
        if self.view is View.BOX:
            elevation = _LOW if self._lifted else ELEVATION
            self.solid.look(self._telling_azimuth(elevation), elevation)
            self.solid.fit()
        elif self.view is View.DIRECTIONS:
            self._fit_directions()
        else:
            extent = np.vstack(
                (bounds(X, self.features), landmarks(self.X, self.line, self._tab.state)[:, self.features])
            )
            extent = np.pad(extent if len(X) else extent[:0], ((0, 0), (0, 2 - len(self.features))))
            canvas.fit(extent, 0.35 if len(X) <= 8 and self.view is View.PLANE else 0.12)
            self._scale_graph(afresh=True)

    def make_room(self, construction: str) -> None:
        """Zoom out as far as a construction needs that is about to be switched on."""
        mapping, marks = self._canvas.mapping, roots(self.X, self.line, {construction})
        if self.view is View.BOX and len(marks):
            self._aim_at_box(list(self.solid.titles), marks)
        elif not mapping.holds(mapping.px(marks), 30).all():
            self._canvas.fit([*mapping.view(mapping.corners), *mapping.frame.project(marks)], 0.1)

    def _fit_directions(self) -> None:
        frame = self._canvas.frame
        xy = frame.project(self.X[:: self.X.size // 2_000_000 | 1])
        self._canvas.fit(
            bounds(
                np.vstack((xy, xy[:1] * (0, 1), frame.project(landmarks(self.X, self.line, self._tab.state)))), (0, 1)
            )
        )

    def _take_directions(self, old: Canvas) -> None:
        """Which way is up is a matter of history, and a new look must not turn the picture over."""
        if self.view is View.DIRECTIONS and old.frame.axes.shape == self._canvas.frame.axes.shape:
            self._canvas.configure(old.frame)
            self._fit_directions()

    def _look_of_world(self) -> object:
        D = self.X.shape[1]
        return D, self.wanted_features, self._tab.state.scaling, D == 1 and self.line is not None

    def _aim(self) -> None:
        canvas, D, features = self._canvas, self.X.shape[1], list(self.features)
        self.through = slice_point(self._tab.state) if 0 < len(features) < D else np.zeros(D)
        titles = [feature_title(self._tab, j, self._lifted) for j in features]
        if self.view is View.DIRECTIONS:
            self._aim_by_directions()
        elif self.view is View.BOX:
            self._aim_at_box(titles, roots(self.X, self.line, self._tab.state.shown))
        elif self.view is View.PLANE:
            origin, axes = self.through.copy(), np.zeros((2, D))
            origin[features], axes[(0, 1), features] = 0.0, 1.0
            canvas.configure(Frame(origin, axes), Axes(titles[0], titles[1]), True)
        else:
            canvas.configure(Frame.plain(1), Axes(titles[0], "$y(x)$" if self.line else None), not self.line)
            self._scale_graph()

    def _aim_by_directions(self) -> None:
        canvas, before, problem = self._canvas, self._canvas.frame, self._tab.problem
        if not self._scatter or self._scatter[0] is not problem:
            self._scatter = problem, Scatter.of(self.X)
        scatter = self._scatter[1]
        state, alike = self._tab.state, before.axes.shape == (2, self.X.shape[1])
        frame = scatter.frame(self.line, before if alike else None)
        machine = state.machine if self._lifted or not state.basis else None
        true = true_frame(machine, scatter.mean, before if alike else frame) if machine else None
        self.truthful, frame = true is not None, true or frame
        sample = self.X[:: self.X.size // 20_000 | 1]
        all_seen = alike and not frame.same(before) and self._holds(sample)
        canvas.configure(frame, self._direction_axes(), True)
        if alike and not frame.same(before):
            canvas.shift(frame.project(scatter.mean) - before.project(scatter.mean))  # the points keep their place
        if all_seen and not self._holds(sample):
            canvas.fit(frame.project(sample))

    def _holds(self, X: Array) -> bool:
        return bool(self._canvas.mapping.holds(self._canvas.mapping.px(X)).all())

    def _direction_axes(self) -> Axes:
        line = self._tab.part.settled.line if self._canvas.dragging and self.line else self.line
        if self.truthful:
            return Axes(tr("The two directions that decide the class"))
        if not (line and line.norm):
            return Axes(tr("Main direction of the points"), tr("Main remaining direction"))
        if self._scatter and not self._scatter[1].near(line):
            return Axes(tr("Along $\\mathbf{w}$, from the mean"), tr("Main remaining direction"))
        r = tex.tinted("r", "r")
        across = tr("Signed distance ${r}$", r=r) if line is self.line else tr("${r}$ before this drag", r=r)
        return Axes(across, tr("Main remaining direction"))

    def _aim_at_box(self, titles: list[str], marks: Array) -> None:
        """The box grows to hold points and marks that leave it, and starts afresh if it does not suit them at all."""
        solid, canvas, problem = self.solid, self._canvas, self._tab.problem
        marks, rooted = marks[:, self.features], bool(len(marks))
        box, afresh = np.array([solid.low, solid.high]), self._boxed is None or rooted != self._rooted
        key, self._rooted = (problem, self.line if rooted else None), rooted
        if afresh or self._boxed != key:
            if not self._extent or self._extent[0] != (problem, self.features):
                self._extent = (problem, self.features), bounds(self.X, self.features)
            self._boxed, extent = key, self._extent[1]
            wanted, size = room_around(extent), np.ptp(box, axis=0).max()
            if rooted:
                extent, pad = np.vstack((extent, marks)), 0.14 * np.ptp(np.vstack((wanted, marks)), axis=0).max()
                wanted = bounds(np.vstack((wanted, marks - pad, marks + pad)), (0, 1, 2))
            grown = np.where([wanted[0] < box[0], wanted[1] > box[1]], wanted, box)
            lost = len(self.X) > 8 and np.ptp(wanted, axis=0).max() < size / 5
            outside = ((extent < box[0]) | (extent > box[1])).any()
            far = outside and np.ptp(grown, axis=0).max() > 1.7 * size
            afresh = afresh or lost or (far and not self._holds(self.X))
            box = wanted if afresh else grown if outside else box
        before = canvas.frame
        solid.enclose(box[0], box[1], titles, None, self.features, self.through)
        if afresh:
            solid.fit()
        elif not canvas.frame.same(before):
            canvas.shift(canvas.frame.project(before.origin))

    def _telling_azimuth(self, elevation: float) -> float:
        """A side from which the plane is neither edge-on nor face-on, so that both it and its two sides show."""
        w = self.line.w[list(self.features)] if self.line else np.zeros(3)
        n, level = w / (math.hypot(*w) or 1.0), math.cos(elevation)
        azimuths = AZIMUTH + np.radians([0, 25, -55, -85, 90, 115])
        facing = level * (n[0] * np.cos(azimuths) + n[1] * np.sin(azimuths)) + n[2] * math.sin(elevation)
        return float(azimuths[np.argmin(np.abs(np.abs(facing) - 0.42) + 0.045 * np.arange(6))])

    def _scale_graph(self, afresh: bool = False) -> None:
        """In 1-D, give y a scale at which its graph can be read. It stays for the length of a gesture."""
        line, mapping = self.line, self._canvas.mapping
        if self.view is not View.NUMBER_LINE or not line or (self._tab.store.previewing and not afresh):
            return
        half = mapping.corners[2] - mapping.middle
        reach = float(np.abs(mapping.heights(line, mapping.middle + np.outer((-0.8, 0.8), half))).max()) or 1.0
        top = float(half[1] / -mapping.zoom[1])
        if 1e-99 < reach < 1e101 and (afresh or not 0.15 * top <= reach <= 1.1 * top):
            self._canvas.look_at(mapping.centre * (1, 0), np.array([mapping.zoom[0], -0.7 * half[1] / reach]))

    def _keep_number_line(self) -> None:
        mapping = self._canvas.mapping
        if self.view is View.NUMBER_LINE and abs(mapping.centre[1] * mapping.zoom[1]) > 0.01:
            self._canvas.look_at(mapping.centre * (1, 0), mapping.zoom)
