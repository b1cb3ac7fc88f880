"""How a line does on the points: exact counts and a histogram, in one pass that is fast enough for a drag."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array, blocks, sampled
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import nice
from hyperplane_gui.core.versions import LARGE, edited_rows
from hyperplane_gui.worksheet.problem import Problem

HALF = 20  # bins on each side of r = 0
_ON = 2 * HALF  # in place of a bin, for a point on the boundary
_NUDGE = 1e-9  # of a bin, so that a point on an edge is in the upper one, however its y was rounded
_SAMPLE, _RUN = 4_000, 1 << 17
_WRONG = np.zeros((5, _ON + 1), bool)  # for each of a problem's groups and each bin
_WRONG[0:4:2, HALF:] = _WRONG[1:4:2, :HALF] = _WRONG[:4, _ON] = True


@dataclass(frozen=True, eq=False)
class Tally:
    errors: int  # training points with t·y ≤ 0
    on_boundary: int  # those of them with y = 0
    total: int
    test_errors: int
    test_total: int
    counts: Array  # (2, 2·HALF): the negative and the positive class in equal bins of r; the end bins take the rest
    reach: float | None  # the bins run from −reach to reach; None when w = 0
    codes: Array | None = None

    def wrong(self, rows: Any) -> Array:
        """Which of some rows are errors, without a second pass over the points."""
        assert self.codes is not None
        return _WRONG.take(self.codes[rows])


def _count_bytes(cells: Array) -> Array:
    """How often each of the 256 values occurs. Long runs are counted in pairs, which halves the work."""
    paired = len(cells) - len(cells) % _RUN
    counts = np.bincount(cells[paired:], minlength=256)
    if paired:
        pairs = sum(np.bincount(cells[rows].view(np.uint16), minlength=256 * 256) for rows in blocks(paired, _RUN))
        square = np.reshape(pairs, (256, 256))
        counts += square.sum(axis=0) + square.sum(axis=1)
    return counts


def _codes(Phi: Array, groups: Array, line: Hyperplane, per_bin: float, reach: Array) -> Array:
    """For each point, its group and its bin in one byte. `reach` is the largest size of each column of Φ."""
    # The bins' edges pass through y = 0, so they count the errors too. Only points that land on that edge,
    # within the rounding of y and of the bin's number, need a second look.
    doubt = 2 * float(line.rounding(reach)) * per_bin + 2 * _NUDGE
    w, shift = line.w * per_bin, line.w0 * per_bin + HALF + _NUDGE
    codes = groups * np.uint8(_ON + 1)
    for rows in blocks(len(Phi)):
        with np.errstate(over="ignore", invalid="ignore"):
            place = Phi[rows] @ w if len(w) > 1 else Phi[rows, 0] * w[0]
        place += shift
        near = np.flatnonzero(~((place < HALF - doubt) | (place > HALF + doubt)))
        place.clip(0, _ON - 1, out=place)
        if len(near):
            y = line.score(Phi[rows][near])
            exact = np.where(y < 0, np.minimum(y * per_bin, -0.5), y * per_bin).clip(-HALF, HALF - 1) + HALF
            place[near] = np.where(y == 0, _ON, exact)
        codes[rows] += place.astype(np.uint8)
    return codes


class _Counter:
    """It remembers the last count, so that after an edit it goes through the edited points alone."""

    def __init__(self) -> None:
        self._last: tuple[Problem, Hyperplane, float, Array, Array] | None = None

    def count(self, problem: Problem, line: Hyperplane, per_bin: float) -> tuple[Array, Array]:
        """Each point's code, and how often each code occurs."""
        found = self._recount(problem, line, per_bin)
        if found is None:
            codes = _codes(problem.Phi, problem.groups, line, per_bin, problem.reach)
            found = codes, _count_bytes(codes)
        self._last = problem, line, per_bin, *found
        return found

    def _recount(self, problem: Problem, line: Hyperplane, per_bin: float) -> tuple[Array, Array] | None:
        if not self._last or self._last[1:3] != (line, per_bin) or len(problem) < LARGE:
            return None
        before, _, _, old, counts = self._last
        common = min(len(before), len(problem))
        edited = edited_rows(before.Phi, problem.Phi)
        if edited is None or not np.array_equal(before.groups[:common], problem.groups[:common]):
            return None
        gone, come = (np.concatenate((edited, np.arange(common, len(points)))) for points in (before, problem))
        codes = np.empty(len(problem), np.uint8)
        codes[:common] = old[:common]
        codes[come] = _codes(problem.Phi[come], problem.groups[come], line, per_bin, problem.reach)
        return codes, counts - _count_bytes(old[gone]) + _count_bytes(codes[come])


_counter = _Counter()


@lru_cache(maxsize=1)
def _sample(problem: Problem) -> Array:
    return sampled(problem.Phi, _SAMPLE)


@lru_cache(maxsize=1)
def tally_of(problem: Problem, line: Hyperplane) -> Tally:
    sample, norm = np.abs(_sample(problem) @ line.w + line.w0), line.norm
    widest = float(np.sort(sample)[int(0.999 * len(sample))]) if len(sample) else 0.0
    reach = nice(min(max(widest / norm, 1e-100), 1e300) if widest else 1.0) if norm else None
    codes, counts = _counter.count(
        problem, line, HALF / (reach * norm) if reach and 1e-290 < reach * norm < 1e300 else 0.0
    )
    table = counts[: 4 * (_ON + 1)].reshape(2, 2, -1)  # training or test, negative or positive, bin
    errors, totals = (table * _WRONG[:2]).sum(axis=(1, 2)).tolist(), table.sum(axis=(1, 2)).tolist()
    bins = table.sum(axis=0)
    bins[(0, 1), (HALF, HALF - 1)] += bins[:, _ON]  # a point on the boundary counts on its wrong side
    return Tally(errors[0], int(table[0, :, _ON].sum()), totals[0], errors[1], totals[1], bins[:, :_ON], reach, codes)
