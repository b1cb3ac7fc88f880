import json
import os
import subprocess
import sys

import numpy as np
import pytest

from hyperplane_gui.cli import main
from hyperplane_gui.cli.arguments import COMMANDS

XOR = "0,0,0\n0,1,1\n1,0,1\n1,1,0\n"
THREE = "x,y,t\n0,0,a\n1,0,a\n5,0,b\n6,1,b\n0,5,c\n1,7,c\n"


@pytest.mark.parametrize(
    ("line", "text", "said"),
    [
        ("distances --w -1,1 --w0 -1/2", XOR, ["y(x) = −1·x₁ + 1·x₂ − 0.5", "‖w‖ = 1.41421", "Wrong: 1 of 4", "wrong"]),
        ("distances --w 0,0", XOR, ["no boundary", "on the boundary"]),
        ("distances --w 1", "1,0\n2,1\n" * 30, ["The first 40 points"]),
        ("train", XOR, ["cycle", "Updates: 4"]),
        ("train --method svm", XOR, ["No hard margin"]),
        ("train --method svm --basis polynomial --degree 3", XOR, ["Margin", "x₁²x₂", "points 1, 2, 3, 4"]),
        ("train --method fisher --c 3", "0,0\n1,0\n3,1\n", ["were not used: c."]),
        ("train --method svm --scheme one-versus-one", THREE, ["c / b", "true class"]),
        ("separable", XOR, ["Not separable", "(0.5, 0.5)", "1: 0.5·(point 2) + 0.5·(point 3)"]),
        ("separable --standardise", "1,0\n3,1\n,1\n", ["Separable", "·z", "In the units of the file", "(1): 3."]),
        ("fit --predict 3,4", "0,1\n1,3\n2,5\n", ["y(x) = 2·x + 1", "y(3) = 7", "y(4) = 9"]),
        ("fit --method descent --steps 2", "0,1\n1,3\n2,5\n", ["not a solution", "Steps: 2"]),
        ("separable --lang ja", XOR, ["線形分離可能ではありません"]),
    ],
)
def test_reports(command, line, text, said):
    done = command(line, text)
    assert (done.status, done.err, [part for part in said if part not in done.out]) == (0, "", [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("distances", "--w"),
        ("distances --w 1,2,3", "3 weights, but there are 2 features"),
        ("distances --w 1,nan", "--w 1,nan: “nan” is not a number"),
        ("train --eta 0", "η"),
        ("train --eta", "--eta needs a value"),
        ("train --max-epochs 1.5", "whole number"),
        ("train --method magic", "least-squares"),
        ("train --degree 2", "polynomial basis"),
        ("train --basis polynomial --degree 99", "limit"),
        ("train --basis polynomial --degree 0", "at least 1"),
        ("train --colour", "“--colour” is not an option"),
        ("train --header --no-header", "either"),
        ("fit --predict 1,2,3", "each of the 2 features"),
        ("fit --positive 1", "not an option"),
        ("trian", "no command “trian”"),
        ("train --lang fr", "en, ja"),
        ("train --x z --lang ja", "列は x1, x2, t です"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(command, line, cause):
    done = command(line)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_the_two_class_commands_list_the_classes_they_refuse(command):
    for line in ("separable", "distances --w 1,1"):
        assert "a, b, c" in command(line, THREE).err
    assert "Two classes are needed" in command("train", "1,a\n2,a\n").err


@pytest.mark.parametrize("method", ["perceptron", "least-squares", "fisher", "logistic", "svm"])
def test_k_classes_give_k_rows(command, method):
    answer = json.loads(command(f"train --method {method} --json", THREE).out)
    assert (answer["classes"], np.shape(answer["w"]), len(answer["w0"])) == (["a", "b", "c"], (3, 2), 3)
    assert answer["errors"] == 0


def test_rows_count_from_1_among_those_used(command):
    answer = json.loads(command("train --method svm --json", "x,t\n,0\n0,0\n1,0\n3,1\n").out)
    assert (answer["support"], answer["dropped"], answer["dropped_rows"], answer["updates"]) == ([2, 3], 1, [2], None)


def test_a_label_cannot_steer_the_terminal(command):
    assert "\x1b" not in command("train --encoding utf-8", "1,\x1b[2Ja\n2,b\n").out


@pytest.mark.parametrize("name", COMMANDS)
def test_help_follows_the_language_of_the_system(name, capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ja")
    with pytest.raises(SystemExit, match="0"):
        main([*name.split(), "--help"])
    assert "目標値の列" in capsys.readouterr().out


def test_a_whole_process_loads_no_qt_and_writes_to_an_ascii_pipe(tmp_path):
    (path := tmp_path / "a.csv").write_text("身長,t\n1,0\n2,1\n", encoding="utf-8")
    script = (
        "import sys; from hyperplane_gui.cli import main\n"
        "for more in ([], ['--json']): main(['distances', sys.argv[1], '--w=-1', *more])\n"
        "assert not {'PySide6', 'pyqtgraph', 'scipy', 'pandas', 'sklearn'} & set(sys.modules)"
    )
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.run([sys.executable, "-c", script, path], env=environment, capture_output=True, check=True).stdout
    assert b"w = (-1)   w0 = 0" in out
    assert json.loads(out.splitlines()[-1])["features"] == ["身長"]


def test_render_writes_a_figure(command, tmp_path, qapp):
    assert "-o" in command("render").err
    done = command(f"render -o '{tmp_path / 'a.png'}' --scale 1", "x,y,t\n0,0,0\n1,,1\n1,1,1\n")
    assert (done.status, (tmp_path / "a.png").read_bytes()[:4]) == (0, b"\x89PNG")
    assert "(1): 3." in done.out


def test_features_may_be_named_one_at_a_time(command):
    assert json.loads(command("train --x x2 --x x1 --json").out)["features"] == ["x2", "x1"]
