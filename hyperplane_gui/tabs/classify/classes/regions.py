"""Each class's region in a flat view, with what is ambiguous hatched (PRML figures 4.2 and 4.3)."""

from functools import partial

import numpy as np
from PySide6.QtGui import QBrush

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.discriminants import paint_graphs
from hyperplane_gui.canvas.mapping import Mapping
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.regions import Grid, Region
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.canvas.strata import Strata
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.multiclass.machine import NOBODY, Machine
from hyperplane_gui.tabs.classify.classes import geometry, names
from hyperplane_gui.tabs.classify.classes.boundaries import Boundaries
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text.language import tr

SHADE = 0.12


def _leads(machine: Machine, Phi: Array) -> Array:
    """For each class, a measure that is continuous, and positive exactly where that class wins."""
    Y = machine.heights(Phi)
    if machine.scheme != "largest":
        clearance = np.abs(Y).min(axis=0)
        return np.where(machine.leaders(Y) == np.arange(machine.classes)[:, None], clearance, -clearance)
    leads, best = np.empty_like(Y), np.full(Y.shape[1], -np.inf)
    for lead, y in zip(leads, Y, strict=True):  # the best of those before
        lead[:] = best
        np.maximum(best, y, out=best)
    best[:] = -np.inf
    for lead, y in zip(leads[::-1], Y[::-1], strict=True):  # and of those after
        np.maximum(lead, best, out=lead)
        np.maximum(best, y, out=best)
    return np.subtract(Y, leads, out=leads)


class Regions:
    def __init__(self, space: Space) -> None:
        self._space, self._tab, self._grid = space, space.tab, Grid()
        self._boundaries, self._strata = Boundaries(space), Strata()
        self._key: object = None
        self._regions: dict[int, Region] = {}
        self._edges: list[geometry.Edge] = []
        self._curves: dict[tuple[int, ...], list[Array]] = {}  # by discriminant; under () if they are regions' edges
        self._ambiguous = False
        space.canvas.add(Depth.SHADING, self._paint_regions)
        space.canvas.add(Depth.GUIDES, self._paint_in_box)
        space.canvas.add(Depth.LINES + 5, self._paint_boundaries)

    @property
    def _basis(self) -> Basis | None:
        return None if self._space.lifted else self._tab.state.basis

    def _prepared(self, s: Sketch) -> Machine | None:
        machine = self._tab.state.machine
        if not (machine and self._space.flat):
            return None
        if self._key != (key := (s.mapping, self._basis, machine)):
            self._key, self._regions, self._edges, self._curves = key, {}, [], {}
            if not self._basis:
                self._cut(machine, s.mapping)
            if self._basis or len(machine.W) > geometry.MOST_LINES:
                self._sample(machine, s.mapping)
        return machine

    def _cut(self, machine: Machine, mapping: Mapping) -> None:
        Y = machine.heights(mapping.world(mapping.corners)).T
        self._edges = geometry.edges(machine, mapping.corners, Y)
        if len(machine.W) <= geometry.MOST_LINES:
            unclaimed = geometry.area(mapping.corners)
            for k, polygon in geometry.regions(machine, mapping.corners, Y):
                self._regions.setdefault(k, Region([])).loops.append(np.vstack((polygon, polygon[:1])))
                unclaimed -= geometry.area(polygon)
            self._ambiguous = unclaimed > 1

    def _sample(self, machine: Machine, mapping: Mapping) -> None:
        grid = self._grid
        grid.sample(mapping, self._basis)
        self._regions = dict(enumerate(grid.trace(partial(_leads, machine))))
        self._ambiguous = machine.scheme != "largest" or len(set(map(tuple, machine.W.tolist()))) < len(machine.W)
        if self._ambiguous:
            with np.errstate(all="ignore"):
                self._ambiguous = NOBODY in machine.leaders(machine.heights(grid.Phi))
        if self._basis:
            self._curves = self._bent_boundaries(machine, mapping, self._basis)

    def _bent_boundaries(self, machine: Machine, mapping: Mapping, basis: Basis) -> dict[tuple[int, ...], list[Array]]:
        """Each voter's own curve, unless the pairs are so many that they would be a tangle."""
        if machine.scheme != "largest" and len(machine.W) == machine.classes:
            sides = self._grid.trace(machine.heights, overlapping=True)
            return {(r,): side.edges(mapping) for r, side in enumerate(sides)}
        curves = [curve for region in self._regions.values() for curve in region.edges(mapping)]
        if machine.scheme == "largest":
            curves = geometry.cornered(curves, lambda px: machine.heights(basis.values(mapping.world(px))))
        return {(): curves}

    def _paint_regions(self, s: Sketch) -> None:
        if not (machine := self._prepared(s)):
            return
        if self._tab.shows("shading"):
            for k, region in self._regions.items():
                region.fill(s, QBrush(ink.colour(f"class{k}", SHADE)))
        if self._ambiguous:
            claimed = Region([loop for region in self._regions.values() for loop in region.loops])
            claimed.hatch(s, "muted", 0.5, outside=True)
            s.note(tr("Hatched: ambiguous, with no single winner."), "bottom-left", "muted", 0.9)
        elif machine.scheme != "largest" and s.live:
            s.note(tr("No region in view is ambiguous."), "bottom-left", "muted", 0.9)

    def _paint_in_box(self, s: Sketch) -> None:
        machine, solid = self._tab.state.machine, self._space.solid
        if machine and solid and (basis := self._basis):
            self._strata.paint(s, solid, basis, machine, partial(_leads, machine))
            s.note(tr("The curved boundary is drawn by its contours."), "bottom-left", "muted", 0.9)
        elif machine and solid:
            self._boundaries.paint_walls(s, machine, solid, geometry.walls(machine, solid))

    def _paint_boundaries(self, s: Sketch) -> None:
        if not (machine := self._prepared(s)):
            return
        if basis := self._basis:
            for rows, curves in self._curves.items():
                self._boundaries.paint_curves(s, machine, basis, rows, curves)
        else:
            self._boundaries.paint(s, machine, self._edges)
        if self._space.X.shape[1] == 1:
            roles = (f"class{k}" for k, _ in names.sides(machine))
            looks = [(role, f"${symbol}$") for role, symbol in zip(roles, names.symbols(machine), strict=True)]
            paint_graphs(s, self._basis, machine.W, looks, self._tab.problem.Phi)
