"""Choosing a view, a format and a scale, with a picture of the result."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QFormLayout, QLabel, QVBoxLayout

from hyperplane_gui import theme
from hyperplane_gui.shell.exporting import figures, player_of, say_copied, say_saved
from hyperplane_gui.shell.waiting import Waiting
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.widgets.controls import Choice, button, describe, row

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

_SHARP = 2.0  # the usual scale: sharp on a projector and on paper
_SAVE, _COPY = 1, 2


class FigureDialog(QDialog):
    def __init__(self, window: "Window", suffix: str) -> None:
        super().__init__(window)
        self._figures = figures.of(window.tab)
        self.figure, self.suffix = self._figures[0], suffix
        self.formats = {".png": tr("PNG image"), ".svg": tr("SVG drawing"), ".pdf": tr("PDF drawing")}
        self.formats |= {".gif": tr("Animated GIF of the training")} if player_of(window) else {}
        titles = dict(enumerate(figure.title for figure in self._figures))
        views = Choice(titles, self._choose_view, "export-view", tr("View"))
        formats = Choice(self.formats, self._choose_format, "export-format", tr("Format"))
        formats.set(suffix)
        self.scale = QDoubleSpinBox(minimum=0.1, maximum=99, singleStep=0.5, suffix=" ×")
        describe(self.scale, "export-scale", title=tr("Scale"))
        self._picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._picture.setFixedSize(QSize(520, 330) * theme.look.scale)
        self._size = QLabel(wordWrap=True)
        describe(self._size, "export-size")
        self._copy = button(tr("Copy"), lambda: self.done(_COPY), "export-copy")
        self._save = button(tr("Save…"), lambda: self.done(_SAVE), "export-save")
        self._save.setDefault(True)
        form, layout = QFormLayout(), QVBoxLayout(self)
        for title, field in ((tr("View"), views), (tr("Format"), formats), (tr("Scale"), self.scale), ("", self._size)):
            form.addRow(title, field)
        layout.addWidget(self._picture)
        layout.addLayout(form)
        layout.addWidget(row(None, button(tr("Cancel"), self.reject), self._copy, self._save))
        self.setWindowTitle(tr("Export a figure"))
        self.scale.valueChanged.connect(self._update)
        self._choose_format(suffix)
        self._choose_view(0)

    def _choose_view(self, index: int) -> None:
        self.figure, ratio = self._figures[index], self.devicePixelRatioF()
        size = self.figure.size
        shrink = min(self._picture.width() / size.width(), self._picture.height() / size.height(), 1)
        smooth, keep = Qt.TransformationMode.SmoothTransformation, Qt.AspectRatioMode.KeepAspectRatio
        picture = QPixmap.fromImage(self.figure.image(ratio).scaled(size * shrink * ratio, keep, smooth))
        picture.setDevicePixelRatio(ratio)
        self._picture.setPixmap(picture)
        self._update()

    def _choose_format(self, suffix: str) -> None:
        self.suffix = suffix
        self.scale.setEnabled(suffix in (".png", ".gif"))
        self.scale.setValue(_SHARP if suffix == ".png" else 1.0)
        self._update()

    def _update(self) -> None:
        try:
            size, fits = self.figure.pixels(self.scale.value()), True
            text = tr("{width} × {height} pixels", width=size.width(), height=size.height())
        except Refusal as refusal:
            text, fits = str(refusal), False
        self._size.setText(text if self.scale.isEnabled() else tr("Lines and text stay sharp at any size."))
        self._save.setEnabled(fits)
        self._copy.setEnabled(fits and self.suffix == ".png")


def ask(window: "Window", suffix: str) -> None:
    player = player_of(window)
    if player:
        player.pause()
    dialog = FigureDialog(window, suffix)
    answer, figure, suffix, scale = dialog.exec(), dialog.figure, dialog.suffix, dialog.scale.value()
    dialog.deleteLater()
    if answer == _COPY:
        _copy(window, figure, scale)
    elif answer == _SAVE and (path := window.document.ask_where(dialog.windowTitle(), dialog.formats[suffix], suffix)):
        if suffix == ".gif" and player:
            from hyperplane_gui.shell.exporting import film

            film.save(window, player, figure, path, scale)
        else:
            save(window, figure, path, scale)
        say_saved(window, path)


def save(window: "Window", figure: figures.Figure, path: Path, scale: float) -> None:
    with Waiting(window, tr("Saving “{name}”", name=path.name)) as waiting:
        figure.save(path, scale, waiting.result_of)


def copy_main(window: "Window") -> None:
    """Copy the view that has the focus, or else the main one."""
    found = figures.of(window.tab)
    _copy(window, next((f for f in found if f.views == (window.focusWidget(),)), found[0]), _SHARP)


def _copy(window: "Window", figure: figures.Figure, scale: float) -> None:
    QGuiApplication.clipboard().setImage(figure.image(scale))
    say_copied(window)
