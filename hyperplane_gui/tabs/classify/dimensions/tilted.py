"""The companion of 2-D data: y(x) as a tilted plane over the points, which cuts y = 0 along the boundary."""

import math
from collections.abc import Callable

import numpy as np

from hyperplane_gui.canvas.boundary import note_absence, sliding, turned, turning
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.cloud import Cloud, Points
from hyperplane_gui.canvas.editing import PointEditor
from hyperplane_gui.canvas.graphs import graph_of
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer, Rank
from hyperplane_gui.canvas.mapping import Mapping, cut
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.canvas.solid import AZIMUTH, ELEVATION, pick_polygon
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import nice, to_resolution
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.dimensions.camera import bounds, room_around
from hyperplane_gui.tabs.classify.dimensions.marks import wrong_marks
from hyperplane_gui.text.language import later, tr

_FLOOR = Hyperplane(np.array([0.0, 0.0, 1.0]))
_MOST_STEMS = 150


class TiltedPlane:
    """Its world is (x₁, x₂, y). The points lie on the floor y = 0, and a stem from each reaches the plane."""

    def __init__(self, tab: Classify) -> None:
        self._tab, self.canvas = tab, tab.attach(Canvas("tilted-plane", tr("y(x) as a tilted plane")))
        self.solid, self._cloud = tab.solid_on(self.canvas), Cloud()
        self._problem: object = None
        self._points, self._room, self._top = Points(np.empty((0, 3))), np.zeros((2, 2)), 1.0
        self._wanted = self._room  # the floor that the points call for; it waits for the end of a gesture
        PointEditor(self.canvas, self._cloud, lambda: self._points, tab.selection, tab.describe)
        self.canvas.add(Depth.SHADING, self.solid.paint_box)
        self.canvas.add(Depth.POINTS, self._paint)
        tab.watch(self.canvas, self._follow)
        self._follow()
        self.solid.look(AZIMUTH + self._telling_turn(), ELEVATION)

    def _telling_turn(self) -> float:
        """The quarter turn after which the plane rises away from the viewer, and so shows its face."""
        w = self._tab.state.line.w
        return math.pi / 2 * round((math.atan2(-w[1], -w[0]) - AZIMUTH + 0.7) / (math.pi / 2))

    def _follow(self) -> None:
        tab, problem, line, solid = self._tab, self._tab.problem, self._tab.state.line, self.solid
        if problem is not self._problem:
            X = np.zeros((len(problem), 3), order="F")
            X[:, :2] = problem.Z
            plain = tab.space.points
            self._problem, self._points = problem, Points(X, plain.classes, plain.roles, plain.signs, plain.hollow)
            self._wanted = room_around(bounds(problem.Z, (0, 1)))
        if tab.store.previewing and self._room.any():
            return
        changed, self._room = not np.array_equal(self._wanted, self._room), self._wanted
        (low, high), sides = self._room, np.ptp(self._room, axis=0)
        reach = abs(float((low + high) / 2 @ line.w + line.w0)) + float(sides @ np.abs(line.w)) / 2
        if 1e-100 < reach < 1e290 and (changed or not 0.25 * self._top < reach <= self._top):
            self._top = nice(reach / 10) * math.ceil(1.05 * reach / nice(reach / 10))
        titles = [*(f"${symbol}$" for symbol in problem.inputs), "$y(\\mathbf{x})$"]
        solid.enclose([*low, -self._top], [*high, self._top], titles, [*(sides / sides.max()), 1.05])
        if changed:
            solid.fit()

    def _paint(self, s: Sketch) -> None:
        tab, solid, line = self._tab, self.solid, self._tab.drawn_line(s)
        graph = graph_of(line)
        floor, plane = solid.section(_FLOOR), solid.section(graph)
        seen_from = 1 if solid.elevation >= 0 else -1

        def paint_half(side: int) -> None:
            half = cut(plane, side * plane[:, 2])[0]
            s.polygon(half, "paper", 0.25)
            s.polygon(half, tab.sides()[side > 0], 0.3 if s.hot == "graph" else 0.22)
            solid.paint_outline(s, half, tab.sides()[side > 0], 1.2)

        paint_half(-seen_from)
        self._paint_stems(s, line, -seen_from)
        s.polygon(floor, "paper", 0.5)
        s.polygon(floor, "muted", 0.08)
        solid.paint_outline(s, floor, "muted", 1)
        s.label(floor[s.mapping.px(floor)[:, 0].argmax()], "$y = 0$", "muted", (-0.3, -1), 6, 0.9)
        self._paint_stems(s, line, seen_from)
        self._cloud.prepare(self._points, s.mapping)
        wrong = wrong_marks(tab, line, self._cloud)
        self._cloud.paint_around(
            s, self._points, lambda X: solid.behind(graph, X), lambda: paint_half(seen_from), wrong
        )
        if len(plane):
            hint = tr("Drag to lift the plane: $w_0$ changes, and the boundary slides.")
            grip = Grip("graph", "", hint, self._lift(line), cursor=Cursor.SizeVerCursor)
            pick_polygon(s, plane, grip, Rank.BACKDROP + 1)
            s.grab(plane[0], plane[0], grip, Rank.BACKDROP + 1)
        if not line.norm:
            note_absence(s, line)
        elif (ends := cut(floor, floor @ graph.w + graph.w0)[1]) is not None:
            self._paint_boundary(s, line, ends, plane)

    def _paint_stems(self, s: Sketch, line: Hyperplane, side: int) -> None:
        X, hovered = self._points.X, self._tab.selection.hovered if s.live else None
        every, one = X if len(X) <= _MOST_STEMS else X[:0], X[[] if hovered is None else [hovered]]
        for feet, width, alpha in ((every, 1.0, 0.6), (one, 2.2, 1.0)):
            tops = np.column_stack((feet[:, :2], line.score(feet[:, :2])))
            chosen, role = side * tops[:, 2] > 0, self._tab.sides()[side > 0]
            s.segment(feet[chosen], tops[chosen], role, width, alpha=alpha)
            s.dot(tops[chosen], role, 1 + 0.8 * width, width=0.5)

    def _paint_boundary(self, s: Sketch, line: Hyperplane, ends: Array, plane: Array) -> None:
        pivot, propose = ends.mean(axis=0), self._tab.propose_line
        s.segment(ends[0], ends[1], "ink", 3.0 if s.hot == "line" else 2.0)
        if not s.live:
            return

        def on_floor(pointer: Pointer) -> tuple[Array, Array]:
            """Where the drag began and where it is, from the pivot. Seen level, only sideways movement counts."""
            places = [self.solid.meet(pointer.mapping, px, _FLOOR) for px in (pointer.start, pointer.at)]
            if places[0] is None or places[1] is None:
                right = pointer.mapping.frame.axes[0]
                across = (np.array([pointer.start[0], pointer.at[0]]) - pointer.mapping.px(pivot)[0])[:, None]
                places = list(pivot + across / pointer.mapping.zoom[0] * right / (right @ right))
            return (places[0] - pivot)[:2], (places[1] - pivot)[:2]

        def slide(pointer: Pointer) -> None:
            before, after = on_floor(pointer)
            w0 = to_resolution(line.w0 - line.w @ (after - before), _y_per_pixel(pointer.mapping))
            propose(later("Slide the line"), Hyperplane(line.w, float(w0)))

        def turn(pointer: Pointer) -> None:
            propose(
                later("Turn the line"), Hyperplane(turned(line.w, *on_floor(pointer), pointer.shift)).through(pivot[:2])
            )

        s.grab(ends[0], ends[1], sliding(slide))
        for k, end in enumerate(ends):
            s.handle(pivot + 0.8 * (end - pivot), turning(k, turn))
        if not plane[:, 2].any():
            return
        # The highest corner, unless it is so near the floor that the lowest is the better lever.
        knob = pivot + 0.85 * (plane[np.maximum(3 * plane[:, 2], -plane[:, 2]).argmax()] - pivot)
        hint = tr("Drag to tilt the plane: $y$ is multiplied by a number, and the boundary stays.")
        s.handle(knob, Grip("tilt", "", hint, self._tilt(line, float(knob[2])), cursor=Cursor.SizeVerCursor), "w")

    def _lift(self, line: Hyperplane) -> Callable[[Pointer], None]:
        def lift(pointer: Pointer) -> None:
            per_pixel = _y_per_pixel(pointer.mapping)
            w0 = to_resolution(line.w0 + (pointer.start[1] - pointer.at[1]) * per_pixel, 2 * per_pixel)
            self._tab.propose_line(later("Lift the graph"), Hyperplane(line.w, float(w0)))

        return lift

    def _tilt(self, line: Hyperplane, height: float) -> Callable[[Pointer], None]:
        def tilt(pointer: Pointer) -> None:
            per_pixel = _y_per_pixel(pointer.mapping) / height
            k = float(to_resolution(1 + (pointer.start[1] - pointer.at[1]) * per_pixel, 2 * abs(per_pixel)))
            self._tab.propose_line(later("Scale the weights"), line.scaled(k))

        return tilt


def _y_per_pixel(mapping: Mapping) -> float:
    """Seen from straight above, y has no length on screen; a drag then works as from a little lower."""
    axes = mapping.frame.axes[:, 2]
    return 1 / (max(axes[1], 0.3 * math.hypot(*axes)) * abs(mapping.zoom[1]))
