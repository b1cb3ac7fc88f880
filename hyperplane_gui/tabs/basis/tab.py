from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.runtime.store import Store
from hyperplane_gui.widgets.tab import Tab
from hyperplane_gui.worksheet.curves import Curves


class BasisTab(Tab[Curves]):
    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(store, jobs, "curves", Canvas("basis-canvas", "", equal=False))
