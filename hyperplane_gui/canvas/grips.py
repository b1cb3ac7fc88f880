"""What can be hovered, clicked and dragged. Layers declare grips as they paint, so what is seen is what is grabbed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from PySide6.QtCore import Qt

from hyperplane_gui.canvas.mapping import Mapping
from hyperplane_gui.core.arrays import Array

Cursor = Qt.CursorShape
REACH = 9.0  # pixels within which a thing can be grabbed


class Rank(IntEnum):
    """Where grips overlap, the higher rank wins, and then the nearer grip."""

    BACKDROP = 0
    CLOUD = 10
    MARK = 15
    LINE = 20
    POINT = 30
    HANDLE = 40


@dataclass(frozen=True)
class Pointer:
    """A click, or a drag so far. The mapping is the one at the press, and the positions are pixels."""

    mapping: Mapping
    start: Array
    at: Array
    right: bool = False  # the right button
    shift: bool = False
    by_key: bool = False  # an arrow key stands in for the mouse

    @property
    def world(self) -> Array:
        """The point of the frame's plane under the pointer."""
        return self.mapping.world(self.at)

    @property
    def shift_in_world(self) -> Array:
        """How far the pointer has come, as a world vector."""
        return (self.at - self.start) / self.mapping.zoom @ self.mapping.frame.steps

    def carry(self, x: Array, snap: bool = False) -> Array:
        """The world points x, carried along with the pointer and rounded. Unseen coordinates stay exact."""
        shift = self.shift_in_world
        return np.where(shift != 0, self.mapping.tidy(x + shift, snap), x)


@dataclass(frozen=True)
class Grip:
    """Its callbacks were made by the last paint before the press, so they see the state at the start of the drag.

    `drag` proposes a value at each move; the canvas then says whether the gesture finished or was cancelled.
    A grip with neither `drag` nor `click` only shows its `tip`, and presses pass through it.
    """

    key: Hashable
    tip: str | Callable[[], str] = ""  # prose shown beside the pointer: the thing's value
    hint: str = ""  # prose for the status bar: what a click or a drag does
    drag: Callable[[Pointer], None] | None = None
    click: Callable[[Pointer], None] | None = None
    release: Callable[[bool], None] | None = None  # after a drag; False if it was cancelled
    cursor: Cursor = Cursor.OpenHandCursor


Hit = Callable[[Array], tuple[float, Grip] | None]  # from a pixel to a distance and the grip found


@dataclass(frozen=True)
class Target:
    rank: int
    hit: Hit
    grip: Grip | None = None  # with `at`, a grip that the keyboard can reach
    at: Array | None = None


def near_segment(a: Array, b: Array, grip: Grip, reach: float) -> Hit:
    def hit(px: Array) -> tuple[float, Grip] | None:
        step = b - a
        along = min(max(float((px - a) @ step) / (float(step @ step) or 1.0), 0.0), 1.0)
        distance = float(np.hypot(*(px - a - along * step)))
        return (distance, grip) if distance <= reach else None

    return hit


def distances_to(starts: Array, steps: Array, px: Array) -> Array:
    """From a pixel to each of many segments."""
    along = ((px - starts) * steps).sum(axis=1) / np.maximum(np.square(steps).sum(axis=1), 1e-9)
    return np.hypot(*(starts + along.clip(0, 1)[:, None] * steps - px).T)


def grips_at(targets: list[Target], px: Array) -> list[Grip]:
    """The grips under a pixel, the winner first."""
    found = [(-target.rank, *hit) for target in reversed(targets) if (hit := target.hit(px))]
    return [grip for _, _, grip in sorted(found, key=lambda row: row[:2])]
