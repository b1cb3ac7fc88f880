"""With two inputs: the points in a box, and the plane or the surface that is fitted to them."""

from functools import partial

import numpy as np

from hyperplane_gui.canvas.cloud import Cloud, Points
from hyperplane_gui.canvas.graphs import graph_of
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.tabs.regression.base import Regressing
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import LARGEST, short

_MESH, _FINE = 13, 49  # lines of the surface's mesh each way, and points along each


class PlaneView:
    def __init__(self, tab: Regressing) -> None:
        self._tab, self.solid = tab, tab.solid_on(tab.canvas)

    def fit(self) -> None:
        tab, (low, high) = self._tab, self._tab.sample.bounds
        margin = np.where(high > low, np.maximum(0.08 * (high - low), 1e-9 * np.abs(high)), np.maximum(np.abs(high), 1))
        margin = np.maximum(margin, 1 / LARGEST)
        self.solid.enclose(low - margin, high + margin, [tab.title(j) for j in (0, 1, -1)], (1, 1, 0.8))
        self.solid.fit()

    def outgrown(self) -> bool:
        """Whether a point lies outside the box. Until one does, the box stays still under edits."""
        low, high = self._tab.sample.bounds
        return bool((low < self.solid.low).any() or (high > self.solid.high).any())

    def on_surface(self, X: Array) -> Array:
        """The model's points over the inputs X. Very distant ones are brought in to where they are still unseen."""
        low, high = self.solid.low, self.solid.high
        return np.column_stack((X, self._tab.predict(X))).clip(low - 1e3 * (high - low), high + 1e3 * (high - low))

    def paint(self, s: Sketch, cloud: Cloud, points: Points) -> None:
        tab, solid = self._tab, self.solid
        if tab.curved():
            above = solid.elevation >= 0
            cloud.paint_around(
                s, points, lambda X: (X[:, 2] < tab.predict(X[:, :2])) == above, partial(self._paint_mesh, s)
            )
        else:
            line = tab.state.line
            plane = graph_of(line)

            def surface() -> None:
                solid.paint_outline(s, solid.paint_plane(s, plane, "muted", 0.12, 0.3), "ink")

            cloud.paint_around(s, points, partial(solid.behind, plane), surface)
            if s.live:
                self._paint_handles(s, line)
        if tab.state.probe and np.isfinite(at := self.on_surface(np.array([tab.state.probe]))[0]).all():
            x = np.array(tab.state.probe)
            role = "wrong" if tab.sample.outside(x) else "offset"
            s.dot(at, role, 6, "diamond", "paper")
            s.label(at, rf"${tab.function}(\mathbf{{x}}) = {short(tab.predict(x[None])[0])}$", role, gap=10)

    def _paint_mesh(self, s: Sketch) -> None:
        low, high = self.solid.low, self.solid.high
        coarse, fine = np.meshgrid(np.linspace(0, 1, _MESH), np.linspace(0, 1, _FINE), indexing="ij")
        shares = np.concatenate((np.stack((coarse, fine), axis=-1), np.stack((fine, coarse), axis=-1)))
        lines = self.on_surface((low[:2] + shares * (high - low)[:2]).reshape(-1, 2))
        lines[(lines[:, 2] < low[2]) | (lines[:, 2] > high[2])] = np.nan
        for line in lines.reshape(-1, _FINE, 3):
            s.curve(line, "ink", 1, alpha=0.45)

    def _paint_handles(self, s: Sketch, line: Hyperplane) -> None:
        """One in the middle raises the plane. One along each input tilts it about the middle."""
        low, high = self.solid.low[:2], self.solid.high[:2]
        middle, arms = (low + high) / 2, 0.42 * (high - low)
        knobs = self.on_surface(np.vstack((middle, middle + np.diag(arms))))
        per_pixel = 1 / (s.mapping.frame.axes[1, 2] * s.mapping.zoom[1] or np.inf)

        def drag(j: int, pointer: Pointer) -> None:
            rise, weights = (pointer.at - pointer.start)[1] * per_pixel, line.weights
            if j:
                weights[j] = to_resolution(weights[j] + rise / arms[j - 1], 2 * abs(per_pixel) / arms[j - 1])
                rise = (line.weights[j] - weights[j]) * middle[j - 1]
            weights[0] = to_resolution(weights[0] + rise, 2 * abs(per_pixel))
            self._tab.propose(later("Change a weight"), line=Hyperplane.from_weights(weights))

        s.segment(knobs[[0, 0]], knobs[1:], "ink", 1, alpha=0.5)
        hint = tr("Drag up or down to change this weight.")
        for j, name in enumerate(("b", "w_1", "w_2")):
            px = s.mapping.clamp(s.mapping.px(knobs[j]), 8)
            tip = f"${name} = {short(line.weights[j])}$"
            s.screen.handle(px, Grip(("weight", j), tip, hint, partial(drag, j), cursor=Cursor.SizeVerCursor))
            s.screen.label(px, f"${name}$")
