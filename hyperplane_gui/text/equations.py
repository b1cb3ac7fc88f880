"""Vectors and linear expressions with their numbers filled in, as TeX."""

from collections.abc import Callable, Iterable, Sequence

from hyperplane_gui.text.numerals import bracketed, short

Number = Callable[[float], str]
W = r"\textcolor{w}{\mathbf{w}}"
NORM = rf"\|{W}\|"
MOST_TERMS = 6  # longer sums and vectors end in dots


def _cut(terms: list[str], total: int, dots: str) -> list[str]:
    return terms if total <= MOST_TERMS else [*terms[: MOST_TERMS - 2], dots]


def vector(values: Iterable[float], number: Number = short) -> str:
    """(1, −2)"""
    values = list(values)
    return "(" + ", ".join(_cut([number(v) for v in values[:MOST_TERMS]], len(values), r"\dots")) + ")"


def linear(w: Iterable[float], w0: float | None, symbols: Sequence[str], number: Number = short) -> str:
    """1 x₁ − 2 x₂ + 3. Every weight is written, zeros and ones too, so that each can be found."""
    w = list(w)
    terms = [rf"{'−' if v < 0 else '+'} {number(abs(v))}\,{x}" for v, x in zip(w[:MOST_TERMS], symbols, strict=False)]
    terms = _cut(terms, len(w), r"+ \cdots")
    if w0 is not None:
        terms.append(f"{'−' if w0 < 0 else '+'} {number(abs(w0))}")
    return " ".join(terms).removeprefix("+ ")


def substitution(w: Iterable[float], x: Iterable[float], w0: float | None = None) -> str:
    """1 × 0.5 + (−2) × 3 − 1.5: the arithmetic of wᵀx + w0."""
    pairs = list(zip(w, x, strict=True))
    terms = [rf"{bracketed(a)} \times {bracketed(b)}" for a, b in pairs[:MOST_TERMS]]
    bias = "" if w0 is None else f" {'−' if w0 < 0 else '+'} {short(abs(w0))}"
    return " + ".join(_cut(terms, len(pairs), r"\cdots")) + bias
