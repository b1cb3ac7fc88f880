import pytest

from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.files.tables.preview import first_look, look_before_opening
from hyperplane_gui.files.tables.source import Source
from hyperplane_gui.text.language import Refusal


@pytest.mark.parametrize(
    ("text", "clear", "features", "target", "classes"),
    [
        ("a,b,t\n1,2,0\n3,4,1\n", True, ("a", "b"), "t", 2),
        ("Title\nx,y\n1,0.5\n2,1.5\n3,2.5\n", True, ("x",), "y", 0),
        ("t,height\n1.5,0.5\n2.5,1.5\n3.5,2.5\n", True, ("t",), "height", 0),
        ("a,t\n1,0\n,1\n3,1\n", False, ("a",), "t", 2),
        ("kind,a,b\ncat,1,0.5\ndog,2,1.5\ncat,3,2.5\n", False, ("a", "b"), "kind", 2),
        ("label,a,b\n0,1,0.5\n1,2,1.5\n1,3,2.5\n", False, ("a", "b"), "label", 2),
        ("ID,a,t\n1,5,0\n2,6,1\n", False, ("a",), "t", 2),
        ("y x\n1.5 1.5\n2.5 3.5\n0.5 2.5\n", False, ("x",), "y", 0),
        ("a,b,who\n1,0.5,Ann\n2,1.5,Bo\n3,2.5,Cy\n", False, ("a",), "b", 0),
        ("0 1 2 3 4.5\n0.1 0.3 0.2 0.9 0.7\n", False, ("x",), "t", 0),
        (" ".join(["0.5"] * 2000) + "\n" + "0 1 " * 1000, False, ("x",), "t", 2),
    ],
    ids=lambda value: str(value)[:12],
)
def test_suggestions(text, clear, features, target, classes):
    found = first_look(Source.of_text(text), Choice())
    data = found.selection.data
    assert (found.clear, data.features, data.target, len(data.classes)) == (clear, features, target, classes)


def test_what_the_user_chose_is_not_second_guessed():
    found = first_look(Source.of_text("kind,a,b\ncat,1,0\ndog,,1\ncat,3,1\n"), Choice(features=("a",)))
    assert (found.clear, found.selection.data.target) == (True, "b")


def test_wrong_options_are_refused_before_a_window_opens(tmp_path):
    (path := tmp_path / "a.csv").write_text("a,t\n1,0\nx,1\n2,1\n")
    assert look_before_opening(path, Choice()).has_unreadable
    with pytest.raises(Refusal, match="no column “z”"):
        look_before_opening(path, Choice(target="z"))
