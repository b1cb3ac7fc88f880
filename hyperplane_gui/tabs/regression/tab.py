from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.runtime.store import Store
from hyperplane_gui.widgets.tab import Tab
from hyperplane_gui.worksheet.regression import Regression


class RegressionTab(Tab[Regression]):
    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(store, jobs, "regression", Canvas("regression-canvas", "", equal=False))
