"""The Working page: the derivation of each construction that is on, under the coordinates of its points."""

from functools import partial

from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from hyperplane_gui.tabs.classify.base import PROBE, Classify
from hyperplane_gui.tabs.classify.constructions.catalogue import CONSTRUCTIONS, Construction
from hyperplane_gui.tabs.classify.constructions.derivations import SYMBOLS
from hyperplane_gui.tabs.classify.constructions.drawing_board import DrawingBoard
from hyperplane_gui.tabs.classify.constructions.scene import Scene
from hyperplane_gui.tabs.classify.constructions.vector_fields import VectorFields
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import chip, column, row
from hyperplane_gui.widgets.text import Text, label


class _Section:
    def __init__(self, board: DrawingBoard, construction: Construction) -> None:
        self.construction, key = construction, construction.key
        self._text, self._rows = Text(name=f"working-{key}"), {}
        for name in construction.points:
            fields, symbol = VectorFields(f"{key}-{name}", partial(board.type_coordinate, name), 3), SYMBOLS[name]
            caption = label(f"${symbol}$:")
            caption.setMinimumWidth(caption.fontMetrics().horizontalAdvance("0000"))
            self._rows[name] = fields, row(caption, fields, spacing=2)
        close = chip("×", partial(board.toggle, construction), f"close-{key}", tr("Hide this construction."), False)
        close.setAccessibleName(tr("Hide this construction."))
        heading = row(label(f"**{tr(construction.title)}**"), None, close)
        self.widget = column(heading, *(holder for _, holder in self._rows.values()), self._text, spacing=3)

    def update(self, scene: Scene | None, symbols: tuple[str, ...]) -> None:
        for name, (fields, holder) in self._rows.items():
            # In 1-D the boundary is a single point, so there is nothing to choose.
            holder.setVisible(scene is not None and (name == PROBE or len(symbols) > 1))
            if scene:
                fields.set(symbols, scene.point(name).tolist())
        missing = tex.tinted("muted", tr("There is no boundary to build on. Give $\\mathbf{w}$ a length."))
        self._text.set(self.construction.derivation(scene) if scene else missing)


class WorkingPage(QWidget):
    def __init__(self, tab: Classify, board: DrawingBoard) -> None:
        super().__init__()
        self._tab, self._board, self._top = tab, board, ""
        self._sections = {construction.key: _Section(board, construction) for construction in CONSTRUCTIONS}
        self._units, self._column = Text(), QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 2, 0)
        for widget in (*(section.widget for section in self._sections.values()), self._units):
            self._column.addWidget(widget)
        self._column.addStretch(1)
        tab.watch(self, self._update)
        tab.selection.changed.connect(self._update)

    def _update(self) -> None:
        if not self.isVisible():
            return
        board, state = self._board, self._tab.state
        scene, active, waiting = board.scene(), board.active(), self._tab.canvas.dragging
        if board.latest != self._top:
            self._raise(board.latest)
        for section in self._sections.values():
            section.widget.setVisible(section.construction in active)
            # During a drag nobody can scroll, so what is out of sight can wait for the release.
            if section.construction in active and not (waiting and section.widget.visibleRegion().isEmpty()):
                section.update(scene, self._tab.problem.symbols)
        if state.basis:
            units = tr("Here $\\mathbf{x}$ stands for the point in feature space.")
        else:
            units = tr("Here $\\mathbf{x}$ stands for the standardised point.") if state.scaling else ""
        self._units.set(units and tex.tinted("muted", units))

    def _raise(self, key: str) -> None:
        """The derivation that was just asked for goes first, where it is seen."""
        self._top = key
        self._column.insertWidget(0, self._sections[key].widget)
        if (viewport := self.parent()) and isinstance(area := viewport.parent(), QScrollArea):
            area.verticalScrollBar().setValue(0)
