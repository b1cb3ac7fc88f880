"""Joins the constructions to the tab: which are on, where their points are, and the edits that move them."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.ink import DOTTED
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.constructions.catalogue import CONSTRUCTIONS, Construction
from hyperplane_gui.tabs.classify.constructions.figures import Figures
from hyperplane_gui.tabs.classify.constructions.levels import paint_levels
from hyperplane_gui.tabs.classify.constructions.scene import PROBE, Scene, has_boundary, typed
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.worksheet.classification import Classification

if TYPE_CHECKING:
    from hyperplane_gui.tabs.classify.space import Space

PAGE = "working"


class DrawingBoard:
    def __init__(self, tab: Classify) -> None:
        self._tab, self._space = tab, tab.space  # the view that shows the flat hyperplane
        self.latest = ""  # the key of the construction that was last switched on

    def offers(self, construction: Construction) -> bool:
        return self._tab.two_class() and self._tab.state.line.dimension >= construction.least_dimension

    def active(self) -> list[Construction]:
        return [c for c in CONSTRUCTIONS if self._tab.shows(c.key) and self.offers(c)]

    def scene(self) -> Scene | None:
        """None while there is no boundary."""
        tab, state = self._tab, self._tab.state
        if not has_boundary(state.line):
            return None
        Phi, rows, D = tab.problem.Phi, tab.selection.rows, state.line.dimension
        sample = Phi[:: len(Phi) // 256 + 1] if len(Phi) else np.zeros((1, D))
        low, high = sample.min(axis=0), sample.max(axis=0)
        # Up to 3-D the points must not follow the camera; beyond, most directions are out of sight.
        frame = self._space.canvas.frame if D > 3 and len(self._space.canvas.frame.origin) == D else Frame.plain(D)
        selected = (int(rows[0]), Phi[rows[0]]) if len(rows) == 1 and rows[0] < len(Phi) else None
        return Scene(state.line, state.anchors, (low + high) / 2, float((high - low).max()) or 4.0, frame, selected)

    def toggle(self, construction: Construction) -> None:
        """Switching on brings into view any of the construction's points that are outside it."""
        tab, key = self._tab, construction.key
        if tab.shows(key):
            tab.set_shown(key, False)
            return
        state, scene, canvas = tab.state, self.scene(), self._space.canvas
        if scene and len(canvas.frame.origin) == state.line.dimension:
            if key == "offset":
                _widen(canvas, np.array([scene.origin, scene.foot(scene.origin)]))
            mapping, share = canvas.mapping, 0.5 if self._space.solid else 0.75
            size = share * float(np.ptp(mapping.corners, axis=0).min()) / abs(mapping.zoom[0])
            view = replace(scene, centre=mapping.world(mapping.middle, scene.centre), size=size, frame=mapping.frame)
            for name in construction.points:
                if name not in state.anchors or not mapping.holds(mapping.px(scene.point(name)), 10):
                    state = _anchored(state, name, view.fresh(name))
        self.latest = key
        tab.part.apply(later("Show or hide"), replace(state, shown=state.shown | {key}))
        tab.pages.open(PAGE)
        if state.basis:
            tab.open_companion("features")

    def type_coordinate(self, name: str, j: int, value: float) -> None:
        if scene := self.scene():
            x = scene.point(name).copy()
            if name == PROBE:
                x[j] = value
                self._tab.selection.select([])
            else:
                x = typed(scene.line, x, j, value)
            self._tab.part.apply(later("Move a construction"), _anchored(self._tab.state, name, x))

    def paint_levels(self, s: Sketch, space: "Space") -> None:
        self._space = space
        if self._tab.shows("levels") and has_boundary(self._tab.state.line):
            paint_levels(s, space, self._tab.state.line, self._tab.sides())

    def paint_figures(self, s: Sketch, space: "Space") -> None:
        wanted = [(c.figure, c.points) for c in self.active() if c.figure]
        if not wanted or not (scene := self.scene()):
            return
        lane = space.boundary.lane(s)
        figures = Figures(s, scene, self._move, self._tab.tools.snap)
        if (anchor := space.boundary.anchor) is not None and len(anchor) == scene.line.dimension:
            figures.keep_clear(anchor, anchor + space.boundary.scale * scene.line.w)
        for figure, points in wanted:
            if scene.line.dimension == 1:  # on the number line itself they would hide each other and the points
                lane = space.boundary.lane(lane)
                figures = Figures(lane, scene, self._move, self._tab.tools.snap)
                x = scene.point(PROBE) if PROBE in points else scene.origin
                s.screen.segment(s.mapping.px(x), lane.mapping.px(x), "muted", 1, DOTTED)
            figure(figures)
        if np.linalg.norm(s.mapping.frame.axes @ scene.line.normal) < 0.999:
            s.note(tr("$\\mathbf{w}$ leaves this slice, so lengths and angles are foreshortened."), "bottom", "muted")

    def _move(self, name: str, x: Array) -> None:
        self._tab.part.preview(later("Move a construction"), _anchored(self._tab.state, name, x))


def _anchored(state: Classification, name: str, x: Array) -> Classification:
    return replace(state, anchors={**state.anchors, name: tuple(x.tolist())})


def _widen(canvas: Canvas, X: Array) -> None:
    """Zoom out until these points are in view too."""
    mapping = canvas.mapping
    if not mapping.holds(mapping.px(X), 20).all():
        canvas.fit([*mapping.view(mapping.corners), *mapping.frame.project(X)], 0.06)
