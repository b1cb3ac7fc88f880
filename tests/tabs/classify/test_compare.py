from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter
from sklearn.linear_model import LinearRegression
from sklearn.svm import SVC

from hyperplane_gui import theme
from hyperplane_gui.canvas.labels import Labels, typeset
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import Recipe
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.tabs.classify.compare import naming
from hyperplane_gui.tabs.classify.compare.fits import ROLES
from hyperplane_gui.worksheet import classification
from tests.driving import click, drag, find, key, move, press, release, settle, type_into, words

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
AND, XOR = [-1, -1, -1, 1], [-1, 1, 1, -1]
EVERYTHING = {"margin", "own-margin", "probability", "fisher-axis", *(f"compare-{method}" for method in LEARNERS)}


def load(window, state):
    window.tab.part.apply("Load", state)
    window.tab.fit()
    click(find(window, "page-compare"))
    return window.tab


def points(window, X, t, line=None, **fields):
    return load(window, replace(classification.of(Dataset.of_signs(X, t), line), **fields))


def example(window, name, **recipe):
    return load(window, classification.example(Recipe(name, **recipe), window.tab.state))


def use(window, *names):
    for name in names:
        click(find(window, name))


def pixels_of(canvas, role):
    image = canvas.grab().toImage().convertToFormat(canvas.grab().toImage().Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint32)
    return int(np.count_nonzero(pixels == QColor(theme.colour(role)).rgb()))


def test_the_table_for_and_can_be_checked_by_hand(window):
    points(window, SQUARE, AND, Hyperplane([1, 1], -1.25))
    use(window, "compare-all")
    assert [words(window, f"errors-{row}") for row in ("own", *LEARNERS)] == ["0"] * 6
    assert [words(window, f"margin-{row}") for row in ("own", "svm")] == ["0.177", "0.354"]
    # y = −1.25, −0.25, −0.25, 0.75; the projected classes are {0, 1, 1}/√2 and {2}/√2.
    own = [words(window, f"loss-{method}-own") for method in LEARNERS]
    assert own == ["0", "0.3125", "2.667", "1.791", "16.00"]
    assert all(find(window, f"loss-{method}-{method}").font().bold() for method in LEARNERS)


def test_taking_a_line_is_one_undo(window):
    tab = points(window, SQUARE, AND, Hyperplane([1, 0], 0))
    assert not find(window, "take-svm").isEnabled()
    use(window, "compare-svm", "take-svm")
    assert tab.state.line.weights == pytest.approx([-3, 2, 2])
    assert "100%" in words(window, "own-margin-facts")
    assert "0.35355" in words(window, "svm-facts")
    window.store.undo()
    assert tab.state.line.weights.tolist() == [0, 1, 0]
    assert "no margin" in words(window, "own-margin-facts")


def test_lines_refit_in_the_middle_of_a_drag(window):
    tab = points(window, [[-3, 0], [-1, 0], [1, 0], [3, 0], [3, 2]], [-1, -1, 1, 1, 1], Hyperplane([1, 0], 2))
    use(window, "compare-all")
    press(tab.canvas, tab.canvas.mapping.px([1, 0]))
    move(tab.canvas, end := tab.canvas.mapping.px([0, 0]))
    assert float(words(window, "margin-svm")) == pytest.approx(0.5, abs=0.02)
    release(tab.canvas, end)


@pytest.mark.parametrize("own", [Hyperplane([1, 0], 0), Hyperplane([0, 1], 0.7)])
def test_five_lines_that_coincide_all_show_even_under_the_users(window, own):
    tab = points(window, [[-1, 0], [1, 0]], [-1, 1], own, shown=frozenset())
    tab.part.change("Set", settings=replace(tab.state.settings, bias=False))
    use(window, "compare-all")
    assert all(pixels_of(tab.canvas, role) > 120 for role in ROLES.values())


def test_the_slider_of_c_runs_up_to_the_hard_margin(window):
    tab = example(window, "overlap")
    use(window, "compare-svm")
    assert "Lower C" in words(window, "svm-facts")
    slider = find(window, "compare-c-slider")
    drag(slider, (slider.width() - 3, 8), (slider.width() * 0.4, 8))
    assert 0.1 < tab.state.settings.c < 10
    use(window, "take-svm")
    peer = SVC(kernel="linear", C=tab.state.settings.c, tol=1e-8).fit(*tab.problem.training)
    assert tab.state.line.w == pytest.approx(peer.coef_[0], abs=1e-4)
    assert f"Support vectors: {len(peer.support_)}" in words(window, "svm-facts")
    slider.setFocus()
    key(window, Qt.Key.Key_End)
    assert tab.state.settings.c is None
    type_into(find(window, "compare-c"), "-1")
    assert tab.state.settings.c is None


def test_a_penalty_gives_separable_data_a_finite_optimum(window):
    tab = points(window, [[-2], [-1], [1], [2]], [-1, -1, 1, 1])
    use(window, "compare-logistic")
    assert "no finite optimum" in words(window, "logistic-facts")
    type_into(find(window, "compare-l2"), "1")
    assert "1.007" in words(window, "logistic-facts")
    find(window, "compare-l2-slider").setFocus()
    key(window, Qt.Key.Key_Home)
    assert tab.state.settings.l2 == 0


def test_the_shading_deepens_with_the_probability_and_tells_it(window):
    tab = points(window, [[-3, 0], [3, 0]], [-1, 1], Hyperplane([1, 0], 0), shown=frozenset())
    use(window, "section-logistic", "overlay-probability")
    image = tab.canvas.grab().toImage()
    spots = [tab.canvas.mapping.px([x, -0.61]) for x in (0.3, 1.3, 3.3)]
    reds = [image.pixelColor(*map(round, spot)).red() for spot in spots]
    assert reds[0] > reds[1] > reds[2]
    tips = [hit[1].tip for target in tab.canvas.current_targets() if (hit := target.hit(spots[1]))]
    assert any("0.7858" in tip for tip in tips if isinstance(tip, str))


def test_j_follows_the_users_line(window):
    points(window, [[0, 0], [0, 1], [0, 2], [1, 1], [1, 2], [1, 3]], [-1] * 3 + [1] * 3, Hyperplane([0, 1], 0))
    use(window, "section-fisher", "overlay-fisher-axis")
    assert "= 0.25" in words(window, "fisher-facts")
    assert "reaches ∞" in words(window, "fisher-facts")
    type_into(find(window, "w1"), "1")
    assert "(2.121 − 0.7071)2 = 1 " in words(window, "fisher-facts")


def test_test_points_are_never_trained_on_and_are_counted_apart(window):
    tab = example(window, "overlap")
    use(window, "compare-least-squares", "section-split", "split", "take-least-squares")
    rows, X, t = tab.state.split.rows, tab.state.data.X, tab.problem.t
    peer = LinearRegression().fit(np.delete(X, rows, axis=0), np.delete(t, rows))
    assert len(rows) == 36
    assert tab.state.line.w == pytest.approx(peer.coef_)
    assert int(words(window, "test-least-squares")) == np.sum(peer.predict(X[rows]) * t[rows] <= 0)
    use(window, "split-again")
    assert not np.array_equal(tab.state.split.rows, rows)
    type_into(find(window, "split-seed"), "0")
    assert np.array_equal(tab.state.split.rows, rows)
    for share in ("50", "100"):  # the second is refused
        type_into(find(window, "split-share"), share)
        assert len(tab.state.split.rows) == 60
    use(window, "split")
    assert tab.state.split is None


def test_with_many_classes_only_the_split_is_offered(window):
    example(window, "three-blobs")
    assert find(window, "split").isVisible()
    assert not find(window, "compare-all").isVisible()


def test_each_learner_says_why_xor_defeats_it(window):
    points(window, SQUARE, XOR)
    use(window, "compare-all")
    assert all(part in words(window, "compare-remark") for part in ("not converged", "draws no line", "no hard margin"))
    assert words(window, "errors-svm") == "—"


def test_a_slow_perceptron_finishes_in_the_background(window, qtbot):
    tab = points(window, np.add(SQUARE, 10), AND)
    use(window, "compare-perceptron")
    settle(window, qtbot)
    use(window, "take-perceptron")
    assert tab.state.line.weights.tolist() == [-164, 13, 2]


def test_learners_work_on_the_features(window, qtbot):
    tab = load(window, classification.of(Dataset.of_signs(SQUARE, XOR), basis=Basis.polynomial(2, 2)))
    use(window, "compare-all")
    settle(window, qtbot)
    assert [words(window, f"errors-{method}") for method in LEARNERS] == ["0"] * 5
    assert all(pixels_of(tab.canvas, role) > 100 for role in ROLES.values())


def test_many_points_are_fitted_in_the_background(window, qtbot):
    example(window, "overlap", size=40_000)
    find(window, "compare-fisher").click()
    assert words(window, "errors-fisher") == "…"
    settle(window, qtbot)
    use(window, "compare-all")
    settle(window, qtbot)
    assert all(int(words(window, f"errors-{method}").replace(",", "")) < 8000 for method in list(LEARNERS)[:4])


@pytest.mark.parametrize(
    ("X", "t", "w"),
    [
        (np.empty((0, 2)), [], [1, 1]),
        ([[1, 1]], [1], [1, 1]),
        ([[1, 1], [1, 1]], [1, -1], [1, 1]),
        (SQUARE, AND, [0, 0]),
        (np.multiply(SQUARE, 1e90), AND, [1e100, 1]),
        ([[-1], [0], [2]], [-1, 1, 1], [1]),
        (np.eye(3), [1, -1, 1], [1, -1, 1]),
        (np.eye(4, 9), XOR, np.arange(9)),
    ],
)
def test_awkward_worksheets_show_everything_without_nan(window, qtbot, X, t, w):
    tab = points(window, X, t, Hyperplane(w, 0), shown=frozenset(EVERYTHING))
    for section, facts in (("losses", "compare-remark"), *((m, f"{m}-facts") for m in ("fisher", "logistic", "svm"))):
        use(window, f"section-{section}")
        settle(window, qtbot)
        assert not tab.canvas.grab().isNull()
        assert words(window, facts) not in ("", "…")
        assert "nan" not in words(window, facts).lower()


def test_a_name_stands_beside_its_own_line_and_clear_of_the_others(qapp):
    box = (0, 0, 800, 500)
    lines = np.array([[[300, 0], [500, 500]], [[340, 0], [420, 500]], [[340, 0], [420, 500]], [[280, 0], [640, 500]]])
    labels, names = Labels(box), ("Perceptron", "Fisher", "SVM")
    sizes = np.array([typeset(name).size().toTuple() for name in names])
    for name, (at, side) in zip(names, naming.places(lines.astype(float), sizes, box, labels), strict=True):
        labels.add(at, name, "ink", side, naming.GAP, 1.0)
    image = QImage(800, 500, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        labels.draw(painter)
    pixels = np.linspace(lines[:, 0], lines[:, 1], 500, axis=1)
    for own, place in enumerate(np.array(labels.taken)):
        gaps = np.linalg.norm(pixels - pixels.clip(place[:2], place[2:]), axis=2).min(axis=1)
        assert 0 < gaps[own] == gaps.min()


def test_the_losses_say_when_the_margin_is_soft(window):
    tab = example(window, "and")
    use(window, "compare-svm", "section-losses")
    tab.part.change("C", settings=replace(tab.state.settings, c=0.5))
    assert "soft margin, C = 0.5" in words(window, "compare-remark")
