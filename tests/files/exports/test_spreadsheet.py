from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.multiclass import training
from hyperplane_gui.files.exports import spreadsheet
from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.files.tables.selection import load
from hyperplane_gui.text.language import set_language
from hyperplane_gui.worksheet import classification

AND = Dataset.of_signs([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1])


def written(sheet, folder):
    spreadsheet.save(sheet, path := folder / "a.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    return pd.read_csv(path)


@pytest.mark.parametrize("classes", [("=1+1", "<b>猫"), ('a,"b"', "＠x"), ("-x", "nulls", "+y;z")])
def test_points_read_back_to_the_same_numbers_and_labels(tmp_path, classes):
    random = np.random.default_rng(0)
    X = random.normal(size=(3000, 2)) * 10.0 ** random.integers(-30, 30, (3000, 2))
    data = Dataset(X, np.arange(3000) % len(classes), classes, ("=身長", "体重, kg"), "種")
    table = written(spreadsheet.classified(classification.of(data)), tmp_path)
    assert not any(text[0] in "=+-@＠" for text in [*table.columns, *table["種"]])
    back = load(tmp_path / "a.csv", Choice((1, 2), "種")).data
    assert (back.X == X).all() and back.features == data.features
    assert (np.array(back.classes)[back.targets] == np.array(classes)[data.targets]).all()


def test_scores_and_distances_are_those_of_the_line(tmp_path):
    table = written(spreadsheet.classified(classification.of(AND, Hyperplane([3, 4], -5))), tmp_path)
    assert table.to_dict("list") == {
        "x₁": [0, 0, 1, 1],
        "x₂": [0, 1, 0, 1],
        "t": [-1, -1, -1, 1],
        "y(x)": [-5, -1, -2, 2],
        "r": [-1, -0.2, -0.4, 0.4],
    }
    written(spreadsheet.classified(classification.of(AND, Hyperplane([0, 0], 1))), tmp_path)
    assert (tmp_path / "a.csv").read_bytes().endswith(b"\r\n1.0,1.0,1,1.0,\r\n")


def test_the_step_table_can_be_checked_by_hand(tmp_path):
    set_language("ja")
    run = LEARNERS["perceptron"].start(AND.X, 2 * AND.targets.astype(int) - 1, Settings(), None)
    run.finish()
    table = written(spreadsheet.steps(run, len(run), classification.of(AND)), tmp_path)
    assert list(table.columns[:3]) == ["ステップ", "エポック", "点"] and len(table) == len(run) + 1
    assert table.iloc[2].tolist() == [2, 1, 4, 1, -1, 2, 0, 1, 1] and table.iloc[-1, -3:].tolist() == [-4, 3, 2]


@pytest.mark.parametrize(("method", "scheme"), [("perceptron", "largest"), ("fisher", "one-versus-one")])
def test_k_classes_have_a_column_for_each_weight(tmp_path, method, scheme):
    data = Dataset(np.array([[0.0], [1], [3], [4], [6], [7]]), np.arange(6) // 2, ("a", "b", "c"))
    solution = training.solve(data.X, data.targets, 3, Settings(method), scheme)
    state = replace(classification.of(data), machine=solution.machine)
    table = written(spreadsheet.steps(solution.run, len(solution.run), state), tmp_path)
    assert table.iloc[-1, -6:].tolist() == pytest.approx(solution.machine.W.ravel(), rel=1e-14)
    assert written(spreadsheet.classified(state), tmp_path)["winner"].tolist() == list("aabbcc")
