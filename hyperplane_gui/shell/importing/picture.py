"""The small plot of the preview."""

import numpy as np

from hyperplane_gui.canvas import ink
from hyperplane_gui.canvas.axes import Axes
from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.cloud import Cloud, Points
from hyperplane_gui.canvas.plot import Depth
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.labels import listed
from hyperplane_gui.files.tables.preview import Preview
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr

MOST_POINTS = 50_000


class Picture(Canvas):
    """Classes over the first two features, or a number to predict over the first."""

    def __init__(self) -> None:
        super().__init__("preview-plot", tr("The chosen points"), equal=False)
        self.movable = False
        self.legend = ""
        self._cloud, self._points = Cloud(), Points(np.empty((0, 2)))
        self.add(Depth.POINTS, self._paint)

    def follow(self, found: Preview) -> None:
        if found.selection is None:
            self._points, self.legend = (
                Points(np.empty((0, 2))),
                tex.tinted("muted", tr("Nothing to plot yet: see the message below.")),
            )
            self.configure(axes=Axes(None, None))
            self.redraw()
            return
        data = found.selection.data
        stride = len(data) // MOST_POINTS | 1
        X, targets = data.X[::stride], data.targets[::stride]
        titles = [tex.escape(listed([name])) for name in (*data.features[:2], data.target)]
        flat = bool(data.classes) and data.dimension > 1
        xy = np.column_stack((X[:, 0], X[:, 1] if flat else targets))
        roles = tuple(f"class{k}" for k in range(len(data.classes)))
        self._points = Points(xy, targets, roles, (1,) * len(roles)) if roles else Points(xy)
        counts = np.bincount(data.targets, minlength=len(roles)) if roles else ()
        self.legend = "\u00a0\u00a0\u00a0 ".join(
            f"{tex.tinted(role, glyph)}\u00a0{tex.escape(listed([name]))}\u00a0({count:,})"
            for role, glyph, name, count in zip(roles, ink.GLYPHS, data.classes, counts, strict=False)
        )
        self.configure(axes=Axes(titles[0], titles[1] if flat else None if roles else titles[-1]))
        low, high = xy.min(axis=0), xy.max(axis=0)
        high[1] += 0.15 * (high[1] - low[1]) * bool(roles)  # room for the legend
        self.fit([low, high], 0.07)
        self.redraw()

    def _paint(self, s: Sketch) -> None:
        self._cloud.paint(s, self._points)
        if self.legend:
            s.note(self.legend)
