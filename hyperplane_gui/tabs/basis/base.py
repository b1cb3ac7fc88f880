"""What every part of the Basis functions tab can rely on."""

import numpy as np

from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.selection import Selection
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.runtime.store import Store
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.tab import Tab
from hyperplane_gui.worksheet.curves import Curves


class BasisFunctions(Tab[Curves]):
    """The selection counts rows of the table, which begin at φ0 only while that is drawn."""

    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(store, jobs, "curves", Canvas("basis-canvas", tr("The basis functions"), equal=False))
        self.selection = Selection(self)
        self.watch(None, lambda: self.selection.follow(len(self.state.drawn)))

    @property
    def hovered(self) -> int | None:
        """The j of the curve under the pointer, on the canvas or in the table."""
        row = self.selection.hovered
        return None if row is None else row + self.state.drawn.start

    def readings(self) -> Array:
        """φ_j at the cursor, for j from 0."""
        return self.state.values(np.array([[self.state.cursor]]))[0]
