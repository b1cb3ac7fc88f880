"""From the labels that people write to the classes that a model separates."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.dataset import MAX_CLASSES, TWO_CLASSES
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import MINUS

MAX_LABELS = 10_000
_TRUTHS = {"true": "1", "false": "0", "1": "true", "0": "false"}
MISSING, UNCHOSEN = -1, -2  # in place of a class: the row has no label, or one that was not asked for


def folded(text: str) -> str:
    """What is left of a name when letter case, character width and surrounding spaces do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def listed(names: Sequence[str], most: int = 12) -> str:
    """Names for a message of one line."""
    shown = [" ".join(name.split())[:40] for name in names[:most]]
    return ", ".join([*shown, "…"] if len(names) > most else shown)


def number_label(x: float) -> str:
    return repr(float(x) + 0.0).removesuffix(".0")


def label_rank(label: str) -> tuple[float, str]:
    """Equal for labels of one class, and greater for the class that is positive by default."""
    text = folded(label).replace(MINUS, "-")
    try:
        if "_" not in text and math.isfinite(number := float(text)):
            return number, ""
    except ValueError:
        pass
    # "+" comes before "-" in Unicode, but nobody means it as the negative class.
    return math.inf, "!" if text == "-" else text.rstrip(".。\0")


@dataclass(frozen=True, eq=False)
class Labels:
    """Distinct names in rising order, and for each row an index into them, or a negative mark."""

    names: tuple[str, ...]
    codes: Array

    @classmethod
    def of_texts(cls, texts: Sequence[str], codes: Array) -> "Labels":
        """Merge the spellings of each class under the first one, and forget the texts that no row uses."""
        used = np.flatnonzero(np.bincount(codes + 1, minlength=len(texts) + 1)[1:]).tolist()
        check_label_count(len(used))
        ranks = [label_rank(texts[i]) for i in used]
        spelling = {rank: texts[i].strip() for rank, i in zip(ranks[::-1], used[::-1], strict=True)}
        order = {rank: k for k, rank in enumerate(sorted(spelling))}
        renumbered = np.full(len(texts) + 1, MISSING, np.int16)
        renumbered[used] = [order[rank] for rank in ranks]
        return cls(tuple(spelling[rank] for rank in order), renumbered[codes])

    @classmethod
    def of_numbers(cls, values: Array, unit: str = "") -> "Labels":
        """NaN is a missing label."""
        # Labels are few, so a sample usually holds them all, and a comparison for each is much faster than a sort.
        known = ~np.isnan(values)
        distinct = np.unique(values[:: len(values) // 1000 + 1])
        distinct, codes = distinct[~np.isnan(distinct)], np.full(len(values), MISSING, np.int16)
        for k, label in enumerate(distinct[:MAX_CLASSES]):
            codes += (values == label) * np.int16(k - MISSING)
        if len(unseen := values[known & (codes == MISSING)]):
            distinct = np.union1d(distinct, unseen)
            check_label_count(len(distinct))
            codes[known] = np.searchsorted(distinct, values[known])
        names = tuple(number_label(x) + unit for x in distinct)
        return cls(TWO_CLASSES if names == ("-1", "1") else names, codes)

    def among(self, rows: Array) -> "Labels":
        """The labels of the rows in a mask; the other rows count as missing."""
        return Labels.of_texts(self.names, np.where(rows, self.codes, MISSING))

    def __contains__(self, label: str) -> bool:
        return label_rank(label) in map(label_rank, self.names)

    def index(self, label: str) -> int:
        # To Python, R and Excel alike, True is 1 and False is 0.
        twin = _TRUTHS.get(folded(label), label)
        label = twin if label not in self and twin in self else label
        if label not in self:
            raise Refusal(
                tr("There is no class “{label}”. The classes are: {names}.", label=label, names=listed(self.names))
            )
        return [*map(label_rank, self.names)].index(label_rank(label))

    def classes(self, positive: str | None = None, negative: str | None = None) -> "Labels":
        """At least two classes: every label, or (negative, positive) with the rest standing in for one not named."""
        if positive is not None or negative is not None:
            return self._pair(*(None if label is None else self.index(label) for label in (negative, positive)))
        if len(self.names) == 1:
            return self._lone()
        if len(self.names) > MAX_CLASSES:
            message = tr(
                "The target has {count} different values ({names}), and the limit is {limit} classes. "
                "Choose another target or a positive class, or fit a regression.",
                count=len(self.names),
                names=listed(self.names, 5),
                limit=MAX_CLASSES,
            )
            raise Refusal(message)
        return self if self.names else Labels(TWO_CLASSES, self.codes)

    def _pair(self, negative: int | None, positive: int | None) -> "Labels":
        if negative == positive:
            raise Refusal(tr("The positive and the negative class must differ."))
        others = [name for k, name in enumerate(self.names) if k not in (negative, positive)]
        rest = others[0] if len(others) == 1 else tr("the rest")
        side = np.full(len(self.names) + 1, 0 if negative is None else 1 if positive is None else UNCHOSEN, np.int16)
        side[MISSING] = MISSING
        for code, k in enumerate((negative, positive)):
            if k is not None:
                side[k] = code
        return Labels(tuple(rest if k is None else self.names[k] for k in (negative, positive)), side[self.codes])

    def _lone(self) -> "Labels":
        number = label_rank(self.names[0])[0]
        pair = self._pair(0, None) if number <= 0 else self._pair(None, 0)
        return Labels(TWO_CLASSES, pair.codes) if abs(number) == 1 else pair


def check_label_count(count: int) -> None:
    if count > MAX_LABELS:
        message = tr(
            "The target has over {limit} different values, so they are not classes. "
            "Choose another target, or fit a regression.",
            limit=f"{MAX_LABELS:,}",
        )
        raise Refusal(message)
