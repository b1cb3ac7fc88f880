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
        Regions(self, lambda: self.share == 1)
        self.canvas.add(Depth.GUIDES, self._paint_sheet)
        self._basis: object = None
        tab.watch(self.canvas, self._follow_basis)

    @property
    def linear(self) -> bool:
        return self.share == 1 and super().linear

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
        return (1 - self.share) * _laid_flat(self.tab.problem, Z) + self.share * Phi

    def _follow_basis(self) -> None:
        """Other functions have other ranges. A drag is followed once it ends."""
        if self.tab.state.basis != self._basis and not self.tab.store.previewing:
            self._basis = self.tab.state.basis
            self.fit()

    def _paint_sheet(self, s: Sketch) -> None:
        """The data's own line or plane, bent by φ."""
        problem = self.tab.problem
        s.note(tr("Feature space"), "top-left", "muted", 1.1)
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


@lru_cache(maxsize=1)
def _floor(problem: Problem) -> tuple[Array, Array]:
    """A and b such that Z·A + b is the data's own picture, lying flat in feature space."""
    assert problem.basis
    D, M = problem.data.dimension, len(problem.basis)
    A = np.array(
        [[float(sum(term.powers) == 1 and term.powers[i] == 1) for term in problem.basis.terms] for i in range(D)]
    )
    if A.sum() == D or not len(problem):
        return A, np.zeros(M)
    # The coordinates are not among the features, so the picture is scaled to where the points are going.
    A = np.eye(D, M) * np.ptp(problem.Phi, axis=0).max() / (np.ptp(problem.Z, axis=0).max() or 1.0)
    middle, target = ((X.min(axis=0) + X.max(axis=0)) / 2 for X in (problem.Z, problem.Phi))
    return A, target - middle @ A


def _laid_flat(problem: Problem, Z: Array) -> Array:
    A, b = _floor(problem)
    return Z @ A + b
