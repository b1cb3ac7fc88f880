"""The constructions on the canvas. They are drawn in world coordinates, so every view shows them truly."""

from collections.abc import Callable

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.grips import Grip, Pointer, Rank
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.rounding import nice
from hyperplane_gui.tabs.classify.constructions.derivations import CHORD, DELTA, FOOT, SYMBOLS, N, R, X
from hyperplane_gui.tabs.classify.constructions.scene import PROBE, Scene, difference, slid
from hyperplane_gui.text.equations import NORM, W, vector
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short

Move = Callable[[str, Array], None]  # proposes a place for a named point
_TYPE = 1.1
_MARK = 14  # pixels: a shorter side has no room for a right-angle mark


class Figures:
    """One painting of a scene. A part that several constructions share is drawn once."""

    def __init__(self, s: Sketch, scene: Scene, move: Move, snap: bool) -> None:
        self._s, self._scene, self._move, self._snap = s, scene, move, snap
        self._drawn: set[str] = set()
        self._n = scene.line.normal
        self._ahead = self._on_screen(self._n)
        if not self._ahead.any():
            self._ahead = np.array([0.0, -1.0])

    def keep_clear(self, *path: Array) -> None:
        """Have labels stay off the line through these points, as they stay off the data."""
        labels, px = self._s.labels, self._s.mapping.px(np.array(path))
        spots = np.linspace(px[:-1], px[1:], 24).reshape(-1, 2)
        labels.spots = spots if labels.spots is None else np.vstack((labels.spots, spots))

    def perpendicular(self) -> None:
        s, a, b = self._s, self._scene.point("A"), self._scene.point("B")
        chord = difference(a, b)
        s.arrow(b, a - chord * min(7 / (self._pixels(chord) or 1.0), 0.5), "accent", 3.4)  # the head clears the knob
        self.keep_clear(a, b)
        s.grab(b, a, Grip("chord", f"${CHORD} = {vector(chord)}$"), Rank.MARK)
        if self._pixels(chord) > _MARK:
            # A copy of the direction of w, since the arrow itself may stand far from these points.
            s.arrow(b, b + self._n * 56 / abs(s.mapping.zoom[0]), "w", 1.5, ink.DASHED)
            s.right_angle(b, chord, self._n, "ink", 12)
        self._knob("A", "accent", -self._ahead)
        self._knob("B", "accent", -self._ahead)
        self._name_side((a + b) / 2, f"${CHORD}$", "accent", -self._ahead)

    def offset(self) -> None:
        s, scene = self._s, self._scene
        origin, foot, point = scene.origin, scene.foot(scene.origin), scene.point("P")
        side = difference(point, foot)
        if scene.line.dimension > 1:
            s.polygon([origin, foot, point], "offset", 0.13)
            s.segment(origin, point, "offset", 1.3, ink.DASHED)
            s.segment(foot, point, "offset", 1.3)
            self.keep_clear(origin, point, foot)
            self._corner(foot, side, -foot, "offset")
            self._knob("P", "offset", self._beyond(foot))
        self._offset_bar(f"-w_0/{NORM}", -self._on_screen(side))
        self._mark(foot, r"\mathrm{Q}", "offset", self._beyond(foot))

    def distance(self) -> None:
        s, scene = self._s, self._scene
        origin, x = scene.origin, scene.point(PROBE)
        foot, r = scene.foot(x), scene.r(x)
        step, side = difference(x, foot), difference(scene.foot(origin), foot)
        if scene.line.dimension > 1:
            s.arrow(origin, x, "ink", 1.3)
            s.arrow(origin, foot, "muted", 1.3, ink.DASHED)
            self._corner(foot, -side if side.any() else scene.point("A") - foot, step, "r")
        s.arrow(foot, x, "r", 2.6)
        self.keep_clear(origin, x, foot, origin)
        name = rf"{R}\,{W}/{NORM}"
        s.grab(foot, x, Grip("r", f"${name} = {vector(step)}$"), Rank.MARK)
        self._origin()
        self._mark(foot, FOOT, "ink", -self._beyond(step))
        self._probe()
        lines = "\n" if scene.line.dimension > 1 else ", "
        self._name_side((foot + x) / 2, f"${name}${lines}$r = {short(r, 4)}$", "r", self._aside(-self._on_screen(side)))

    def hesse(self) -> None:
        s, scene, n = self._s, self._scene, self._n
        p, x = scene.point("p"), scene.point(PROBE)
        r = scene.r(x)
        shadow, side = p + r * n, difference(scene.foot(x), p)
        self._offset_bar(DELTA, self._on_screen(scene.foot(scene.origin) - p))
        s.segment(p, shadow, "r", 7, alpha=0.3)
        self.keep_clear(p, shadow, x, p)
        name = rf"{N}^T({X} - \mathbf{{p}})"
        s.grab(p, shadow, Grip("shadow", f"${name} = {short(r)}$"), Rank.MARK)
        if scene.line.dimension > 1:
            s.segment(shadow, x, "r", 1.2, ink.DOTTED)
            s.arrow(p, x, "ink", 1.5)
            self._corner(shadow, side, -r * n, "r")
            outwards = unit(self._on_screen(side) - self._beyond(r * n))
            self._name_side((p + x) / 2, rf"${X} - \mathbf{{p}}$", "ink", outwards)
        zoom = abs(s.mapping.zoom[0])
        scale = 1.0 if 20 <= zoom <= 330 else nice(120 / zoom, up=False)
        s.arrow(p, p + scale * n, "w", 2.4)
        s.grab(p, p + scale * n, Grip("n", f"${N} = {vector(n)}$"), Rank.MARK + 1)
        away = self._aside(-self._on_screen(side))
        self._name_side(p + 0.7 * scale * n, f"${N}$" if scale == 1 else rf"${short(scale)}\,{N}$", "w", away)
        if scene.line.dimension > 1:
            self._knob("p", "ink", -self._beyond(r * n))
        else:
            self._mark(p, SYMBOLS["p"], "ink", np.array([0.0, 1.0]))
        self._probe()
        s.label(shadow, f"${name} = {short(r, 4)}$", "r", self._beyond(r * n) + away, 6, _TYPE)

    def _offset_bar(self, name: str, towards: Array) -> None:
        s, scene = self._s, self._scene
        if self._first("offset"):
            origin, foot = scene.origin, scene.foot(scene.origin)
            s.segment(origin, foot, "offset", 3.2)
            s.grab(origin, foot, Grip("offset", f"${name} = {short(scene.line.offset)}$"), Rank.MARK)
            self.keep_clear(origin, foot)
            self._origin()
            self._name_side(foot / 2, f"${name} = {short(scene.line.offset, 4)}$", "offset", self._aside(towards))

    def _origin(self) -> None:
        scene = self._scene
        if self._first("O"):
            self._mark(scene.origin, r"\mathrm{O}", "ink", -self._beyond(scene.foot(scene.origin)))

    def _probe(self) -> None:
        scene = self._scene
        if self._first(PROBE):
            towards = self._beyond(scene.r(scene.point(PROBE)) * self._n)
            if scene.selected:
                self._s.label(scene.point(PROBE), f"${X}$", "ink", towards, 13, _TYPE)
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
        self._s.handle(x, grip, role, 5, "diamond" if free else "square")
        self._s.label(x, f"${SYMBOLS[name]}$", role, towards, 10, _TYPE)

    def _mark(self, x: Array, symbol: str, role: str, towards: Array) -> None:
        self._s.dot(x, role, 2.6)
        self._s.grab(x, x, Grip(symbol, f"${symbol} = {vector(x)}$"), Rank.LINE + 1)
        self._s.label(x, f"${symbol}$", role, towards, 6, _TYPE)

    def _name_side(self, middle: Array, prose: str, role: str, towards: Array) -> None:
        """Only a corner of the text can come close to a slanting segment without covering it."""
        self._s.label(middle, prose, role, np.sign(towards) if np.abs(towards).min() > 0.1 else towards, 9, _TYPE)

    def _corner(self, at: Array, u: Array, v: Array, role: str) -> None:
        if min(self._pixels(u), self._pixels(v)) > _MARK:
            self._s.right_angle(at, u, v, role)

    def _first(self, part: str) -> bool:
        new = part not in self._drawn
        self._drawn.add(part)
        return new

    def _pixels(self, v: Array) -> float:
        return float(np.hypot(*(self._s.mapping.frame.axes[:2] @ v * self._s.mapping.zoom)))

    def _on_screen(self, v: Array) -> Array:
        return unit(self._s.mapping.frame.axes[:2] @ v * np.sign(self._s.mapping.zoom))

    def _beyond(self, v: Array) -> Array:
        """The screen direction of a vector that is parallel to w, or that of w if it is zero."""
        return self._ahead if v @ self._n >= 0 else -self._ahead

    def _aside(self, towards: Array) -> Array:
        """Across w on the screen, on the side nearer to `towards`."""
        across = np.array([self._ahead[1], -self._ahead[0]])
        return across if across @ towards >= 0 else -across
