"""The boundary y(x) = wᵀφ(x) + w0 = 0 as it looks in the data's own space: a curve."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtGui import QBrush

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.discriminants import paint_graphs
from hyperplane_gui.canvas.grips import Grip, Pointer
from hyperplane_gui.canvas.mapping import Mapping
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.regions import Grid, Region, curve_shift, grab_curves
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.canvas.strata import Strata
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.rounding import to_resolution
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text.language import later, tr

SHADE = 0.085
_GRID = Grid()


@lru_cache(maxsize=16)
def _above(mapping: Mapping, basis: Basis, line: Hyperplane, level: float = 0.0, side: int = 1) -> Region:
    """Where side·y > level."""
    _GRID.sample(mapping, basis)
    w, w0 = side * line.w, side * line.w0 - level
    return _GRID.trace(lambda Phi: (Phi @ w + w0)[None])[0]


def boundary_curves(mapping: Mapping, basis: Basis, line: Hyperplane, level: float = 0.0) -> list[Array]:
    """The curves in view along which y(φ(x)) = level, in pixels."""
    region = _above(mapping, basis, line, abs(level), -1 if level < 0 else 1) if level else _above(mapping, basis, line)
    return region.edges(mapping)


class Curves:
    def __init__(self, space: Space) -> None:
        self._space, self._tab, self._strata = space, space.tab, Strata()
        space.canvas.add(Depth.SHADING, self._paint_shading)
        space.canvas.add(Depth.GUIDES, self._paint_surface)
        space.canvas.add(Depth.LINES, self._paint_curve)

    def _applies(self) -> bool:
        return bool(self._tab.state.basis and self._tab.two_class() and self._space.flat)

    def _paint_shading(self, s: Sketch) -> None:
        basis, line = self._tab.state.basis, self._tab.drawn_line(s)
        if basis and self._applies() and self._tab.shows("shading") and line.weights.any():
            region = _above(s.mapping, basis, line)
            negative, positive = (QBrush(ink.colour(role, SHADE)) for role in self._tab.sides())
            region.fill(s, positive)
            if line.w0:
                region.fill(s, negative, outside=True)
            else:  # far from every centre y is 0, which is neither side
                _above(s.mapping, basis, line, 0.0, -1).fill(s, negative)

    def _paint_surface(self, s: Sketch) -> None:
        basis, line = self._tab.state.basis, self._tab.drawn_line(s)
        if basis and self._tab.two_class() and (solid := self._space.solid):
            self._strata.paint(s, solid, basis, line, lambda Phi: (Phi @ line.w + line.w0)[None])
            s.note(tr("The curved boundary is drawn by its contours."), "bottom-left", "muted", 0.9)

    def _paint_curve(self, s: Sketch) -> None:
        if not self._applies():
            return
        state, line, screen = self._tab.state, self._tab.drawn_line(s), s.screen
        assert state.basis
        if state.settings.method == "svm":
            for side, role in zip((-1, 1), self._tab.sides(), strict=True):
                for edge in boundary_curves(s.mapping, state.basis, line, side):
                    screen.curve(edge, role, 1.0, ink.DASHED)
        edges = boundary_curves(s.mapping, state.basis, line)
        for edge in edges:
            screen.curve(edge, "ink", 3.0 if s.hot == "curve" else 2.0)
        value = tr("The boundary, where $y(\\mathbf{x}) = 0$")
        hint = tr("Drag the curve to change $w_0$: the hyperplane slides in feature space.")
        grab_curves(s, edges, Grip("curve", value, hint, self._slide(state.basis, state.line)))
        if state.data.dimension == 1:
            paint_graphs(s, state.basis, line.weights[None], [("w", "$y(x)$")], self._tab.problem.Phi)
        if not state.line.norm:
            s.note(tr("$\\mathbf{w} = 0$: there is no boundary."), "top", "muted")
        elif not edges:
            s.note(tr("The boundary does not pass through this view."), "top", "muted")

    def _slide(self, basis: Basis, line: Hyperplane) -> Callable[[Pointer], None]:
        def slide(pointer: Pointer) -> None:
            shift, pixel = curve_shift(pointer, basis, line.w)
            w0 = float(to_resolution(line.w0 + shift, 2 * pixel))
            self._tab.propose_line(later("Slide the line"), Hyperplane(line.w, w0))

        return slide
