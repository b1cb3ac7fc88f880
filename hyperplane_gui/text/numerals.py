"""Numbers as people read and type them."""

import math
import re
import unicodedata

from hyperplane_gui.text.language import Refusal, tr

# Products of two such numbers, summed over millions of rows, stay finite.
LARGEST = 1e100
MINUS = "−"
NOTHING = "—"  # stands for a value that does not exist, such as a distance when w = 0
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?"


def subscript(n: int) -> str:
    return str(n).translate(_SUBSCRIPTS)


def superscript(n: int) -> str:
    return str(n).translate(_SUPERSCRIPTS)


def short(x: float | None, digits: int = 6) -> str:
    """At most `digits` significant digits and no trailing zeros, for arithmetic to check by hand: −1.5, 4.47214."""
    if x is None or not math.isfinite(x):
        return NOTHING
    whole = 10**digits > abs(x) >= 1e-4 or x == 0 or not 1 <= abs(x) < 1e9
    text = f"{x + 0.0:.{digits}g}" if whole else f"{x:.0f}"
    return re.sub(r"e\+?(-?)0*", r"e\1", text).replace("-", MINUS)


def fixed(x: float | None, places: int = 3) -> str:
    """A fixed number of decimals, so that digits do not jitter. A number that would read as 0 keeps its digits."""
    if x is None or not math.isfinite(x):
        return NOTHING
    if x != 0 and not 10.0 ** (1 - places) <= abs(x) < 1e7:
        return short(x, max(places, 2))
    return f"{x + 0.0:.{places}f}".replace("-", MINUS)


def bracketed(x: float, digits: int = 6) -> str:
    """`short`, in brackets when negative, for use as a factor."""
    return f"({short(x, digits)})" if x < 0 else short(x, digits)


def parse(text: str) -> float:
    """Read a typed number: full-width digits, a real minus sign and fractions such as 1/3 included."""
    plain = re.sub("[−ー‐–]", "-", unicodedata.normalize("NFKC", text)).replace("。", ".").replace("・", "/").strip()
    found = re.fullmatch(rf"({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?", plain, re.ASCII)
    if not found or float(found[2] or 1) == 0 or re.search("[²³¹⁰-₉¼-¾⅐-⅞]", text):  # NFKC would make 2² into 22
        raise Refusal(tr("“{text}” is not a number. Type one such as −1.5, 2e3 or 1/3.", text=text.strip()[:40]))
    x = float(found[1]) / float(found[2] or 1)
    if re.match("[^eE]*[1-9]", found[1]) and not 1 / LARGEST <= abs(x) <= LARGEST:
        raise Refusal(tr("“{text}” is out of range. Sizes from 1e−100 to 1e100 work.", text=text.strip()[:40]))
    return x + 0.0
