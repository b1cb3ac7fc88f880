"""Writing to a terminal or a pipe, whatever its encoding."""

import re
import sys
import time
import unicodedata
from collections.abc import Sequence
from typing import TextIO

from hyperplane_gui.text.language import tr

_PLAIN = {"−": "-", "–": "-", "—": "-", "‖": "|", "·": "*", "“": '"', "”": '"', "’": "'", "²": "^2", "³": "^3"}
_PLAIN |= {"η": "eta", "λ": "lambda", "φ": "phi", "±": "+/-", "≤": "<="}
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def write(text: str, stream: TextIO) -> None:
    """Print a line. A user's text cannot steer the terminal, and signs that the encoding lacks are spelt out."""
    encoding = stream.encoding or "utf-8"

    def spelt(sign: re.Match[str]) -> str:
        forms = (sign[0], _PLAIN.get(sign[0], unicodedata.normalize("NFKC", sign[0])))
        return next((form for form in forms if form.encode(encoding, "ignore")), "?")

    text = re.sub("[^\x00-\x7f]", spelt, _CONTROLS.sub("?", text))
    print(text.encode(encoding, "replace").decode(encoding), file=stream, flush=True)


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 - bool(unicodedata.combining(c)) for c in text)


def aligned(rows: Sequence[Sequence[str]], left: int = 0) -> list[str]:
    """Lines of a table. The first `left` columns are set to the left, and the others to the right."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [max(map(_columns, column)) for column in zip(*rows, strict=True)]

    def padded(j: int, cell: str) -> str:
        space = " " * (widths[j] - _columns(cell))
        return cell + space if j < left else space + cell

    return ["  " + "  ".join(padded(j, cell) for j, cell in enumerate(row)).rstrip() for row in rows]


class Progress:
    """Shows on a terminal how far work has come, once it has taken long enough for anyone to wonder."""

    def __init__(self) -> None:
        self._next, self._shown = time.monotonic() + 0.5, False

    def __call__(self, done: float | None) -> None:
        if time.monotonic() > self._next and sys.stderr.isatty():
            self._next, self._shown = time.monotonic() + 0.1, True
            share = "" if done is None else f"{done:.0%}"
            print(f"\r{tr('Working (Ctrl+C cancels)')} {share:4}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._shown:
            print(f"\r{' ' * 50}\r", end="", file=sys.stderr, flush=True)
