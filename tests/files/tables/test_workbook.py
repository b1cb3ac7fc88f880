import datetime
import io
import random
from contextlib import suppress

import openpyxl
import pytest

from hyperplane_gui.text.language import Refusal


def workbook(**sheets):
    """Each sheet is given as its top left cell and its rows."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, ((top, left), rows) in sheets.items():
        sheet = book.create_sheet(name)
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                sheet.cell(top + i, left + j, cell)
    book.save(file)
    return file.getvalue()


DAY = datetime.date(2024, 1, 31)
ROWS = [["日付", "身長", "b", "合否"], [DAY, 1.234, "2,5", True], [DAY, None, "1,5", True], [DAY, 3, "4,5", False]]


def test_the_first_sheet_with_a_table_is_read_wherever_the_table_is(read):
    found = read(workbook(Notes=((1, 1), [["Read me"], ["Year", 2024]]), Empty=((1, 1), []), Data=((3, 2), ROWS)))
    assert (found.data.X.tolist(), found.data.targets.tolist()) == ([[1.234, 2.5], [3, 4.5]], [1, 0])
    assert (found.data.features, found.dropped.tolist()) == (("身長", "b"), [5])
    assert "“Data”" in found.notes[0]


def test_a_mistake_is_placed_by_its_row_of_the_sheet_and_its_column_of_the_table(read):
    with pytest.raises(Refusal, match=r"Row 5, column 1 \(x\)"):
        read(workbook(A=((2, 3), [["x", "t"], [1, 0], [2, 1], ["two", 1]]), B=((1, 1), ROWS)))


def test_a_sheet_is_chosen_by_name_or_number(read):
    content = workbook(A=((1, 1), ROWS), B=((1, 1), [["x", 7, 8], ["t", 0, 1]]))
    for sheet in ("b", "2"):
        assert read(content, sheet=sheet, transpose=True).data.X.tolist() == [[7], [8]]
    with pytest.raises(Refusal, match="sheets are: A, B"):
        read(content, sheet="C")


def test_two_far_corners_are_refused_before_room_is_made_for_them(read):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(file)
    with pytest.raises(Refusal, match="more cells than the limit"):
        read(file.getvalue())


def test_a_damaged_workbook_gives_a_result_or_a_refusal(read):
    content, rng = workbook(A=((1, 1), ROWS)), random.Random(0)
    for _ in range(150):
        damaged = bytearray(content)
        damaged[rng.randrange(4, len(content))] = rng.randrange(256)
        with suppress(Refusal):
            assert len(read(bytes(damaged)).data) == 2


@pytest.mark.parametrize(
    "late",
    [[1.5, 2, "no"], [None, 2, "no"], [1.5, 2, None], ["# a remark"], [], ["3.25", "NA", "yes"], ["Total", 9, "no"]],
)
def test_a_long_sheet_reads_as_the_same_rows_of_text_do(read, late):
    rows = [["a", "b", "t"], *([i / 8, i * i % 97, "yes" if i % 3 else "no"] for i in range(1100))]
    rows.insert(1050, late)
    text = "\n".join(",".join("" if cell is None else str(cell) for cell in row) for row in rows)
    sheet, plain = read(workbook(Data=((1, 1), rows))), read(text)
    assert len(plain.data) >= 1100
    for part in (lambda found: found.data.X, lambda found: found.data.targets, lambda found: found.rows):
        assert part(sheet).tolist() == part(plain).tolist()
