import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import hyperplane_gui as hg
from hyperplane_gui.api.scene import scene

SQUARE, AND, XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1], [0, 1, 1, 0]
rng = np.random.default_rng(0)
CLOUD = rng.normal(size=(60, 2)) * [1, 500] + [0, 3000]
SIDES = (CLOUD[:, 0] + rng.normal(size=60) > 0).astype(int)


@pytest.mark.parametrize(
    ("X", "t"),
    [
        (SQUARE, AND),
        (np.array(SQUARE, bool), np.array(AND, bool)),
        (np.array(SQUARE, np.float32), [[-1], [-1], [-1], [1.0]]),
        (sparse.csr_matrix(SQUARE), ("no", "No ", "no", "yes")),
        (pd.DataFrame(SQUARE, dtype="Int64"), pd.Series(["a", "a", "a", "b"], dtype="category")),
        (pd.DataFrame(SQUARE, index=[9, 8, 7, 6]), pd.DataFrame({"t": AND})),
    ],
)
def test_any_array_like_trains_the_same(X, t):
    found = hg.train(X, t)
    assert (found.w.tolist(), found.w0, found.updates, found.epochs, found.stop) == ([3, 2], -4, 18, 9, "converged")
    assert found.hyperplane.same(hg.Hyperplane([3, 2], -4))


def test_a_data_frame_gives_its_names():
    frame = pd.DataFrame({"height": [1, 2.0], "kind": ["a", "b"]})
    found = hg.train(frame[["height"]], frame.kind)
    assert (found.features, found.target, found.classes, found.n) == (("height",), "kind", ("a", "b"), 2)
    assert "stop='converged'" in repr(found)


def test_rows_are_indices_into_what_was_given():
    X, t = [9, 0, 1, 3, 4], ["c", "a", "a", "b", "b"]
    assert hg.train(X, t, "svm", positive="b", negative="a").support.tolist() == [2, 3]
    answer = hg.separable([[5, 5], *SQUARE], [2, *XOR], positive=1, negative=0)
    assert (bool(answer), answer.w, answer.witness.rows.tolist()) == (False, None, [1, 2, 3, 4])
    assert hg.separable(SQUARE, XOR, basis="polynomial", degree=2).separable is True


def test_standardising_gives_the_weights_in_both_units():
    found = hg.train(CLOUD, SIDES, "logistic", l2=2, standardise=True)
    Z = StandardScaler().fit_transform(CLOUD)
    peer = LogisticRegression(C=0.5, tol=1e-10).fit(Z, SIDES)
    assert found.w == pytest.approx(peer.coef_[0], rel=1e-5)
    assert found.hyperplane.score(CLOUD) == pytest.approx(peer.decision_function(Z), abs=1e-5)


@pytest.mark.parametrize("options", [{}, {"standardise": True}, {"standardise": True, "method": "descent"}])
def test_fit_predicts_in_the_units_given(options):
    t = CLOUD @ [2, 0.01] + SIDES
    found, peer = hg.fit(CLOUD, t, predict=[1, 2500], **options), LinearRegression().fit(CLOUD, t)
    assert found.prediction == pytest.approx(peer.predict([[1, 2500]])[0])
    assert found.predict(CLOUD) == pytest.approx(peer.predict(CLOUD))


def test_a_flat_list_is_one_feature():
    found = hg.fit([0, 1, 2, 3], [0, 1, 4, 9], basis="polynomial", degree=2, predict=5)
    assert (found.prediction, *found.predict([4, 6])) == pytest.approx((25, 16, 36))


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: hg.train([[0, 0], [1, np.nan]], [0, 1]), r"X\[1, 1\]"),
        (lambda: hg.train(pd.DataFrame({"a": [1, 2], "b": ["x", "y"]}), [0, 1]), r"X\[0, 1\] is “x”"),
        (lambda: hg.train(np.ma.array([1, 2], mask=[0, 1]), [0, 1]), r"X\[1\]"),
        (lambda: hg.train([[0, 0], [1]], [0, 1]), "same length"),
        (lambda: hg.train([1j, 2], [0, 1]), "real numbers"),
        (lambda: hg.train(None, None), "real numbers"),
        (lambda: hg.train(np.zeros((2, 2, 2)), [0, 1]), "one row for each"),
        (lambda: hg.train(SQUARE, [0, 1]), "4 rows"),
        (lambda: hg.train(SQUARE, ["a", None, "b", "b"]), r"t\[1\] is missing"),
        (lambda: hg.train(SQUARE, pd.Series(["a", "b", None, "b"])), r"t\[2\] is missing"),
        (lambda: hg.train(SQUARE, [0, 1, np.nan, 1]), r"t\[2\]"),
        (lambda: hg.train([], []), "no points"),
        (lambda: hg.train(SQUARE, [1, 1, 1, 1]), "Two classes"),
        (lambda: hg.train(SQUARE, AND, "magic"), "perceptron"),
        (lambda: hg.train(SQUARE, AND, eta="fast"), "eta must be a number"),
        (lambda: hg.train(SQUARE, AND, max_epochs=1.5), "whole"),
        (lambda: hg.separable(SQUARE, [0, 1, 2, 2]), "0, 1, 2"),
        (lambda: hg.fit(SQUARE, list("abcd")), r"t\[0\]"),
        (lambda: hg.show(SQUARE, AND, hg.Hyperplane([1, 2, 3])), "3 weights"),
        (lambda: hg.show(SQUARE, AND, LogisticRegression()), "fitted"),
        (lambda: hg.show(SQUARE, XOR, hg.train(SQUARE, XOR, basis="gaussian", count=2, max_epochs=1)), "basis"),
        (lambda: hg.show(t=AND), "without X"),
    ],
)
def test_bad_input_raises_value_error(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


@pytest.mark.parametrize("model", [LogisticRegression(), SVC(kernel="linear")])
def test_a_scikit_learn_classifier_keeps_its_own_positive_class(model):
    X, t = CLOUD / [1, 500], np.array(["Z", "a"])[SIDES]  # scikit-learn puts "Z" first, and we would not
    data, line = scene(X, t, model.fit(X, t), None, None)
    assert line.score(X) == pytest.approx(model.decision_function(X))
    assert (data.classes, data.targets.tolist()) == (("Z", "a"), SIDES.tolist())


@pytest.mark.parametrize("model", [LogisticRegression(), SVC(kernel="linear")])
def test_a_classifier_of_three_classes_decides_as_it_does_in_scikit_learn(model):
    t = np.array(["Z", "a", "m"])[np.arange(60) % 3]
    X = CLOUD / [3, 1500] + np.array([[0, 0], [3, 0], [0, 3]])[np.arange(60) % 3]
    data, machine = scene(X, t, model.fit(X, t), None, None)
    assert np.array(data.classes)[data.targets].tolist() == t.tolist()
    assert np.array(data.classes)[machine.winners(X)].tolist() == model.predict(X).tolist()


def test_show_gives_back_what_is_on_screen(open_window):
    frame = pd.DataFrame(CLOUD, columns=["a", "b"])
    model = LogisticRegression().fit(frame, SIDES)
    window = hg.show(frame, SIDES, hyperplane=model, block=False)
    assert (window.X.tolist(), window.t.tolist()) == (CLOUD.tolist(), (2 * SIDES - 1).tolist())
    assert window.hyperplane.w.tolist() == model.coef_[0].tolist()
    assert window.close()


def test_labels_may_be_bytes_and_true_is_one():
    X = [[0], [1]]
    assert hg.train(X, np.array([b"a", b"b"]), positive="a").classes == ("b", "a")
    assert hg.train(X, [True, False], positive=0).classes == ("True", "False")
    assert hg.train(X, [1, 0], positive=False).classes == ("1", "0")
    with pytest.raises(ValueError, match=r"t\[1\] is missing"):
        hg.train(X, ["a", ""])
