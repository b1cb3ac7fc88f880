"""A training run as an animated GIF: the player goes through the steps, and each is drawn."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtGui import QPainter

from hyperplane_gui import theme
from hyperplane_gui.canvas import labels
from hyperplane_gui.core.arrays import Array
from hyperplane_gui.files.exports import gif
from hyperplane_gui.runtime.player import Player
from hyperplane_gui.shell.exporting.figures import Figure
from hyperplane_gui.shell.waiting import Waiting
from hyperplane_gui.text.language import Refusal, tr

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

MAX_PIXELS = 4_000_000  # of a frame
_AHEAD = 1_000  # steps of a run whose end is not known yet


def check_size(figure: Figure, scale: float) -> None:
    size = figure.pixels(scale)
    if size.width() * size.height() > MAX_PIXELS:
        raise Refusal(tr("A frame of a GIF can have up to 4 million pixels. Choose a smaller scale."))


def save(window: "Window", player: Player, figure: Figure, path: Path, scale: float) -> None:
    """The worksheet, its undo and the player are left as they were."""
    check_size(figure, scale)
    player.pause()
    begun, cursor = player.run is not None, player.cursor
    with window.document.scratch(), Waiting(window, tr("Recording the training")) as waiting:

        def frame(k: int, last: int) -> Array:
            player.seek(k)
            waiting.until(lambda: not player.busy)
            return _drawn(figure, scale, tr("Step {k} of {last}", k=f"{k:,}", last=f"{last:,}"))

        try:
            if player.run is None or not player.run.stop:
                frame(max(cursor, _AHEAD), 0)
            if (run := player.run) is None or not len(run):
                raise Refusal(tr("There are no steps to record. Move the line, or choose another start."))
            last = len(run) if run.stop else player.cursor
            film = waiting.result_of(partial(gif.Film, [frame(k, last) for k in (1, last)]))
            steps = gif.chosen_steps(last)
            for i, k in enumerate(steps):
                waiting.fraction = i / len(steps)
                waiting.result_of(partial(film.add, frame(k, last)))
            waiting.result_of(partial(film.save, path))
        finally:
            if begun and player.run is not None and window.isVisible():
                player.seek(cursor)
            else:
                player.forget()


def _drawn(figure: Figure, scale: float, caption: str) -> Array:
    image = figure.image(scale)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        text, gap = labels.typeset(caption, 1.1), 22 * theme.look.scale
        labels.write(painter, text, figure.views[0].width() - text.size().width() - gap, gap, "ink", 1.1, 1)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)
