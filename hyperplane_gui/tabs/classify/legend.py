"""The names of the classes in an exported figure. On screen the tool bar gives them."""

import numpy as np

from hyperplane_gui.canvas.cloud import Points
from hyperplane_gui.canvas.ink import GLYPHS
from hyperplane_gui.canvas.labels import typeset
from hyperplane_gui.canvas.sketch import Corner, Sketch
from hyperplane_gui.core.dataset import TWO_CLASSES
from hyperplane_gui.core.multiclass.machine import class_name
from hyperplane_gui.text import tex

_LONGEST_NAME, _SAMPLE = 40, 2_000
_CORNERS: dict[Corner, int] = {"top-right": 1, "bottom-right": 2, "top-left": 0, "bottom-left": 3}  # in `corners`


def paint_legend(s: Sketch, points: Points, classes: tuple[str, ...]) -> None:
    """In the corner where it hides the fewest points, and only if the classes have names of their own."""
    if s.live or all(name in (*TWO_CLASSES, class_name(k)) for k, name in enumerate(classes)):
        return
    names = (name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…" for name in classes)
    prose = "\n".join(f"{tex.tinted(f'class{k}', GLYPHS[k])} {tex.escape(name)}" for k, name in enumerate(names))
    size, px = typeset(prose).size(), s.mapping.px(points.X[:: len(points.X) // _SAMPLE + 1])

    def hidden(corner: Corner) -> int:
        gaps = np.abs(px - s.mapping.corners[_CORNERS[corner]])
        return int((gaps < (size.width() + 20, size.height() + 20)).all(axis=1).sum())

    s.note(prose, min(_CORNERS, key=hidden))
