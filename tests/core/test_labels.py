import numpy as np
import pytest

from hyperplane_gui.core.labels import MISSING, UNCHOSEN, Labels
from hyperplane_gui.text.language import Refusal


def labels(*texts):
    return Labels.of_texts(texts, np.arange(len(texts)))


@pytest.mark.parametrize(
    ("negative", "positive"),
    [("0", "1"), ("no", "Yes"), ("9", "10"), ("−1", "+1"), ("-", "+"), ("不合格", "合格"), ("FALSE", "true")],
)
def test_the_greater_of_two_labels_is_positive(negative, positive):
    found = labels(positive, negative).classes()
    assert (found.names, found.codes.tolist()) == ((negative, positive), [1, 0])


def test_spellings_of_one_label_are_one_class():
    found = labels("Yes", " yes ", "ＹＥＳ", "yes.", "1", "1.0", "+1", "é", "e\u0301")
    assert (found.names, found.codes.tolist()) == (("1", "Yes", "é"), [1, 1, 1, 1, 0, 0, 0, 2, 2])


def test_one_class_is_set_against_the_rest_or_against_another():
    three = Labels.of_texts(("a", "b", "c"), np.array([0, 1, 2, MISSING]))
    assert three.classes("B").names == ("the rest", "b")
    assert three.classes("B").codes.tolist() == [0, 1, 0, MISSING]
    assert three.classes("a", "c").codes.tolist() == [1, UNCHOSEN, 0, MISSING]
    assert three.classes(None, "c").codes.tolist() == [1, 1, 0, MISSING]
    assert labels("a", "b").classes("a").names == ("b", "a")


def test_a_lone_label_keeps_its_side():
    assert [labels(text).classes().codes[0] for text in ("1", "0", "-1", "cat")] == [1, 0, 0, 1]


def test_a_rare_number_is_found_though_the_sample_misses_it():
    values = np.zeros(5000)
    values[[1, 2]] = 7, np.nan
    found = Labels.of_numbers(values)
    assert (found.names, found.codes[:4].tolist()) == (("0", "7"), [0, 1, MISSING, 0])


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: labels("a", "b").classes("c"), "are: a, b"),
        (lambda: labels("a", "b").classes("a", "A"), "must differ"),
        (lambda: labels(*"abcdefghijk").classes(), "limit is 10"),
        (lambda: Labels.of_numbers(np.arange(20_000.0)), "regression"),
    ],
)
def test_refusals_name_the_cause(attempt, cause):
    with pytest.raises(Refusal, match=cause):
        attempt()
