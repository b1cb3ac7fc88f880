"""The derivation of each construction, as prose with the present numbers filled in. Every line is also valid LaTeX."""

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.tabs.classify.base import PROBE
from hyperplane_gui.tabs.classify.constructions.scene import Scene, difference
from hyperplane_gui.text.equations import NORM, W, substitution, vector
from hyperplane_gui.text.language import tr
from hyperplane_gui.text.numerals import bracketed, short
from hyperplane_gui.text.tex import tinted

X, FOOT, N = r"\mathbf{x}", r"\mathbf{x}_{\perp}", tinted("w", r"\mathbf{n}")
XA, XB = r"\mathbf{x}_{\mathrm{A}}", r"\mathbf{x}_{\mathrm{B}}"
CHORD = tinted("accent", f"{XA} - {XB}")
R, DELTA = tinted("r", "r"), tinted("offset", r"\Delta")
SYMBOLS = {"A": XA, "B": XB, "P": r"\mathrm{P}", "p": r"\mathbf{p}", PROBE: X}


def _prml(number: str) -> str:
    return r"\quad " + tinted("muted", rf"\text{{({number})}}")


def _lines(*lines: str) -> str:
    return "\n".join(line for line in lines if line)


def _score(scene: Scene, name: str, x: Array) -> str:
    line = scene.line
    return f"$y({name}) = {substitution(line.w, x, line.w0)} = {short(scene.y(x))}$"


def perpendicular(scene: Scene) -> str:
    line, a, b = scene.line, scene.point("A"), scene.point("B")
    chord = difference(a, b)
    return _lines(
        tr("Both points are on the boundary, so (4.4) gives"),
        _score(scene, XA, a),
        _score(scene, XB, b),
        tr("Subtract one from the other, and $w_0$ cancels:"),
        f"${CHORD} = {vector(chord)}$",
        f"${W}^T({CHORD}) = {substitution(line.w, chord)} = {short(scene.y(a) - scene.y(b))}$",
        tr("So $\\mathbf{w}$ is perpendicular to every direction within the boundary."),
    )


def offset(scene: Scene) -> str:
    line, point = scene.line, scene.point("P")
    P, signed = SYMBOLS["P"], line.offset or 0.0
    value = tinted("offset", short(signed))
    if signed:
        side = (
            tr("It is positive: Q lies from O in the direction of $\\mathbf{w}$.")
            if signed > 0
            else tr("It is negative: Q lies from O against the direction of $\\mathbf{w}$.")
        )
    else:
        side = tr("The boundary passes through the origin.")
    return _lines(
        tr("P is on the boundary, so $\\mathbf{w}^T\\mathrm{P} = -w_0$:"),
        f"${substitution(line.w, point)} = {short(-line.w0)}$",
        tr("OQ is the shadow of OP along $\\mathbf{w}$, wherever P is:"),
        rf"$\frac{{{W}^T{P}}}{{{NORM}}} = \frac{{{tinted('offset', '-w_0')}}}{{{NORM}}}"
        rf" = \frac{{{short(-line.w0)}}}{{{short(line.norm)}}} = {value}{_prml('4.5')}$",
        side,
        rf"$\mathrm{{Q}} = {vector(scene.foot(scene.origin))}$",
        *_school_distance(scene),
    )


def _school_distance(scene: Scene) -> tuple[str, ...]:
    line = scene.line
    if line.dimension not in (2, 3):
        return ()
    letters, constant = "abc"[: line.dimension], "abcd"[line.dimension]
    symbols = " + ".join(f"{letter}^2" for letter in letters)
    numbers = " + ".join(f"{bracketed(v)}^2" for v in line.w.tolist())
    return (
        tr("The school formula is the same, without the sign:"),
        rf"$|{constant}|/\sqrt{{{symbols}}} = |{short(line.w0)}|/\sqrt{{{numbers}}}"
        f" = {short(abs(line.offset or 0.0))}$",
    )


def distance(scene: Scene) -> str:
    line, x = scene.line, scene.point(PROBE)
    y, r, foot = scene.y(x), scene.r(x), scene.foot(x)
    return _lines(
        tr("$\\mathbf{x}$ is point {n}, which is selected.", n=scene.selected[0] + 1) if scene.selected else "",
        tr("Go to the foot $\\mathbf{x}_{\\perp}$, then $r$ along $\\mathbf{w}$:"),
        rf"${X} = {FOOT} + {R}\,\frac{{{W}}}{{{NORM}}}{_prml('4.6')}$",
        tr("Since $y(\\mathbf{x}_{\\perp}) = 0$, this gives $y(\\mathbf{x}) = r\\|\\mathbf{w}\\|$:"),
        _score(scene, X, x),
        rf"${R} = \frac{{y({X})}}{{{NORM}}} = \frac{{{short(y)}}}{{{short(line.norm)}}}"
        rf" = {tinted('r', short(r))}{_prml('4.7')}$",
        f"${FOOT} = {vector(foot)}$",
        rf"${R}\,{W}/{NORM} = {tinted('r', vector(difference(x, foot)))}$",
        tr("Their sum is {x}.", x=f"${X} = {vector(x)}$"),
    )


def hesse(scene: Scene) -> str:
    line, x, p = scene.line, scene.point(PROBE), scene.point("p")
    n, P, r = line.normal, SYMBOLS["p"], tinted("r", short(scene.r(x)))
    return _lines(
        tr("Divide (4.4) by $\\|\\mathbf{w}\\|$ to get {form}, with", form=f"${N}^T{X} - {DELTA} = 0$"),
        f"${N} = {W}/{NORM} = {vector(n)}$",
        f"${DELTA} = -w_0/{NORM} = {tinted('offset', short(line.offset))}{_prml('4.5')}$",
        tr("Any $\\mathbf{p}$ on the boundary has $\\mathbf{n}^T\\mathbf{p} = \\Delta$, so the left side is"),
        f"${N}^T({X} - {P}) = {substitution(n, difference(x, p))} = {r}$",
        tr("That is the signed distance $r$ of $\\mathbf{x}$ (4.7), wherever $\\mathbf{p}$ is."),
    )


def levels(scene: Scene) -> str:
    norm = scene.line.norm
    return _lines(
        tr("By (4.7), the points where $y(\\mathbf{x}) = k$ are at $r = k/\\|\\mathbf{w}\\|$."),
        tr("So $y$ grows by 1 over a distance of"),
        rf"$\frac{{1}}{{{NORM}}} = \frac{{1}}{{{short(norm)}}} = {short(1 / norm)}$",
        tr(
            "Scale the weights up, and the levels crowd while the boundary stays. "
            "The sign of $y$ is the class, and its size is the strength."
        ),
    )
