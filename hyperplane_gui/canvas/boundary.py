"""The user's hyperplane in a flat view: its shaded sides, its arrow w, and the grips that slide and turn it."""

import cmath
import math
from collections.abc import Callable, Sequence

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer
from hyperplane_gui.canvas.mapping import Mapping, cut
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import nice, to_grid, to_resolution
from hyperplane_gui.text import equations
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short

Propose = Callable[[str, Hyperplane], None]  # the edit's name, and the new hyperplane
_SHORTEST, _MARGIN = 36.0, 22.0  # pixels: the shortest arrow worth drawing at scale 1, and its room to the edge


def shade(s: Sketch, line: Hyperplane, roles: Sequence[str], alpha: float = 0.085) -> None:
    """Tint the negative and the positive side."""
    heights = s.mapping.heights(line, s.mapping.corners)
    for side, role in zip((-1, 1), roles, strict=True):
        if (side * heights > 0).any():
            s.screen.polygon(cut(s.mapping.corners, side * heights)[0], role, alpha)


class Boundary:
    """After `paint`, `anchor` is the world point that w starts from, and `scale` what w is multiplied by."""

    def __init__(self, canvas: Canvas, propose: Propose, snap: Callable[[], bool] = lambda: False) -> None:
        self._canvas, self._propose, self._snap = canvas, propose, snap
        self.anchor: Array | None = None
        self.scale = 1.0
        self.company: list[Array] = []  # further vectors from the anchor that should fit at the same scale

    def forget(self) -> None:
        """Start again from the middle of the view."""
        self.anchor, self.scale = None, 1.0

    def paint(self, s: Sketch, line: Hyperplane, arrow: bool = True, steady: bool = False) -> None:
        """`steady` keeps the arrow's scale as it is, for the length of a gesture."""
        mapping = s.mapping
        if self.anchor is None or len(self.anchor) != line.dimension:
            self.anchor = mapping.world(mapping.middle)
        w = line.w @ mapping.frame.axes[:2].T @ mapping.frame.axes[:2]  # the part of w that this view shows
        ends = s.line(line, "ink", 3.0 if s.hot == "line" else 2.0) if w.any() else None
        if ends is not None:
            self.anchor = self._settle(mapping, ends)
            value = tr("The boundary, where $y(\\mathbf{x}) = 0$")
            hint = tr("Drag to slide the line: $w_0$ changes and $\\mathbf{w}$ stays.")
            s.screen.grab(ends[0], ends[1], Grip("line", value, hint, self._slide(line, self.anchor, w)))
            if mapping.frame.axes[1].any():
                self._paint_turners(s, line, ends, w)
        elif w.any():
            self._point_to(s, line, w)
            return
        else:
            self.anchor = mapping.world(mapping.clamp(mapping.px(self.anchor), 60))
            s.note(
                tr("$\\mathbf{w} = 0$: there is no boundary.")
                if not line.norm
                else tr("The boundary is parallel to this view."),
                "top",
                "muted",
            )
        if not steady:
            self.scale = self._fitting_scale(mapping, [w, *self.company])
        if arrow:
            self._paint_arrow(s, line, w)

    def _settle(self, mapping: Mapping, ends: Array) -> Array:
        """The point of the visible segment nearest the last anchor, away from its ends."""
        step, last = ends[1] - ends[0], mapping.px(self.anchor)
        along = float((last - ends[0]) @ step) / (float(step @ step) or 1.0)
        return mapping.world(ends[0] + min(max(along, 0.25), 0.75) * step)

    def _fitting_scale(self, mapping: Mapping, vectors: list[Array]) -> float:
        start, most, longest = mapping.px(self.anchor), math.inf, 0.0
        for vector in vectors:
            step = mapping.frame.axes[:2] @ vector * mapping.zoom
            if length := float(np.hypot(*step)):
                edge = np.where(step > 0, mapping.corners[2] - _MARGIN, mapping.corners[0] + _MARGIN)
                room = min(
                    float(gap / part) for gap, part in zip(edge - start, step / length, strict=True) if abs(part) > 1e-9
                )
                most, longest = min(most, max(room, 2.5 * _SHORTEST) / length), max(longest, length)
        if not 1e-250 < longest < 1e250:
            return self.scale
        for scale in (1.0, self.scale):
            if _SHORTEST / longest <= scale <= most:
                return scale
        return nice(min(most, 190 / longest), up=False)

    def _paint_arrow(self, s: Sketch, line: Hyperplane, w: Array) -> None:
        assert self.anchor is not None
        mapping, anchor, scale = s.mapping, self.anchor, self.scale
        start, tip = mapping.px(anchor), mapping.px(anchor + scale * w)
        s.screen.arrow(start, tip, "w", 2.4)
        along = unit(tip - start)
        if w.any() and mapping.frame.axes[1].any() and np.hypot(*(tip - start)) > 24:
            s.screen.right_angle(start, along, [-along[1], along[0]], "w", 9)

        def stretch(pointer: Pointer) -> None:
            shift = pointer.shift_in_world / scale
            step = pointer.mapping.grid[0] / scale
            new = (
                to_grid(line.w + shift, step)
                if self._snap() and not pointer.by_key
                else to_resolution(line.w + shift, 2 * pointer.mapping.pixel / scale)
            )
            self.anchor = anchor
            self._propose(
                later("Change w"),
                self._tidy(Hyperplane(np.where(shift != 0, new, line.w)).through(anchor), pointer.mapping),
            )

        knob = mapping.clamp(tip + 5 * along, 8)
        hint = tr("Drag the tip to change $\\mathbf{w}$: its direction and its length.")
        s.screen.handle(knob, Grip("tip", f"${equations.W} = {equations.vector(line.w)}$", hint, stretch), "w", 4.5)
        name = r"\mathbf{w}" if scale == 1 else rf"{short(scale)}\,\mathbf{{w}}"
        whole = np.allclose(w, line.w, rtol=1e-9, atol=1e-9 * line.norm)
        s.screen.label(
            knob,
            f"${name}$" if whole else tr("${name}$ in this slice", name=name),
            "w",
            along if w.any() else (1, -1),
            9,
            1.15,
        )

    def _paint_turners(self, s: Sketch, line: Hyperplane, ends: Array, w: Array) -> None:
        assert self.anchor is not None
        anchor, pivot, axes = self.anchor, s.mapping.px(self.anchor), s.mapping.frame.axes[:2]

        def turn(pointer: Pointer) -> None:
            before, after = (complex(*((px - pivot) / pointer.mapping.zoom)) for px in (pointer.start, pointer.at))
            if not (before and after):
                return
            seen = complex(*(axes @ line.w))
            angle = cmath.phase(seen) + cmath.phase(after) - cmath.phase(before)
            if pointer.shift or (self._snap() and not pointer.by_key):
                angle = math.radians(15 * round(math.degrees(angle) / 15))
            direction = np.array([math.cos(angle), math.sin(angle)])
            direction[np.abs(direction) < 1e-15] = 0.0
            turned = Hyperplane(line.w - w + abs(seen) * direction @ axes)
            self.anchor = anchor
            self._propose(later("Turn the line"), turned.through(anchor))

        hint = tr("Drag to turn the line: $\\|\\mathbf{w}\\|$ stays. Shift turns in steps of 15°.")
        for k, end in enumerate(ends):
            at = pivot + 0.72 * (end - pivot)
            if s.live:
                s.screen.handle(at, Grip(("turn", k), "", hint, turn, cursor=Cursor.SizeAllCursor))

    def _slide(self, line: Hyperplane, anchor: Array, w: Array) -> Callable[[Pointer], None]:
        def slide(pointer: Pointer) -> None:
            shift = pointer.shift_in_world
            if pointer.by_key:  # any arrow that is not along the line moves it by a whole step
                shift = np.sign(shift @ w) * np.linalg.norm(shift) * w / np.linalg.norm(w)
            self.anchor = anchor + shift
            self._propose(
                later("Slide the line"), self._tidy(Hyperplane(line.w, line.w0 - line.w @ shift), pointer.mapping)
            )

        return slide

    def _tidy(self, line: Hyperplane, mapping: Mapping) -> Hyperplane:
        """The same w, with a w0 that is as short as the pixels allow."""
        per_pixel = float(np.hypot(*(mapping.frame.axes[:2] @ line.w / mapping.zoom)))
        return Hyperplane(line.w, float(to_resolution(line.w0, 2 * per_pixel))) if per_pixel else line

    def _point_to(self, s: Sketch, line: Hyperplane, w: Array) -> None:
        mapping = s.mapping
        middle = mapping.world(mapping.middle)
        height, seen = float(middle @ line.w + line.w0), math.hypot(*w.tolist())
        direction = unit(mapping.frame.axes[:2] @ (w / seen) * np.sign(mapping.zoom)) * -math.copysign(1, height)
        half = mapping.corners[2] - mapping.middle - 14
        tip = mapping.middle + direction / np.abs(direction / half).max()
        s.screen.arrow(tip - 40 * direction, tip, "ink", 2, ink.DOTTED)
        s.screen.label(tip - 40 * direction, tr("The line is this way"), "ink", -direction)

        def fetch(_: Pointer) -> None:
            foot = middle - min(max(height / seen, -1e100), 1e100) * (w / seen)
            self._canvas.fit(mapping.frame.project([*mapping.world(mapping.corners), foot]))

        hint = tr("Click to zoom out to the line.")
        s.screen.grab(
            tip - 40 * direction, tip, Grip("pointer", "", hint, click=fetch, cursor=Cursor.PointingHandCursor)
        )
