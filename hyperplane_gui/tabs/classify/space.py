"""A view of the points and the boundary, on a canvas."""

import math
from functools import partial

import numpy as np

from hyperplane_gui.canvas.boundary import Boundary, shade
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.cloud import CROWD, Cloud, Points
from hyperplane_gui.canvas.editing import Edits, PointEditor
from hyperplane_gui.canvas.ink import DOTTED, Dash
from hyperplane_gui.canvas.plane import Plane
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.canvas.solid import Solid
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.versions import placed_rows
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.dimensions.box_tools import add_box_tools
from hyperplane_gui.tabs.classify.dimensions.camera import Camera, View
from hyperplane_gui.tabs.classify.dimensions.captions import paint_captions
from hyperplane_gui.tabs.classify.dimensions.marks import wrong_marks
from hyperplane_gui.tabs.classify.dimensions.number_line import paint_graph, paint_number_line, paint_stems
from hyperplane_gui.tabs.classify.legend import paint_legend
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.worksheet import edits

_MOST_PERPENDICULARS, _MOST_STEMS = 600, 150


class Space:
    """Its world is `problem.Z`, the data's own space; or, if `lifted`, `problem.Phi`, which is feature space."""

    def __init__(self, tab: Classify, canvas: Canvas, lifted: bool = False) -> None:
        self.tab, self.canvas, self.lifted, self.cloud = tab, canvas, lifted, Cloud()
        self.camera = Camera(tab, canvas, lifted)
        self.boundary = Boundary(canvas, tab.propose_line, lambda: tab.tools.snap)
        self.plane = Plane(self.camera.solid, self.boundary)
        self._points: tuple[object, Points] | None = None
        self._equipped = False
        self.editor = PointEditor(canvas, self.cloud, lambda: self.points, tab.selection, tab.describe, None, tab.tools)
        canvas.add(Depth.SHADING - 1, self._paint_ground)
        canvas.add(Depth.GUIDES, self._paint_guides)
        canvas.add(Depth.POINTS, self._paint_points)
        canvas.add(Depth.LINES + 5, self._paint_boundary)
        canvas.add(Depth.HANDLES, lambda s: paint_legend(s, self.points, tab.state.data.classes))
        for depth in Depth:
            canvas.add(depth + 1, partial(self._paint_overlays, depth))
        tab.watch(canvas, self._follow)
        tab.keep(f"{canvas.objectName()}-lines", lambda: self.plane.lines, self._rule)

    @property
    def X(self) -> Array:
        return self.camera.X

    @property
    def linear(self) -> bool:
        """Whether the worksheet's line is a flat hyperplane in this view."""
        return self.camera.line is not None

    @property
    def solid(self) -> Solid | None:
        """The box, while the view is 3-D."""
        return self.camera.solid if self.camera.view is View.BOX else None

    @property
    def flat(self) -> bool:
        """Whether the screen is the whole world, or a stated slice of it."""
        return not (self.solid or (self.camera.view is View.DIRECTIONS and self.linear))

    @property
    def points(self) -> Points:
        problem = self.tab.problem
        if not self._points or self._points[0] is not problem:
            roles = tuple(f"class{k}" for k in range(len(problem.signs)))
            self._points = problem, Points(self.X, problem.data.targets, roles, problem.signs, problem.test)
        return self._points[1]

    @property
    def _symbols(self) -> tuple[str, ...]:
        return self.tab.problem.symbols if self.lifted else self.tab.problem.inputs

    def fit(self) -> None:
        self.camera.fit()
        self._begin()

    def paint_hyperplane(
        self,
        s: Sketch,
        line: Hyperplane,
        role: str,
        width: float = 1.5,
        dash: Dash = (),
        alpha: float = 1.0,
        phase: float = 0.0,
    ) -> Array | None:
        """Any hyperplane of this world: its trace in a flat view, and its section of the box in 3-D.

        Returns two pixels for a label or a tip, if it is in view: the trace's ends, or those of the highest edge.
        """
        if not self.solid:
            return s.line(line, role, width, dash, alpha, phase)
        section = self.solid.paint_plane(s, line, role, 0.07 * alpha, veil=0)
        if not len(section):
            return None
        self.solid.paint_outline(s, section, role, width, dash, alpha, phase)
        px = s.mapping.px(section)
        top = int((px + np.roll(px, 1, axis=0))[:, 1].argmin())
        return px[[top - 1, top]]

    def _rule(self, lines: int | None) -> None:
        self.plane.lines = lines
        self.tab.refresh()

    def _follow(self) -> None:
        if self.camera.follow():
            self._begin()

    def _begin(self) -> None:
        """Get ready for a view that has just been fitted."""
        self.boundary.forget()
        if self.solid:
            hint = tr("Click to add a point, right-click for the other class. Drag to orbit, and scroll to zoom.")
        else:
            hint = tr("Click to add a point, right-click for the other class. Drag to pan, and scroll to zoom.")
        self.editor.edits = None if self.lifted else Edits(self._add, self._move, hint)
        if self.solid and not self._equipped:
            self._equipped = True
            add_box_tools(self)
            self.tab.refresh()

    def _add(self, Z: Array, other: bool) -> None:
        tab, state = self.tab, self.tab.part.settled
        label = int(edits.opposite(state, tab.label)) if other else tab.label
        tab.part.preview(later("Add points") if len(Z) > 1 else later("Add a point"), edits.add(state, Z, label))

    def _move(self, rows: Array, Z: Array) -> None:
        self.tab.part.preview(later("Move points"), edits.move(self.tab.part.settled, rows, Z))

    def _paint_ground(self, s: Sketch) -> None:
        tab, line = self.tab, self.tab.drawn_line(s) if self.linear else None
        if self.solid:
            self.solid.paint_box(s)
        elif line and tab.shows("shading"):
            shade(s, line, tab.sides())
        if self.camera.view is View.NUMBER_LINE:
            paint_number_line(s)
        elif self.X.shape[1] > 2:
            # Half a window has no room for equations beside the box.
            paint_captions(s, self.camera, None if self.lifted else line, self._symbols)

    def _paint_guides(self, s: Sketch) -> None:
        tab, X, line = self.tab, self.points.X, self.tab.drawn_line(s)
        row = tab.selection.hovered if s.live else None
        hovered = X[:0] if row is None else X[row : row + 1]
        if self.solid and s.live:
            # A point's shadow on the floor tells how deep it is.
            held = np.vstack((hovered, X[tab.selection.rows[:20]]))
            floor = self.solid.world(held[:, self.solid.features] * (1, 1, 0) + self.solid.low * (0, 0, 1))
            s.segment(held, floor, "muted", 1, DOTTED)
            s.dot(floor, "muted", 1.5)
        if not self.linear:
            return
        if self.camera.view is View.NUMBER_LINE:
            paint_stems(s, line, X if len(X) <= _MOST_STEMS else hovered, "muted")
            paint_stems(s, line, hovered, "w", 1.8, 1)
        if line.norm and tab.shows("perpendiculars"):
            self.cloud.prepare(self.points, s.mapping)
            rows = np.arange(len(X)) if self.cloud.dense else self.cloud.rows
            some = X[rows[:: len(rows) // _MOST_PERPENDICULARS | 1]]
            s.segment(some, line.project(some), "r", 1, alpha=0.55)
        if line.norm and len(hovered):
            s.segment(hovered, line.project(hovered), "r", 1.8)

    def _paint_points(self, s: Sketch) -> None:
        tab, line, solid = self.tab, self.tab.drawn_line(s), self.solid
        self.cloud.prepare(self.points, s.mapping)
        wrong = wrong_marks(tab, line, self.cloud)
        if solid and self.linear:
            surface = partial(self.plane.paint_surface, s, line, tab.sides())
            self.cloud.paint_around(s, self.points, partial(solid.behind, line), surface, wrong)
        else:
            # Where all of w lies in the screen, the line's trace shows each point's true side.
            exact = self.linear and math.hypot(*(s.mapping.frame.axes @ line.w)) >= (1 - 1e-12) * line.norm
            self.cloud.paint(s, self.points, wrong, line if exact else None)
        self.cloud.paint_edited(s, self.points, placed_rows(tab.state.data.X), wrong)
        if self.cloud.dense and wrong:
            near = tr("Stronger colour: nearer points. Deep shade: wrong points.")
            many = tr("Stronger colour: more points. Deep shade: wrong points.")
            s.note(near if solid else many, "bottom-right", "muted", 0.9)
        elif not len(self.X) and not self.lifted and not tab.tools.locked:
            text = tr("There are no points. Click to add one; right-click for the other class.")
            s.note(text, "bottom", "muted", 1.1)

    def _paint_boundary(self, s: Sketch) -> None:
        if not self.linear:
            return
        tab, line, arrow, steady = self.tab, self.tab.drawn_line(s), self.tab.shows("arrow"), self.tab.store.previewing
        self.boundary.cased = self.cloud.in_view > CROWD
        if self.solid:
            self.plane.paint_grips(s, line, arrow, steady, self.editor.add_at if tab.tools.tool == "add" else None)
            return
        if self.camera.view is View.NUMBER_LINE:
            paint_graph(s, line, self._symbols[0], tab.propose_line, self.cloud.dense)
        self.boundary.paint(s, line, arrow, steady)

    def _paint_overlays(self, depth: int, s: Sketch) -> None:
        for wanted, overlay in self.tab.overlays if self.linear else ():
            if wanted == depth:
                overlay(s, self)
