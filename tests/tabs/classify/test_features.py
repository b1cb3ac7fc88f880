from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from hyperplane_gui.core.basis import Basis
from hyperplane_gui.core.examples import EXAMPLES, Recipe
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS, solve
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.tabs.classify.features import Features
from hyperplane_gui.tabs.classify.features.curves import boundary_curves
from hyperplane_gui.worksheet import features
from tests.driving import RIGHT, click, drag, find, grip_at, key, settle, type_into, wheel, words

UNIT_CIRCLE = Hyperplane([0, 0, -1], 1)


@pytest.fixture
def example(window, qtbot):
    def opened(name, **changes):
        window.tab.examples.open(Recipe(name))
        settle(window, qtbot)
        window.tab.part.change("", **changes)
        qtbot.wait(1)
        return window.tab

    return opened


def test_ticking_the_product_makes_xor_separable(window, example, qtbot):
    tab = example("xor")
    before = tab.state.line
    click(find(window, "page-features"))
    click(find(window, "term-3"))
    settle(window, qtbot)
    assert tab.problem.symbols == ("x₁", "x₂", "x₁x₂") and tab.state.line.w.tolist() == [*before.w, 0]
    assert words(window, "verdict").startswith("Separable") and "feature space" in words(window, "feature-note")
    click(find(window, "term-3"))
    assert tab.state.basis is None and tab.state.line.same(before)


def test_too_many_terms_and_none_are_refused_and_lose_nothing(window, example):
    tab = example("sandwich")
    click(find(window, "term-0"))
    state = tab.state
    click(find(window, "term-1"))
    assert tab.state is state and find(window, "term-1").isChecked()
    example("moons")
    state = tab.state
    type_into(find(window, "feature-degree"), "60")
    assert tab.state is state and find(window, "feature-degree").text() == "3"
    with pytest.raises(ValueError, match="1,000"):
        features.polynomial(state, 60)


@pytest.mark.parametrize("notches", [-8, 0, 12, 70])
def test_the_curve_is_within_a_fraction_of_a_pixel_at_any_zoom(example, notches):
    tab = example("rings", line=UNIT_CIRCLE)
    wheel(tab.canvas, tab.canvas.mapping.px([0.6, 0.8]), notches)
    mapping = tab.canvas.mapping
    (curve,) = boundary_curves(mapping, tab.state.basis, tab.state.line)
    px = np.vstack((curve, (curve[1:] + curve[:-1]) / 2))
    radii = np.hypot(*mapping.world(px[mapping.holds(px)]).T)
    assert len(radii) > 20 and np.abs(radii - 1).max() * mapping.zoom[0] < 0.4


def test_each_side_of_the_curve_has_its_colour(example):
    tab = example("rings", line=UNIT_CIRCLE)
    image = tab.canvas.grab().toImage()
    inside, outside = (image.pixelColor(*map(round, tab.canvas.mapping.px(x))) for x in ([0.1, 0.1], [0.2, 2.8]))
    assert inside.blue() > inside.red() and outside.red() > outside.blue() + 10


def test_dragging_the_curve_changes_only_the_bias_in_one_undo(window, example):
    tab = example("rings", line=Hyperplane([0, 0, -1], 2.25))
    drag(tab.canvas, *tab.canvas.mapping.px([[0, 1.5], [0, 0.5]]))
    assert tab.state.line.w.tolist() == [0, 0, -1] and tab.state.line.w0 == pytest.approx(0.25, abs=0.02)
    window.store.undo()
    assert tab.state.line.w0 == 2.25


def test_centres_are_dragged_widened_typed_placed_and_removed(window, example):
    tab = example("two-gaussians")
    canvas, w = tab.canvas, tab.state.line.w.tolist()
    drag(canvas, grip_at(canvas, ("centre", 1)), canvas.mapping.px([0.5, 0.2]))
    drag(canvas, grip_at(canvas, "width"), canvas.mapping.px([0.9, 0.2]))
    term = tab.state.basis.terms[1]
    assert (*term.centre, term.width) == pytest.approx((0.5, 0.2, 0.4), abs=0.02) and tab.state.line.w.tolist() == w
    key(window, Qt.Key.Key_Right)
    assert tab.state.basis.terms[1].width > term.width
    type_into(find(window, "centre-1"), "-1/4")
    assert tab.state.basis.terms[1].centre[1] == -0.25
    click(find(window, "place-centres"))
    click(canvas, canvas.mapping.px([-1, 1]))
    assert tab.state.basis.terms[2].centre == pytest.approx((-1, 1), abs=0.02) and len(tab.state.data) == 120
    click(canvas, grip_at(canvas, ("centre", 0)), RIGHT)
    assert tab.state.line.w.tolist() == [w[1], 0]


def test_the_companion_shares_the_selection_and_lifts_the_points(window, example, qtbot):
    tab = example("sandwich")
    lifted = tab.findChild(Features).lifted
    click(lifted.canvas, lifted.canvas.mapping.px([3, 9]))
    assert tab.selection.rows.tolist() == [10]
    click(find(window, "lift"))
    lifted.animation.pause()
    lifted.animation.setCurrentTime(0)
    assert lifted.points.X[10].tolist() == [3, 0]
    lifted.animation.setCurrentTime(lifted.animation.duration() * 6 // 10)
    assert 0 < lifted.points.X[10, 1] < 9
    lifted.animation.setCurrentTime(lifted.animation.duration())
    assert lifted.points.X[10].tolist() == [3, 9]


@pytest.mark.parametrize("name", [name for name, example in EXAMPLES.items() if example.basis])
def test_every_learner_is_drawn_on_every_example(window, example, name):
    tab = example(name)
    for method in LEARNERS:
        settings = Settings(method, max_epochs=50)
        tab.part.change("", settings=settings, line=solve(*tab.problem.training, settings).line)
        window.grab()
    assert words(window, "errors").startswith("0 of")
    tab.findChild(Features).lift()
    window.grab()


def test_extreme_views_and_no_points_are_drawn(window, example):
    tab = example("moons")
    tab.part.apply("", features.polynomial(tab.state, 12))
    tab.part.change("", line=Hyperplane(np.resize([1.0, -1.0], 90), 1))
    tab.canvas.zoom_by(1e-60)
    window.grab()
    empty = tab.state.data.without(np.arange(120))
    tab.part.apply("", features.spread(replace(tab.state, data=empty, recipe=None), "sigmoid", 3))
    tab.findChild(Features).lift()
    window.grab()
    assert tab.state.basis.family == "sigmoid" and features.with_basis(tab.state, Basis.polynomial(2, 1)).basis is None


def test_the_place_where_a_gaussian_underflows_is_no_boundary(example):
    tab = example("two-gaussians", line=Hyperplane([1, 1], 0))
    tab.canvas.zoom_by(1 / 25)
    assert boundary_curves(tab.canvas.mapping, tab.state.basis, tab.state.line) == []
