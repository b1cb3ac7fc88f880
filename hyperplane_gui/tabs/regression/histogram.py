"""The histogram of the residuals, with the noise that a generated example was given."""

import math

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.graphs import graph, places
from hyperplane_gui.canvas.grips import Grip, Rank
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.rounding import nice
from hyperplane_gui.tabs.regression.base import Regressing
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import LARGEST, short

_MOST_IN_A_DRAG = 30_000


class Histogram(Canvas):
    def __init__(self, tab: Regressing) -> None:
        super().__init__("residual-histogram", tr("Histogram of the residuals"), equal=False)
        self._tab, self.movable = tab, False
        self._key: object = None
        self._counts, self._edges = np.zeros(1), np.array([-1.0, 1.0])
        self.add(Depth.POINTS, self._paint)
        tab.attach(self)
        tab.watch(self, self._count)

    def _count(self) -> None:
        tab = self._tab
        # In mid-drag an even sample of very many points stands for all, and the release counts them exactly.
        stride = len(tab.state.data) // _MOST_IN_A_DRAG + 1 if tab.store.previewing else 1
        if (key := (tab.sample, tab.model, stride)) == self._key:
            return
        self._key = key
        residuals = tab.residuals(slice(None, None, stride)).clip(-LARGEST, LARGEST) if tab.model else np.empty(0)
        residuals = np.nan_to_num(residuals, nan=LARGEST)
        reach, half = float(np.abs(residuals).max(initial=0)) or 1.0, min(max(math.isqrt(len(residuals)), 4), 30)
        step = nice(max(reach, 1 / LARGEST) / half)
        half = math.ceil(reach / step)
        self._counts, self._edges = np.histogram(residuals, 2 * half, (-half * step, half * step))
        self._counts *= stride
        self.configure(axes=Axes(f"${tex.tinted('r', f't − {tab.function}(x)')}$", tr("Points")))
        self.fit([(self._edges[0], 0), (self._edges[-1], max(1.3 * self._counts.max(), 6))], 0.02)

    def _paint(self, s: Sketch) -> None:
        edges, recipe = self._edges, self._tab.state.recipe
        gap = s.mapping.pixel[0] / 2
        for low, high, count in zip(edges[:-1] + gap, edges[1:] - gap, self._counts.tolist(), strict=True):
            s.polygon([(low, 0), (high, 0), (high, count), (low, count)], "r", 0.55)
        s.pick(lambda px: self._bar_at(s.mapping.view(px)), Rank.MARK)
        if recipe and recipe.noise > s.mapping.pixel[0]:
            X = places(s)
            height = self._counts.sum() * (edges[1] - edges[0]) / (recipe.noise * math.sqrt(2 * math.pi))
            graph(s, X, height * np.exp(-0.5 * (X[:, 0] / recipe.noise) ** 2), "good", 1.8, ink.DASHED)
            s.note(tex.tinted("good", "╍ " + tr("The noise") + rf", $\sigma = {short(recipe.noise)}$"), "top-right")

    def _bar_at(self, at: Array) -> tuple[float, Grip] | None:
        i = int(np.searchsorted(self._edges, at[0])) - 1
        if not 0 <= i < len(self._counts):
            return None
        low, high = (short(edge) for edge in self._edges[i : i + 2])
        return 0.0, Grip(i, tr("From {low} to {high}: {n}", low=low, high=high, n=f"{self._counts[i]:,}"))
