"""The user's hyperplane in a flat view: its shaded sides, its arrow w, and the grips that slide and turn it."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer, Rank
from hyperplane_gui.canvas.mapping import Mapping, cut
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.canvas.weight_arrow import WeightArrow
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import to_grid, to_resolution
from hyperplane_gui.text import equations
from hyperplane_gui.text.language import later, tr

Propose = Callable[[str, Hyperplane], None]  # the edit's name, and the new hyperplane


def shade(s: Sketch, line: Hyperplane, roles: Sequence[str], alpha: float = 0.085) -> None:
    """Tint the negative and the positive side."""
    heights = s.mapping.corner_heights(line)
    for side, role in zip((-1, 1), roles, strict=True):
        if (side * heights > 0).any():
            s.screen.polygon(cut(s.mapping.corners, side * heights)[0], role, alpha)


def tidied(line: Hyperplane, mapping: Mapping) -> Hyperplane:
    """The same w, with a w0 that is as short as the pixels allow."""
    per_pixel = math.hypot(*(mapping.frame.axes @ line.w)) / abs(mapping.zoom[0])
    return Hyperplane(line.w, float(to_resolution(line.w0, 2 * per_pixel))) if per_pixel else line


def turned(w: Array, before: Array, after: Array, stepped: bool) -> Array:
    """A 2-D vector, turned by the angle from `before` to `after`; if `stepped`, to a multiple of 15°."""
    angle = math.atan2(w[1], w[0]) + math.atan2(after[1], after[0]) - math.atan2(before[1], before[0])
    if stepped:
        angle = math.radians(15 * round(math.degrees(angle) / 15))
    direction = np.array([math.cos(angle), math.sin(angle)])
    direction[np.abs(direction) < 1e-15] = 0.0
    return math.hypot(*w) * direction


def sliding(drag: Callable[[Pointer], None], hint: str = "") -> Grip:
    hint = hint or tr("Drag to slide the line: $w_0$ changes and $\\mathbf{w}$ stays.")
    return Grip("line", tr("The boundary, where $y(\\mathbf{x}) = 0$"), hint, drag)


def turning(end: int, drag: Callable[[Pointer], None]) -> Grip:
    hint = tr("Drag to turn the line: $\\|\\mathbf{w}\\|$ stays. Shift turns in steps of 15°.")
    return Grip(("turn", end), "", hint, drag, cursor=Cursor.SizeAllCursor)


def note_absence(s: Sketch, line: Hyperplane) -> None:
    """Say why a view that shows no part of w has no boundary."""
    parallel, none = tr("The boundary is parallel to this view."), tr("$\\mathbf{w} = 0$: there is no boundary.")
    s.note(parallel if line.norm else none, "top", "muted")


class Boundary(WeightArrow):
    def __init__(self, canvas: Canvas, propose: Propose, snap: Callable[[], bool] = lambda: False) -> None:
        super().__init__()
        self._canvas, self.propose, self._snap = canvas, propose, snap

    def paint(self, s: Sketch, line: Hyperplane, arrow: bool = True, steady: bool = False) -> None:
        """`steady` keeps the arrow's scale as it is, for the length of a gesture."""
        mapping, axes = s.mapping, s.mapping.frame.axes[:2]
        if self.anchor is None or len(self.anchor) != line.dimension:
            self.anchor = mapping.world(mapping.middle)
        w = line.w @ axes.T @ axes  # the part of w that this view shows
        ends = mapping.crossing(line) if w.any() else None
        if ends is not None:
            self.anchor = self._settle(mapping, ends)
            self._paint_line(s, line, ends, w)
        else:
            self.anchor = mapping.world(mapping.clamp(mapping.px(self.anchor), 60))
            if w.any():
                self._point_to(s, line, w)
            else:
                note_absence(s, line)
        if not steady:
            self.fit_scale(mapping, w)
        if arrow and (ends is not None or self.company or not w.any()):
            start, step = mapping.px(self.anchor), axes @ w * self.scale * mapping.zoom
            if ends is not None and axes[1].any() and np.hypot(*step) > 24:
                s.screen.right_angle(start, step, [-step[1], step[0]], "w", 9)
            hint = tr("Drag the tip to change $\\mathbf{w}$: its direction and its length.")
            value = f"${equations.W} = {equations.vector(line.w)}$"
            self.paint_arrow(s, line, w, Grip("tip", value, hint, self._stretch(line, self.anchor)))

    def _settle(self, mapping: Mapping, ends: Array) -> Array:
        """The point of the visible segment nearest the last anchor, away from its ends."""
        step, last = ends[1] - ends[0], mapping.px(self.anchor)
        along = float((last - ends[0]) @ step) / (float(step @ step) or 1.0)
        return mapping.world(ends[0] + min(max(along, 0.25), 0.75) * step)

    def _paint_line(self, s: Sketch, line: Hyperplane, ends: Array, w: Array) -> None:
        assert self.anchor is not None
        screen, pivot, hot = s.screen, s.mapping.px(self.anchor), s.hot == "line"
        slide = self._slide(line, self.anchor, w)
        if not s.mapping.frame.axes[1].any():
            grip = sliding(slide, tr("Drag the boundary along the number line: $w_0$ changes and $w$ stays."))
            screen.segment(ends[0], ends[1], "ink", 1 + hot, ink.DASHED, 0.7)
            screen.grab(ends[0], ends[1], grip)
            screen.dot(pivot, "ink", 7.5, "diamond", "paper" if self.cased else None, 2 + hot)
            screen.grab(pivot, pivot, grip, Rank.HANDLE)
            return
        if self.cased:
            screen.segment(ends[0], ends[1], "paper", 5 + hot)
        screen.segment(ends[0], ends[1], "ink", 2 + hot)
        screen.grab(ends[0], ends[1], sliding(slide))
        if s.live:
            turn = self._turn(line, self.anchor, pivot, w)
            for k, end in enumerate(ends):
                if np.hypot(*(end - pivot)) > 12:  # any nearer, and the handles would leave no line to slide
                    screen.handle(pivot + 0.72 * (end - pivot), turning(k, turn))

    def _slide(self, line: Hyperplane, anchor: Array, w: Array) -> Callable[[Pointer], None]:
        def slide(pointer: Pointer) -> None:
            shift, n = pointer.shift_in_world, w / math.hypot(*w.tolist())
            if pointer.by_key:  # any arrow that is not along the line moves it by a whole step
                shift = np.sign(np.round(shift @ n / (math.hypot(*shift) or 1.0), 9)) * math.hypot(*shift) * n
            if pointer.by_key and not shift.any():
                return
            self.anchor = anchor + shift
            moved = Hyperplane(line.w, line.w0 - line.w @ shift)
            self.propose(later("Slide the line"), tidied(moved, pointer.mapping))

        return slide

    def _turn(self, line: Hyperplane, anchor: Array, pivot: Array, w: Array) -> Callable[[Pointer], None]:
        def turn(pointer: Pointer) -> None:
            before, after = ((px - pivot) / pointer.mapping.zoom for px in (pointer.start, pointer.at))
            if before.any() and after.any():
                axes, stepped = pointer.mapping.frame.axes, pointer.shift or (self._snap() and not pointer.by_key)
                new = line.w - w + turned(axes @ line.w, before, after, stepped) @ axes
                self.anchor = anchor
                self.propose(later("Turn the line"), Hyperplane(new).through(anchor))

        return turn

    def _stretch(self, line: Hyperplane, anchor: Array) -> Callable[[Pointer], None]:
        scale = self.scale

        def stretch(pointer: Pointer) -> None:
            mapping, shift = pointer.mapping, pointer.shift_in_world / scale
            new = line.w + shift
            if np.count_nonzero(mapping.frame.axes) <= 2:  # in a slanted frame, rounding would lift w off the screen
                snapping = self._snap() and not pointer.by_key
                new = (
                    to_grid(new, mapping.grid[0] / scale) if snapping else to_resolution(new, 2 * mapping.pixel / scale)
                )
            self.anchor = anchor
            changed = Hyperplane(np.where(shift != 0, new, line.w)).through(anchor)
            self.propose(later("Change w"), tidied(changed, mapping))

        return stretch

    def _point_to(self, s: Sketch, line: Hyperplane, w: Array) -> None:
        mapping = s.mapping
        middle = mapping.world(mapping.middle)
        height, seen = float(middle @ line.w + line.w0), math.hypot(*w.tolist())
        direction = unit(mapping.frame.axes[:2] @ (w / seen) * np.sign(mapping.zoom)) * -math.copysign(1, height)
        half = mapping.corners[2] - mapping.middle - 14
        tip = mapping.middle + direction / np.abs(direction / half).max()
        tip[1] -= 0 if mapping.frame.axes[1].any() else 40  # clear of the number line
        s.screen.arrow(tip - 40 * direction, tip, "ink", 2, ink.DOTTED)
        s.screen.label(tip - 40 * direction, tr("The line is this way"), "ink", -direction)

        def fetch(_: Pointer) -> None:
            foot = middle - min(max(height / seen, -1e100), 1e100) * (w / seen)
            self._canvas.fit(mapping.frame.project([*mapping.world(mapping.corners), foot]))

        hint = tr("Click to zoom out to the line.")
        s.screen.grab(
            tip - 40 * direction, tip, Grip("pointer", "", hint, click=fetch, cursor=Cursor.PointingHandCursor)
        )
