"""A curved surface in a 3-D box, shown as a map shows a hill: by its contours at a ladder of heights."""

import numpy as np

from hyperplane_gui.canvas.mapping import Mapping
from hyperplane_gui.canvas.regions import Grid, Heights
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.canvas.solid import Solid
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.frame import Frame

LEVELS = 15
_SIDE, _MOST_VALUES = 240.0, 200.0**2 * 40  # a level is traced as a picture this wide; narrower with many functions


class Strata:
    def __init__(self) -> None:
        self._box: object = None
        self._traced: object = None
        self._levels: list[tuple[Mapping, Grid]] = []
        self._curves: list[Array] = []

    def paint(self, s: Sketch, solid: Solid, basis: Basis, weights: object, heights: Heights) -> None:
        """The edges of the regions of `heights`. They are traced again only for another box, basis or `weights`."""
        box = len(basis), *solid.features, *np.concatenate((solid.low, solid.high, solid.through)).tolist()
        if box != self._box:
            self._box, self._levels = box, [(level, Grid()) for level in _levels(solid, len(basis))]
        if self._traced != (key := (box, basis, weights)):
            self._traced, self._curves = key, []
            for level, grid in self._levels:
                grid.sample(level, basis)
                edges = (edge for region in grid.trace(heights) for edge in region.edges(level))
                self._curves += [level.world(level.clamp(edge)) for edge in edges]
        for curve in self._curves:
            s.curve(curve, "ink", 1.0, alpha=0.6)


def _levels(solid: Solid, functions: int) -> list[Mapping]:
    side, middle = min(_SIDE, (_MOST_VALUES / functions) ** 0.5), (solid.low + solid.high) / 2
    axes, zoom = np.eye(len(solid.through))[solid.features[:2]], side / (solid.high - solid.low)[:2]
    return [
        Mapping(Frame(solid.world((*middle[:2], height)), axes), (0, 0, side, side), np.zeros(2), zoom)
        for height in np.linspace(solid.low[2], solid.high[2], LEVELS)
    ]
