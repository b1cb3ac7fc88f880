"""The companion view: the same points in feature space, where the boundary is flat, and how they get there."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QEasingCurve, QVariantAnimation

from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.cloud import Points
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.classes.regions import Regions
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text.language import tr
from hyperplane_gui.worksheet.problem import Problem

MILLISECONDS = 2200
_THREADS, _KNOTS = 9, 33


class Lifted(Space):
    """`share` is how far the points have come: 0 as they lie in the data's space, 1 at φ(x)."""

    def __init__(self, tab: Classify) -> None:
        self.share = 1.0
        self._moving: tuple[Points, Points] | None = None
        super().__init__(tab, tab.attach(Canvas("feature-space", tr("Feature space"))), lifted=True)
        self.animation = QVariantAnimation(self.canvas)
        self.animation.setStartValue(0.0)
        self.animation.setEndValue(1.0)
        self.animation.setDuration(MILLISECONDS)
        self.animation.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.animation.valueChanged.connect(self._advance)
        Regions(self)
        self.canvas.add(Depth.GUIDES, self._paint_sheet)
        self._basis: object = None
        tab.watch(self.canvas, self._follow_basis)

    @property
    def points(self) -> Points:
        points = super().points
        if self.share == 1:
            return points
        if not self._moving or self._moving[0] is not points:
            self._moving = points, replace(points, X=self._between(self.tab.problem.Z, points.X))
        return self._moving[1]

    def lift(self) -> None:
        self.animation.stop()
        self._advance(0.0)
        self.animation.start()

    def _advance(self, share: float) -> None:
        self.share, self._moving = share, None
        self.canvas.redraw()

    def _between(self, Z: Array, Phi: Array) -> Array:
        return Phi if self.share == 1 else (1 - self.share) * self._laid_flat(Z) + self.share * Phi

    def _laid_flat(self, Z: Array) -> Array:
        """The data's own picture, lying flat in feature space."""
        problem, mapping = self.tab.problem, self.canvas.mapping
        assert problem.basis
        D, terms = Z.shape[1], problem.basis.terms
        plain = np.array([[term.powers == tuple(unit) for term in terms] for unit in np.eye(D, dtype=int).tolist()])
        if (plain.sum() == D and len(terms) <= 3) or not len(problem):
            return Z @ plain
        # The axes on screen are not the data's, so the picture is scaled to fill the view or the floor of the box.
        low, high = problem.Z.min(axis=0), problem.Z.max(axis=0)
        xy = (Z - (low + high) / 2) @ np.eye(D, 2) / ((high - low)[:2].max() or 1.0)
        if solid := self.solid:
            floor = np.append((solid.low + solid.high)[:2] / 2, solid.low[2])
            return floor + 0.9 * (solid.high - solid.low)[:2].min() * xy @ np.eye(2, 3)
        return mapping.world(mapping.middle + 0.8 * np.ptp(mapping.corners, axis=0).min() * xy * (1, -1))

    def _follow_basis(self) -> None:
        """Other functions have other ranges. A drag is followed once it ends."""
        if self.tab.state.basis != self._basis and not self.tab.store.previewing:
            self._basis = self.tab.state.basis
            self.fit()

    def _paint_sheet(self, s: Sketch) -> None:
        """The data's own line or plane, bent by φ."""
        problem = self.tab.problem
        s.note(tr("Feature space"), "bottom-left", "muted", 1.1)
        if problem.basis and len(problem) and problem.data.dimension <= 2 and len(problem.basis) <= 3:
            for Z, Phi in _threads(problem):
                s.curve(self._between(Z, Phi), "axis", 1.0, alpha=0.6)


@lru_cache(maxsize=1)
def _threads(problem: Problem) -> list[tuple[Array, Array]]:
    """Grid lines over the data, each with its image. They break where the image leaves the points' own range."""
    assert problem.basis
    low, high, along = problem.Z.min(axis=0), problem.Z.max(axis=0), np.linspace(0, 1, _KNOTS)
    shares = [along[:, None]]
    if len(low) == 2:
        shares = [np.column_stack((along, np.full(_KNOTS, place))) for place in np.linspace(0, 1, _THREADS)]
        shares += [share[:, ::-1] for share in shares]
    least, most = problem.Phi.min(axis=0), problem.Phi.max(axis=0)
    slack, threads = 0.15 * (most - least), []
    for Z in (low + share * (high - low) for share in shares):
        Phi = problem.basis.values(Z)
        inside = ((Phi >= least - slack) & (Phi <= most + slack)).all(axis=1, keepdims=True)
        threads.append((Z, np.where(inside, Phi, np.nan)))
    return threads
