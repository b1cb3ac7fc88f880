"""The Steps page: a small plot of the errors, the bound or the best line so far, and a table of the steps."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtWidgets import QVBoxLayout, QWidget

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.grips import Cursor, Grip, Rank
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.core.learners.perceptron import MistakeRun
from hyperplane_gui.core.run import Run
from hyperplane_gui.tabs.classify.training.story import whole_bound
from hyperplane_gui.tabs.classify.training.table import StepTable
from hyperplane_gui.tabs.classify.training.trainer import Trainer
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.widgets.controls import button, row
from hyperplane_gui.widgets.text import Text

_MOST_DRAWN = 300  # epochs; of more, each stretch is drawn as its least and its greatest


class StepsPage(QWidget):
    def __init__(self, trainer: Trainer) -> None:
        super().__init__()
        self._trainer, self._player = trainer, trainer.player
        self._values, self._first, self._title = np.empty(0), 0, ""
        self._shown: object = None
        self._under_way = False  # whether the last epoch has more errors to come
        self._plot = trainer.tab.attach(Canvas("progress", tr("Errors during training"), equal=False))
        self._plot.movable = False
        self._plot.setFixedHeight(round(112 * theme.look.scale))
        self._plot.configure(axes=Axes(up=None, whole=True))
        self._plot.add(Depth.LINES, self._paint)
        self._remark = Text(name="bound")
        self._take = button(tr("Go there"), self._go_to_best, "best", tr("Go back to the line with the fewest errors."))
        self._table = StepTable(trainer)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        for part in (self._plot, row(self._remark, self._take), self._table):
            layout.addWidget(part)
        trainer.tab.watch(self, self._update)

    def _go_to_best(self) -> None:
        if pocket := self._trainer.pocket():
            self._player.seek(pocket[0])

    def _update(self) -> None:
        trainer, run, k = self._trainer, self._player.run, self._player.cursor
        bound, pocket = trainer.bound(), trainer.pocket()
        scored = 0 if isinstance(run, MistakeRun) else len(trainer.scores())
        if (shown := (run, k, trainer.update(), self._player.stop, bound, pocket, scored)) == self._shown:
            return
        self._shown = shown
        remark = tex.tinted("muted", tr("Press Step, and the steps are listed here.")) if run is None else ""
        if bound:
            ratio = rf"$(R/\gamma)^2 = ({short(bound.R, 4)}/{short(bound.gamma, 4)})^2 \approx$ "
            remark = tr("Updates: {k}. Novikoff’s bound on them:", k=f"{k:,}")
            remark += f"\n{ratio}{whole_bound(bound.updates)}"
        elif pocket:
            remark = tr("Best so far: step {k}, with {errors} wrong.", k=f"{pocket[0]:,}", errors=f"{pocket[1]:,}")
        self._remark.set(remark)
        self._remark.label.setToolTip(f"<qt>{tex.rich(_about_the_bound())}</qt>" if bound else "")
        self._take.setVisible(bool(pocket))
        self._take.setEnabled(bool(pocket and pocket[0] != k))
        self._table.follow()
        self._plot.setVisible(not trainer.by_hand())
        self._read(run, k)

    def _read(self, run: Run | None, k: int) -> None:
        trainer = self._trainer
        self._under_way = isinstance(run, MistakeRun) and run.in_mid_epoch(k)
        if trainer.by_mistakes():
            self._values = run.epoch_errors(k) if isinstance(run, MistakeRun) else np.empty(0)
            self._first, self._title = 1, tr("Errors in each epoch")
        else:
            scores = trainer.scores()
            known = [scores[j] for j in range(min(k + 1, len(scores)))]
            by_loss = not trainer.scheme and (trainer.settings.method != "svm" or trainer.settings.c is not None)
            self._values = np.array([min(score.loss or 0, 1e100) if by_loss else score.errors for score in known])
            name = tr(LEARNERS[trainer.settings.method].loss_name) if by_loss else tr("Wrong")
            self._first, self._title = 0, tr("{name} at each step", name=name)
        top, last = float(self._values.max(initial=0)) or 1.0, max(len(self._values) - 1, 4)
        self._plot.fit([[self._first - 0.04 * last, -0.08 * top], [self._first + 1.04 * last, 1.75 * top]], 0)

    def _paint(self, s: Sketch) -> None:
        values, first = self._values, self._first
        s.note(self._title, "top-right", "muted", 0.9)
        if len(values) > _MOST_DRAWN:
            starts = np.linspace(0, len(values), _MOST_DRAWN, endpoint=False).astype(int)
            low, high = (
                np.column_stack((starts + first, f.reduceat(values, starts))) for f in (np.minimum, np.maximum)
            )
            s.polygon(np.vstack((low, high[::-1])), "wrong", 0.3)
            s.curve(high, "wrong", 1)
            s.curve(low, "wrong", 1)
        elif len(values):
            points = np.column_stack((np.arange(len(values)) + first, values))
            s.curve(points[: len(points) - self._under_way], "wrong", 1.5)
            s.dot(points if len(values) <= 40 else points[-1], "wrong", 2.5)
            if self._under_way:  # or the count so far would look like a fall in the errors
                s.curve(points[-2:], "wrong", 1.2, ink.DOTTED)
                s.dot(points[-1], "wrong", 3, fill="paper")
        if len(values):
            s.segment([first - len(values) - 4, 0], [first + 2 * len(values) + 4, 0], "axis", 1)
            places = range(len(values)) if len(values) <= 10 and first else {int(values.argmax()), len(values) - 1}
            for place in places:
                s.label([first + place, values[place]], short(values[place], 4), "wrong", (0, -1), 4, 0.85)
            s.pick(self._hit(s), Rank.MARK)

    def _hit(self, s: Sketch) -> Callable[[Array], tuple[float, Grip]]:
        def hit(px: Array) -> tuple[float, Grip]:
            values, first = self._values, self._first
            place = int(np.clip(round(s.mapping.view(px)[0]) - first, 0, len(values) - 1))
            name = tr("Epoch {epoch}", epoch=f"{place + 1:,}") if first else tr("Step {k}", k=place)

            def go(_: Any) -> None:
                self._player.seek(int(values[: place + 1].sum()) if first else place)

            tip, hint = f"{name}: {short(values[place])}", tr("Click to go back to this point of the run.")
            return 0.0, Grip(("progress", place), tip, hint, click=go, cursor=Cursor.PointingHandCursor)

        return hit


def _about_the_bound() -> str:
    return tr(
        "From zero, the perceptron never needs more updates than this. $R$ is the length of the longest input, and "
        "$\\gamma$ the widest margin. Both count the bias as one more input, equal to 1."
    )
