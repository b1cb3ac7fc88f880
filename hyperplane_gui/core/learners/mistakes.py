"""The perceptron's inner loop: find the next wrong point and add it, in as few numpy calls as possible.

Everything here works on z = t·(1; x), so that a point is wrong when zᵀv ≤ 0, and an update adds a multiple of z.
"""

import math
from abc import ABC, abstractmethod
from typing import Any, Protocol

import numpy as np

from hyperplane_gui.core.arrays import EPS, Array, blocks
from hyperplane_gui.core.learners.record import Record

MOST_FOR_GRAM = 1500  # points; beyond this, adding a row of the Gram matrix costs more than scanning ahead
MOST_TO_COPY = 250_000  # points
_CROWDED = 20  # points to an update; with fewer, plain Python visits them sooner than numpy can be called


class Changes(Protocol):
    """What the update with a row adds to the weights, or that of each of several rows."""

    def __getitem__(self, rows: Any, /) -> Array: ...


class _Multiples:
    """rate·Z, worked out when it is asked for, for a Z too large to keep twice."""

    def __init__(self, Z: Array, rate: float) -> None:
        self._Z, self._rate = Z, rate

    def __getitem__(self, rows: Any) -> Array:
        return self._rate * self._Z[rows]


class Sweeper(ABC):
    """Visits points and updates the weights `v`, noting each row it used in `record`."""

    def __init__(self, Z: Array, rate: float, v: Array, record: Record) -> None:
        self.Z, self.v, self.record = Z, v, record
        self.steps: Changes = Z if rate == 1 else rate * Z if len(Z) <= MOST_TO_COPY else _Multiples(Z, rate)
        self._counted = 0  # the step at which the errors were last counted
        self.bests = [0]  # the steps after which fewer points were wrong than ever before
        self._reach = np.array([np.abs(column).max(initial=0) for column in Z.T])
        self._stride = rate * self._reach
        self._fewest = len(Z)
        self._fewest = self._errors(v)

    def load(self, v: Array, updates: int) -> None:
        """Continue from `v`, for at most so many updates."""
        self.v[:] = v
        # No margin is off by more than this, so only those within it of 0 need a closer look.
        largest_terms = float(self._reach @ (np.abs(v) + updates * self._stride))
        self._slack = (updates + 2 * len(v)) * EPS * largest_terms + math.ulp(0)

    @abstractmethod
    def sweep(self, order: Array | None, position: int, updates: int) -> int:
        """Go on from a position in the epoch's order (None is in turn) for up to so many updates; say how far."""

    def review(self) -> None:
        """Bring `bests` up to date."""
        # Counting errors takes a whole pass, so it waits until the updates since the last count have cost more.
        if abs(len(self.record) - self._counted) > self.Z.size // 512:
            self._counted = len(self.record)
            self._note(self._errors(self.v), len(self.record))

    def wrong(self, row: int) -> bool:
        """t·y ≤ 0, where a y within the rounding error of its own terms is 0, as in `Hyperplane.score`."""
        z = self.Z[row]
        return bool(z @ self.v <= (len(z) + 1) * EPS * (np.abs(z) @ np.abs(self.v)))

    def use(self, row: int) -> None:
        """Update with this row, out of turn."""
        self.v += self.steps[row]
        self.record.recent.append(row)
        self._note(self._errors(self.v), len(self.record))

    def rewind(self, k: int, v: Array, best: Array) -> None:
        """Forget all but the first k updates; `best` is the best of the weights up to there."""
        self.record.cut(k)
        self.bests = [step for step in self.bests if step <= k]
        self.v[:], self._fewest = v, len(self.Z)
        self._fewest = self._errors(best)

    def _errors(self, v: Array) -> int:
        """The wrong points, counted only until it is clear that they are no record."""
        tie, errors = (len(v) + 1) * EPS * float(self._reach @ np.abs(v)), 0
        for rows in blocks(len(self.Z)):
            errors += int(np.count_nonzero(self.Z[rows] @ v <= tie))
            if errors >= self._fewest:
                break
        return errors

    def _note(self, errors: int, k: int) -> None:
        if errors < self._fewest:
            self._fewest = errors
            self.bests.append(k)


class GramSweeper(Sweeper):
    """Keeps every point's margin beside the weights, so that one addition updates them all.

    Margins are held less the slack, so that the sign bit alone flags a point that may be wrong.
    """

    def __init__(self, Z: Array, rate: float, v: Array, record: Record) -> None:
        n = len(Z)
        state, flags = np.concatenate((np.zeros(n), v)), bytearray(n + -n % 8)
        super().__init__(Z, rate, state[n:], record)
        self._margins, self._mask = state[:n], np.frombuffer(flags, bool)[:n]
        self._changes: list[Array | None] = [None] * n  # rows of the Gram matrix, made when first needed
        self._log = bytearray()  # the flags after each update that `review` has not yet counted
        # One tuple, because a sweep may be only a few updates long and would spend its time fetching these.
        self._tools = (state, self._margins, self._margins.data, self._mask, flags, self._changes, self._log)

    def load(self, v: Array, updates: int) -> None:
        super().load(v, updates)
        self._margins[:] = self.Z @ v - self._slack
        np.signbit(self._margins, self._mask)

    def sweep(self, order: Array | None, position: int, updates: int) -> int:
        state, margins, values, mask, flags, changes, log = self._tools
        add, signbit, rows, surely = np.add, np.signbit, self.record.recent, -2 * self._slack
        while updates:
            if order is None:
                row = position = flags.find(1, position)
            else:
                position = mask[order].tobytes().find(1, position)
                row = order[position] if position >= 0 else -1
            if row < 0:
                return len(changes)
            position += 1
            if values[row] < surely or self.wrong(row):
                if (change := changes[row]) is None:
                    change = changes[row] = np.concatenate((self.Z @ self.steps[row], self.steps[row]))
                add(state, change, state)
                signbit(margins, mask)
                rows.append(row)
                log += flags
                updates -= 1
        return position

    def review(self) -> None:
        if self._log:
            # Eight flags are added at a time; no byte can overflow with fewer than 2,048 points.
            words = np.frombuffer(bytes(self._log), np.uint64).reshape(-1, (len(self.Z) + 7) // 8)
            errors = np.einsum("ij->i", words).view(np.uint8).reshape(-1, 8).sum(axis=1)
            for j in np.flatnonzero(errors < self._fewest).tolist():
                self._note(int(errors[j]), len(self.record) - len(errors) + j + 1)
            self._log.clear()


class ScanSweeper(Sweeper):
    """Scores a window of points ahead, which widens while they are all right."""

    _width = 64

    def sweep(self, order: Array | None, position: int, updates: int) -> int:
        Z, steps, v, note, width = self.Z, self.steps, self.v, self.record.recent.append, self._width
        slack, widest = np.array(self._slack), max(64, (1 << 16) // len(v))
        end, surely = min(len(Z), position + 16 * widest), -self._slack
        while updates and position < end:
            ahead = position + width
            margins = (Z[position:ahead] if order is None else Z.take(order[position:ahead], axis=0)).dot(v)
            found = (margins <= slack).tobytes().find(1)
            if found < 0:
                position, width = position + len(margins), min(2 * width, widest)
                continue
            row = position + found if order is None else order[position + found]
            position, width = position + found + 1, 32 + 2 * found
            if margins[found] < surely or self.wrong(row):
                v += steps[row]
                note(row)
                updates -= 1
        self._width = width
        return position


class PlaneSweeper(ScanSweeper):
    """For two features. Where wrong points come thick and fast, it visits the points one by one, as plain floats."""

    def __init__(self, Z: Array, rate: float, v: Array, record: Record) -> None:
        super().__init__(Z, rate, v, record)
        self._rate, self._crowded = rate, False

    def sweep(self, order: Array | None, position: int, updates: int) -> int:
        rows = self.record.recent
        made = len(rows)
        reached = (self._visit if self._crowded else super().sweep)(order, position, updates)
        self._crowded = reached - position < _CROWDED * (len(rows) - made)
        return reached

    def _visit(self, order: Array | None, position: int, updates: int) -> int:
        end = min(len(self.Z), position + 1024)
        Z = self.Z[position:end] if order is None else self.Z.take(order[position:end], axis=0)
        v0, v1, v2 = self.v.tolist()
        rate, slack, used = self._rate, self._slack, []
        for place, z0, z1, z2 in zip(range(position, end), *Z.T.tolist(), strict=True):
            if z0 * v0 + z1 * v1 + z2 * v2 <= slack:
                if z0 * v0 + z1 * v1 + z2 * v2 >= -slack:
                    self.v[:] = v0, v1, v2
                    if not self.wrong(place if order is None else order[place]):
                        continue
                v0, v1, v2 = v0 + rate * z0, v1 + rate * z1, v2 + rate * z2
                used.append(place)
                if len(used) == updates:
                    end = place + 1
                    break
        self.v[:] = v0, v1, v2
        self.record.recent.fromlist(used if order is None else order[used].tolist())
        return end
