"""The view of weight space: a named slice through the current weights, along two of them."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QVBoxLayout, QWidget

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.grips import REACH, Cursor, Grip, Pointer, Rank
from hyperplane_gui.canvas.mapping import Mapping, clip_segments
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array, blocks
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners.perceptron import PerceptronRun
from hyperplane_gui.runtime.player import Player
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.weight_space import geometry
from hyperplane_gui.text import tex
from hyperplane_gui.text.equations import vector
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short, subscript
from hyperplane_gui.widgets.controls import Choice, chip, row
from hyperplane_gui.widgets.text import Text

_MOST_SHADED, _MOST_LINES, _MOST_STEPS = 1_000, 200, 200
_RECENT = 20  # steps of the path that are drawn strongly
_CELL = 2  # pixels


def _symbol(j: int) -> str:
    return f"w_{{{j}}}" if j else "w_0"


class WeightSpace(QWidget):
    """Weights are numbered as in (w0; w). The canvas's world is the pair of them that `axes` names."""

    def __init__(self, tab: Classify, player: Player) -> None:
        super().__init__()
        self._tab, self._player, self._count, self.axes = tab, player, 0, (1, 0)
        self._region = tab.job(tr("Finding the region of solutions"))
        self._slice: object = None
        self._lines, self._rows = np.empty((0, 3)), np.empty(0, int)  # of a sample of the training points
        self._shading: tuple[object, QImage] | None = None
        self._followed: tuple[object, object] = None, None
        self.canvas = tab.attach(Canvas("weight-space", tr("Weight space")))
        for depth, layer in (
            (Depth.SHADING, self._paint_shading),
            (Depth.GUIDES, self._paint_constraints),
            (Depth.LINES, self._paint_region),
            (Depth.MARKS, self._paint_path),
            (Depth.HANDLES, self._paint_weights),
        ):
            self.canvas.add(depth, layer)
        self.canvas.hovered.connect(self._link)
        self.canvas.moved.connect(self._ask_for_region)
        tab.selection.changed.connect(self.canvas.redraw)
        tab.selection.hover_changed.connect(self.canvas.redraw)
        titles = tr("Horizontal axis"), tr("Vertical axis")
        self._choices = [Choice({}, partial(self._choose, i), f"weight-axis-{i}", titles[i]) for i in range(2)]
        self._name = Text(name="weight-slice")
        fit = chip(tr("Fit view"), self._fit, "weight-fit", checkable=False)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addWidget(row(*self._choices, None, fit))
        layout.addWidget(self._name)
        layout.addWidget(self.canvas, 1)
        tab.watch(self, self._follow)
        tab.keep("weight-axes", lambda: self.axes, self._set_axes)

    def _choose(self, place: int, j: int) -> None:
        """Choosing the other axis's weight swaps the two."""
        other = self.axes[place] if j == self.axes[1 - place] else self.axes[1 - place]
        self._set_axes((other, j) if place else (j, other))

    def _set_axes(self, axes: tuple[int, int]) -> None:
        if max(axes) < self._count:
            self.axes = axes
            self._fit()
            self._follow()

    def _follow(self) -> None:
        tab, problem, weights = self._tab, self._tab.problem, self._tab.state.line.weights
        if len(weights) != self._count:
            self._count, self.axes = len(weights), (1, 2) if len(weights) > 2 else (1, 0)
            self._fit()
        names = {j: f"w{subscript(j)}" for j in range(1, len(weights))} | {0: tex.plain("$w_0$").replace("0", "₀")}
        for choice, j in zip(self._choices, self.axes, strict=True):
            choice.offer(names)
            choice.set(j)
        self.canvas.configure(axes=Axes(f"${_symbol(self.axes[0])}$", f"${_symbol(self.axes[1])}$"))
        fixed = [(j, value) for j, value in enumerate(weights.tolist()) if j not in self.axes]
        if (key := (problem, self.axes, fixed)) != self._slice:
            X, t = problem.training
            sample = slice(None, None, len(X) // _MOST_SHADED + 1)
            self._slice, self._rows = key, problem.training_rows[sample]
            self._lines = geometry.constraints(X[sample], t[sample], weights, self.axes)
            values = ", ".join(f"${_symbol(j)} = {short(value, 4)}$" for j, value in fixed[:2])
            values += ", …" if len(fixed) > 2 else ""
            self._name.set(tr("Slice at {values}", values=values) if fixed else tr("All of weight space"))
        here = weights[list(self.axes)]
        if (now := (self._player.run, here.tolist())) != self._followed and not tab.store.previewing:
            begun = now[0] is not None and now[0] is not self._followed[0]
            self._followed = now
            if begun or not self.canvas.mapping.holds(self.canvas.mapping.px(here), 10):
                self._fit()
        self._ask_for_region()

    def _fit(self) -> None:
        """Show the origin, the weights and their path, and the whole path if the run is short."""
        weights, run = self._tab.state.line.weights, self._player.run
        whole = run is not None and run.stop and len(run) <= _MOST_STEPS
        points = np.vstack((weights[list(self.axes)], [0, 0], self._path(len(run) if run and whole else None)))
        room = min(0.5 * float(np.abs(weights).max()), 1e100) or 1.0
        self.canvas.fit(np.vstack((points - room, points + room)).clip(-1e101, 1e101), 0.05)

    def _path(self, last: int | None = None) -> Array:
        run, last = self._player.run, self._player.cursor if last is None else last
        if run is None:
            return np.empty((0, 2))
        first = max(last - _MOST_STEPS, 0)
        steps = range(first, last + 1)
        path = run.path(first, last) if isinstance(run, PerceptronRun) else np.array([run.weights(k) for k in steps])
        return path[:, list(self.axes)]

    def _ask_for_region(self) -> None:
        tab, mapping = self._tab, self.canvas.mapping
        weights, axes = tab.state.line.weights, self.axes
        if not (self.isVisible() and tab.two_class() and len(weights) == self._count):
            return
        X, t = tab.problem.training
        low, high = np.sort(mapping.view(mapping.corners[[0, 2]] + [[-9], [9]]), axis=0)

        def work() -> Array:
            batches = (geometry.constraints(X[rows], t[rows], weights, axes) for rows in blocks(len(X), 8192))
            return geometry.solutions(batches, low, high)

        self._region.request((self._slice, mapping), work, "try" if X.size < 100_000 else "background")

    def _paint_shading(self, s: Sketch) -> None:
        mapping = s.mapping
        left, top, right, bottom = mapping.box
        cell = _CELL if s.live else 1
        across, down = (np.arange(a + cell / 2, b + cell, cell) for a, b in ((left, right), (top, bottom)))
        if not self._shading or self._shading[0] != (self._slice, mapping, cell):
            u, v = (
                (px - mapping.middle[i]) / mapping.zoom[i] + mapping.centre[i] for i, px in enumerate((across, down))
            )
            share = geometry.error_counts(self._lines, u, v) / max(len(self._lines), 1)
            levels = np.ceil(255 * share).astype(np.uint8)
            image = QImage(levels.data, len(u), len(v), len(u), QImage.Format.Format_Indexed8)
            image.setColorTable([ink.colour("wrong", 0.34 * (level / 255) ** 0.75).rgba() for level in range(256)])
            self._shading = (
                (self._slice, mapping, cell),
                image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied),
            )
        s.painter.drawImage(QRectF(left, top, cell * len(across), cell * len(down)), self._shading[1])
        total = len(self._tab.problem.training_rows)
        sampled = tr("Redder: more errors, in a sample of {n} points", n=len(self._lines))
        s.note(sampled if len(self._lines) < total else tr("Redder: more errors"), "bottom-right", "muted", 0.9)

    def _in_pixels(self, mapping: Mapping, lines: Array) -> tuple[Array, Array]:
        """For each constraint, its unit normal on screen, towards the right side, and the middle's signed distance."""
        normals = lines[:, :2] / mapping.zoom
        lengths = np.hypot(*normals.T)
        with np.errstate(all="ignore"):
            distances = (lines[:, :2] @ mapping.centre + lines[:, 2]) / lengths
            return np.nan_to_num(normals / lengths[:, None]), np.nan_to_num(distances, nan=1e9).clip(-1e9, 1e9)

    def _draw(self, s: Sketch, lines: Array, role: str, width: float, alpha: float, combed: bool) -> None:
        normals, distances = self._in_pixels(s.mapping, lines)
        reach = float(np.hypot(*(s.mapping.middle - s.mapping.corners[0])))
        normals, distances = normals[np.abs(distances) < reach], distances[np.abs(distances) < reach]
        feet, along = s.mapping.middle - distances[:, None] * normals, normals[:, ::-1] * [-1, 1]
        s.screen.segment(
            *clip_segments(feet - reach * along, feet + reach * along, s.mapping.box), role, width, alpha=alpha
        )
        if combed:  # short teeth on the side where the point is right
            roots = feet + np.arange(-reach, reach, 36)[:, None, None] * along
            s.screen.segment(roots, roots + 6 * normals, role, 1, alpha=alpha)

    def _paint_constraints(self, s: Sketch) -> None:
        tab, problem = self._tab, self._tab.problem
        drawn = slice(None, None, len(self._lines) // _MOST_LINES + 1)
        lines, rows = self._lines[drawn], self._rows[drawn]
        few = len(lines) <= 12
        for sign, role in zip((-1, 1), tab.sides(), strict=True):
            self._draw(
                s,
                lines[problem.t[rows] == sign],
                role,
                1.4 if few else 1,
                1 if few else 0.45 if len(lines) <= 60 else 0.22,
                few,
            )
        run, k, hovered = self._player.run, self._player.cursor, tab.selection.hovered
        lit = [(int(problem.training_rows[run.update(k).row]), "step")] if isinstance(run, PerceptronRun) and k else []
        lit += [(row, "accent") for row in [*tab.selection.rows[:20].tolist(), hovered] if s.live and row is not None]
        for row_lit, role in lit:
            if problem.t[row_lit]:
                one = slice(row_lit, row_lit + 1)
                line = geometry.constraints(problem.Phi[one], problem.t[one], tab.state.line.weights, self.axes)
                self._draw(s, line, role, 2.6, 1, True)
        normals, distances = self._in_pixels(s.mapping, lines)

        def hit(px: Array) -> tuple[float, Grip] | None:
            gaps = np.abs(normals @ (px - s.mapping.middle) + distances)
            if not len(gaps) or gaps.min() > REACH / 2:
                return None
            found = int(rows[gaps.argmin()])
            hint = tr("This point is right for the weights on one side of its line.")
            return float(gaps.min()), Grip(("constraint", found), lambda: tab.describe(found), hint)

        s.pick(hit, Rank.MARK)

    def _paint_region(self, s: Sketch) -> None:
        corners = self._region.result
        if corners is None or not len(self._lines):
            return
        if not len(corners):
            s.note(tr("No solution in this view of the slice"), "top-left", "muted", 0.9)
            return
        s.polygon(corners, "good", 0.2)
        s.curve(np.vstack((corners, corners[:1])), "good", 2)
        s.label(corners.mean(axis=0), tr("Solutions"), "good", gap=0)

    def _paint_path(self, s: Sketch) -> None:
        path = self._path()
        if len(path) < 2:
            return
        path[-1] = self._tab.drawn_line(s).weights[list(self.axes)]
        s.curve(path[:-_RECENT], "step", 1, alpha=0.3)
        s.curve(path[-_RECENT - 1 : -1], "step", 1.5, alpha=0.8)
        s.dot(path[-_RECENT - 1 : -1], "step", 2)
        s.arrow(path[-2], path[-1], "step", 2.4)
        if self._count > 2:
            s.note(tr("The path is projected onto the slice"), "bottom-right", "step", 0.9)

    def _paint_weights(self, s: Sketch) -> None:
        tab, axes = self._tab, list(self.axes)
        weights = tab.state.line.weights

        def put(at: Array) -> None:
            moved = weights.copy()
            moved[axes] = at
            tab.propose_line(later("Move in weight space"), Hyperplane.from_weights(moved))

        def jump(pointer: Pointer) -> None:
            put(pointer.mapping.tidy(pointer.world, tab.tools.snap))

        def drag(pointer: Pointer) -> None:
            put(pointer.carry(weights[axes], tab.tools.snap and not pointer.by_key))

        s.backdrop(
            Grip("jump", "", tr("Click to put the weights here. Drag to pan."), click=jump, cursor=Cursor.CrossCursor)
        )
        here = tab.drawn_line(s).weights[axes]
        tip = f"$({_symbol(axes[0])}, {_symbol(axes[1])}) = {vector(weights[axes])}$"
        s.handle(here, Grip("weights", tip, tr("Drag to change the weights. The line follows."), drag), "w", 6.5)
        s.dot(here, "w", 2.5)
        s.label(here, tr("Your line"), "w", gap=10)

    def _link(self, _: Grip | None) -> None:
        """Hovering over a constraint lights its point in the other views."""
        hot = self.canvas.hot
        self._tab.selection.hover(hot[1] if isinstance(hot, tuple) else None)
