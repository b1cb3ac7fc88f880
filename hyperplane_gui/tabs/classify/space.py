"""A view of the points and the boundary, on a canvas."""

from functools import partial

import numpy as np

from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.boundary import Boundary, shade
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.cloud import Cloud, Points
from hyperplane_gui.canvas.editing import Edits, PointEditor
from hyperplane_gui.canvas.ink import Dash
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.canvas.solid import Solid
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import plain_names
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.worksheet import edits

_MOST_PERPENDICULARS = 600


class Space:
    """Its world is `problem.Z`, the data's own space; or, if `lifted`, `problem.Phi`, which is feature space."""

    def __init__(self, tab: Classify, canvas: Canvas, lifted: bool = False) -> None:
        self.tab, self.canvas, self.lifted, self.cloud = tab, canvas, lifted, Cloud()
        self.boundary = Boundary(canvas, tab.propose_line, lambda: tab.tools.snap)
        self._points: tuple[object, Points] | None = None
        self._shape: object = None
        self.solid: Solid | None = None  # the box, while the view is 3-D
        hint = tr("Click to add a point, right-click for the other class. Drag to pan, and scroll to zoom.")
        changes = None if lifted else Edits(self._add, self._move, hint)
        self.editor = PointEditor(
            canvas, self.cloud, lambda: self.points, tab.selection, tab.describe, changes, tab.tools
        )
        canvas.add(Depth.SHADING, self._paint_shading)
        canvas.add(Depth.GUIDES, self._paint_perpendiculars)
        canvas.add(Depth.POINTS, self._paint_points)
        canvas.add(Depth.LINES + 5, self._paint_boundary)
        for depth in Depth:
            canvas.add(depth + 1, partial(self._paint_overlays, depth))
        tab.watch(canvas, self._follow)

    @property
    def X(self) -> Array:
        return self.tab.problem.Phi if self.lifted else self.tab.problem.Z

    @property
    def linear(self) -> bool:
        """Whether the worksheet's line is a flat hyperplane in this view."""
        return self.tab.two_class() and (self.lifted or not self.tab.state.basis)

    @property
    def flat(self) -> bool:
        """Whether the screen is the whole world, or a stated slice of it."""
        return self.solid is None

    @property
    def points(self) -> Points:
        problem = self.tab.problem
        if not self._points or self._points[0] is not problem:
            roles = tuple(f"class{k}" for k in range(len(problem.signs)))
            self._points = problem, Points(self.X, problem.data.targets, roles, problem.signs, problem.test)
        return self._points[1]

    def fit(self) -> None:
        X = self.X
        self.canvas.configure(Frame.plain(X.shape[1]))
        self.boundary.forget()
        bounds = np.array([X.min(axis=0), X.max(axis=0)]) if len(X) else X
        self.canvas.fit(self.canvas.frame.project(bounds), 0.35 if len(X) <= 8 else 0.12)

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

    def _follow(self) -> None:
        problem = self.tab.problem
        if (shape := (self.X.shape[1], problem.scaling)) != self._shape:
            self._shape = shape
            self.fit()
        named = not self.lifted and problem.data.features != plain_names(problem.data.dimension)
        symbols = problem.symbols if self.lifted else problem.inputs
        titles = [
            f"${x}$" + (f": {tex.escape(problem.data.features[j])}" if named else "") for j, x in enumerate(symbols[:2])
        ]
        self.canvas.configure(axes=Axes(titles[0], titles[1] if len(titles) > 1 else None))

    def _add(self, Z: Array, other: bool) -> None:
        tab, state = self.tab, self.tab.part.settled
        label = int(edits.opposite(state, tab.label)) if other else tab.label
        tab.part.preview(later("Add points") if len(Z) > 1 else later("Add a point"), edits.add(state, Z, label))

    def _move(self, rows: Array, Z: Array) -> None:
        self.tab.part.preview(later("Move points"), edits.move(self.tab.part.settled, rows, Z))

    def _paint_shading(self, s: Sketch) -> None:
        if self.linear and self.tab.shows("shading"):
            shade(s, self.tab.state.line, self.tab.sides())

    def _paint_perpendiculars(self, s: Sketch) -> None:
        line, selection = self.tab.state.line, self.tab.selection
        if not (self.linear and line.norm):
            return
        if self.tab.shows("perpendiculars"):
            self.cloud.prepare(self.points, s.mapping)
            rows = np.arange(len(self.X)) if self.cloud.dense else self.cloud.rows
            X = self.X[rows[:: len(rows) // _MOST_PERPENDICULARS | 1]]
            s.segment(X, line.project(X), "r", 1, alpha=0.55)
        if s.live and selection.hovered is not None:
            x = self.X[selection.hovered]
            s.segment(x, line.project(x), "r", 1.8)

    def _paint_points(self, s: Sketch) -> None:
        tab = self.tab
        exact = self.linear and self.X.shape[1] <= 2
        self.cloud.paint(s, self.points, tab.wrong if tab.shows("errors") else None, tab.state.line if exact else None)
        if self.cloud.dense and tab.shows("errors"):
            s.note(tr("Stronger colour: more points. Deep shade: wrong points."), "bottom-right", "muted", 0.9)
        elif not len(self.X):
            s.note(
                tr("There are no points. Click to add one; right-click for the other class."), "bottom", "muted", 1.1
            )

    def _paint_boundary(self, s: Sketch) -> None:
        if self.linear:
            self.boundary.paint(s, self.tab.state.line, self.tab.shows("arrow"), self.tab.store.previewing)

    def _paint_overlays(self, depth: int, s: Sketch) -> None:
        for wanted, overlay in self.tab.overlays if self.linear else ():
            if wanted == depth:
                overlay(s, self)
