r"""Prose with formulas, as Qt rich text. Formulas are a small part of TeX, so one source serves screen and LaTeX.

Prose is plain text with `$formulas$`, `**bold**`, `\textcolor{role}{…}` and line breaks. Formulas know `^`, `_`,
groups, the names in `_SYMBOLS`, and `\mathbf \boldsymbol \mathrm \text \textcolor \frac \sqrt \boxed`,
`\bm \mathcal \mathbb`, and the accents in `_ACCENTS`.
Nothing passes through as HTML, so no text can load or run anything. `w_0` follows the notation setting;
write `w_{0}` for the symbol itself.
"""

import html
import re
import unicodedata
from functools import lru_cache

from hyperplane_gui import theme

SERIF = ("STIX Two Text", "STIX", "STIXGeneral", "Cambria", "Times New Roman", "Liberation Serif", "DejaVu Serif")
_OPEN_MATH = '<span style="font-size:large;font-family:' + ",".join(f"'{name}'" for name in SERIF) + '">'
_SYMBOLS = dict(
    pair.split("=", 1)
    for pair in """alpha=α beta=β gamma=γ delta=δ epsilon=ε varepsilon=ε eta=η theta=θ lambda=λ mu=μ xi=ξ pi=π rho=ρ
    sigma=σ tau=τ phi=ϕ varphi=φ Delta=Δ Phi=Φ Sigma=Σ sum=Σ nabla=∇ partial=∂ infty=∞ perp=⊥ top=T cdot=· times=×
    le=≤ leq=≤ ge=≥ geq=≥ ne=≠ neq=≠ approx=≈ propto=∝ pm=± to=→ gets=← leftarrow=← rightarrow=→ Rightarrow=⇒ iff=⇔
    in=∈ dots=… ldots=… cdots=⋯ |=‖ lVert=‖ rVert=‖ mid=| circ=° left= right= big= !=""".split()  # noqa: SIM905
) | {",": "\u202f", ";": "\u00a0", " ": "\u00a0", "quad": "\u00a0" * 4, "qquad": "\u00a0" * 8}
_ACCENTS = {"tilde": "\u0303", "widetilde": "\u0303", "hat": "\u0302", "widehat": "\u0302", "bar": "\u0304"}
_ALPHABETS = {"mathcal": "SCRIPT", "mathbb": "DOUBLE-STRUCK"}
_WORDS = ("arg", "exp", "ln", "log", "sin", "cos", "tanh", "min", "max", "sign")
_RELATIONS, _OPERATORS = set("=<>≤≥≠≈∝→←⇒⇔∈"), set("+−×±·")
_LOWERED, _RAISED = "₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_PLAIN_DIGITS = str.maketrans(_LOWERED + _RAISED, "0123456789" * 2 + "−")
_TOKEN = re.compile(rf"\\[A-Za-z]+|\\.|\*\*|[0-9.]*[0-9]e[−-]?[0-9]+|[0-9.]+|[{_LOWERED}]+|[{_RAISED}]+|.", re.DOTALL)
_PLAIN_SPACES = str.maketrans("\u00a0\u202f", " \u2009")
_DEEPEST = 40


def escape(text: str) -> str:
    """A user's text, safe to put into prose."""
    return re.sub(r"([\\$*{}^_%&#~])", r"\\\1", text)


def tinted(role: str, source: str) -> str:
    """Prose or a part of a formula, in a colour of the theme."""
    return rf"\textcolor{{{role}}}{{{source}}}"


def with_notation(source: str) -> str:
    """The source with the bias written as the user likes it."""
    return source if theme.look.bias == "w_0" else re.sub(r"w_0|w₀", lambda _: f"{{{theme.look.bias}}}", source)


def rich(prose: str) -> str:
    """Qt rich text for prose. A line that is one formula has its fractions stacked."""
    return _rich(prose, theme.look.dark, theme.look.bias)


@lru_cache(maxsize=512)
def _rich(prose: str, _dark: bool, _bias: str) -> str:
    out, after_table = "", True
    for line in prose.split("\n"):
        reader = _Reader(line)
        text = reader.prose()
        out += text if reader.stacked or after_table else "<br>" + text
        after_table = reader.stacked
    return out


class _Reader:
    def __init__(self, line: str) -> None:
        self.tokens = _TOKEN.findall(line)[::-1]
        alone = self.tokens.count("$") == 2 and self.tokens[0] == self.tokens[-1] == "$"
        self.may_stack, self.stacked, self.depth = alone and r"\frac" in self.tokens, False, 0

    def prose(self, until: str = "") -> str:
        out = []
        self.depth += 1
        while self.tokens and (token := self.tokens.pop()) != until:
            if self.depth > _DEEPEST:
                out.append(html.escape(token))
            elif token == "$":
                out.append(self._formula())
            elif token == "**":
                out.append(f"<b>{self.prose('**')}</b>")
            elif token == r"\textcolor":
                colour = self._colour()
                self._take("{")
                out.append(f"{colour}{self.prose('}')}</span>")
            else:
                out.append(html.escape(token[1:] if len(token) == 2 and token[0] == "\\" else token))
        self.depth -= 1
        return "".join(out)

    def _formula(self) -> str:
        parts = self._row("$", top=self.may_stack)
        if not any(isinstance(part, tuple) for part in parts):
            return f"{_OPEN_MATH}{''.join(map(str, parts))}</span>"
        self.stacked = True
        above, below, run = "", "", ""
        rule = f"border-bottom:1px solid {theme.colour('ink')}"
        for part in [*parts, None]:
            if isinstance(part, str):
                run += part
                continue
            if run:
                above += f'<td rowspan=2 valign=middle style="white-space:pre">{_OPEN_MATH}{run}</span></td>'
            if part:
                above += f'<td align=center style="white-space:pre;{rule}">{_OPEN_MATH} {part[0]} </span></td>'
                below += f'<td align=center style="white-space:pre">{_OPEN_MATH}{part[1]}</span></td>'
            run = ""
        return f'<table cellspacing=0 style="border-collapse:collapse"><tr>{above}</tr><tr>{below}</tr></table>'

    def _row(self, until: str, style: str = "i", top: bool = False, tight: bool = False) -> list[str | tuple[str, str]]:
        parts: list[str | tuple[str, str]] = []
        operand = False  # whether a sign that comes next is binary
        while self.tokens and (token := self.tokens.pop()) != until:
            sign = "−" if token == "-" else _SYMBOLS.get(token[1:], "") if token[0] == "\\" else token
            if token == " ":
                continue
            if sign in _RELATIONS or sign in _OPERATORS:
                spaced = (sign in _RELATIONS or operand) and not tight
                gap = "\u2009" if sign == "·" else "\u00a0"
                parts.append(f"{gap}{html.escape(sign)}{gap if sign in '·×' else ' '}" if spaced else html.escape(sign))
                operand = False
            elif token == r"\frac" and top:
                parts.append((self._argument(style), self._argument(style)))
                operand = True
            else:
                parts.append(self._atom(token, style))
                operand = token not in ("(", "[", ",", ";", r"\quad", r"\;")
        return parts

    def _atom(self, token: str, style: str, tight: bool = False) -> str:
        if self.depth > _DEEPEST:
            return html.escape(token)
        self.depth += 1
        out = self._command(token, style) if token[0] == "\\" else self._character(token, style, tight)
        self.depth -= 1
        return out

    def _character(self, token: str, style: str, tight: bool) -> str:
        if token == "{":
            return "".join(map(str, self._row("}", style, tight=tight)))
        if token in "^_":
            tag = "sup" if token == "^" else "sub"
            transposed = self._take("T") if tag == "sup" else False
            return f"<{tag}>{'T' if transposed else self._argument('i', tight=True)}</{tag}>"
        if token[0] in _LOWERED + _RAISED:
            tag = "sub" if token[0] in _LOWERED else "sup"
            return f"<{tag}>{token.translate(_PLAIN_DIGITS)}</{tag}>"
        if token == "w" and theme.look.bias != "w_0" and (self._take("₀") or self._take("_", "0")):
            return "".join(map(str, _Reader(theme.look.bias)._row("")))
        if token in ",;":
            return token + ("" if tight else " ")
        if token.isalpha() and style and not (style == "i" and ("Α" <= token <= "Ω" or token > "\u0400")):
            return f"<{style}>{token}</{style}>"
        return html.escape({"'": "′", "-": "−", "~": "\u00a0"}.get(token, token))

    def _command(self, token: str, style: str) -> str:
        match name := token[1:]:
            case "mathbf" | "boldsymbol" | "bm":
                return self._argument("b")
            case "mathrm" | "mathsf" | "operatorname":
                return self._argument("")
            case "text":
                self._take("{")
                return self.prose("}")
            case "textcolor":
                return f"{self._colour()}{self._argument(style)}</span>"
            case "frac" | "tfrac":
                return "/".join(_grouped(self._argument(style)) for _ in range(2))
            case "sqrt":
                return "√" + _grouped(self._argument(style))
            case "boxed":
                return f"<b>{self._argument(style)}</b>"
        if name in _ACCENTS:  # a combining mark, inside the tags of the last letter
            return re.sub(r"(?=(?:</\w+>)*$)", _ACCENTS[name], self._argument(style), count=1)
        if name in _ALPHABETS:
            return re.sub("[A-Z]", lambda found: _capital(_ALPHABETS[name], found[0]), self._argument(""))
        if name in _WORDS:
            return name + ("" if self.tokens[-1:] in (["("], ["_"], [r"\left"]) else "\u2009")
        symbol = _SYMBOLS.get(name, name)
        return f"<{style}>{symbol}</{style}>" if style and "α" <= symbol <= "ϕ" else html.escape(symbol)

    def _argument(self, style: str, tight: bool = False) -> str:
        while self._take(" "):
            pass
        if not self.tokens:
            return ""
        token = self.tokens.pop()
        if token[0].isdigit() and len(token) > 1 and token.isascii():  # as in TeX, x^23 raises the 2 alone
            token, rest = token[0], token[1:]
            self.tokens.append(rest)
        return self._atom(token, style, tight)

    def _colour(self) -> str:
        self._take("{")
        role = ""
        while self.tokens and (token := self.tokens.pop()) != "}":
            role += token
        return f'<span style="color:{theme.colour(role if theme.is_role(role) else "ink")}">'

    def _take(self, *wanted: str) -> bool:
        found = self.tokens[: -len(wanted) - 1 : -1] == list(wanted)
        if found:
            del self.tokens[-len(wanted) :]
        return found


def _capital(alphabet: str, letter: str) -> str:
    """Unicode had a few of these letters before it had the alphabets, and they kept their shorter names."""
    try:
        return unicodedata.lookup(f"MATHEMATICAL {alphabet} CAPITAL {letter}")
    except KeyError:
        return unicodedata.lookup(f"{alphabet} CAPITAL {letter}")


def _grouped(part: str) -> str:
    """In brackets if it is a sum or a product, as a fraction or a root on one line needs."""
    return f"({part})" if re.search("[\u00a0\u2009\u202f]", part) else part


def plain(prose: str) -> str:
    """The prose without formatting, for screen readers and plain labels."""
    return html.unescape(re.sub("<[^>]*>", "", rich(prose).replace("<br>", "\n"))).translate(_PLAIN_SPACES)
