from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt, QVariantAnimation
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hyperplane_gui.core import learners
from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import Recipe
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.runtime.player import Player
from hyperplane_gui.tabs.classify.training.marks import Marks
from hyperplane_gui.tabs.classify.training.table import PAGE
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.classification import Classification, Split
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import SHIFT, click, drag, find, hover, key, type_into, words

Key = Qt.Key
SQUARE = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
AND, XOR = Dataset.of_signs(SQUARE, [-1, -1, -1, 1]), Dataset.of_signs(SQUARE, [-1, 1, 1, -1])


@pytest.fixture
def train(open_window, qtbot):
    """Opens a window whose `push(name)` clicks a button and waits for what it sets going."""

    def opened(data=AND, state=None, **settings):
        state = state or Classification(data, Hyperplane(np.ones(data.dimension), 0.5))
        window = open_window(Worksheet(replace(state, settings=Settings(**settings))))
        window.player = window.tab.findChild(Player)

        def push(name):
            click(find(window, name))
            qtbot.waitUntil(lambda: not window.player.busy and not window.jobs.busy())
            for _ in range(5):  # the text under the canvas grows at the first step, and each layout takes one turn
                QApplication.processEvents()
            return window.tab.state.line.weights.tolist()

        window.push = push
        return window

    return opened


def choose(window, name, title):
    box = find(window, name)
    while box.currentText() != title:
        QTest.keyClick(box, Key.Key_Down if box.findText(title) > box.currentIndex() else Key.Key_Up)


def test_a_step_is_written_out_with_its_numbers(train):
    window = train(eta=0.5)
    assert window.push("step") == [0, 1, 1]
    assert window.push("step") == [-0.5, 1, 0.5]
    story = words(window, "story")
    assert "Point 2 is wrong: t = −1, but y = 1 × 0 + 1 × 1 + 0 = 1. Now y = 0: still wrong." in story
    assert "w ← (1, 1) + 0.5 × (−1) × (0, 1) = (1, 0.5) w0 ← 0 + 0.5 × (−1) = −0.5" in story


def test_iris_is_stepped_from_zero_in_ten_updates_and_undone_at_once(train, public_data):
    X = np.loadtxt(public_data / "iris.data", delimiter=",", usecols=(0, 2))[:100]
    window = train(Dataset.of_signs(X, np.repeat([-1, 1], 50)))
    window.push("train-options")
    choose(window, "train-start", "zero")
    assert [window.push("step") for _ in range(10)][-1] == [-2, -3.4, 9.1]
    assert "Converged: no point is wrong. Updates: 10; epochs: 6." in words(window, "story")
    assert not find(window, "step").isEnabled()
    window.menus.run("undo")
    assert window.hyperplane.weights.tolist() == [0, 0, 0]


def test_the_keys_and_the_timeline(train, qtbot):
    window = train(start="zero")
    window.tab.canvas.setFocus()
    for pressed, cursor in ((Key.Key_S, 1), (Key.Key_S, 2), (Key.Key_E, 18), (Key.Key_R, 0), (Key.Key_E, 18)):
        key(window, pressed)
        assert window.player.cursor == cursor
    key(window, Key.Key_S, SHIFT)
    assert find(window, "counter").text() == "17 / 18"
    timeline = find(window, "timeline")
    drag(timeline, (timeline.width() - 5, 8), (timeline.width() / 2, 8))
    assert window.player.cursor == 9
    for _ in range(9):
        key(window, Key.Key_BracketRight)
    key(window, Key.Key_P)
    qtbot.waitUntil(lambda: window.player.stop == "converged")
    assert (window.player.speed, window.hyperplane.weights.tolist()) == (1000, [-4, 3, 2])


@pytest.mark.parametrize(
    ("data", "limit", "reason"), [(XOR, 100, "A cycle: these weights began epoch 1 too"), (AND, 2, "limit of 2 epochs")]
)
def test_a_run_without_a_solution_says_why_and_offers_its_best_line(train, data, limit, reason):
    window = train(data, start="zero", max_epochs=limit)
    window.push("end")
    assert reason in words(window, "story")
    run, t = window.player.run, window.tab.problem.t
    errors = [Hyperplane.from_weights(run.weights(k)).errors(SQUARE, t) for k in range(len(run) + 1)]
    window.push("page-steps")
    window.push("best")
    assert (window.player.cursor, window.tab.tally.errors) == (np.argmin(errors), min(errors))


def test_the_line_swings_while_the_worksheet_already_has_the_new_one(train):
    window = train()
    window.player.step()
    clock = window.tab.findChild(Marks).findChild(QVariantAnimation)
    clock.pause()
    assert (window.tab.swinging.w0, window.hyperplane.w0) == (0.5, -0.5)
    clock.setCurrentTime(round(0.65 * clock.duration()))
    assert window.tab.swinging.w0 == pytest.approx(0)
    click(window.tab.canvas, (2, 2))
    assert window.tab.swinging is None


def test_editing_points_carries_on_and_restart_returns_to_the_first_line(train):
    window = train()
    ended = window.push("end")
    canvas = window.tab.canvas
    drag(canvas, canvas.mapping.px([0, 0]), canvas.mapping.px([1.2, 1.2]))
    window.push("step")
    assert (window.player.run.weights(0).tolist(), window.player.cursor) == (ended, 1)
    assert window.push("restart") == [0.5, 1, 1]


def test_by_hand_a_click_uses_a_wrong_point_and_leaves_test_points_alone(train):
    state = Classification(AND, Hyperplane([1, 1], 0.5), split=Split(0.25, 0, [0]))
    window = train(state=state, order="by-hand")
    canvas = window.tab.canvas
    click(canvas, canvas.mapping.px([0, 0]))
    assert "training points" in window.notices.label.text()
    click(canvas, canvas.mapping.px([1, 0]))
    assert window.hyperplane.weights.tolist() == [-0.5, 0, 1]
    assert "Point 3 is wrong" in words(window, "story")
    window.push("back")
    click(canvas, canvas.mapping.px([0, 1]))
    assert (window.hyperplane.weights.tolist(), len(window.X)) == ([-0.5, 1, 0], 4)
    assert "Point 2 is wrong" in words(window, "story")


def test_settings_apply_and_bad_ones_are_refused(train):
    window = train(start="zero")
    window.push("end")
    type_into(find(window, "train-eta"), "0.1")
    assert (window.push("end"), window.player.cursor) == ([-0.4, 0.3, 0.2], 18)
    type_into(find(window, "train-eta"), "0")
    assert ("above 0" in window.notices.label.text(), window.player.cursor) == (True, 18)
    window.push("train-options")
    choose(window, "train-start", "random")
    first = window.hyperplane
    type_into(find(window, "train-seed"), "5")
    assert not window.hyperplane.same(first)
    window.push("train-bias")
    assert window.push("end")[0] == 0


def test_the_steps_page_lists_steps_and_goes_to_them(train):
    window = train(start="zero")
    window.push("end")
    window.push("page-steps")
    table = find(window, "steps")
    model = table.model()
    assert model.rowCount() == 18
    assert [model.index(1, j).data() for j in range(model.columnCount())] == ["2", "1", "4", "+1", "−1", "1", "1", "0"]
    assert words(window, "bound").endswith("≈ 51")
    table.scrollToTop()
    click(table, (20, table.rowViewportPosition(1) + 5))
    assert (window.player.cursor, model.rowCount()) == (2, 18)
    window.push("end")
    plot = find(window, "progress")
    hover(plot, plot.mapping.px([2, 1]))
    click(plot, plot.mapping.px([2, 1]))
    assert window.player.cursor == 5


@pytest.mark.parametrize("method", list(learners.LEARNERS)[1:])
def test_every_other_learner_ends_on_its_own_solution(train, method):
    window = train(l2=0.1)
    choose(window, "train-method", learners.LEARNERS[method].title)
    iterates = learners.LEARNERS[method].iterates
    assert (find(window, "step").isVisible(), find(window, "fit").isVisible()) == (iterates, not iterates)
    if iterates:
        window.push("step")
        window.push("page-steps")
    weights = window.push("end" if iterates else "fit")
    wanted = learners.solve(SQUARE, window.tab.problem.t, Settings(method, l2=0.1)).line.weights
    assert weights == pytest.approx(wanted, abs=1e-6)
    assert "Converged" in words(window, "story")


def test_no_hard_margin_and_no_points_keep_the_line(train):
    window = train(XOR, method="svm")
    assert window.push("step") == [0.5, 1, 1]
    assert "Not separable" in words(window, "story")
    window.menus.run("clear")
    assert window.push("play") == [0.5, 1, 1]
    assert "no points" in window.notices.label.text()


@pytest.mark.parametrize("dimension", [1, 3, 9])
def test_it_trains_in_any_dimension(train, dimension):
    X = np.random.default_rng(dimension).normal(size=(12, dimension))
    window = train(Dataset.of_signs(X, X[:, 0] < 0.2))
    window.tab.open_companion("weights")
    window.push("step")
    window.push("page-steps")
    window.push("end")
    assert (window.player.stop, window.tab.tally.errors) == ("converged", 0)


@pytest.mark.parametrize("options", [False, True])
def test_the_picture_stays_still_from_the_first_step_to_the_last(train, options):
    window = train(state=classification.example(Recipe("blobs"), Classification(AND, Hyperplane([1, 1], 0))), eta=0.01)
    window.resize(1280, 700)
    window.push("train-options" if options else "restart")
    window.menus.run("flip")
    canvas = window.tab.canvas
    size, pixels = canvas.size(), canvas.mapping.px(SQUARE)
    window.push("step")
    assert canvas.size() == size
    window.push("end")
    assert "Converged" in words(window, "story")
    assert canvas.mapping.px(SQUARE) == pytest.approx(pixels, abs=0.01)


@pytest.mark.parametrize(("w0", "start", "told"), [(0, "line", "is on the boundary"), (1, "zero", "counts as wrong")])
def test_a_score_of_zero_is_explained(train, w0, start, told):
    window = train(state=Classification(AND, Hyperplane([1, 1], w0)), start=start)
    window.push("step")
    assert told in words(window, "story")


@pytest.mark.parametrize(("shift", "in_view"), [(1.5, True), (100, False)])
def test_a_start_from_zero_brings_a_near_origin_into_view(train, shift, in_view):
    window = train(Dataset.of_signs(SQUARE + shift, [-1, -1, -1, 1]))
    window.push("train-options")
    choose(window, "train-start", "zero")
    mapping = window.tab.canvas.mapping
    assert mapping.holds(mapping.px([0, 0])) == in_view
    assert mapping.holds(mapping.px(SQUARE + shift)).all()


def test_a_run_outlives_a_change_of_look(train, qtbot):
    window = train(start="zero")
    window.push("train-options")
    window.player.set_speed(1000)
    seen = [window.push("step") for _ in range(3)]
    window.rebuild()
    window.player = window.tab.findChild(Player)
    assert (window.player.cursor, window.player.speed) == (3, 1000)
    assert window.push("back") == seen[1]
    assert find(window, "train-start").isVisible()
    window.player.play()
    window.rebuild()
    qtbot.waitUntil(lambda: window.tab.findChild(Player).stop == "converged")
    window.menus.run("undo")
    assert window.tab.state.line.weights.tolist() == [0.5, 1, 1]


def test_the_steps_table_shows_the_whole_of_the_current_step(train):
    window = train(Dataset.of_signs(SQUARE + 9.5, [-1, -1, -1, 1]), start="zero")
    window.resize(1280, 700)
    window.push("step")
    window.push("page-steps")
    window.push("end")
    table, last = find(window, "steps"), window.player.cursor - 1
    assert last > 1000
    for j in range(table.model().columnCount()):
        cell = table.model().index(last % PAGE, j)
        assert table.viewport().rect().contains(table.visualRect(cell))
        assert table.fontMetrics().horizontalAdvance(cell.data()) <= table.columnWidth(j) - 9


def test_the_buttons_stay_put_as_the_text_grows(train):
    window = train()
    step = find(window, "step")
    place = step.mapTo(window, step.rect().center())
    window.push("step")
    assert step.mapTo(window, step.rect().center()) == place


def test_it_trains_on_features_and_on_three_classes(train):
    window = train(state=classification.of(XOR, basis=Basis.polynomial(2, 2)), start="zero")
    window.push("end")
    assert (window.player.stop, window.tab.tally.errors) == ("converged", 0)
    three = Dataset(SQUARE, [0, 1, 2, 2], ("a", "b", "c"))
    window = train(state=classification.of(three), start="zero")
    window.push("end")
    window.push("page-steps")
    assert (window.player.stop, window.tab.state.machine.errors(SQUARE, three.targets)) == ("converged", 0)
    choose(window, "train-method", "Softmax")
    window.push("end")
    assert window.player.stop == "no-finite-optimum"
