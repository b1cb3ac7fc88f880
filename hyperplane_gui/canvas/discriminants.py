"""Over a number line: the graph of each discriminant."""

from collections.abc import Sequence

import numpy as np

from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.rounding import nice
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short

MOST_LABELS = 10


def paint_graphs(s: Sketch, basis: Basis | None, W: Array, looks: Sequence[tuple[str, str]], Phi: Array) -> None:
    """Each row (w0; w) with its colour and label, at a round scale at which the values at the points Φ fit."""
    left, top, right, bottom = s.mapping.box
    across = np.arange(left, right + 3, 3.0)
    X = s.mapping.world(np.column_stack((across, np.zeros_like(across))))
    with np.errstate(all="ignore"):
        Y = (basis.values(X) if basis else X) @ W[:, 1:].T + W[:, 0]
    at_points = Phi[:: len(Phi) // 500 | 1] @ W[:, 1:].T + W[:, 0] if len(Phi) else Y
    tallest = float(np.abs(at_points).max(initial=0))
    if not 1e-250 < tallest < 1e250:
        return
    axis = float(s.mapping.px(X[0])[1])
    spacing = abs(s.mapping.grid[1] * s.mapping.zoom[1])
    unit = nice(tallest * spacing / (0.42 * (bottom - top)))
    for j, (y, (role, name)) in enumerate(zip(Y.T, looks, strict=True)):
        with np.errstate(all="ignore"):
            px = np.column_stack((across, axis - y / unit * spacing))
        s.screen.curve(px, role, 1.8)
        if len(seen := px[s.mapping.holds(px, 30)]) and len(looks) <= MOST_LABELS:
            s.screen.label(seen[-1 if j % 2 == 0 else 0], name, role)
    foot = np.array([left + 16, axis])
    s.screen.segment(foot, foot - (0, spacing), "muted", 1.2)
    s.screen.segment(foot - (4, spacing), foot + np.array([4, -spacing]), "muted", 1.2)
    s.screen.label(foot - (0, spacing), tr("height $y = {value}$", value=short(unit)), "muted", (1, 0), size=0.9)
