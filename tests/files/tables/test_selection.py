import pytest

from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.files.tables.reading import read_table
from hyperplane_gui.files.tables.selection import load, select
from hyperplane_gui.files.tables.source import Source
from hyperplane_gui.text.language import Refusal

TEXT = 'kind,Size (cm),"mass, g",age\ncat,1,10,0.5\ndog,2,20,1.5\nemu,3,30,2.5\n'


@pytest.mark.parametrize("features", [("2,3",), ("2-3",), ("size （cm）", "mass, g"), (2, 3), ("２，３",)])
def test_columns_go_by_name_or_by_number(read, features):
    assert read(TEXT, features=features, target="kind").data.features == ("Size (cm)", "mass, g")


def test_columns_are_chosen_again_after_the_file_is_gone(tmp_path):
    (path := tmp_path / "a.csv").write_text(TEXT)
    table = read_table(Source.of_path(path))
    path.unlink()
    first = select(table, Choice())
    assert (first.data.classes, first.data.targets.tolist()) == ((), [0.5, 1.5, 2.5])
    assert first.notes == ("Columns not used, as they are not numbers: kind.",)
    assert select(table, Choice(target=1)).data.classes == ("cat", "dog", "emu")
    assert select(table, Choice(target=1, positive="emu", negative="cat")).data.X[:, 0].tolist() == [1, 3]


def test_a_label_of_incomplete_rows_only_is_no_class(read):
    assert read("x,t\n1,a\n,b\n2,c\n").data.classes == ("a", "c")


def test_unnamed_columns_say_which_they_are(read):
    assert read("1,2,3,0\n4,5,6,1\n", features=("1,3",)).data.features == ("column 1", "column 3")


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"features": ("beak",)}, "The columns are: kind, Size"),
        ({"target": "9"}, "no column “9”"),
        ({"features": ("kind",)}, "Row 2, column 1 .kind.: “cat” is not a number"),
        ({"target": "kind", "task": "regress"}, "“cat” is not a number"),
        ({"features": ("age",)}, "both a feature and the target"),
        ({"features": ("2,2",)}, "twice"),
        ({"features": ()}, "no column of numbers"),
        ({"target": 1, "positive": "cow"}, "cat, dog, emu"),
        ({"encoding": "klingon"}, "no encoding"),
        ({"encoding": "base64"}, "no encoding"),
    ],
)
def test_a_wrong_choice_is_refused_with_what_there_is(read, choice, cause):
    with pytest.raises(Refusal, match=cause):
        read(TEXT, **choice)


def test_a_name_that_two_columns_share_is_refused(read):
    with pytest.raises(Refusal, match="Columns 1, 2"):
        read("a,a,t\n1,2,0\n", features=("a",))


def test_paths_that_cannot_be_read(tmp_path):
    with pytest.raises(Refusal, match="no file called"):
        load(tmp_path / "absent.csv", Choice())
    with pytest.raises(Refusal, match="could not be opened"):
        load(tmp_path, Choice())


def test_every_public_file_reads_with_no_options(public_data):
    shapes = {path.name: load(path, Choice()).data.X.shape for path in public_data.iterdir() if path.suffix != ".md"}
    wanted = {"Advertising.csv": (200, 3), "Filip.dat": (82, 1), "heart_scale": (270, 13), "iris.tab": (150, 4)}
    wanted |= {"icecream.csv": (120, 2), "penguins.csv": (342, 4), "sonar.csv": (208, 60)}
    assert shapes.items() >= wanted.items()
