"""The proof on the canvas: both hulls, and then the gap between them or a point that they share."""

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import Cursor, Grip, Rank
from hyperplane_gui.canvas.mapping import clip_polygon
from hyperplane_gui.canvas.regions import Region
from hyperplane_gui.canvas.sketch import Sketch, qpolygon, unit
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.hulls import Gap, faces, outline
from hyperplane_gui.core.proofs import Witness
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.tabs.classify.verdict.judge import Judge, where
from hyperplane_gui.text.equations import vector
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short
from hyperplane_gui.worksheet.problem import Problem

_MOST_NAMED = 8  # points of a witness; more labels would hide it
_FEW = 200  # points, whose hulls are found at once so that they never blink during a drag


def _classes(problem: Problem) -> list[Array]:
    return [problem.Phi[problem.t == sign] for sign in (-1, 1)]


def _outlines(problem: Problem, frame: Frame) -> list[Array]:
    """The corners of each hull as the frame sees it."""
    return [X[outline(frame.project(X))] for X in _classes(problem)]


def _wires(problem: Problem) -> list[Array]:
    """The edges of each 3-D hull, of shape (2, edges, 3); none if there are too many to draw."""
    wires = []
    for X in _classes(problem):
        rings = [face.tolist() for face in faces(X) or ()]
        edges = {(min(pair), max(pair)) for ring in rings for pair in zip(ring, [*ring[1:], ring[0]], strict=True)}
        wires.append(X[np.array(sorted(edges), int).reshape(-1, 2).T])
    return wires


class ProofFigure:
    def __init__(self, tab: Classify, judge: Judge) -> None:
        self._tab, self._judge = tab, judge
        self.jobs = self._outlines, self._wires = [tab.job(tr("Finding the convex hulls")) for _ in range(2)]

    def paint_hulls(self, s: Sketch) -> None:
        problem, frame, roles = self._tab.problem, s.mapping.frame, self._tab.sides()
        D, when = len(frame.origin), "now" if len(problem) <= _FEW else where(problem)
        if D == 3 and (wires := self._wires.request(problem, lambda: _wires(problem), when)):
            for (starts, ends), role in zip(wires, roles, strict=True):
                s.segment(starts, ends, role, 1.0, alpha=0.55)
        hulls = self._outlines.request((problem, frame), lambda: _outlines(problem, frame), when)
        if not hulls:
            return
        for corners, role in zip(hulls, roles, strict=True):
            if len(corners) > 2:
                s.polygon(corners, role, 0.16)
                s.curve([*corners, corners[0]], role, 1.5)
            elif len(corners) == 2:
                s.segment(corners[0], corners[1], role, 9 if D == 1 else 3, alpha=0.4)
        verdict = self._judge.verdict()
        if D <= 2 and verdict and verdict.witness:
            _paint_overlap(s, hulls)

    def paint_proof(self, s: Sketch, space: Space) -> None:
        verdict, gap, line = self._judge.verdict(), self._judge.gap(), self._judge.line()
        if verdict and verdict.witness:
            self._paint_witness(s, verdict.witness)
        # Seen askew from more dimensions, its trace would seem to leave points on the wrong side.
        if line and not line.same(self._tab.state.line) and np.linalg.norm(s.mapping.frame.axes @ line.normal) > 0.999:
            ends = space.paint_hyperplane(s, line, "good", 1.8, ink.DASHED)
            if ends is not None:
                hint, hand = tr("Click to take this line as your own."), Cursor.PointingHandCursor
                grip = Grip("proof", tr("A separating line"), hint, click=lambda _: self._judge.take(), cursor=hand)
                s.screen.grab(ends[0], ends[1], grip, Rank.MARK)
        if gap:
            _paint_gap(s, gap)

    def _paint_witness(self, s: Sketch, witness: Witness) -> None:
        problem, star = self._tab.problem, witness.point
        few = len(witness.rows) <= _MOST_NAMED
        for sign, role in zip((-1, 1), self._tab.sides(), strict=True):
            mine = problem.t[witness.rows] == sign
            rows, X = witness.rows[mine], problem.Phi[witness.rows[mine]]
            if few and len(X) > 1:
                starts, ends = np.triu_indices(len(X), 1)
                s.segment(X[starts], X[ends], role, 2.6)
            if len(X) > 2:
                s.segment(X, np.broadcast_to(star, X.shape), role, 1.0, ink.DOTTED)
            s.dot(X, role, 12.5 if few else 9, fill=None, width=1.6)
            for row, x, weight in zip(rows.tolist(), X, witness.weights[mine].tolist(), strict=True) if few else ():
                away = unit(s.mapping.px(x) - s.mapping.px(star))
                s.label(x, rf"\#{row + 1}: ${short(weight, 3)}$", role, away if away.any() else (1, -sign), 16)
        s.dot(star, "paper", 8, "star", "ink", 1.2)
        s.grab(star, star, Grip("shared", tr("In both hulls: {point}", point=f"${vector(star)}$")), Rank.LINE + 1)


def _paint_gap(s: Sketch, gap: Gap) -> None:
    middle, along = (gap.negative + gap.positive) / 2, s.mapping.px(gap.positive) - s.mapping.px(gap.negative)
    s.segment(gap.negative, gap.positive, "good", 3)
    s.dot([gap.negative, gap.positive], "good", 2.5)
    if len(middle) == 2 and np.hypot(*along) > 30:
        s.right_angle(middle, gap.line.w, gap.line.w[::-1] * [1, -1], "good", 8)
    s.label(middle, tr("gap {length}", length=f"${short(gap.length, 4)}$"), "good", (along[1], -along[0]), 12)
    s.grab(gap.negative, gap.positive, Grip("gap", tr("gap {length}", length=f"${short(gap.length)}$")), Rank.MARK)


def _paint_overlap(s: Sketch, hulls: list[Array]) -> None:
    first, second = (s.mapping.px(corners) for corners in hulls)
    if hulls[0].shape[1] == 1:
        s.screen.segment(np.maximum(first[0], second[0]), np.minimum(first[-1], second[-1]), "wrong", 15, alpha=0.3)
        return
    one, other = (qpolygon(clip_polygon(px, s.mapping.box)) for px in (first, second))
    shared = np.array([point.toTuple() for point in one.intersected(other).toList()]).reshape(-1, 2)
    Region([shared]).hatch(s, "wrong", 0.45)
