"""The Classify tab, put together from its parts."""

from hyperplane_gui import theme
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.runtime.store import Store
from hyperplane_gui.tabs.classify import (
    classes,
    compare,
    constructions,
    dimensions,
    editing,
    examples,
    features,
    gates,
    points_page,
    readouts,
    training,
    verdict,
)
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.space import Space
from hyperplane_gui.text.language import tr


class ClassifyTab(Classify):
    def __init__(self, store: Store, jobs: Jobs) -> None:
        super().__init__(store, jobs)
        self.space = Space(self, self.canvas)
        self.examples = examples.install(self)
        self.add_show("shading", tr("Shaded sides"))
        self.add_show("arrow", tr("The arrow w"), self.two_class)
        self.add_show("errors", tr("Marks on wrong points"))
        self.add_show("perpendiculars", tr("Perpendiculars from the points"), self.two_class)
        for part in (
            editing,
            readouts,
            points_page,
            dimensions,
            verdict,
            training,
            constructions,
            compare,
            features,
            classes,
            gates,
        ):
            part.install(self)
        self.canvas.add(Depth.SHADING, self._paint_hint)

    def _paint_hint(self, s: Sketch) -> None:
        recipe = self.state.recipe
        untouched = recipe and recipe.name == "first" and not self.store.history.undo_name
        if s.live and untouched and theme.look.scale == 1 and "hint" not in self.concealed and self.tally.errors:
            s.note(tr("Drag the line or its handles until no point is wrong, or press **Step**."), "top", "ink", 1.15)
