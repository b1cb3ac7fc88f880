from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QPolygonF
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest

from hyperplane_gui.canvas.sketch import qpolygon
from hyperplane_gui.core.examples import Recipe
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.multiclass.machine import NOBODY, SCHEMES, Machine, row_count
from hyperplane_gui.runtime.player import Player
from hyperplane_gui.shell.exporting import figures
from hyperplane_gui.tabs.classify.classes import geometry
from hyperplane_gui.worksheet import classes, features
from hyperplane_gui.worksheet.classification import Split
from tests.driving import click, drag, find, grip_at, settle, type_into, words

STAR = Machine([[0, 0, 2], [0, -2, -1], [0, 2, -1]])


@pytest.fixture
def tab(window, qtbot):
    window.tab.examples.open(Recipe("three-blobs"))
    settle(window, qtbot)
    window.tab.part.change("", machine=STAR)
    qtbot.wait(1)
    return window.tab


def click_cell(table, row, column):
    middle = table.visualItemRect(table.item(row, column)).center()
    click(table, (middle.x(), middle.y()))


def test_two_classes_show_none_of_this(window):
    assert not find(window, "page-classes").isVisible() and not window.findChildren(object, "scheme")


def test_a_class_is_added_painted_named_and_removed(window):
    tab, before = window.tab, window.tab.state
    window.menus.run("add-class")
    assert tab.state.data.classes == ("C₁", "C₂", "C₃") and words(window, "errors").startswith("2 of 14")
    click(tab.canvas, tab.canvas.mapping.px([-4, -3]))
    assert tab.state.data.targets[-1] == 2 and words(window, "errors").startswith("3 of 15")
    click(find(window, "page-classes"))
    type_into(find(window, "class-name-2"), "<b>$x$")
    type_into(find(window, "class-name-0"), "c₂")
    assert tab.state.data.classes == ("C₁", "C₂", "<b>$x$") and find(window, "class-name-0").text() == "C₁"
    click(find(window, "remove-class-2"))
    assert tab.two_class() and len(tab.state.data) == 14
    assert tab.state.line.signed_distance([1, 1]) == pytest.approx(before.line.signed_distance([1, 1]))


def test_a_boundary_slides_and_turns_and_a_corner_moves(window, tab):
    canvas, px = tab.canvas, tab.canvas.mapping.px
    drag(canvas, px([0, -1]), px([0.5, -1]))
    assert np.array_equal(tab.state.machine.W[:, 1:], STAR.W[:, 1:])
    assert np.ptp(tab.state.machine.scores([0.5, -1])[1:]) < 0.1
    window.store.undo()
    drag(canvas, grip_at(canvas, ("corner", (0, 1, 2))), px([1, -0.5]))
    assert np.ptp(tab.state.machine.scores([1, -0.5])) < 0.1
    drag(canvas, grip_at(canvas, ("turn", (1, 2))), px([2.5, -2]))
    assert np.ptp(tab.state.machine.scores([1, -0.5])) < 0.1 and np.ptp(tab.state.machine.scores([2.5, -2])[1:]) < 0.1


def test_the_tables_show_each_y_the_winner_and_the_confusion(window, tab):
    model = find(window, "machine-weights").model()
    model.setData(model.index(0, 3), "-100")
    assert tab.state.machine.W[0, 0] == -100
    model, (x1, x2) = find(window, "points").model(), tab.state.data.X[1]
    shown = {model.headerData(j, Qt.Orientation.Horizontal): model.index(1, j).data() for j in range(8)}
    assert shown["Wins"] == "●" and shown["y₂"] == f"{-2 * x1 - x2:.2f}"
    click(find(window, "page-classes"))
    confusion = find(window, "confusion")
    assert confusion.item(0, 0).text() == "0" and confusion.item(1, 1).text() == "20"
    click_cell(confusion, 0, 1)
    assert len(tab.selection.rows) == int(confusion.item(0, 1).text()) > 0


def test_the_verdict_names_its_question_and_a_pair_can_be_chosen(window, tab, qtbot):
    tab.examples.open(Recipe("masked"))
    click(find(window, "page-classes"))
    settle(window, qtbot)
    assert words(window, "verdict").startswith("Separable by the largest")
    QTest.keyClick(find(window, "scheme"), Qt.Key.Key_Down)
    assert words(window, "verdict") == "Not every class separates from the rest"
    verdicts = find(window, "pair-verdicts")
    assert [verdicts.item(1, j).text() for j in range(4)] == ["✓", "", "✓", "✗"]
    click_cell(verdicts, 1, 2)
    assert tab.problem.signs == (0, 1, -1) and "of 100" in words(window, "errors")


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("method", LEARNERS)
def test_every_learner_steps_to_its_end(window, tab, qtbot, method, scheme):
    tab.part.change("", machine=Machine.zero(3, 2, scheme), settings=Settings(method))
    player = tab.findChild(Player)
    for _ in range(60):
        click(find(window, "step"))
        qtbot.waitUntil(lambda: not player.busy)
        if player.stop:
            break
    assert player.stop in ("converged", "no-finite-optimum") and tab.tally.errors <= 3


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("count", [3, 5])
def test_the_polygons_are_where_the_winners_are(scheme, count):
    rng = np.random.default_rng(count)
    machine = Machine(rng.normal(size=(row_count(count, scheme), 3)), scheme)
    corners, X = np.array([[-3.0, -3], [3, -3], [3, 3], [-3, 3]]), rng.uniform(-3, 3, (300, 2))
    drawn = np.full(len(X), NOBODY)
    for k, polygon in geometry.regions(machine, corners, machine.scores(corners)):
        shape: QPolygonF = qpolygon(polygon)
        drawn[[shape.containsPoint(point, Qt.FillRule.OddEvenFill) for point in qpolygon(X)]] = k
    assert np.array_equal(drawn, machine.winners(X))


def test_what_is_ambiguous_is_hatched(tab):
    tab.part.change("", machine=Machine([[-1, 0, 1], [-1, -1, 0], [-1, 1, 0]], "one-versus-rest"))
    image = tab.canvas.grab().toImage()

    def shades(x):
        left, top = map(round, tab.canvas.mapping.px(x))
        return len({image.pixel(left + i, top) for i in range(10)})

    assert shades([0.2, 0.4]) > 1 and shades([4.2, 2.4]) > 1 and shades([4.2, 0.4]) == 1


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("degree", [1, 2])
def test_ten_classes_are_drawn_and_an_eleventh_is_refused(window, tab, scheme, degree):
    state = features.polynomial(classes.with_scheme(tab.state, scheme), degree)
    before = state.machine.winners(features.basis_of(state).expand(state.data.X))
    for _ in range(7):
        state = classes.added(state)
    tab.part.apply("", state)
    click(find(window, "page-classes"))
    window.grab()
    assert np.array_equal(state.machine.winners(tab.problem.Phi), before)
    with pytest.raises(ValueError, match="10"):
        classes.added(state)
    assert classes.removed(state, 0).machine.classes == 9


def curved(tab, W, scheme):
    """Weights of (1; x₁, x₂, x₁², x₁x₂, x₂²)."""
    tab.part.apply("", replace(features.polynomial(tab.state, 2), machine=Machine(W, scheme)))
    tab.open_companion(None)


def notes(tab):
    image = QImage(tab.canvas.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        return " ".join(note[0].text() for note in tab.canvas.draw(painter, live=True).labels.notes)


DISCS = [[-8, 6, 0, -1, 0, -1], [-8e-6, -6e-6, 0, -1e-6, 0, -1e-6], [1, 0, 0, -1, 0, -1]]  # at 3, −3 and 0; radius 1


def test_an_svg_has_curved_regions_and_hatching_of_true_strokes(tab):
    curved(tab, DISCS, "one-versus-rest")
    tab.part.change("", data=replace(tab.state.data, X=tab.state.data.X + 100))
    svg, image = figures.of(tab)[0].svg(), QImage(tab.canvas.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(svg).render(painter)

    def shades(x):
        left, top = map(round, tab.canvas.mapping.px(x))
        return {image.pixel(left + i, top) for i in range(10)}

    assert b"<pattern" not in svg and b"<image" not in svg
    inside = [shades([x + 0.2, 0.4]) for x in (3, -3, 0)]
    assert [len(found) for found in inside] == [1, 1, 1] and len(set.union(*inside)) == 3
    assert len(shades([1.3, 0.4])) > 1 and len(shades([-4.8, 2.4])) > 1


def test_a_curve_slides_by_itself_however_small_the_other_weights_are(tab):
    curved(tab, DISCS, "one-versus-rest")
    drag(tab.canvas, tab.canvas.mapping.px([4, 0]), tab.canvas.mapping.px([4.5, 0]))
    W = tab.state.machine.W
    assert np.array_equal(W[1:], DISCS[1:]) and W[0, 0] == pytest.approx(-6.75, abs=0.1)


def test_curved_boundaries_meet_in_their_corner():
    def heights(px):
        x, y = px.T
        return np.array([x + x**2 / 50, y, 0 * x])

    # Around the third class's region, which has its corner at (0, 0); and along one side of it only.
    around, along = np.array([[-8.0, 0], [-3, 0], [0, -2], [0, -7]]), np.array([[0.0, -9], [0, -4]])
    found = geometry.cornered([along, around, along], heights)
    assert np.allclose(found[1], np.insert(around, 2, 0, axis=0), atol=1e-3)
    assert np.array_equal(found[0], along) and np.array_equal(found[2], along)


@pytest.mark.parametrize("degree", [1, 2])
def test_hatching_is_announced_only_when_there_is_some(tab, degree):
    tab.part.apply("", features.polynomial(classes.with_scheme(tab.state, "one-versus-one"), degree))
    assert "No region in view is ambiguous" in notes(tab)
    W = tab.state.machine.W.copy()
    W[0, 0] += 3
    tab.part.change("", machine=Machine(W, "one-versus-one"))
    assert "Hatched" in notes(tab)


def test_discriminants_with_equal_w_have_no_boundary():
    corners = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])
    rounded = np.array([[0, 1e-16], [0, -1e-16], [0, -1e-16], [0, 1e-16]])
    assert geometry.edges(Machine([[0, 1, 1], [0, 1, 1]]), corners, rounded) == []


def test_test_points_are_counted_apart(window, tab):
    machine, data = Machine([[-2, 0, 1], [-2, -1, 0], [-2, 1, 0]], "one-versus-rest"), tab.state.data
    tab.part.change("", machine=machine, split=(split := Split.drawn(60, 0.25, 0)))
    claims, test = machine.scores(data.X) > 0, np.isin(np.arange(60), split.rows)
    unclear = (claims.sum(axis=1) != 1) | (machine.scores(data.X) == 0).any(axis=1)
    wrong, tally = unclear | (claims.argmax(axis=1) != data.targets), tab.tally
    assert (tally.errors, tally.on_boundary, tally.total) == (wrong[~test].sum(), unclear[~test].sum(), 45)
    assert (tally.test_errors, tally.test_total) == (wrong[test].sum(), 15)
    counts = classes.confusion_of(tab.problem, machine)
    assert (counts.sum(), counts.trace(), counts[:, -1].sum()) == (45, 45 - tally.errors, tally.on_boundary)


def test_naming_starts_at_a_name_that_is_in_view(window, tab, qtbot):
    for _ in range(7):
        window.menus.run("add-class")
    window.menus.run("name-classes")
    field = find(window, "class-name-9")
    qtbot.waitUntil(lambda: field.visibleRegion().boundingRect() == field.rect())
    assert window.focusWidget() is field and field.selectedText() == "C₁₀"
