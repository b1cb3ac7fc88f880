"""A last row of sums, as a spreadsheet's AutoSum leaves it, with no label."""

import pytest

ROWS = "1.5,10\n2.5,12.25\n3,17\n4.125,19\n5,26\n6,30\n7,33\n8,41\n"
POINTS = "1,2,{0}\n2,3,{1}\n3,1,{1}\n4,4,{0}\n5,2,{1}\n1,1,{0}\n2,2,{0}\n3,3,{0}\n"


@pytest.mark.parametrize("sums", ["37.125,188.25", "37,188", "37.125,188.25\n4.64,23.5", "4.64,23.5\n37.1,188"])
def test_it_is_passed_over_and_named(read, sums):
    found = read(f"x,t\n{ROWS}{sums}\n", task="regress")
    assert found.data.targets.tolist() == [10, 12.25, 17, 19, 26, 30, 33, 41]
    assert found.notes[0].endswith("totals (2): 10–11." if "\n" in sums else "totals (1): 10.")


def test_under_a_few_rows_it_is_kept_and_pointed_out(read):
    found = read("x,t\n1,2\n2,4\n3,6\n4,8\n10,20\n")
    assert len(found.data) == 5 and found.notes[0].startswith("Row 6 looks like a total")


def test_it_makes_no_third_class(read):
    assert read(f"a,b,t\n{POINTS.format(0, 1)}21,18,3\n").data.classes == ("0", "1")


@pytest.mark.parametrize(
    "rows",
    [
        ROWS + "37.125,50\n",
        ROWS + "9,188.25\n",
        ROWS + "38,189\n",
        POINTS.format("no", "yes") + "21,18,no\n",
        "0,0,0\n0,1,1\n1,0,0\n1,1,1\n",
        "1,2\n2,4\n3,6\n4,8\n10,20\n",
        "1,-1\n2,-1\n3,1\n4,1\n5,1\n15,1\n",
        "".join(f"{x},{int(x == 8)}\n" for x in range(1, 9)) + "36,1\n",
    ],
)
def test_a_far_point_stays(read, rows):
    assert len(read(rows).data) == rows.count("\n")
