"""What a view says about itself: the plane's school equations, and where a slice is."""

from hyperplane_gui.canvas.plane import LETTERS
from hyperplane_gui.canvas.sketch import Corner, Sketch
from hyperplane_gui.core import forms
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.dimensions.camera import Camera, View
from hyperplane_gui.text import equations, tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import short

_MOST_STATED = 4


def plane_equations(line: Hyperplane, symbols: list[str]) -> str:
    """ax + by + cz + d = 0 and z = f(x, y), with the axes that the letters stand for."""

    def number(x: float) -> str:
        return short(x, 4)

    lines = [f"${equations.linear(line.w, line.w0, LETTERS, number)} = 0$"]
    if form := forms.explicit(line):
        lines.append(f"${LETTERS[form.axis]} = {equations.linear(form.slopes, form.intercept, LETTERS, number)}$")
    return "\n".join([*lines, f"${tex.tinted('muted', '(x, y, z) = (' + ', '.join(symbols) + ')')}$"])


def slice_statement(camera: Camera, symbols: tuple[str, ...]) -> str:
    others = [j for j in range(len(symbols)) if j not in camera.features]
    values = ", ".join(f"${symbols[j]} = {short(camera.through[j])}$" for j in others[:_MOST_STATED])
    if len(others) > _MOST_STATED:
        return tr("**Slice** at {values} and {n} more (see Data).", values=values, n=len(others) - _MOST_STATED)
    return tr("**Slice** at {values}.", values=values)


def paint_captions(s: Sketch, camera: Camera, line: Hyperplane | None, symbols: tuple[str, ...]) -> None:
    """`line` is the hyperplane whose equations a 3-D view writes, if any."""
    if camera.sliced:
        s.note(slice_statement(camera, symbols))
        s.note(tr("The points lie off the slice,\nso some may seem to be on the other side."), role="muted", size=0.9)
    elif camera.view is View.DIRECTIONS:
        if camera.line and camera.line.norm:
            text = tr("{d} dimensions, seen along the boundary: every side and distance is true.", d=len(symbols))
        elif camera.truthful:
            text = tr("{d} dimensions, seen along the boundaries: every point is in its true region.", d=len(symbols))
        else:
            text = tr("{d} dimensions: a slice through the mean, along the two main directions.", d=len(symbols))
        s.note(text, role="muted", size=0.9)
    if camera.view is View.BOX and line and (seen := camera.solid.restricted(line)).norm:
        corner: Corner = "top-right" if camera.sliced else "top-left"
        s.note(plane_equations(seen, [symbols[j] for j in camera.features]), corner, size=0.92)
