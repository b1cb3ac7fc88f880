"""A perceptron's step, shown: its point lights up, η·t·x is laid tip to tail on w, and the line swings."""

import numpy as np
from PySide6.QtCore import QAbstractAnimation, QEvent, QObject, QVariantAnimation

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import Cursor, Grip, Rank
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners.perceptron import Update
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.tabs.classify.training.story import step_symbol
from hyperplane_gui.tabs.classify.training.trainer import Trainer
from hyperplane_gui.text.equations import vector
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short

_SECONDS, _FASTEST_SHOWN = 1.2, 5.0  # of one step; and the steps a second beyond which the line just jumps
_LIGHT, _LAY, _SWING, _FADE = (0.0, 0.2), (0.15, 0.4), (0.45, 0.85), (0.6, 1.0)  # when each part begins and ends
_MOST_UNCASED = 50  # points; among more, the arrow of a step is set off with paper


class Marks(QObject):
    """The worksheet has the new line at once. Only the drawing takes its time, through `tab.swinging`."""

    def __init__(self, trainer: Trainer) -> None:
        super().__init__(trainer.tab)
        self._trainer, self._tab = trainer, trainer.tab
        self._phase = 1.0
        self._clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._clock.valueChanged.connect(self._tick)
        trainer.player.moving.connect(self._begin)
        tab = trainer.tab
        tab.watch(None, self._swing)
        tab.canvas.viewport().installEventFilter(self)
        tab.canvas.add(Depth.MARKS, self._paint_unlifted)
        tab.add_overlay(Depth.GUIDES, self._paint_under)
        tab.add_overlay(Depth.MARKS, self._paint_point)
        tab.add_overlay(Depth.MARKS, self._paint_sum)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress and self._phase < 1:  # a hand takes hold of the real line
            self._clock.stop()
            self._tick(1.0)
        return False

    def _begin(self, steps: int) -> None:
        player = self._trainer.player
        self._clock.stop()
        self._phase = 1.0
        if steps == 1 and (player.mode == "paused" or (player.mode == "playing" and player.speed <= _FASTEST_SHOWN)):
            self._clock.setDuration(round(1000 * (_SECONDS if player.mode == "paused" else 0.95 / player.speed)))
            self._phase = 0.0
            self._clock.start()

    def _tick(self, phase: float) -> None:
        if self._clock.state() != QAbstractAnimation.State.Stopped or phase == 1:
            self._phase = phase
            self._swing()
            for canvas in self._tab.canvases:
                canvas.redraw()

    def _swing(self) -> None:
        run, k = (self._trainer.player.run, self._trainer.player.cursor) if self._phase < 1 else (None, 0)
        self._tab.swinging = None
        if run is not None and k and self._tab.two_class():
            done = self._done(_SWING if self._trainer.by_mistakes() else (0.0, 0.5))
            if done < 1:
                self._tab.swinging = Hyperplane.from_weights((1 - done) * run.weights(k - 1) + done * run.weights(k))

    def _done(self, part: tuple[float, float], s: Sketch | None = None) -> float:
        """How much of a part of the step has happened, eased at both ends."""
        share = min(max((self._phase - part[0]) / (part[1] - part[0]), 0.0), 1.0) if s is None or s.live else 1.0
        return share * share * (3 - 2 * share)

    def _paint_unlifted(self, s: Sketch) -> None:
        """Overlays reach only the views in which the boundary is flat."""
        if not self._tab.space.linear:
            self._paint_point(s, self._tab.space)

    def _paint_point(self, s: Sketch, space: Space) -> None:
        trainer = self._trainer
        if update := trainer.update():
            row = trainer.row_of(update)
            x, radius = space.points.X[row], 13 + 14 * (1 - self._done(_LIGHT, s))
            ring = np.exp(1j * np.linspace(0, 2 * np.pi, 33)) * radius * theme.look.scale
            s.screen.polygon(s.mapping.px(x) + np.column_stack((ring.real, ring.imag)), "step", 0.18)
            s.dot(x, "step", round(radius), fill=None, width=2)
            k = int(self._tab.state.data.targets[row])  # drawn again on top, since it may lie deep in a cloud
            s.dot(x, "paper", 7, ink.SHAPES[k], f"class{k}", 2.5)
            s.label(x, tr("Point {n}", n=row + 1), "step", (1, 1), 15)
        if s.live and trainer.by_hand():
            s.pick(lambda px: self._wrong_point(space, px), Rank.POINT + 2)

    def _wrong_point(self, space: Space, px: Array) -> tuple[float, Grip] | None:
        found = space.cloud.nearest(px)
        if not found or not self._tab.wrong(np.array([found[1]]))[0]:
            return None
        distance, row = found
        hint, cursor = tr("Click to update the weights with this point."), Cursor.PointingHandCursor
        return distance, Grip(("use", row), "", hint, click=lambda _: self._trainer.choose(row), cursor=cursor)

    def _paint_under(self, s: Sketch, space: Space) -> None:
        trainer, run, k = self._trainer, self._trainer.player.run, self._trainer.player.cursor
        update = trainer.update()
        if isinstance(update, Update):
            if not (space.boundary.company and space.boundary.company[0] is update.before.w):
                # Each step chooses its scale afresh, so that its arrows are as large as there is room for.
                space.boundary.company, space.boundary.scale = [update.before.w, update.after.w], 1.0
        elif space.boundary.company:
            space.boundary.company = []
        if run is not None and k:
            before, alpha = Hyperplane.from_weights(run.weights(k - 1)), 0.9 - 0.58 * self._done(_FADE, s)
            self._paint_line(s, space, before, "ink", ink.DASHED, alpha, tr("The line before this step"))
            if (pocket := trainer.pocket()) and pocket[0] != k:
                best = Hyperplane.from_weights(run.weights(pocket[0]))
                self._paint_line(s, space, best, "good", ink.DOTTED, 1.0, tr("Best so far"), named=True)

    def _paint_line(
        self,
        s: Sketch,
        space: Space,
        line: Hyperplane,
        role: str,
        dash: ink.Dash,
        alpha: float,
        tip: str,
        named: bool = False,
    ) -> None:
        if line.norm and (ends := space.paint_hyperplane(s, line, role, 1.8, dash, alpha)) is not None:
            weights = f"\n$\\mathbf{{w}} = {vector(line.w)}$, $w_0 = {short(line.w0)}$"
            s.screen.grab(ends[0], ends[1], Grip(("trained", role), tip + weights), Rank.MARK)
            if named:
                s.screen.label(0.85 * ends[0] + 0.15 * ends[1], tip, role, size=0.9)

    def _paint_sum(self, s: Sketch, space: Space) -> None:
        update, anchor, scale = self._trainer.update(), space.boundary.anchor, space.boundary.scale
        if not (isinstance(update, Update) and anchor is not None and self._tab.shows("arrow")):
            return
        step, laid, screen = update.after.w - update.before.w, self._done(_LAY, s), s.screen
        weights = np.array([0 * step, update.before.w, update.before.w + laid * step, update.after.w])
        foot, old, tip, new = space.boundary.lane(s).mapping.px(anchor + scale * weights)
        centre, tail = (foot + old + new) / 3, old  # each label goes outside the triangle that the arrows make
        if not s.mapping.frame.axes[1].any():  # on a number line they would cover each other, so each has a row
            down = np.array([0, 26 * theme.look.scale])
            foot, old, tail, tip, new = foot + down, old + down, old + 2 * down, tip + 2 * down, new + 2 * down
            screen.segment(old, tail, "muted", 1, ink.DOTTED)
            screen.segment(tip, tip - 2 * laid * down, "muted", 1, ink.DOTTED)
        elif laid and space.flat:
            s.segment(0 * step, update.x, "step", 1.2, ink.DOTTED, 0.7)  # x itself, to see that it is parallel
        times = "" if scale == 1 else rf"{short(scale)}\,"
        if self._done(_SWING, s) and np.hypot(*(old - foot)) > 4:
            screen.arrow(foot, old, "w", 1.6, ink.DASHED, 0.6)
            if np.hypot(*(new - tail)) > 30:
                name = tr("old {w}", w=rf"${times}\mathbf{{w}}$")
                screen.label((foot + old) / 2, name, "w", _outwards(foot, old, centre), 3, 0.9)
        if np.hypot(*(tip - tail)) > 1:
            name = step_symbol(self._trainer)
            if space.cloud.in_view > _MOST_UNCASED:
                screen.arrow(tail, tip + 3 * unit(tip - tail), "paper", 5.6)
            screen.arrow(tail, tip, "step", 2.4)
            screen.label((tail + tip) / 2, f"${times}{name}$", "step", _outwards(tail, new, centre), size=1.1)
            screen.grab(tail, tip, Grip("step", f"${name} = {vector(step)}$"), Rank.MARK)


def _outwards(a: Array, b: Array, centre: Array) -> Array:
    across = unit(np.array([a[1] - b[1], b[0] - a[0]]))
    return across if across @ (a - centre) >= 0 else -across
