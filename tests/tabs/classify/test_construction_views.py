"""The constructions as they are seen in one, three and more dimensions."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from hyperplane_gui import theme
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import Recipe
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.constructions.pen import BEHIND
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import RIGHT, click, drag, find, grip_at, move, press, release, switch, wheel, words

FIGURES = ["perpendicularity", "offset", "distance", "hesse"]


@pytest.fixture
def example(open_window):
    def opened(name, *shows, **fields):
        state = classification.example(Recipe(name), classification.first())
        window = open_window(Worksheet(replace(state, **fields)))
        for show in shows:
            switch(window.tab, f"show-{show}")
        return window

    return opened


def painted(monkeypatch, canvas, method):
    """The sketch, its opacity and the arguments of each call of a method in one painting."""
    calls, original = [], getattr(Sketch, method)

    def record(s, *arguments, **options):
        calls.append((s, s.painter.opacity(), arguments))
        return original(s, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Sketch, method, record)
        canvas.viewport().repaint()
    return calls


def orbit(canvas, by):
    drag(canvas, start := canvas.mapping.corners[3] + (15, -60), start + by, RIGHT)


@pytest.mark.parametrize("name", ["iris-3d", "iris-4d"])
@pytest.mark.parametrize("show", FIGURES)
def test_right_angles_and_sides_are_true_on_screen_after_zoom_and_resize(example, qtbot, monkeypatch, name, show):
    window = example(name, show)
    tab, canvas, line = window.tab, window.tab.canvas, window.hyperplane
    if solid := tab.space.solid:  # only edge-on is a right angle of space right on a screen
        click(find(window, "edge-on"))
        solid.glide.setCurrentTime(solid.glide.duration())
    for change in (lambda: None, lambda: wheel(canvas, (400, 250), 1), lambda: window.resize(1000, 900)):
        change()
        qtbot.wait(1)
        marks = [call[2] for call in painted(monkeypatch, canvas, "right_angle")]
        [(corner, u, v, *_)] = [mark for mark in marks if mark[3] != "w"]
        px = canvas.mapping.px
        along, across, w = (px(corner + d) - px(corner) for d in (u, v, line.w))
        assert along @ across == pytest.approx(0, abs=1e-6) and along @ w == pytest.approx(0, abs=1e-6)
        seen = (px(tab.problem.Z) - px(line.project(corner))) @ w / np.hypot(*w) / canvas.mapping.zoom[0]
        assert seen == pytest.approx(line.signed_distance(tab.problem.Z), abs=1e-9)


def test_strokes_are_pale_behind_the_plane_from_either_side(example, monkeypatch):
    window = example("iris-3d", "offset", "distance")
    canvas, line, seen = window.tab.canvas, window.hyperplane, set()
    for by in ((0, 5), (0, -220)):
        orbit(canvas, np.array(by))
        facing = np.sign(line.w @ window.tab.space.solid.towards)
        seen.add(facing)
        calls = [*painted(monkeypatch, canvas, "segment"), *painted(monkeypatch, canvas, "arrow")]
        strokes = [(opacity, a, b) for _, opacity, (a, b, role, *_) in calls if role in ("r", "offset", "ink")]
        sides = [(opacity, facing * line.score([a, b])) for opacity, a, b in strokes if np.shape(a) == (3,)]
        assert {opacity for opacity, _ in sides} == {1, BEHIND}
        for opacity, heights in sides:
            assert heights.min() > -1e-9 if opacity == 1 else heights.max() < 1e-9 < -heights.min()
    assert seen == {-1, 1}


@pytest.mark.parametrize("name", ["iris-3d", "people"])
@pytest.mark.parametrize("show", FIGURES)
def test_points_of_the_plane_start_on_its_drawn_part(example, name, show):
    window = example(name)
    tab, solid, line = window.tab, window.tab.space.solid, window.hyperplane
    before = np.array([solid.low, solid.high])
    switch(tab, f"show-{show}")
    points = [line.project(x) for x in tab.state.anchors.values()]
    if show in ("offset", "hesse"):
        points += [np.zeros(3), line.project(np.zeros(3))]
    assert ((solid.low <= points) & (points <= solid.high)).all()
    window.store.undo()
    assert np.array_equal([solid.low, solid.high], before)


@pytest.mark.parametrize("name", ["iris-1d", "iris", "iris-4d"])
def test_a_worksheet_with_the_offset_on_is_fitted_with_its_origin(example, name):
    canvas = example(name, shown=frozenset({"offset"})).tab.canvas
    assert all(canvas.mapping.holds(grip_at(canvas, key)) for key in (r"\mathrm{O}", r"\mathrm{Q}"))


def test_in_a_slice_the_points_stay_on_the_drawn_line(example):
    tab = example("iris-4d", "perpendicularity", viewed=(0, 2)).tab
    for _ in range(2):
        (a, b), points = tab.canvas.mapping.crossing(tab.state.line), [("anchor", name) for name in "AB"]
        for key in points:
            assert np.linalg.det([(b - a) / np.hypot(*(b - a)), grip_at(tab.canvas, key) - a]) == pytest.approx(
                0, abs=1e-6
            )
        tab.part.change("", line=replace(tab.state.line, w0=tab.state.line.w0 + 0.4))


def test_labels_under_a_number_line_keep_apart(example):
    canvas = example("iris-1d", "offset", "distance", "hesse", "levels").tab.canvas
    image = QImage(canvas.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        taken = np.array(canvas.draw(painter).labels.taken)
    assert len(taken) > 15
    for a, b in combinations(taken, 2):
        assert (np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2])).min() < 3


def test_derivations_out_of_sight_catch_up_at_the_end_of_a_drag(example):
    window = example("iris", "offset", "perpendicularity", "distance", "hesse")
    canvas, start = window.tab.canvas, grip_at(window.tab.canvas, ("turn", 0))
    press(canvas, start)
    move(canvas, start - (0, -30))
    assert f"{abs(window.hyperplane.offset):.6g}" in words(window, "working-hesse")
    release(canvas, start - (0, -30))
    assert f"{abs(window.hyperplane.offset):.6g}" in words(window, "working-offset")


def test_the_orbit_the_zoom_and_the_lines_outlast_a_change_of_look(example):
    window = example("iris-3d")
    old = window.tab.canvas
    orbit(old, np.array([70, -30]))
    wheel(old, (400, 250), 2)
    find(window, "plane-lines").setValue(4)
    axes, zoom, lines = old.frame.axes, old.mapping.zoom, window.tab.space.plane.lines
    theme.look.bias = "b"
    window.rebuild()
    assert np.array_equal(window.tab.canvas.frame.axes, axes) and window.tab.canvas.mapping.zoom == pytest.approx(zoom)
    assert window.tab.space.plane.lines == lines == 5 and find(window, "plane-lines").value() == 4


def test_the_tilted_plane_keeps_its_orbit_too(example):
    window = example("iris")
    switch(window.tab, "companion-tilted")
    orbit(find(window, "tilted-plane"), np.array([50, 10]))
    axes = find(window, "tilted-plane").frame.axes
    window.rebuild()
    assert np.array_equal(find(window, "tilted-plane").frame.axes, axes)


def test_a_new_look_does_not_turn_the_signed_distance_view_over(example):
    window = example("iris-4d")
    canvas = window.tab.canvas
    canvas.configure(replace(canvas.frame, axes=canvas.frame.axes * [[1], [-1]]))
    axes = canvas.frame.axes
    window.rebuild()
    tab = window.tab
    assert tab.canvas.frame.axes == pytest.approx(axes)
    assert tab.canvas.mapping.holds(tab.canvas.mapping.px(tab.problem.Z)).all()


@pytest.mark.parametrize("name", ["iris-1d", "iris"])
@pytest.mark.parametrize("side", [-1, 1])
def test_the_probe_starts_in_view_when_the_boundary_is_near_the_edge(example, name, side):
    tab = example(name).tab
    mapping = tab.canvas.mapping
    w = side * np.eye(tab.state.line.dimension)[0]
    tab.part.change("", line=Hyperplane(w).through(mapping.world(mapping.corners[1] - (15, 0))))
    switch(tab, "show-distance")
    assert mapping.holds(mapping.px(tab.state.anchors["x"]), 10)


def test_the_probe_stays_in_view_on_standardising(example):
    window = example("iris", "distance")
    click(find(window, "page-data"))
    click(find(window, "standardise"))
    mapping, state = window.tab.canvas.mapping, window.tab.state
    assert state.scaling and mapping.holds(mapping.px(state.anchors["x"]), 10)


def test_the_origin_never_shrinks_the_box(open_window):
    empty = Dataset.of_signs(np.empty((0, 3)), [])
    tab = open_window(Worksheet(classification.Classification(empty, Hyperplane([1, 2, 2], -3)))).tab
    low, high = tab.space.solid.low, tab.space.solid.high
    switch(tab, "show-offset")
    assert (tab.space.solid.low <= low).all() and (tab.space.solid.high >= high).all()
