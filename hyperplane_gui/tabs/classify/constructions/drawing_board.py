"""Joins the constructions to the tab: which are on, where their points are, and the edits that move them."""

from dataclasses import replace

import numpy as np

from hyperplane_gui import theme
from hyperplane_gui.canvas.ink import DOTTED
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.tabs.classify.base import PROBE, Classify
from hyperplane_gui.tabs.classify.constructions.catalogue import CONSTRUCTIONS, Construction
from hyperplane_gui.tabs.classify.constructions.figures import Figures
from hyperplane_gui.tabs.classify.constructions.levels import paint_levels
from hyperplane_gui.tabs.classify.constructions.pen import Pen
from hyperplane_gui.tabs.classify.constructions.scene import Scene, has_boundary, typed
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.worksheet.classification import Classification

PAGE = "working"
_LANE = 54  # pixels between the figures under a number line
_REACHES = 1.0, 0.75, -1.0, 0.5, -0.5, 0.25, -0.25  # tried in turn, until a new point is in view
_CROWD = 3  # so many figures on top of each other leave no room for values


class DrawingBoard:
    def __init__(self, tab: Classify) -> None:
        self._tab, self._space = tab, tab.space  # the view that shows the flat hyperplane
        self.latest = ""  # the key of the construction that was last switched on
        self._scene: tuple[object, Scene] | None = None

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
        camera, frame = self._space.camera, self._space.canvas.frame
        row, sliced = int(rows[0]) if len(rows) == 1 and rows[0] < len(Phi) else None, camera.sliced
        # Up to 3-D the points must not follow the camera; beyond, most directions are out of sight.
        followed = frame if len(frame.origin) == D and (D > 3 or sliced) else None
        key = tab.problem, state.line, state.anchors, row, followed
        if not self._scene or self._scene[0] != key:
            sample = Phi[:: len(Phi) // 256 + 1] if len(Phi) else np.zeros((1, D))
            low, high = sample.min(axis=0), sample.max(axis=0)
            centre, size = (low + high) / 2, float((high - low).max()) or 4.0
            shown = camera.features if followed and sliced else ()
            if shown:
                centre = np.where(np.isin(np.arange(D), shown), centre, camera.through)
            selected = None if row is None else (row, Phi[row])
            frame = followed or Frame.plain(D)
            self._scene = key, Scene(state.line, state.anchors, centre, size, frame, selected, shown)
        return self._scene[1]

    def toggle(self, construction: Construction) -> None:
        """Switching on brings into view any of the construction's points that are outside it."""
        tab, key = self._tab, construction.key
        if tab.shows(key):
            tab.set_shown(key, False)
            return
        state, scene = tab.state, self.scene()
        if scene and len(self._space.canvas.frame.origin) == state.line.dimension:
            self._space.camera.make_room(key)
            view = self._in_view(scene)
            for name in construction.points:
                if name not in state.anchors or not self._seen(scene.point(name)):
                    places = [view.fresh(name, reach) for reach in _REACHES]
                    state = _anchored(state, name, next(filter(self._seen, places), places[0]))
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

    def paint_levels(self, s: Sketch, space: Space) -> None:
        self._space = space
        if self._tab.shows("levels") and has_boundary(self._tab.state.line):
            paint_levels(s, space, self._tab.state.line, self._tab.sides())

    def paint_figures(self, s: Sketch, space: Space) -> None:
        wanted = [(c.figure, c.points) for c in self.active() if c.figure]
        if not wanted or not (scene := self.scene()):
            return
        move, snap, pen = self._move, self._tab.tools.snap, Pen(space.boundary.lane(s), scene.line)
        if (anchor := space.boundary.anchor) is not None and len(anchor) == scene.line.dimension:
            pen.keep_clear(anchor, anchor + space.boundary.scale * scene.line.w)
        if scene.line.dimension == 1:  # on the number line itself they would hide each other and the points
            pens, top = [pen], pen.s
            room = (s.mapping.box[3] - top.mapping.px(scene.origin)[1]) / (len(wanted) + 0.85)
            for k, (figure, points) in enumerate(wanted, 1):
                pens.append(pen := Pen(top.lowered(k * min(_LANE * theme.look.scale, room)), scene.line))
                x = scene.point(PROBE) if PROBE in points else scene.origin
                s.screen.segment(s.mapping.px(x), pen.s.mapping.px(x), "muted", 1, DOTTED)
                figure(Figures(pen, scene, move, snap))
        else:
            pens, figures = [pen], Figures(pen, scene, move, snap, len(wanted) >= _CROWD)
            if not space.solid and (ends := s.mapping.crossing(scene.line)) is not None:
                pen.keep_clear(*s.mapping.world(ends))
            for figure, _ in wanted:
                figure(figures)
        for pen in pens:
            pen.finish()
        if np.linalg.norm(s.mapping.frame.axes @ scene.line.normal) < 0.999:
            s.note(tr("$\\mathbf{w}$ leaves this slice, so lengths and angles are foreshortened."), "bottom", "muted")

    def _in_view(self, scene: Scene) -> Scene:
        """The scene, with the region for new points set to what is on screen."""
        mapping, solid = self._space.canvas.mapping, self._space.solid
        size = 0.75 * float(np.ptp(mapping.corners, axis=0).min()) / abs(mapping.zoom[0])
        view = replace(scene, centre=mapping.world(mapping.middle, scene.centre), size=size, frame=mapping.frame)
        if solid and len(section := solid.section(scene.line)):  # a point beyond the plane's edge seems not to be on it
            centre = section.mean(axis=0)
            gaps = np.minimum(centre[solid.features] - solid.low, solid.high - centre[solid.features])
            steepest = float((np.abs(view.tangent[solid.features]) / np.maximum(gaps, size / 10)).max())
            view = replace(view, centre=centre, size=size / max(steepest * size / 1.45, 1.0))
        return view

    def _seen(self, x: Array) -> bool:
        mapping, solid = self._space.canvas.mapping, self._space.solid
        boxed = not solid or bool(((solid.low <= x[solid.features]) & (x[solid.features] <= solid.high)).all())
        camera = self._space.camera
        strayed = camera.sliced and np.delete(x - camera.through, camera.features).any()
        return boxed and not strayed and bool(mapping.holds(mapping.px(x), 10))

    def _move(self, name: str, x: Array) -> None:
        self._tab.part.preview(later("Move a construction"), _anchored(self._tab.state, name, x))


def _anchored(state: Classification, name: str, x: Array) -> Classification:
    return replace(state, anchors={**state.anchors, name: tuple(x.tolist())})
