"""The boundaries between K classes, and the grips that slide them, turn them and move their corners."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np

from hyperplane_gui.canvas.grips import Cursor, Grip, Pointer
from hyperplane_gui.canvas.regions import curve_shift, grab_curves
from hyperplane_gui.canvas.sketch import Sketch, unit
from hyperplane_gui.canvas.solid import Solid
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.multiclass.machine import Machine
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.tabs.classify.classes import names
from hyperplane_gui.tabs.classify.classes.geometry import Edge
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.worksheet.classes import nudged

FEW = 6  # with more boundaries than this, only the one last touched has a label and a handle
Drag = Callable[[Pointer], None]


def _signs(machine: Machine, rows: tuple[int, ...]) -> tuple[Array, Array]:
    """The combination of the y_k that is 0 on a boundary, and the share that each takes of a change to it."""
    signs = np.zeros(len(machine.W))
    signs[list(rows)] = (-1, 1)[-len(rows) :]
    return signs, signs / len(rows)


def _meaning(machine: Machine, rows: tuple[int, ...]) -> tuple[str, tuple[int, int | None]]:
    """A boundary's equation, and the classes on its positive and its negative side."""
    symbols = names.symbols(machine)
    if len(rows) == 2:
        return f"${symbols[rows[0]]} = {symbols[rows[1]]}$", (rows[1], rows[0])
    return f"${symbols[rows[0]]} = 0$", names.sides(machine)[rows[0]]


def _role(machine: Machine, rows: tuple[int, ...], otherwise: str) -> str:
    return f"class{rows[0]}" if machine.scheme == "one-versus-rest" else otherwise


def _nearest(machine: Machine, basis: Basis, pointer: Pointer) -> tuple[int, ...]:
    """The rows of the curved boundary on which a drag began."""
    y, right, down = machine.heights(basis.values(pointer.mapping.world(pointer.start + np.eye(3, 2, -1)))).T
    if machine.scheme == "largest":
        return tuple(np.argsort(y)[-2:].tolist())
    with np.errstate(all="ignore"):  # in pixels, since a y with small weights is small everywhere
        return (int(np.nan_to_num(np.abs(y) / np.hypot(right - y, down - y), nan=np.inf).argmin()),)


class Boundaries:
    def __init__(self, space: Space) -> None:
        self._tab = space.tab
        self._touched: tuple[int, ...] = ()

    def paint(self, s: Sketch, machine: Machine, edges: list[Edge]) -> None:
        screen, symbols = s.screen, names.symbols(machine)
        turns = bool(s.mapping.frame.axes[1].any())
        if isinstance(s.hot, tuple) and s.hot[0] == "boundary":
            self._touched = s.hot[1]
        for edge in edges:
            rows, key = edge.rows, ("boundary", edge.rows)
            role = _role(machine, rows, "ink")
            faint = machine.scheme == "one-versus-one" and len(edges) > FEW and rows != self._touched
            screen.segment(
                edge.ends[0],
                edge.ends[1],
                role,
                1.0 if faint else 3.0 if s.hot == key else 1.8,
                alpha=0.4 if faint else 1,
            )
            screen.grab(edge.ends[0], edge.ends[1], self._grip(machine, edge))
            if len(edges) <= FEW or rows == self._touched:
                self._decorate(s, machine, edge, turns)
        for trio, px in self._corners(edges).items() if turns else ():
            tip = "$" + " = ".join(symbols[k] for k in trio) + "$"
            hint = tr("Drag to move the corner where three regions meet.")
            screen.handle(px, Grip(("corner", trio), tip, hint, self._carry(machine, trio)), "ink", 5, "diamond")

    def paint_walls(self, s: Sketch, machine: Machine, solid: Solid, walls: list[Edge]) -> None:
        for wall in walls:
            grip = self._grip(machine, wall)
            role = _role(machine, wall.rows, "muted")
            s.polygon(wall.ends, role, 0.3 if s.hot == grip.key else min(0.13, 0.8 / len(walls)))
            solid.paint_outline(s, wall.ends, role, 1.2)
            for a, b in zip(wall.ends, np.roll(wall.ends, 1, axis=0), strict=True):
                s.grab(a, b, grip)
            if len(walls) <= FEW:
                s.label(wall.ends[s.mapping.px(wall.ends)[:, 0].argmax()], _meaning(machine, wall.rows)[0], "ink")

    def paint_curves(
        self, s: Sketch, machine: Machine, basis: Basis, rows: tuple[int, ...], curves: list[Array]
    ) -> None:
        """Where the discriminant in `rows` is 0; without one, the edges of all the regions."""
        key, role = ("curves", rows), _role(machine, rows, "ink")
        for curve in curves:
            s.screen.curve(curve, role, 2.6 if s.hot == key else 1.6)

        def slide(pointer: Pointer) -> None:
            held = rows or _nearest(machine, basis, pointer)
            signs, shares = _signs(machine, held)
            shift, pixel = curve_shift(pointer, basis, signs @ machine.W[:, 1:])
            W = machine.W.copy()
            W[:, 0] = np.where(shares, to_resolution(W[:, 0] + shift * shares, pixel), W[:, 0])
            self._propose(later("Slide a boundary"), replace(machine, W=W))

        grab_curves(s, curves, self._sliding(key, machine, rows, slide))

    def _grip(self, machine: Machine, edge: Edge) -> Grip:
        return self._sliding(("boundary", edge.rows), machine, edge.rows, self._slide(machine, edge))

    def _sliding(self, key: Hashable, machine: Machine, rows: tuple[int, ...], slide: Drag) -> Grip:
        def tip() -> str:
            equation, sides = _meaning(machine, rows)
            return f"{equation}\n{names.contest(self._tab.state.data.classes, *sides)}"

        return Grip(key, tip if rows else "", tr("Drag to slide this boundary: only biases change."), slide)

    def _decorate(self, s: Sketch, machine: Machine, edge: Edge, turns: bool) -> None:
        """Its equation, the classes on its two sides, and a handle that turns it about its corner or its middle."""
        corner = next((i for i in (0, 1) if edge.thirds[i] is not None), None)
        pivot = edge.ends.mean(axis=0) if corner is None else edge.ends[corner]
        far = edge.ends[1 - corner] if turns and corner is not None else edge.ends[edge.ends[:, 1].argmin()]
        if (length := float(np.hypot(*(far - pivot)))) < 60:
            return
        w = _signs(machine, edge.rows)[0] @ machine.W[:, 1:]
        normal = unit(s.mapping.frame.axes[:2] @ (w / np.abs(w).max()) / s.mapping.zoom)
        equation, sides = _meaning(machine, edge.rows)
        place = far + (pivot - far) * min(55 / length, 0.3)
        if not turns:  # over a number line the boundaries are parallel, so each label has a height of its own
            place = np.array([far[0], far[1] + 18 + 26 * (edge.rows[0] % FEW)])
        if len(edge.rows) == 2:
            s.screen.label(place, equation, "ink", normal, 5)
        else:
            s.screen.label(place, f"{names.glyph(sides[0])} {equation.replace('=', '>')}", "ink", normal, 5)
            if sides[1] is not None:  # a glyph alone would pass for a point
                s.screen.label(place, f"{names.glyph(sides[1])} {equation.replace('=', '<')}", "ink", -normal, 5)
        if turns and s.live:
            hint = tr("Drag to turn this boundary.")
            grip = Grip(("turn", edge.rows), "", hint, self._turn(machine, edge, pivot), cursor=Cursor.SizeAllCursor)
            s.screen.handle(pivot + 0.65 * (far - pivot), grip, "ink", 4.5)

    def _corners(self, edges: list[Edge]) -> dict[tuple[int, ...], Array]:
        ends = ((edge.rows, third, px) for edge in edges for third, px in zip(edge.thirds, edge.ends, strict=True))
        return {tuple(sorted((*rows, third))): px for rows, third, px in ends if third is not None}

    def _slide(self, machine: Machine, edge: Edge) -> Drag:
        def slide(pointer: Pointer) -> None:
            signs, shares = _signs(machine, edge.rows)
            dy = -shares * (signs @ machine.W[:, 1:] @ pointer.shift_in_world)
            self._nudge(later("Slide a boundary"), machine, pointer, pointer.start, 0 * machine.W[:, 1:], dy)

        return slide

    def _turn(self, machine: Machine, edge: Edge, pivot: Array) -> Drag:
        def turn(pointer: Pointer) -> None:
            (signs, shares), axes = _signs(machine, edge.rows), pointer.mapping.frame.axes[:2]
            before, after = (complex(*((px - pivot) / pointer.mapping.zoom)) for px in (pointer.start, pointer.at))
            if before and after:
                change = complex(*(axes @ (signs @ machine.W[:, 1:]))) * (after / before / abs(after / before) - 1)
                dw = np.outer(shares, np.array([change.real, change.imag]) @ axes)
                self._nudge(later("Turn a boundary"), machine, pointer, pivot, dw, 0 * shares)

        return turn

    def _carry(self, machine: Machine, trio: tuple[int, ...]) -> Drag:
        def carry(pointer: Pointer) -> None:
            w, dy = machine.W[list(trio), 1:], np.zeros(len(machine.W))
            dy[list(trio)] = (w.mean(axis=0) - w) @ pointer.shift_in_world
            self._nudge(later("Move a corner"), machine, pointer, pointer.start, 0 * machine.W[:, 1:], dy)

        return carry

    def _nudge(self, name: str, machine: Machine, pointer: Pointer, pivot: Array, dw: Array, dy: Array) -> None:
        mapping = pointer.mapping
        self._propose(name, nudged(machine, dw, dy, mapping.world(pivot), float(mapping.pixel.min())))

    def _propose(self, name: str, machine: Machine) -> None:
        self._tab.part.preview(name, replace(self._tab.state, machine=machine))
