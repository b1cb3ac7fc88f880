"""Feature space: a curved boundary is a flat hyperplane after basis functions."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.features.centres import Centres
from hyperplane_gui.tabs.classify.features.curves import Curves
from hyperplane_gui.tabs.classify.features.lift import Lifted
from hyperplane_gui.tabs.classify.features.page import FeaturesPage
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.text import Text


class Features(QObject):
    def __init__(self, tab: Classify) -> None:
        super().__init__(tab)
        self._tab = tab
        self._example = tab.state.recipe.name if tab.state.recipe else None
        Curves(tab.space)
        self.centres = Centres(tab.space)
        self.lifted: Lifted | None = None
        tip = tr("Bend the boundary with basis functions $\\boldsymbol{\\varphi}(\\mathbf{x})$.")
        tab.add_page("features", tr("Features"), self._build_page, tip, rank=40)
        tab.add_companion("features", tr("Feature space"), self._build_view, self._bent)
        note = Text(name="feature-note")
        tab.panel.insertWidget(1, note)
        tab.control("equation", tr("Equation"), note, lambda: self._bent() and tab.two_class())
        tab.watch(note, lambda: note.set(self._caveat()))
        tab.watch(None, self._greet)

    def lift(self) -> None:
        self._tab.open_companion("features")
        if self.lifted:
            self.lifted.lift()

    def _bent(self) -> bool:
        return self._tab.state.basis is not None

    def _caveat(self) -> str:
        count = self._tab.state.line.dimension
        return tex.tinted("muted", tr("$\\mathbf{w}$ and distances are in feature space ({m}-D).", m=count))

    def _greet(self) -> None:
        """An example that comes with a basis opens with the page and the view that explain it; the next closes them."""
        tab = self._tab
        name = tab.state.recipe.name if tab.state.recipe else self._example
        if name != self._example:
            self._example = name
            if self._bent():
                tab.pages.open("features")
                tab.open_companion("features")
            elif tab.companion == "features":
                tab.open_companion(None)
                if tab.pages.current == "features":
                    tab.pages.open("points")

    def _build_page(self) -> QWidget:
        return FeaturesPage(self._tab, self.centres, self.lift).widget

    def _build_view(self) -> QWidget:
        self.lifted = Lifted(self._tab)
        return self.lifted.canvas


def install(tab: Classify) -> None:
    Features(tab)
