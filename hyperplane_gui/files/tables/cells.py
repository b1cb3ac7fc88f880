"""What one cell says: a number in some country's spelling, a missing value, or text."""

import re
from collections import Counter
from collections.abc import Iterable

# Missing in any column. The second set is missing only among numbers: "-" and "none" are fair labels.
BLANKS = frozenset(("", "na", "n/a", "nan", "-nan", "<na>", "null", "?", "欠損", "欠測"))
GAPS = frozenset(("-", "--", "---", "—", "―", ".", "..", "...", "none", "n.a.", "missing", "×", "///"))
TRUTHS = {"true": 1.0, "false": 0.0, "wahr": 1.0, "falsch": 0.0}
# Units that change a number's size, so that 0.3 beside 12% cannot be read on one scale with it.
SCALES = ("%", "‰", "k", "K", "M", "千", "万", "百万", "億")
_ERROR = re.compile(r"#(n/a|div/0!|value!|ref!|name\?|num!|null!|spill!|calc!|nv|wert!|bezug!|zahl!)")
_DATE = re.compile(r"\d\d?\.\d\d?\.(\d\d){1,2}|\d{4}\.\d\d?\.\d\d?")
_GUARD = re.compile("^'(?=[=+@＝＋－＠\\t\\n-])")
# Not NFKC, which would turn 10² into 102.
_TO_ASCII: dict[int, int | None] = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TO_ASCII |= str.maketrans("−‐‑–ー’￥\u00a0\u2009\u202f\u3000", "-----'¥    ", "\u200b\ufeff")


def _spelling(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|\d+)"
    return re.compile(rf"[+-]?(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][+-]?\d+)?", re.ASCII)


_SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}
_TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}
_WITH_UNIT = re.compile(r"([+-]?)([$€£¥\\]?) ?([+-]?\d(?:[\d.,' ]*\d)?) ?((?:[^\d\s.,+()¹²³⁰-₉¼-¾-][^\d\s]{0,5})?)")
_NEARLY = re.compile(r"[^\w#]{0,2}\d[\d.,' ]*(?:[dD][+-]?\d+)?\W{0,2}|[+-]?\d+/\d+")


def plain(cell: str) -> str:
    """Without full-width forms, typographic minus signs and surrounding spaces."""
    return (cell if cell.isascii() else cell.translate(_TO_ASCII)).strip()


def as_meant(cell: str) -> str:
    """Text without its surrounding spaces, or the apostrophe that keeps a spreadsheet from taking it for a formula."""
    return _GUARD.sub("", cell.strip()).strip()


def number(text: str, decimal: str) -> float | None:
    """The value of a `plain` cell, where the decimal mark is "." or ","."""
    return float(text.translate(_TO_PYTHON[decimal])) if _SPELLINGS[decimal].fullmatch(text) else None


def split_unit(text: str) -> tuple[str, str]:
    """The digits and the unit of a `plain` cell such as "5.1 cm" or "$3"; other cells have the unit ""."""
    found = _WITH_UNIT.fullmatch(text)
    return (found[1] + found[3], found[2] + found[4]) if found else (text, "")


def is_number(cell: str) -> bool:
    """Whether the cell is a number in any spelling, with or without a unit."""
    text = plain(cell)
    if _SPELLINGS["."].fullmatch(text):
        return True
    return any(spelling.fullmatch(split_unit(text)[0]) for spelling in _SPELLINGS.values())


def resembles_number(cell: str) -> bool:
    """Also true of "(1.5)", "▲3" and "<0.1": not safe to read, but not to be passed over as words either."""
    return (
        is_number(cell) or is_truth(cell) or bool(_NEARLY.fullmatch(plain(cell)) and not _DATE.fullmatch(plain(cell)))
    )


def is_truth(cell: str) -> bool:
    return plain(cell).lower() in TRUTHS


def is_blank(cell: str) -> bool:
    text = plain(cell).lower()
    return text in BLANKS or bool(_ERROR.fullmatch(text))


def is_gap(cell: str) -> bool:
    return is_blank(cell) or plain(cell).lower() in GAPS


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that most cells prove. "1,5" and "1.234,5" prove a comma; "12" and "1,234" prove nothing."""
    votes: Counter[str] = Counter()
    for cell in cells:
        text = split_unit(plain(cell))[0]
        fitting = [mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(text)]
        if len(fitting) == 1:
            votes[fitting[0]] += 1
    return votes.most_common(1)[0][0] if votes else None


def shared_unit(cells: Iterable[str]) -> str:
    """The unit written beside most of the cells."""
    units = Counter(split_unit(plain(cell))[1] for cell in cells if not is_gap(cell))
    return next((unit for unit, count in units.items() if 2 * count > units.total()), "")
