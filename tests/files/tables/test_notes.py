import pytest

from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.files.tables.preview import first_look
from hyperplane_gui.files.tables.source import Source


def numbered(header, start=1, rows=30):
    return header + "".join(f"{i + start},{i * i % 7}.5,{'ab'[i % 2]}\n" for i in range(rows))


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize("header", ["", *(f"{name},a,t\n" for name in ("", "X", "Unnamed: 0", "id", "No", "No."))])
def test_row_numbers_are_no_feature_and_a_note_says_so(read, header, start):
    found = read(numbered(header, start))
    assert found.data.X[:3].tolist() == [[0.5], [1.5], [4.5]]
    assert len(found.notes) == 1 and "taken to name" in found.notes[0]


def test_row_numbers_can_be_chosen_all_the_same(read):
    found = read(numbered("id,a,t\n"), features=("id,a",))
    assert (found.data.features, found.notes) == (("id", "a"), ())


@pytest.mark.parametrize(
    "text", [numbered("x,a,t\n"), numbered("X,Y,t\n"), numbered("X,a,t\n", start=5), numbered("", rows=6)]
)
def test_a_coordinate_that_counts_is_still_a_feature(read, text):
    assert (read(text).data.dimension, read(text).notes) == (2, ())


def test_the_only_feature_is_never_taken_for_row_names(read):
    assert read("X,t\n1,0.5\n2,1.5\n3,4.5\n").data.features == ("X",)
    assert read(numbered("X,a,kind\n"), target="a").data.features == ("X",)


@pytest.mark.parametrize(("no", "yes"), [("no", "yes"), ("0", "1"), ("-1", "+1"), ("FALSE", "TRUE")])
@pytest.mark.parametrize("remark", [" # checked twice", "  #?"])
def test_a_remark_after_a_label_makes_no_class(read, no, yes, remark):
    text = f"a,b,t\n1,2,{yes}{remark}\n3,4,{no}\n5,6,{yes}\n7,8,{no}\n"
    found = read(text)
    assert (len(found.data.classes), found.data.targets.tolist()) == (2, [1, 0, 1, 0])
    assert len(found.notes) == 1 and found.notes[0].startswith("Row 2, column 3") and "remark" in found.notes[0]
    assert not first_look(Source.of_text(text), Choice()).clear


def test_a_label_that_may_need_its_hash_keeps_it(read):
    found = read("a,t\n1,team #red\n2,team #blue\n")
    assert len(found.data.classes) == 2 and "class of its own" in found.notes[0]
    found = read("a,t\n1,team\n2,team #2\n3,C#\n4,C\n")
    assert (len(found.data.classes), found.notes) == (4, ())
