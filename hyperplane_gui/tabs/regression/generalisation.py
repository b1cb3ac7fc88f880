"""Beside the fit: the RMS error of training and test points against the degree, the count or ln λ."""

import math
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.graphs import limits, near_view
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer, Rank
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.regression.generalisation import Sweep, by_ridge, by_size, size_of
from hyperplane_gui.runtime.jobs import Job
from hyperplane_gui.tabs.regression.base import GAP, Regressing
from hyperplane_gui.tabs.regression.model import propose_ridge, propose_size, size_title
from hyperplane_gui.tabs.regression.scatter import TEST, TRAINING
from hyperplane_gui.tabs.regression.views import with_views
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import LARGEST, short


def build(tab: Regressing) -> QWidget:
    return with_views(tab, ErrorChart(tab), "curves_view", lambda: {"size": size_title(tab), "ridge": "ln λ"})


class ErrorChart(Canvas):
    def __init__(self, tab: Regressing) -> None:
        super().__init__("generalisation", tr("Training and test error"), equal=False)
        self._tab, self.movable = tab, False
        self._job: Job[Sweep] = tab.job(tr("Fitting"))
        self._sweep: Sweep | None = None
        self.add(Depth.LINES, self._paint)
        tab.attach(self)
        tab.watch(self, self._follow)

    @property
    def _by_ridge(self) -> bool:
        return self._tab.state.curves_view == "ridge"

    def _follow(self) -> None:
        tab, state, fitted = self._tab, self._tab.state, self._tab.fitted
        sample, basis = tab.sample, state.basis
        self.configure(axes=Axes(r"$\ln\lambda$" if self._by_ridge else size_title(tab), r"$\mathrm{RMS}$", whole=True))
        if not fitted:
            self._sweep = None
            return
        if self._by_ridge:
            key, work = (sample, basis, None), partial(by_ridge, fitted.problem, sample.test)
        else:
            key, work = (sample, basis, state.l2), partial(by_size, sample.training, sample.test, basis, state.l2)  # type: ignore[assignment]
        self._sweep = sweep = tab.request(self._job, key, work, max(len(basis), 9), 24)
        if sweep and len(sweep.places):
            # One wild test error must not flatten the rest.
            most = float(sweep.training.max())
            most = min(float(np.fmax.reduce(sweep.test, initial=most)), 2.5 * most, LARGEST) or 1.0
            self.fit([(sweep.places[0], 0), (sweep.places[-1], 1.12 * most)], 0.05)

    def _paint(self, s: Sketch) -> None:
        tab, sweep = self._tab, self._sweep
        if not (sweep and len(sweep.places)):
            s.note(tr("Fitting") + "…" if tab.fit_job.busy or self._job.busy else "", "top", "muted")
            return
        (_, bottom), (_, top) = limits(s)
        here = tab.state.ln_lambda if self._by_ridge else size_of(tab.state.basis)
        grip = partial(self._grip, sweep)
        if here is not None:
            s.segment((here, bottom), (here, top), "ink", 1.2, ink.DASHED)
            s.grab((here, bottom), (here, top), grip(self._nearest(sweep, here), "here"), Rank.BACKDROP)
        legend = []
        for errors, role, shape, name in (
            (sweep.training, TRAINING, "circle", "● " + tr("Training set")),
            (sweep.test, TEST, "triangle", "▲ " + tr("Test set")),
        ):
            if len(errors):
                points = near_view(s, sweep.places, errors)
                s.curve(points, role, 1.8)
                s.dot(points, role, 2.5 if self._by_ridge else 3.5, shape)
                legend.append(tex.tinted(role, name))
        s.note(GAP.join(legend), "top")
        if fitted := tab.fitted if here is not None else None:
            for error, role in ((math.sqrt(fitted.solution.mse), TRAINING), (fitted.test_rms, TEST)):
                if error is not None:
                    s.dot(near_view(s, here, error), role, 7.5, fill=None)
        s.pick(lambda px: (0.0, grip(i := self._nearest(sweep, s.mapping.view(px)[0]), i)), Rank.MARK)

    @staticmethod
    def _nearest(sweep: Sweep, place: float | Array) -> int:
        return int(np.abs(sweep.places - place).argmin())

    def _grip(self, sweep: Sweep, i: int, key: object) -> Grip:
        def choose(pointer: Pointer) -> None:
            place = float(pointer.world[0])
            if pointer.by_key:
                place = sweep.places[
                    (i + np.sign(pointer.at - pointer.start)[0].astype(int)).clip(0, len(sweep.places) - 1)
                ]
            place = round(min(max(place, sweep.places[0]), sweep.places[-1]))
            (propose_ridge if self._by_ridge else propose_size)(self._tab, float(place))

        name = r"$\ln\lambda$" if self._by_ridge else size_title(self._tab)
        lines = [
            f"{name} = {short(sweep.places[i])}",
            tex.tinted(TRAINING, f"{tr('Training set')} {short(sweep.training[i], 4)}"),
        ]
        lines += [tex.tinted(TEST, f"{tr('Test set')} {short(error, 4)}") for error in sweep.test[i : i + 1]]
        hint = tr("Click or drag to fit that model.")
        return Grip(key, "\n".join(lines), hint, choose, choose, cursor=Cursor.PointingHandCursor)
