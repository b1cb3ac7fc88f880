"""Long files, limits, and bytes that nobody meant."""

import random
from contextlib import suppress

import numpy as np
import pytest

from hyperplane_gui.core.progress import Cancelled, listening
from hyperplane_gui.files.tables import body, reading, records
from hyperplane_gui.files.tables.layout import find_layout
from hyperplane_gui.text.language import Refusal


@pytest.mark.parametrize(
    ("separator", "decimal", "labels"),
    [(",", ".", "01"), (",", ".", "ab"), (";", ",", "01"), ("\t", ".", ('"a"', '"b"')), ("   ", ".", "ab")],
)
def test_many_blocks_give_the_exact_numbers_and_rows(read, monkeypatch, separator, decimal, labels):
    monkeypatch.setattr(reading, "BLOCK", 1)
    rng = np.random.default_rng(1)
    X, t = rng.normal(size=(2000, 2)) * 10.0 ** rng.integers(-20, 20, (2000, 2)), rng.integers(0, 2, 2000)
    rows = [[*(repr(x).replace(".", decimal) for x in X[i].tolist()), labels[t[i]]] for i in range(2000)]
    rows[700][1], rows[1200], rows[1500] = "NA", [""], ["# 1", "2", "0"]
    found = read("\n".join(map(separator.join, [["a", "b", "t"], *rows])))
    used = np.delete(np.arange(2000), [700, 1200, 1500])
    assert np.array_equal(found.data.X, X[used])
    assert np.array_equal(found.data.targets, t[used])
    assert (found.rows.tolist(), found.dropped.tolist()) == ((used + 2).tolist(), [702])


@pytest.mark.parametrize("seed", range(24))
def test_short_cuts_change_nothing(monkeypatch, seed):
    rng = random.Random(seed)
    separator, decimal = [(",", "."), (";", ","), ("\t", "."), (" ", ".")][seed % 4]
    kinds = [("1.5", "-2", "3e-5"), ("7", "0.25"), ("a", "b", '"a"')[: 2 + seed % 2], ("TRUE", "FALSE"), ("a", "x.y")]
    kinds = rng.sample(kinds[: 3 + seed % 3], 3 + seed % 3)
    odd = ("", "", "NA", "?", "a", "-", "7", '"a,b"', 'a"b"')[: 4 + seed % 6]
    rows = [[rng.choice(odd if rng.random() < 0.02 else kind) for kind in kinds] for _ in range(600)]
    rows[rng.randrange(600)] = [""] * len(kinds)
    lines = [separator.join(row).replace(".", decimal) + "\n" for row in rows]
    layout = find_layout(list(records.records("".join(lines), separator)), False, separator)

    def table():
        filled = body.Body(layout, None, separator)
        for start in range(0, 600, 10):
            filled.add_text("".join(lines[start : start + 10]), start + 1)
        found = filled.table()
        return found.rows.tolist(), found.skipped, [[c.cell(i) for i in range(len(found))] for c in found.columns]

    quick = table()
    monkeypatch.setattr(body.Body, "_add_regular", lambda *_: 0)
    assert quick == table()


@pytest.mark.parametrize("separator", ", ")
def test_a_long_row_is_split_in_pieces(read, monkeypatch, separator):
    monkeypatch.setattr(records, "PIECE", 5)
    data = read("10 20 30 40 50 60\n0 1 0 1 0 1\n".replace(" ", separator), transpose=True).data
    assert data.X[:, 0].tolist() == [10, 20, 30, 40, 50, 60]


def test_a_decimal_comma_far_down_is_read(read):
    assert read("a;t\n" + "1;0\n" * 50_000 + "2,5;1\n").data.X[-1, 0] == 2.5


def test_a_change_of_decimal_mark_far_down_is_refused(read):
    with pytest.raises(Refusal, match="column 1"):
        read("a;t\n" + "1.125;0\n" * 20_000 + "2,5;1\n" * 40_000)


def test_a_column_of_many_different_names_is_passed_over(read):
    found = read("id,x,t\n" + "".join(f"p{i},{i},{i % 2}\n" for i in range(11_000)))
    assert (found.data.features, len(found.data)) == (("x",), 11_000)


def test_reading_reports_its_progress_and_can_be_cancelled(read):
    text, seen = "0.5,1.5,1\n" * 100_000, []
    with listening(seen.append):
        read(text)
    fractions = [done for done in seen if done is not None]
    assert fractions == sorted(fractions)
    assert len(fractions) > 5
    assert fractions[-1] == 1

    def cancel(done):
        if done and done > 0.3:
            raise Cancelled

    with listening(cancel), pytest.raises(Cancelled):
        read(text)


@pytest.mark.parametrize(
    ("row", "count", "cause"),
    [
        ("1,0", 5_000_100, "more rows"),
        ("1," * 1500 + "0", 3, "more features"),
        ("1 999999999:1", 2, "more features"),
        ("1 1:1 1000:1", 51_000, "more cells"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_table_past_a_limit_is_refused_before_its_rows_are_read(read, monkeypatch, row, count, cause):
    monkeypatch.delattr(body.Body, "add_text")
    monkeypatch.delattr(reading, "read_libsvm")
    with pytest.raises(Refusal, match=cause):
        read(f"{row}\n" * count)


def test_a_table_at_the_limit_of_features_is_read(read):
    assert read(("0.5," * 1000 + "1\n") * 3).data.dimension == 1000


SEEDS = [
    "a,b,t\n1.5,2,x\n3,4,y\n5,6,x\n",
    "T\n\na;b\n1,5;2\n3;4.000\n",
    "1 1:2 3:4\n-1 2:1\n",
    '"a" "b"\n"1" 2 3\n"2" 4 5\n',
]
PIECES = [*',;\t |"#%\n\r\0-−.:e1９²①\ufeff', "NA", "1e999", "nan", "Total", "9" * 400, "\n\n", "sep=", "cm", "\x85"]


def fuzzed(rng):
    text = list(rng.choice(SEEDS))
    for _ in range(rng.randrange(1, 6)):
        at = rng.randrange(len(text) + 1)
        text[at : at + rng.choice((0, 0, 1, 3, 9))] = rng.choices(PIECES, k=rng.randrange(3))
    return "".join(text)


def test_fuzzed_text_gives_a_result_or_a_refusal(read):
    rng, results = random.Random(0), 0
    for _ in range(1500):
        form = {"transpose": rng.random() < 0.2, "header": rng.choice((None, None, True, False)), "encoding": "utf-8"}
        with suppress(Refusal):
            found = read(fuzzed(rng), **form)
            assert np.isfinite(found.data.X).all()
            assert len(found.rows) == len(found.data) > 0
            results += 1
    assert results > 300
