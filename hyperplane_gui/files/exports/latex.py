"""Prose with formulas (see `text.tex`) as LaTeX that needs only amsmath, and the model's equation in full."""

import re
from collections.abc import Sequence

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import plain_names
from hyperplane_gui.core.multiclass.machine import pairs
from hyperplane_gui.text import equations, tex
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.problem import problem_of

_NAMES = """αalpha βbeta γgamma δdelta εvarepsilon ηeta θtheta λlambda μmu ξxi πpi ρrho σsigma τtau ϕphi φphi ΔDelta
ΦPhi ΣSigma ∇nabla ∂partial ∞infty ⊥perp ·cdot ×times ≤le ≥ge ≠ne ≈approx ∝propto ±pm →to ←gets ↑uparrow
↓downarrow ⇒Rightarrow ∈in ⋯cdots …dots √surd ✓surd ✗times ●bullet ▲triangle ★star"""
_SIGNS = {name[0]: f"\\{name[1:]} " for name in _NAMES.split()} | {"−": "-", "‖": r"\|", "ᵀ": "^T", "′": "'"}
_IN_TEXT = {r"\\": r"\textbackslash{}", r"\*": "*", r"\^": r"\^{}", r"\~": r"\~{}", "—": "---"}
_IN_TEXT |= {sign: "\\" + sign for sign in "%&#_"} | {sign: f"${sign}$" for sign in "<>|"}
_WIDEST = 80  # characters
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789" * 2 + "-")
_TOKEN = re.compile(r"\\textcolor\{#?\w+\}|\\text\{|\\.|\*\*|(?<=[0-9])e[−-]?[0-9]+|[₀-₉]+|[⁰¹²³⁴-⁹⁻]+|.")


def latex(prose: str) -> str:
    """Each line is a paragraph, and a line that is one formula is displayed. Colours are left out.

    A formula too long for the page stays in its paragraph, where TeX can break it.
    """
    lines = re.split(r"\n|(?<=\$)\s{2,}(?=\$)", tex.with_notation(prose))
    return "\n\n".join(filter(None, map(_paragraph, lines)))


def _paragraph(line: str) -> str:
    written = _line(line).strip()
    fits = "\\frac" in line or len(tex.plain(line)) <= _WIDEST
    return re.sub(r"^\$([^$]*)\$$", r"\\[ \1 \\]", written) if fits else written


def _line(line: str) -> str:
    out, math, bold = "", False, False
    groups: list[tuple[bool, str]] = []  # for each open brace: the mode outside it, and what closes it
    for token in _TOKEN.findall(line):
        if token.startswith(r"\textcolor"):
            continue
        if token == "$":
            out, math = out + token, not math
        elif token == "**" and not math:
            out, bold = out + ("}" if bold else r"\textbf{"), not bold
        elif token in ("{", r"\text{"):
            groups.append((math, "}" * math))  # in prose, braces only ever carry a colour
            out, math = out + token * math, math and token == "{"
        elif token == "}" and groups:
            math, closing = groups.pop()
            out += closing
        elif (sign := _sign(token, math)) and not math:
            out += f"${sign.strip()}$"
        elif token.isspace():
            out += " "
        else:
            out += sign or (_IN_TEXT.get(token, token) if not math else r"\text{---}" if token == "—" else token)
    return re.sub(" +", " ", re.sub(r"(?<!\\)\$\$", "{}", out))


def _sign(token: str, math: bool) -> str:
    """The formula for a character that plain TeX lacks, or for an exponent such as the e−5 of 2e−5."""
    if token[0] == "e" and len(token) > 1:
        return rf"\times 10^{{{token[1:].replace('−', '-')}}}" if math else ""
    if (digits := token.translate(_DIGITS)) != token:
        return f"{'_' if '₀' <= token[0] <= '₉' else '^'}{{{digits}}}"
    return _SIGNS.get(token, "")


def equation(name: str, weights: Array, symbols: Sequence[str]) -> str:
    """Prose with every term, where the window would end in dots."""
    terms = [equations.linear([w], None, [x]) for w, x in zip(weights[1:].tolist(), symbols, strict=True)]
    terms.append(equations.linear([], float(weights[0]), []))
    body = " ".join(term if term[0] == "−" else f"+ {term}" for term in terms).removeprefix("+ ")
    x = "x" if list(symbols[:1]) == ["x"] else r"\mathbf{x}"
    return f"${name}({x}) = {body}$"


def discriminants(state: Classification) -> str:
    symbols, K = problem_of(state).symbols, len(state.data.classes)
    if machine := state.machine:
        versus = machine.scheme == "one-versus-one"
        names = [f"{k + 1},{j + 1}" for j, k in pairs(K)] if versus else [str(k + 1) for k in range(K)]
        return "\n".join(equation(f"y_{{{n}}}", w, symbols) for n, w in zip(names, machine.W, strict=True))
    written = equation("y", state.line.weights, symbols)
    if state.scaling and not state.basis:
        written += "\n" + equation("y", state.raw_line.weights, plain_names(state.data.dimension))
    return written
