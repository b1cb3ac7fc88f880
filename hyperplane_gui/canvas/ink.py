"""Colours, pens, fonts and symbol shapes."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPainterPath, QPen, QPolygonF

from hyperplane_gui import theme

SHAPES = ("triangle", "circle", "square", "diamond", "wedge", "plus", "star", "cross", "pentagon", "hexagon")
GLYPHS = "▲●■◆▼✚★✖⬟⬢"  # the same shapes, as text
Dash = tuple[float, ...]
DASHED: Dash = (4, 3)
DOTTED: Dash = (1, 2)


def colour(role: str, alpha: float = 1.0) -> QColor:
    """It is shared, so do not change it."""
    return _colour(role, alpha, theme.look.dark)


@lru_cache(maxsize=512)
def _colour(role: str, alpha: float, _dark: bool) -> QColor:
    found = QColor(theme.colour(role))
    if alpha < 1:
        found.setAlphaF(max(alpha, 0.0))
    return found


def pen(role: str, width: float = 1.0, dash: Dash = (), alpha: float = 1.0, phase: float = 0.0) -> QPen:
    """A pen that thickens in presentation mode. It is not cosmetic, so exports scale it."""
    made = QPen(colour(role, alpha), width * theme.look.scale)
    made.setCapStyle(Qt.PenCapStyle.FlatCap)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dash:
        made.setDashPattern(list(dash))
        made.setDashOffset(phase)
    return made


def font(size: float = 1.0) -> QFont:
    """The window's font, sized in pixels so that it is the same on every device that a figure is drawn on."""
    made = QFont(QGuiApplication.font())
    made.setPixelSize(round(13 * size * theme.look.scale))
    return made


@lru_cache(maxsize=128)
def shape(name: str, radius: float) -> QPainterPath:
    """A symbol around the origin. All look about as large as a circle of that radius."""
    path = QPainterPath()
    if name == "circle":
        path.addEllipse(QPointF(), radius, radius)
        return path
    if name in ("plus", "cross"):
        turn = 45 * (name == "cross")
        ring = [(90 * k + turn + a, r) for k in range(4) for a, r in ((-19, 1.25), (19, 1.25), (45, 0.58))]
    elif name == "star":
        ring = [(36 * k, 0.65 if k % 2 else 1.45) for k in range(10)]
    else:
        sides, turn, size = {
            "triangle": (3, 0, 1.35),
            "wedge": (3, 180, 1.35),
            "square": (4, 45, 1.25),
            "diamond": (4, 0, 1.3),
            "pentagon": (5, 0, 1.15),
            "hexagon": (6, 0, 1.1),
        }[name]
        ring = [(turn + 360 * k // sides, size) for k in range(sides)]
    corners = [QPointF(math.sin(math.radians(a)), -math.cos(math.radians(a))) * (r * radius) for a, r in ring]
    path.addPolygon(QPolygonF(corners))
    path.closeSubpath()
    return path
