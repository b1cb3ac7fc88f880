"""Edited versions of a large frozen array, which remember the rows in which they may differ from each other.

Added rows go into room that was left at the end, so they need no copy, and undo keeps one array for them all.
"""

import weakref
from typing import Any

import numpy as np

from hyperplane_gui.core.arrays import Array, Room, sealed

LARGE = 1 << 15  # rows; a smaller array is quick to copy and to go through again
FEW = 1 << 12  # rows of room, and the most that are remembered as edited


def extended(values: Array, more: Array) -> Array:
    """With more rows at the end."""
    n, total, room = len(values), len(values) + len(more), values.base
    if not (isinstance(room, Room) and total <= len(room) and _begins_with(more, room[n : min(room.filled, total)])):
        room = _copied(values, len(more))
    if total > room.filled:
        room[room.filled : total] = more[room.filled - n :]
        room.edited, room.filled = np.concatenate((room.edited, np.arange(room.filled, total))), total
    return _version(room, total)


def patched(values: Array, place: Any, new: Any) -> Array:
    """With `values[place] = new`, where `place` is some rows, or a row and a column."""
    room = _copied(values, 0)
    room[: len(values)][place] = new
    rows = place[0] if isinstance(place, tuple) else place
    marks = np.zeros(len(values), bool)
    marks[rows] = marks[room.edited] = True
    room.edited = np.flatnonzero(marks)
    return _version(room, len(values))


def edited_rows(one: Array, other: Array) -> Array | None:
    """The few rows, of those that both have, outside which two frozen arrays are the same. None if it is not known."""
    (family, rows), (other_family, other_rows) = _descent(one), _descent(other)
    if family is not other_family or max(len(rows), len(other_rows), abs(len(one) - len(other))) > FEW:
        return None
    rows = np.union1d(rows, other_rows)
    return rows[rows < min(len(one), len(other))]


def placed_rows(values: Array) -> Array:
    """The rows that were added or changed of late, in order."""
    return _descent(values)[1]


def _descent(values: Array) -> tuple[object, Array]:
    """What stands for the first version, and the rows that were edited since. Nothing keeps that version alive."""
    room = values.base
    if isinstance(room, Room):
        return room.family, room.edited[room.edited < len(values)]
    return weakref.ref(values), np.empty(0, np.intp)  # an object has one such reference, for as long as any is held


def _begins_with(rows: Array, start: Array) -> bool:
    """A stroke of the brush proposes its earlier points again, with more after them."""
    return rows[: len(start)].astype(start.dtype).tobytes() == start.tobytes()


def _copied(values: Array, more: int) -> Room:
    n = len(values)
    room = Room((n + more + (FEW if n >= LARGE else 0), *values.shape[1:]), values.dtype, order="F")
    room[:n], room.filled = values, n
    room.family, room.edited = _descent(values)
    if len(room.edited) > FEW // 2:
        room.family, room.edited = object(), room.edited[:0]
    return room


def _version(room: Room, n: int) -> Array:
    return sealed(np.ndarray((n, *room.shape[1:]), room.dtype, room, strides=room.strides))
