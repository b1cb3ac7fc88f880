"""How a line does on the points: exact counts and a histogram, in one pass that is fast enough for a drag."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hyperplane_gui.core.arrays import Array, blocks, sampled
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import nice
from hyperplane_gui.worksheet.problem import Problem

HALF = 20  # bins on each side of r = 0
_GROUPS, _SAMPLE, _RUN = 5, 4_000, 1 << 17


@dataclass(frozen=True, eq=False)
class Tally:
    errors: int  # training points with t·y ≤ 0
    on_boundary: int  # those of them with y = 0
    total: int
    test_errors: int
    test_total: int
    counts: Array  # (2, 2·HALF): the negative and the positive class in equal bins of r; the end bins take the rest
    reach: float | None  # the bins run from −reach to reach; None when w = 0


def _count_bytes(cells: Array) -> Array:
    """How often each of the 256 values occurs. Long runs are counted in pairs, which halves the work."""
    paired = len(cells) - len(cells) % _RUN
    counts = np.bincount(cells[paired:], minlength=256)
    if paired:
        pairs = sum(np.bincount(cells[rows].view(np.uint16), minlength=256 * 256) for rows in blocks(paired, _RUN))
        square = np.reshape(pairs, (256, 256))
        counts += square.sum(axis=0) + square.sum(axis=1)
    return counts


@lru_cache(maxsize=1)
def tally_of(problem: Problem, line: Hyperplane) -> Tally:
    Phi, groups, norm = problem.Phi, problem.groups, line.norm
    sample = np.abs(sampled(Phi, _SAMPLE) @ line.w + line.w0)
    widest = float(np.sort(sample)[int(0.999 * len(sample))]) if len(sample) else 0.0
    reach = nice(min(max(widest / norm, 1e-100), 1e300) if widest else 1.0) if norm else None
    per_bin = HALF / (reach * norm) if reach and 1e-290 < reach * norm < 1e300 else 0.0
    # The bins' edges pass through y = 0, so they count the errors too. Only points that land on that edge,
    # within the rounding of y and of the bin's number, need a second look.
    doubt = 2 * float(line.rounding(problem.reach)) * per_bin + 1e-12
    w, shift = line.w * per_bin, line.w0 * per_bin + HALF
    cells, zeros = groups * np.uint8(2 * HALF), np.zeros(_GROUPS, np.int64)
    for rows in blocks(len(Phi)):
        with np.errstate(over="ignore", invalid="ignore"):
            place = Phi[rows] @ w
        place += shift
        near = np.flatnonzero(~((place < HALF - doubt) | (place > HALF + doubt)))
        if len(near):
            y = line.score(Phi[rows][near])
            place[near] = np.where(y < 0, np.minimum(y * per_bin, -0.5), np.minimum(y * per_bin, HALF)) + HALF
            exactly = near[y == 0]
            zeros += np.bincount(groups[rows][exactly], minlength=_GROUPS)
            place[exactly] -= groups[rows][exactly] % 2 / 2  # a point on the boundary counts on its wrong side
        cells[rows] += place.clip(0, 2 * HALF - 1, out=place).astype(np.uint8)
    table = _count_bytes(cells)[: 2 * HALF * _GROUPS].reshape(_GROUPS, 2, HALF)
    sides = table.sum(axis=2).tolist()
    errors, test_errors = sides[0][1] + sides[1][0], sides[2][1] + sides[3][0]
    total, test_total = int(table[:2].sum()), int(table[2:4].sum())
    return Tally(
        errors, int(zeros[:2].sum()), total, test_errors, test_total, (table[:2] + table[2:4]).reshape(2, -1), reach
    )
