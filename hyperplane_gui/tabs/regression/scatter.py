"""The main view: the points and their residuals; for more than two inputs predicted against actual."""

import numpy as np
from PySide6.QtCore import QRectF

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.cloud import Cloud, Points
from hyperplane_gui.canvas.editing import Edits, PointEditor
from hyperplane_gui.canvas.graphs import limits, near_view
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.versions import placed_rows
from hyperplane_gui.tabs.regression.base import GAP, Regressing
from hyperplane_gui.tabs.regression.plane import PlaneView
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import LARGEST
from hyperplane_gui.worksheet import regression

TRAINING, TEST = "positive", "negative"  # their colours
_MOST_RESIDUALS, _MOST_SQUARES = 600, 60


class Scatter:
    def __init__(self, tab: Regressing) -> None:
        self._tab, canvas = tab, tab.canvas
        self._cloud, self._test_cloud = Cloud(), Cloud()
        self._points: tuple[object, Points | None, Points | None] = None, None, None
        self._subject: object = None
        self._example = ""
        self._plane = PlaneView(tab)
        self._edits = {
            1: Edits(self._add, self._move, tr("Click to add a point. Drag to pan, and scroll to zoom.")),
            2: Edits(self._add, self._move, tr("Click to add a point. Drag to orbit, and scroll to zoom.")),
        }
        self._editor = PointEditor(
            canvas, self._cloud, lambda: self._placed()[0], tab.selection, tab.describe, None, tab.tools
        )
        canvas.add(Depth.SHADING, lambda s: self._plane.solid.paint_box(s) if self.solid else None)
        canvas.add(Depth.GUIDES, self._paint_residuals)
        canvas.add(Depth.POINTS, self._paint_points)
        canvas.add(Depth.LINES, self._paint_diagonal)
        tab.fitters.append(self.fit)
        tab.watch(canvas, self._follow)

    @property
    def versus(self) -> bool:
        """Whether there are too many inputs to draw, so that each prediction is set against its target."""
        return self._tab.state.data.dimension > 2

    @property
    def solid(self) -> bool:
        return self._tab.state.data.dimension == 2

    def fit(self) -> None:
        tab, bounds = self._tab, self._tab.sample.bounds
        if self.solid:
            self._plane.fit()
        elif self.versus:
            points = self._placed()[0]
            y = points.X[:, 1] if points and len(points.X) else bounds[:, -1]
            low, high = min(bounds[0, -1], y.min()), max(bounds[1, -1], y.max())
            tab.canvas.fit([(low, low), (high, high)], 0.08)
        else:
            x = np.append(bounds[:, 0], tab.state.probe or ())
            t = self._heights(x[:, None]).clip(-LARGEST, LARGEST)
            tab.canvas.fit([(x.min(), t.min()), (x.max(), t.max())], 0.08)

    def light_up(self, s: Sketch, rows: Array) -> None:
        if points := self._placed()[0]:
            self._cloud.paint_halos(s, points, rows, "step")

    def _heights(self, X: Array) -> Array:
        """What should be in view, up and down: the points, and the model at X."""
        tab, ends = self._tab, self._tab.sample.bounds[:, 1]
        y = tab.predict(X)
        if tab.straight():
            return np.append(ends, y)
        if tab.shows("parts") and (fitted := tab.fitted):
            with np.errstate(all="ignore"):
                parts = fitted.basis.values(np.linspace(X[0], X[1], 30)) * fitted.solution.weights[1:]
            y = np.concatenate((y, parts.ravel(), fitted.solution.weights[:1]))
        # A curve may shoot off anywhere, and the points must stay readable.
        t = np.append(ends, y[np.isfinite(y)]).clip(*(ends + np.ptp(ends) * np.array([-2, 2])))
        return np.array([t.min(), t.max()]) + np.ptp(t) * np.array([-0.2, 0.3])

    def _follow(self) -> None:
        tab, state = self._tab, self._tab.state
        self._editor.edits = self._edits.get(state.data.dimension)
        if self.versus:
            predicted = tr("Predicted") + rf" ${tab.function}(\mathbf{{x}})$"
            tab.canvas.configure(Frame.plain(), Axes(tr("Actual") + " " + tab.title(-1), predicted), equal=True)
        elif not self.solid:
            tab.canvas.configure(Frame.plain(), Axes(tab.title(0), tab.title(-1)), equal=False)
        self._example = state.recipe.name if state.recipe else self._example
        parts = tab.curved() and tab.shows("parts")
        subject = state.data.features, state.data.target, self._example, tab.curved(), parts
        if subject != self._subject or (self.solid and not tab.store.previewing and self._plane.outgrown()):
            self._subject = subject
            self.fit()

    def _placed(self) -> tuple[Points | None, Points | None]:
        """The points as drawn, and a recipe's test points."""
        tab, sample = self._tab, self._tab.sample
        model = tab.model if self.versus else True
        if (key := (sample, model)) != self._points[0]:
            self._points = key, None, None
            if model:
                table = self._pair(sample.data.targets, tab.predictions(slice(None))) if self.versus else sample.table
                roles = (TRAINING,) if sample.trains is None else (TEST, TRAINING)
                self._points = key, Points(table, sample.trains, roles), self._test_points()
        return self._points[1:]

    def _test_points(self) -> Points | None:
        sample = self._tab.sample
        if not (sample.recipe and (test := sample.test)):
            return None
        table = (
            self._pair(test.targets, self._tab.predict(test.X))
            if self.versus
            else np.column_stack((test.X, test.targets))
        )
        return Points(table, np.zeros(len(test), np.uint8), (TEST,), hollow=np.ones(len(test), bool))

    @staticmethod
    def _pair(t: Array, y: Array) -> Array:
        return np.array([t, np.nan_to_num(y, nan=LARGEST).clip(-LARGEST, LARGEST)]).T

    def _add(self, points: Array, _right: bool) -> None:
        name = later("Add points") if len(points) > 1 else later("Add a point")
        self._tab.part.preview(name, regression.added(self._tab.part.settled, points))

    def _move(self, rows: Array, points: Array) -> None:
        self._tab.part.preview(later("Move points"), regression.moved(self._tab.part.settled, rows, points))

    def _paint_points(self, s: Sketch) -> None:
        tab, (points, test) = self._tab, self._placed()
        test = test if tab.curved() and tab.shows("test") else None
        if test:
            self._test_cloud.paint(s, test)
        if points and self.solid:
            self._plane.paint(s, self._cloud, points)
        elif points:
            self._cloud.paint(s, points)
            self._cloud.paint_edited(s, points, placed_rows(tab.state.data.X))
        if test or tab.sample.hold_out:
            s.note(
                tex.tinted(TRAINING, "● " + tr("Training set")) + GAP + tex.tinted(TEST, "▲ " + tr("Test set")),
                "bottom-left",
            )
        if not len(tab.state.data) and not tab.tools.locked:
            s.note(
                tr("There are no points to fit.") if self.versus else tr("Click to add a point."),
                "bottom",
                "muted",
                1.1,
            )

    def _paint_residuals(self, s: Sketch) -> None:
        tab, points = self._tab, self._placed()[0]
        if not (points and tab.model):
            return
        self._cloud.prepare(points, s.mapping)
        for kind, most in (("squares", _MOST_SQUARES), ("residuals", _MOST_RESIDUALS)):
            if tab.shows(kind):
                total = len(points.X) if self._cloud.dense else len(self._cloud.rows)
                places = np.arange(0, total, -(-total // most) or 1)
                starts, ends = self._residual_ends(s, points, places if self._cloud.dense else self._cloud.rows[places])
                if kind == "squares":
                    self._paint_squares(s, s.mapping.px(starts), s.mapping.px(ends))
                    if len(places) < total:
                        s.note(tr("Squares for {n} of the points", n=len(places)), "bottom-right", "muted", 0.9)
                else:
                    s.segment(
                        starts, ends, "r", 1, alpha=min(max(0.14 * s.mapping.middle[0] / (len(places) + 1), 0.12), 0.8)
                    )
        if s.live and tab.selection.hovered is not None:
            s.segment(*self._residual_ends(s, points, np.array([tab.selection.hovered])), "r", 2.5)

    def _residual_ends(self, s: Sketch, points: Points, rows: Array) -> tuple[Array, Array]:
        starts = points.X[rows]
        if self.solid:
            ends = self._plane.on_surface(starts[:, :2])
        else:
            ends = near_view(s, starts[:, 0], starts[:, 0] if self.versus else self._tab.predictions(rows))
        whole = ~np.isnan(ends[:, -1])
        return starts[whole], ends[whole]

    def _paint_squares(self, s: Sketch, starts: Array, ends: Array) -> None:
        """Square on screen, so that their areas are in proportion to the squared residuals. They lean to the middle."""
        sides = np.abs(ends[:, 1] - starts[:, 1]) * np.where(starts[:, 0] < s.mapping.middle[0], 1, -1)
        corners = (s.mapping.clamp(px, -4) for px in (starts, ends + np.outer(sides, [1, 0])))
        s.painter.setPen(ink.pen("r", 1, alpha=0.5 if len(starts) <= 20 else 0.25))
        s.painter.setBrush(ink.colour("r", max(0.14 / max(len(starts) / 8, 1), 0.025)))
        s.painter.drawRects(
            [QRectF(x, y, u - x, v - y).normalized() for x, y, u, v in np.hstack(tuple(corners)).tolist()]
        )

    def _paint_diagonal(self, s: Sketch) -> None:
        if self.versus:
            low, high = limits(s)
            s.segment((low[0],) * 2, (high[0],) * 2, "ink", 1.5, ink.DASHED)
            s.label((0.9 * high.min() + 0.1 * low.max(),) * 2, tr("Perfect prediction"), "ink", (-1, -1))
