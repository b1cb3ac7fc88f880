"""What the classes and their discriminants are called."""

from hyperplane_gui.canvas.ink import GLYPHS
from hyperplane_gui.core.multiclass.machine import Machine, Scheme, pairs
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import subscript

SCHEME_TITLES: dict[Scheme, str] = {
    "largest": later("The largest y wins"),
    "one-versus-rest": later("One-versus-rest"),
    "one-versus-one": later("One-versus-one"),
}
_LONGEST = 18


def plain(names: tuple[str, ...], k: int) -> str:
    return f"{GLYPHS[k]} {names[k] if len(names[k]) <= _LONGEST else names[k][: _LONGEST - 1] + '…'}"


def prose(names: tuple[str, ...], k: int) -> str:
    return tex.tinted(f"class{k}", tex.escape(plain(names, k)))


def glyph(k: int) -> str:
    return tex.tinted(f"class{k}", GLYPHS[k])


def sides(machine: Machine) -> list[tuple[int, int | None]]:
    """For each discriminant, its positive class and its negative one, if it has one."""
    if machine.scheme == "one-versus-one":
        return [(k, j) for j, k in pairs(machine.classes)]
    return [(k, None) for k in range(machine.classes)]


def symbols(machine: Machine) -> list[str]:
    """y₁, y₂, …; or y₂₁ for class 2 against class 1."""
    return [f"y{subscript(k + 1)}" + ("" if j is None else subscript(j + 1)) for k, j in sides(machine)]


def contest(names: tuple[str, ...], positive: int, negative: int | None) -> str:
    """Who is against whom, as prose."""
    if negative is None:
        return tr("{a} against the rest", a=prose(names, positive))
    return tr("{a} against {b}", a=prose(names, positive), b=prose(names, negative))
