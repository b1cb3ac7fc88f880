"""A last row of sums, as a spreadsheet's AutoSum leaves it, with no label."""

import itertools

import numpy as np
import pytest

ROWS = "1.5,10\n2.5,12.25\n3,17\n4.125,19\n5,26\n"


@pytest.mark.parametrize("sums", ["16.125,84.25", "16.13,84.3"])
def test_it_is_passed_over_and_named(read, sums):
    found = read(f"x,t\n{ROWS}{sums}\n", task="regress")
    assert found.data.targets.tolist() == [10, 12.25, 17, 19, 26]
    assert found.notes[0].endswith("totals: 7.")


def test_it_makes_no_third_class(read):
    assert read("a,b,t\n1,2,0\n2,3,1\n3,1,1\n4,4,0\n5,2,1\n15,12,3\n").data.classes == ("0", "1")


@pytest.mark.parametrize("last", ["16.125,30", "6,84.25", "17,85"])
def test_a_far_point_stays(read, last):
    assert len(read(f"x,t\n{ROWS}{last}\n", task="regress").data) == 6


def test_a_row_with_a_label_stays(read):
    assert len(read("a,b,t\n1,2,no\n2,3,yes\n3,1,yes\n4,4,no\n5,2,yes\n15,12,no\n").data) == 6


def test_no_truth_table_or_straight_line_loses_its_last_row(read):
    corners = np.array([*itertools.product((0, 1), repeat=2)])
    tables = [np.c_[corners, outputs] for outputs in itertools.product((0, 1), repeat=4)]
    tables += [np.outer(range(first, first + n), (1, 2)) for first in range(-4, 3) for n in range(3, 9)]
    for table in tables:
        text = "\n".join(",".join(map(str, row)) for row in table)
        assert len(read(text, task="regress", features=("1",)).data) == len(table)
