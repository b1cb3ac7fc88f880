"""The user's hyperplane in a 3-D view: a translucent plane that slides, and the arrow w that turns it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.boundary import Boundary, note_absence, sliding, tidied
from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer, Rank
from hyperplane_gui.canvas.mapping import cut
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.canvas.solid import Solid, pick_polygon
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.text import equations
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short

LETTERS = ("x", "y", "z")
_FACE_ON = 0.3  # a unit normal shorter than this on screen is too foreshortened to follow


class Plane:
    """It shares the boundary's anchor and scale, so that what is drawn from them works in every view."""

    def __init__(self, solid: Solid, boundary: Boundary) -> None:
        self._solid, self._boundary = solid, boundary
        self.lines: int | None = None  # so many of the plane's lines are drawn in its place

    def paint_surface(self, s: Sketch, line: Hyperplane, sides: Sequence[str]) -> None:
        """The face that is seen has the colour of the class on the viewer's side."""
        solid, hot = self._solid, s.hot == "line"
        if self.lines is None:
            section = solid.paint_plane(s, line, sides[int(line.w @ solid.towards >= 0)], 0.2 if hot else 0.14)
            solid.paint_outline(s, section, "ink", 2.4 if hot else 1.5)
        elif len(section := solid.section(line)):
            solid.paint_outline(s, section, "muted", 1 + hot, ink.DOTTED)
            self._paint_lines(s, line, section, self.lines)

    def paint_grips(
        self, s: Sketch, line: Hyperplane, arrow: bool, steady: bool, click: Callable[[Pointer], None] | None
    ) -> None:
        """With `click`, the whole surface can be dragged, and a click on it does that. Otherwise only its edge can."""
        solid, boundary = self._solid, self._boundary
        section, w = solid.section(line), np.zeros(line.dimension)
        w[solid.features] = line.w[solid.features]
        boundary.anchor = anchor = self._settle(line, w, section, steady)
        if not steady:
            boundary.fit_scale(s.mapping, w)
        if len(section):
            hint = tr("Drag to slide the plane along $\\mathbf{w}$. Drag outside it, or right-drag, to orbit.")
            grip = self._or_orbit(sliding(self._slide(line, anchor, w), hint))
            s.grab(anchor, anchor, grip)
            for a, b in zip(section, np.roll(section, 1, axis=0), strict=True) if s.live else ():
                s.grab(a, b, grip)
            if click and self.lines is None:
                pick_polygon(s, section, replace(grip, tip="", click=click), Rank.BACKDROP + 1)
        elif w.any():
            self._offer_to_fetch(s, line, anchor)
        else:
            note_absence(s, line)
        if arrow and w.any() and (len(section) or boundary.company):
            self._paint_arrow(s, line, anchor, w, bool(len(section)))

    def _settle(self, line: Hyperplane, w: Array, section: Array, steady: bool) -> Array:
        """The last anchor, brought onto the plane; or the middle of the section, if that would be near the walls."""
        solid, last = self._solid, self._boundary.anchor
        middle, half = (solid.low + solid.high) / 2, (solid.high - solid.low) / 2
        if not len(section):
            return solid.world(middle)
        if last is not None and len(last) == len(w):
            norm, last = math.hypot(*w.tolist()), solid.world(last[solid.features])
            last = last - (last @ line.w + line.w0) / norm * (w / norm)
            if np.all(np.abs(last[solid.features] - middle) <= half * (1.0 if steady else 0.7)):
                return last
        return solid.world(section[:, solid.features].mean(axis=0))

    def _paint_arrow(self, s: Sketch, line: Hyperplane, anchor: Array, w: Array, on_plane: bool) -> None:
        boundary, n = self._boundary, w / math.hypot(*w.tolist())
        right, up, facing = s.mapping.frame.axes @ n
        if on_plane and math.hypot(right, up) > _FACE_ON:
            s.right_angle(anchor, n, right * s.mapping.frame.axes[1] - up * s.mapping.frame.axes[0], "w", 10)
        s.dot(anchor, "w", 2)
        hint = tr("Drag the tip to turn the plane: $\\|\\mathbf{w}\\|$ stays.")
        value = f"${equations.W} = {equations.vector(line.w)}$"
        grip = Grip("tip", value, hint, self._turn(line, anchor, w), cursor=Cursor.SizeAllCursor)
        boundary.paint_arrow(s, line, w, grip, 0.55 if on_plane and facing < -0.02 else 1.0)

    def _paint_lines(self, s: Sketch, line: Hyperplane, section: Array, count: int) -> None:
        """Fixing y leaves a line in x and z. A plane on which y is constant is ruled at fixed x instead."""
        features = self._solid.features
        fixed = int(line.w[features[::2]].any())
        along, others = section[:, features[fixed]], [j for j in range(3) if j != fixed]
        step = float(np.ptp(along)) / count
        seen = self._solid.restricted(line)
        for value in to_resolution(along.min() + step * (np.arange(count) + 0.5), step / 4).tolist():
            if (ends := cut(section, along - value)[1]) is None:
                continue
            s.segment(
                ends[0], ends[1], "ink", 2 if count <= 8 else 1.2 if count <= 24 else 1, alpha=1 if count <= 24 else 0.7
            )
            name = f"{LETTERS[fixed]} = {short(value)}"
            rest = equations.linear(seen.w[others], seen.w0 + seen.w[fixed] * value, [LETTERS[j] for j in others])
            s.grab(ends[0], ends[1], Grip(("ruling", value), f"${name}$: ${rest} = 0$"), Rank.MARK)
            if count <= 5:
                s.label(ends[ends[:, features[2]].argmax()], f"${name}$", "muted", (0.5, -1), 4, 0.9)

    def _slide(self, line: Hyperplane, anchor: Array, w: Array) -> Callable[[Pointer], None]:
        n = w / math.hypot(*w.tolist())

        def slide(pointer: Pointer) -> None:
            seen, moved = pointer.mapping.frame.axes[:2] @ n, (pointer.at - pointer.start) / pointer.mapping.zoom
            if math.hypot(*seen) < _FACE_ON:
                distance = moved[1] or moved[0]
            elif pointer.by_key:
                distance = math.copysign(math.hypot(*moved), moved @ seen)
            else:
                distance = moved @ seen / (seen @ seen)
            self._boundary.anchor = anchor + distance * n
            slid = Hyperplane(line.w, line.w0 - distance * (n @ w))
            self._boundary.propose(later("Slide the plane"), tidied(slid, pointer.mapping))

        return slide

    def _turn(self, line: Hyperplane, anchor: Array, w: Array) -> Callable[[Pointer], None]:
        norm, scale = math.hypot(*w.tolist()), self._boundary.scale

        def turn(pointer: Pointer) -> None:
            # The tip stays under the pointer, on the half of its sphere where it began.
            axes = pointer.mapping.frame.axes
            n = axes @ (w / norm)
            seen = n[:2] + (pointer.at - pointer.start) / pointer.mapping.zoom / (scale * norm)
            seen /= max(math.hypot(*seen), 1.0)
            n = np.append(seen, math.copysign(math.sqrt(max(1 - seen @ seen, 0)), round(n[2], 9) + 0.0))
            self._boundary.anchor = anchor
            self._boundary.propose(later("Turn the plane"), Hyperplane(line.w - w + norm * n @ axes).through(anchor))

        return turn

    def _or_orbit(self, grip: Grip) -> Grip:
        """The plane may fill the view, so the right button orbits from it too."""
        orbit = self._solid.orbiting()

        def drag(pointer: Pointer) -> None:
            if chosen := (orbit if pointer.right else grip).drag:
                chosen(pointer)

        return replace(grip, drag=drag, release=orbit.release)

    def _offer_to_fetch(self, s: Sketch, line: Hyperplane, middle: Array) -> None:
        def fetch(pointer: Pointer) -> None:
            self._boundary.propose(later("Slide the plane"), tidied(line.through(middle), pointer.mapping))

        text = tr("The plane is outside the box.") + (" " + tr("Click here to slide it in.") if s.live else "")
        left, top, right, bottom = s.note(text, "bottom", "accent")
        grip = Grip("pointer", click=fetch, cursor=Cursor.PointingHandCursor)
        s.screen.grab((left, (top + bottom) / 2), (right, (top + bottom) / 2), grip)
