"""A block of plain rows, read in one library call. Its few labels and gaps are first replaced by numbers."""

from collections.abc import Sequence

import numpy as np

from hyperplane_gui.core.labels import MISSING
from hyperplane_gui.files.tables.column import COMMON_BLANKS, ColumnBuilder, plain_numbers

# Word k is written as this plus k: a whole number that a float holds exactly, and that no table has by chance.
_FIRST = 8_675_309_271_828_100
_MOST_WORDS = 24  # each costs a pass over the text


class Bulk:
    """Fills the `builders` just as their own `add` would, or else leaves them as they are."""

    def __init__(self, builders: Sequence[ColumnBuilder], numeric: Sequence[int], separator: str) -> None:
        self._builders, self._numeric, self._separator = builders, numeric, separator
        self._worded = [j for j in range(len(builders)) if j not in numeric]
        self._gaps: list[str] = []  # the spellings of a missing value met of late; others are not looked for
        self._twice: set[str] = set()  # words met side by side, where they share a comma and one pass misses some

    def add(self, text: str, count: int) -> bool:
        """`text` has `count` full rows. Say whether they were added."""
        separator, builders = self._separator, self._builders
        marks = {builders[j].plain_mark for j in self._numeric}
        foreign = "." if marks == {","} else ","
        if marks not in ({"."}, {","}) or not separator.isascii() or (foreign != separator and foreign in text):
            return False
        if sum(len(builder.texts) for builder in builders) > _MOST_WORDS:
            return False
        to_json = bytes.maketrans(f",\n{separator}".encode(), b".,,")
        words = list(dict.fromkeys((*self._gaps, *(word for builder in builders for word in builder.texts))))
        cells = numbers = b"," + text.encode().translate(to_json)

        def cell(word: str) -> bytes:
            return b",%s," % word.encode().translate(to_json)

        for k, word in enumerate(words):
            # A quoted word that holds the separator is not in this block, and would match two cells.
            if separator in word or "\n" in word or foreign in word:
                continue
            for _ in range(2 if word in self._twice else 1):
                numbers = (b",%d," % (_FIRST + k)).join(numbers.split(cell(word)))  # `replace` would search twice
        if (values := plain_numbers(numbers[1:-1], count * len(builders))) is None:
            self._gaps = [gap for gap in COMMON_BLANKS if (gap or separator != " ") and cell(gap) in cells]
            self._twice |= {word for word in words if cell(word) in numbers}
            return False
        return self._hand_out(values.reshape(count, -1).T.copy(), words)

    def _hand_out(self, columns: np.ndarray, words: list[str]) -> bool:
        is_word = (columns >= _FIRST) & (columns < _FIRST + len(words))
        if "" in words and is_word[:, columns[-1] == _FIRST + words.index("")].all(axis=0).any():
            return False  # an empty row, or a remark
        codes = np.full(columns.shape, MISSING, np.int16)
        if not is_word[self._worded].all():
            return False
        for j in np.flatnonzero(is_word.any(axis=1)).tolist():
            builder, places = self._builders[j], np.flatnonzero(is_word[j])
            which = (columns[j].take(places) - _FIRST).astype(np.intp)
            if not np.array([word in builder.texts or word in self._gaps for word in words]).take(which).all():
                return False
            codes[j, places] = np.array([builder.texts.get(word, MISSING) for word in words]).take(which)
            columns[j, places] = np.nan
        for builder, values, texts in zip(self._builders, columns, codes, strict=True):
            builder.add_numbers(values, texts)
        return True
