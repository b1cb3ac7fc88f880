"""The constructions on the canvas. They are drawn in world coordinates, so every view shows them truly."""

from collections.abc import Callable

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import Grip, Pointer, Rank
from hyperplane_gui.canvas.sketch import unit
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.rounding import nice
from hyperplane_gui.tabs.classify.base import PROBE
from hyperplane_gui.tabs.classify.constructions.derivations import CHORD, DELTA, FOOT, SYMBOLS, N, R, X
from hyperplane_gui.tabs.classify.constructions.pen import ROOM, Pen
from hyperplane_gui.tabs.classify.constructions.scene import Scene, difference, slid
from hyperplane_gui.text.equations import NORM, W, vector
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short

Move = Callable[[str, Array], None]  # proposes a place for a named point
_UP, _DOWN = np.array([0.0, -1.0]), np.array([0.0, 1.0])


class Figures:
    """One painting of a scene. A part that several constructions share is drawn once.

    A `terse` one names its sides without their values, which the tips and the derivations still give.
    """

    def __init__(self, pen: Pen, scene: Scene, move: Move, snap: bool, terse: bool = False) -> None:
        self._pen, self._s, self._scene, self._move, self._snap, self._terse = pen, pen.s, scene, move, snap, terse
        self._drawn: set[str] = set()
        self._n, self._lane = scene.line.normal, scene.line.dimension == 1
        self._ahead = pen.direction(self._n) if pen.pixels(self._n) else _UP

    def perpendicular(self) -> None:
        pen, a, b = self._pen, self._scene.point("A"), self._scene.point("B")
        chord = difference(a, b)
        # The head stops short, to clear the knob.
        pen.arrow(b, a - chord * min(7 / (pen.pixels(chord) or 1.0), 0.5), "accent", 3.4)
        pen.keep_clear(a, b)
        self._s.grab(b, a, Grip("chord", f"${CHORD} = {vector(chord)}$"), Rank.MARK)
        if pen.pixels(chord) > ROOM:
            # A copy of the direction of w, since the arrow itself may stand far from these points.
            step = self._n * 56 / abs(self._s.mapping.zoom[0])
            pen.arrow(b, b + step, "w", 1.5, ink.DASHED)
            pen.corner(b, chord, step, "ink", 12)
        self._knob("A", "accent", -self._ahead)
        self._knob("B", "accent", -self._ahead)
        pen.name_side((a + b) / 2, f"${CHORD}$", "accent", -self._ahead)

    def offset(self) -> None:
        pen, scene = self._pen, self._scene
        origin, foot, point = scene.origin, scene.foot(scene.origin), scene.point("P")
        side = difference(point, foot)
        if not self._lane:
            pen.triangle(origin, foot, point, "offset")
            pen.segment(origin, point, "offset", 1.3, ink.DASHED)
            pen.segment(foot, point, "offset", 1.3)
            pen.keep_clear(origin, point, foot)
            pen.corner(foot, side, -foot, "offset")
            self._knob("P", "offset", self._beyond(foot))
        self._offset_bar(f"-w_0/{NORM}", -pen.direction(side))
        self._mark(foot, r"\mathrm{Q}", "offset", self._beyond(foot))

    def distance(self) -> None:
        pen, scene = self._pen, self._scene
        origin, x = scene.origin, scene.point(PROBE)
        foot, r = scene.foot(x), scene.r(x)
        step, side = difference(x, foot), difference(scene.foot(origin), foot)
        pen.arrow(origin, foot, "muted", 1.3, ink.DASHED)
        if not self._lane:
            pen.arrow(origin, x, "ink", 1.3)
            pen.corner(foot, -side if side.any() else scene.point("A") - foot, step, "r")
        pen.arrow(foot, x, "r", 2.6)
        pen.keep_clear(origin, x, foot, origin)
        name = rf"{R}\,{W}/{NORM}"
        self._s.grab(foot, x, Grip("r", f"${name} = {vector(step)}$"), Rank.MARK)
        self._origin()
        self._mark(foot, FOOT, "ink", self._behind(step))
        self._probe()
        value = "" if self._terse else (", " if self._lane else "\n") + f"$r = {short(r, 4)}$"
        if self._lane:
            pen.name(x, f"${name}${value}", "r", self._beyond(step), 16)
        else:
            pen.name_side((foot + x) / 2, f"${name}${value}", "r", self._aside(-pen.direction(side)))

    def hesse(self) -> None:
        s, pen, scene, n = self._s, self._pen, self._scene, self._n
        p, x = scene.point("p"), scene.point(PROBE)
        r = scene.r(x)
        shadow, side = p + r * n, difference(scene.foot(x), p)
        self._offset_bar(DELTA, pen.direction(scene.foot(scene.origin) - p))
        pen.segment(p, shadow, "r", 7, alpha=0.3)
        pen.keep_clear(p, shadow, x, p)
        name = rf"{N}^T({X} - \mathbf{{p}})"
        s.grab(p, shadow, Grip("shadow", f"${name} = {short(r)}$"), Rank.MARK)
        zoom, away = abs(s.mapping.zoom[0]), self._aside(-pen.direction(side))
        scale = 1.0 if 20 <= zoom <= 330 else nice(120 / zoom, up=False)
        pen.arrow(p, p + scale * n, "w", 2.4)
        s.grab(p, p + scale * n, Grip("n", f"${N} = {vector(n)}$"), Rank.MARK + 1)
        normal = f"${N}$" if scale == 1 else rf"${short(scale)}\,{N}$"
        pen.name_side(p + 0.7 * scale * n, normal, "w", _UP if self._lane else away)
        if self._lane:
            self._mark(p, SYMBOLS["p"], "ink", self._behind(r * n))
            pen.name(x if r < 0 else p + max(r, scale) * n, self._valued(name, r), "r", self._beyond(r * n), 16)
        else:
            pen.segment(shadow, x, "r", 1.2, ink.DOTTED)
            pen.arrow(p, x, "ink", 1.5)
            pen.corner(shadow, side, -r * n, "r")
            self._knob("p", "ink", self._behind(r * n))
            pen.name_side(shadow, self._valued(name, r), "r", unit(self._beyond(r * n) + away))
            if not self._terse:
                outwards = unit(pen.direction(side) - self._beyond(r * n))
                pen.name_side((p + x) / 2, rf"${X} - \mathbf{{p}}$", "ink", outwards)
        self._probe()

    def _offset_bar(self, name: str, towards: Array) -> None:
        pen, scene = self._pen, self._scene
        if self._first("offset"):
            origin, foot, offset = scene.origin, scene.foot(scene.origin), scene.line.offset or 0.0
            pen.segment(origin, foot, "offset", 3.2)
            self._s.grab(origin, foot, Grip("offset", f"${name} = {short(offset)}$"), Rank.MARK)
            pen.keep_clear(origin, foot)
            self._origin()
            pen.name_side(foot / 2, self._valued(name, offset), "offset", _UP if self._lane else self._aside(towards))

    def _origin(self) -> None:
        scene = self._scene
        if self._first("O"):
            self._mark(scene.origin, r"\mathrm{O}", "ink", -self._beyond(scene.foot(scene.origin)))

    def _probe(self) -> None:
        scene = self._scene
        if self._first(PROBE):
            towards = _DOWN if self._lane else self._beyond(scene.r(scene.point(PROBE)) * self._n)
            if scene.selected:
                self._pen.name(scene.point(PROBE), f"${X}$", "ink", towards, 13)
            else:
                self._knob(PROBE, "r", towards)

    def _knob(self, name: str, role: str, towards: Array) -> None:
        line, x, free = self._scene.line, self._scene.point(name), name == PROBE

        def drag(pointer: Pointer) -> None:
            mapping, shift = pointer.mapping, pointer.shift_in_world
            if free:
                self._move(name, pointer.carry(x, self._snap and not pointer.by_key))
            else:
                self._move(name, slid(line, x, mapping.frame, shift, 2 * float(mapping.pixel.max())))

        hint = (
            tr("Drag the probe. It is not a data point; select a point to use that instead.")
            if free
            else tr("Drag to slide this point along the boundary.")
        )
        grip = Grip(("anchor", name), f"${SYMBOLS[name]} = {vector(x)}$", hint, drag)
        self._pen.handle(x, grip, role, "diamond" if free else "square")
        self._pen.name(x, f"${SYMBOLS[name]}$", role, towards, 7 if self._lane else 10)

    def _mark(self, x: Array, symbol: str, role: str, towards: Array) -> None:
        self._pen.dot(x, role)
        self._s.grab(x, x, Grip(symbol, f"${symbol} = {vector(x)}$"), Rank.LINE + 1)
        self._pen.name(x, f"${symbol}$", role, towards, 6)

    def _valued(self, name: str, value: float) -> str:
        return f"${name}$" if self._terse else f"${name} = {short(value, 4)}$"

    def _first(self, part: str) -> bool:
        new = part not in self._drawn
        self._drawn.add(part)
        return new

    def _beyond(self, v: Array) -> Array:
        """The screen direction of a vector that is parallel to w, or that of w if it is zero."""
        return self._ahead if v @ self._n >= 0 else -self._ahead

    def _behind(self, v: Array) -> Array:
        """Where to name the start of such a vector. In a lane, strokes run both ways from it."""
        return _DOWN if self._lane else -self._beyond(v)

    def _aside(self, towards: Array) -> Array:
        """Across w on the screen, on the side nearer to `towards`."""
        across = np.array([self._ahead[1], -self._ahead[0]])
        return across if across @ towards >= 0 else -across
