"""Sliding, turning and stretching the line of a 2-D worksheet."""

import math
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.worksheet import classification
from tests.driving import SHIFT, click, drag, grip_at, key, move, press, release, wheel

HANDLES = ("line", "tip", ("turn", 0), ("turn", 1))


def keys_of(canvas):
    return [target.grip.key for target in canvas.current_targets() if target.grip]


def on_line(canvas):
    """A pixel of the line that is clear of its handles."""
    return 0.8 * grip_at(canvas, ("turn", 0)) + 0.2 * grip_at(canvas, ("turn", 1))


def set_line(tab, w, w0):
    tab.part.change("", line=Hyperplane(w, w0))


def pixels_from(canvas, line, px):
    return abs(line.signed_distance(canvas.mapping.world(px)) * canvas.mapping.zoom[0])


def test_a_slide_keeps_w_follows_the_pointer_and_is_one_undo(window):
    tab, before = window.tab, window.tab.state
    end = on_line(tab.canvas) + np.array([35, -60])
    drag(tab.canvas, on_line(tab.canvas), end)
    assert tab.state.line.w.tolist() == before.line.w.tolist() and tab.state.data is before.data
    assert pixels_from(tab.canvas, tab.state.line, end) <= 1
    assert tab.state.line.w0 == round(tab.state.line.w0, 2) != before.line.w0
    tab.store.undo()
    assert tab.state is before


@pytest.mark.parametrize("end", [0, 1])
def test_a_turn_keeps_the_norm_and_the_pivot(window, end):
    tab, before = window.tab, window.tab.state.line
    start = grip_at(tab.canvas, ("turn", end))
    pivot, there = tab.space.boundary.anchor, start + np.array([10, 70])
    drag(tab.canvas, start, there)
    line = tab.state.line
    assert line.norm == pytest.approx(before.norm, rel=1e-12) and line.score(pivot) == pytest.approx(0, abs=1e-12)
    assert pixels_from(tab.canvas, line, there) < 1e-6 and line.w @ before.w > 0


def test_shift_turns_in_steps_and_reaches_an_exactly_vertical_line(window):
    tab = window.tab
    start = grip_at(tab.canvas, ("turn", 0))
    drag(tab.canvas, start, tab.canvas.mapping.px(tab.space.boundary.anchor) + np.array([6, -150]), keys=SHIFT)
    assert np.abs(tab.state.line.w).tolist() == [math.hypot(1, 2), 0]


def test_the_tip_sets_w_to_short_numbers_about_its_foot(window):
    tab, tip = window.tab, grip_at(window.tab.canvas, "tip")
    foot = tab.space.boundary.anchor
    drag(tab.canvas, tip, tip + np.array([1.5, -0.5]) * tab.canvas.mapping.zoom)
    assert tab.state.line.w.tolist() == [2.5, 1.5]
    assert pixels_from(tab.canvas, tab.state.line, tab.canvas.mapping.px(foot)) <= 1


@pytest.mark.parametrize("handle", HANDLES)
def test_escape_takes_a_drag_back(window, handle):
    tab, before = window.tab, window.tab.state
    start = grip_at(tab.canvas, handle)
    press(tab.canvas, start)
    move(tab.canvas, start + 40)
    assert not tab.state.line.same(before.line)
    key(window, Qt.Key.Key_Escape)
    move(tab.canvas, start + 60)
    release(tab.canvas, start + 60)
    assert tab.state is before and not tab.store.previewing


@pytest.mark.parametrize("handle", HANDLES)
def test_tab_reaches_each_handle_and_arrow_keys_move_it(window, handle):
    tab, before = window.tab, window.tab.state.line
    tab.canvas.setFocus()
    for _ in HANDLES:
        if tab.canvas.focused != handle:
            key(window, Qt.Key.Key_Tab)
    key(window, Qt.Key.Key_Up)
    line = tab.state.line
    assert tab.canvas.focused == handle and not line.same(before)
    assert (line.w.tolist() == before.w.tolist()) == (handle == "line")


def test_a_vertical_line_slides_sideways_only(window):
    tab = window.tab
    set_line(tab, [2, 0], -1)
    click(tab.canvas, on_line(tab.canvas))
    before = tab.state
    key(window, Qt.Key.Key_Up)
    assert tab.state is before
    key(window, Qt.Key.Key_Right)
    assert tab.state.line.w.tolist() == [2, 0] and tab.state.line.offset > 0.5


def test_lines_through_corners_and_along_edges(window):
    tab = window.tab
    corners = tab.canvas.mapping.world(tab.canvas.mapping.corners)
    for a, b in ((0, 2), (1, 3), (0, 1), (1, 2)):
        dx, dy = corners[b] - corners[a]
        tab.part.change("", line=Hyperplane([-dy, dx]).through(corners[a]))
        assert set(keys_of(tab.canvas)) & ({"line"} if b - a == 2 else {"line", "pointer"})
    tab.part.change("", line=Hyperplane([1, -1]).through(corners[0]))
    assert {"line", "pointer"} & set(keys_of(tab.canvas))


def test_a_line_out_of_view_is_pointed_at_and_can_be_fetched(window):
    tab = window.tab
    set_line(tab, [1, 1], -500)
    pointer = grip_at(tab.canvas, "pointer")
    assert "line" not in keys_of(tab.canvas) and (np.sign(pointer - tab.canvas.mapping.middle) == (1, -1)).all()
    click(tab.canvas, pointer)
    assert "line" in keys_of(tab.canvas) and tab.state.line.w0 == -500


def test_w_can_be_pulled_out_of_zero(window):
    tab = window.tab
    set_line(tab, [0, 0], 1)
    assert "line" not in keys_of(tab.canvas)
    drag(tab.canvas, tip := grip_at(tab.canvas, "tip"), tip + np.array([90, 0]))
    assert tab.state.line.w[0] > 0 == tab.state.line.w[1] and "line" in keys_of(tab.canvas)


def test_in_a_dense_cloud_a_press_near_the_line_takes_the_line(window):
    tab, X = window.tab, np.random.default_rng(0).uniform(-1, 1, (60_000, 2))
    tab.part.apply("", replace(classification.of(Dataset.of_signs(X, X[:, 0])), line=Hyperplane([1, 0.2], 0)))
    tab.fit()
    data, start = tab.state.data, on_line(tab.canvas) + np.array([4, 0])
    drag(tab.canvas, start, start + np.array([30, 0]))
    assert tab.state.data is data and tab.state.line.w0 < 0 and tab.space.boundary.cased


def test_handles_stay_in_view_and_w_looks_perpendicular_after_zoom_and_resize(window, qtbot):
    tab, canvas, rng = window.tab, window.tab.canvas, np.random.default_rng(1)
    for size in ((1280, 720), (1000, 900), (1600, 640)):
        window.resize(*size)
        qtbot.wait(1)
        for _ in range(6):
            wheel(canvas, canvas.mapping.middle + rng.normal(0, 60, 2), int(rng.integers(-6, 7)))
            through = canvas.mapping.world(canvas.mapping.middle + rng.uniform(-150, 150, 2))
            tab.part.change("", line=Hyperplane(rng.normal(size=2) * 10.0 ** rng.integers(-4, 5)).through(through))
            places = np.array([grip_at(canvas, handle) for handle in HANDLES])
            foot = canvas.mapping.px(tab.space.boundary.anchor)
            along, arrow = places[3] - places[2], places[1] - foot
            assert canvas.mapping.holds(places).all() and np.hypot(*arrow) > 55
            assert abs(along @ arrow) < 1e-6 * np.hypot(*along) * np.hypot(*arrow)
            assert tab.state.line.score(canvas.mapping.world(places[1])) > 0
