from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from hyperplane_gui import theme
from hyperplane_gui.canvas.sketch import Sketch
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import Recipe
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.constructions import derivations_on
from hyperplane_gui.tabs.classify.constructions.catalogue import CONSTRUCTIONS
from hyperplane_gui.tabs.classify.constructions.scene import slid
from hyperplane_gui.text import tex
from hyperplane_gui.worksheet.classification import Classification, first
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import click, drag, find, grip_at, key, switch, type_into, wheel, words

LINE = Hyperplane([-2, 4], 6)
EVERY = frozenset(construction.key for construction in CONSTRUCTIONS)


@pytest.fixture
def window(open_window):
    return open_window(Worksheet(replace(first(), line=LINE)))


def cosine(u, v):
    return u @ v / np.linalg.norm(u) / np.linalg.norm(v)


def typed_point(window, name):
    return np.array([find(window, f"{name}-{j}").value for j in range(2)])


def test_the_textbook_line_in_every_form(window):
    window.tab.part.change("", line=Hyperplane([1, 1], 0))
    click(find(window, "page-forms"))
    for j, text in enumerate(("-2", "4", "6")):
        type_into(find(window, f"school-{j}"), text)
    assert window.hyperplane.same(LINE)
    assert words(window, "form-vector").endswith("−2 x1 + 4 x2 + 6 = 0")
    assert words(window, "form-explicit").endswith("y = 0.5 x − 1.5")
    assert words(window, "form-hesse").endswith("−0.447214 x1 + 0.894427 x2 + 1.34164 = 0")
    switch(window.tab, "show-offset")
    for value in ("4.47214", "= −1.34164", "(4.5)", "Q = (0.6, −1.2)", "= 1.34164"):
        assert value in words(window, "working-offset")


@pytest.mark.parametrize(
    ("field", "text", "weights"),
    [
        ("vector-2", "1", [1, -2, 4]),
        ("explicit-0", "2", [6, -8, 4]),
        ("explicit-1", "1/2", [-2, -2, 4]),
        ("hesse-0", "0.6", [6, 0.6 * 20**0.5, 0.8 * 20**0.5]),
        ("hesse-2", "1", [-(20**0.5), -2, 4]),
        ("hesse-0", "2", [6, -2, 4]),
    ],
)
def test_every_form_can_be_edited(window, field, text, weights):
    click(find(window, "page-forms"))
    type_into(find(window, field), text)
    assert window.hyperplane.weights == pytest.approx(weights)
    assert find(window, "school-0").value == window.hyperplane.w[0]


def test_vertical_lines_and_no_line(window):
    click(find(window, "page-forms"))
    type_into(find(window, "school-1"), "0")
    assert words(window, "form-explicit") == "Vertical x = k x = 3"
    type_into(find(window, "school-0"), "0")
    assert not find(window, "form-hesse").isVisible() and "no boundary" in words(window, "form-remark")


def test_the_forms_of_a_plane(open_window):
    window = open_window(Worksheet(Classification(Dataset.of_signs(np.eye(3), [1, -1, 1]), Hyperplane([1, 2, -4], 8))))
    click(find(window, "page-forms"))
    assert "ax + by + cz + d = 0" in words(window, "form-school")
    assert words(window, "form-explicit").endswith("z = f(x, y) z = 0.25 x + 0.5 y + 2")
    type_into(find(window, "explicit-1"), "1")
    assert window.hyperplane.weights.tolist() == [8, 1, 4, -4]


def test_the_notation_reaches_forms_and_derivations(window):
    switch(window.tab, "show-offset")
    theme.look.bias = r"\theta_0"
    window.rebuild()
    assert "−θ0" in words(window, "working-offset") and "w0" not in words(window, "working-offset")
    click(find(window, "page-forms"))
    assert "+ θ0 = 0" in words(window, "form-vector")


@pytest.mark.parametrize(("show", "name"), [("perpendicularity", "A"), ("offset", "P"), ("hesse", "p")])
def test_points_slide_along_the_boundary(window, show, name):
    tab, canvas = window.tab, window.tab.canvas
    switch(tab, f"show-{show}")
    before, start = typed_point(window, f"{show}-{name}"), grip_at(canvas, ("anchor", name))
    drag(canvas, start, start + np.array([-40, -30]))
    after = typed_point(window, f"{show}-{name}")
    assert LINE.score(after) == 0 and tab.state.line is LINE
    assert canvas.mapping.px(after) == pytest.approx(
        canvas.mapping.px(LINE.project(canvas.mapping.world(start - [40, 30]))), abs=2
    )
    assert np.array_equal(after, after.round(4)), "short enough for a pencil"
    key(window, Qt.Key.Key_Right)
    assert typed_point(window, f"{show}-{name}")[0] > after[0]
    window.store.undo()
    window.store.undo()
    assert np.array_equal(typed_point(window, f"{show}-{name}"), before)


def test_typing_one_coordinate_solves_the_other(window):
    switch(window.tab, "show-perpendicularity")
    type_into(find(window, "perpendicularity-A-0"), "5")
    type_into(find(window, "perpendicularity-B-1"), "-1")
    assert "= (4, 2)" in words(window, "working-perpendicularity")
    assert "(−2) × 4 + 4 × 2 = 0" in words(window, "working-perpendicularity")
    window.tab.part.change("", line=Hyperplane([1, 0], -2))
    type_into(find(window, "perpendicularity-A-0"), "7")
    assert typed_point(window, "perpendicularity-A")[0] == 2


def test_the_probe_is_no_data_point_and_gives_way_to_a_selected_one(window):
    tab, canvas = window.tab, window.tab.canvas
    data = tab.state.data
    click(find(window, "probe"))
    drag(canvas, grip_at(canvas, ("anchor", "x")), canvas.mapping.px([-1, 2]))
    x = typed_point(window, "distance-x")
    assert x == pytest.approx([-1, 2], abs=0.03) and tab.state.data is data
    click(canvas, canvas.mapping.px(data.X[2]))
    text = words(window, "working-distance")
    assert "point 3" in text and "4.02492" in text and "= (1.8, −0.6)" in text and "= (−1.8, 3.6)" in text


@pytest.mark.parametrize("show", ["perpendicularity", "offset", "distance", "hesse"])
def test_right_angles_are_right_on_screen_after_zoom_and_resize(window, qtbot, monkeypatch, show):
    tab, canvas, marks, draw = window.tab, window.tab.canvas, [], Sketch.right_angle

    def record(s, corner, u, v, role="muted", size=10.0):
        if role != "w":
            marks.append(s.mapping.px(np.array([corner, corner + u, corner + v])))
        draw(s, corner, u, v, role, size)

    monkeypatch.setattr(Sketch, "right_angle", record)
    switch(tab, f"show-{show}")
    for change in (lambda: None, lambda: wheel(canvas, (300, 250), 2), lambda: window.resize(1000, 900)):
        change()
        qtbot.wait(1)
        marks.clear()
        canvas.viewport().repaint()
        [(corner, along, across)] = marks
        ends = canvas.mapping.crossing(LINE)
        assert cosine(along - corner, across - corner) == pytest.approx(0, abs=1e-9)
        assert abs(cosine(along - corner, ends[1] - ends[0])) == pytest.approx(1)


def test_the_probe_is_drawn_on_the_side_that_r_says(window):
    canvas = window.tab.canvas
    click(find(window, "probe"))
    wheel(canvas, (400, 300), -2)
    for height, sign in (("2", 1), ("-3", -1)):
        type_into(find(window, "distance-x-1"), height)
        foot = grip_at(canvas, r"\mathbf{x}_{\perp}")
        arrow = canvas.mapping.px(LINE.w) - canvas.mapping.px([0, 0])
        assert cosine(grip_at(canvas, ("anchor", "x")) - foot, arrow) == pytest.approx(sign)


def test_levels_crowd_as_w_grows(window):
    tab = window.tab

    def levels():
        return sum(t.grip is not None and t.grip.key[:1] == ("level",) for t in tab.canvas.current_targets())

    tab.part.change("", line=LINE.scaled(0.25))
    switch(tab, "show-levels")
    few = levels()
    tab.part.change("", line=LINE.scaled(0.75))
    assert few > 5 and levels() == pytest.approx(3 * few, abs=5)
    tab.part.change("", line=LINE.scaled(1e9))
    assert 3 < levels() < 200


def test_a_point_on_a_plane_stays_under_the_pointer():
    rng = np.random.default_rng(1)
    frame = Frame(np.zeros(3), np.linalg.qr(rng.normal(size=(3, 3)))[0])
    line = Hyperplane(frame.axes[2] + 0.5 * frame.axes[0], 0.5)
    x = line.project(np.ones(3))
    moved = slid(line, x, frame, [0.3, -0.2] @ frame.axes[:2], 1e-9)
    assert line.score(moved) == 0 and frame.project(moved) - frame.project(x) == pytest.approx([0.3, -0.2])


@pytest.mark.parametrize("D", [1, 2, 3, 4, 60])
def test_every_construction_in_any_dimension_and_for_any_line(open_window, D):
    rng = np.random.default_rng(D)
    data, w = Dataset.of_signs(rng.normal(size=(20, D)), rng.choice([-1, 1], 20)), rng.normal(size=D)
    window = open_window(Worksheet(Classification(data, Hyperplane(w, 1), shown=EVERY)))
    tab = window.tab
    assert len(derivations_on(tab)) == len(EVERY) - (D == 1)
    assert ("anchor", "x") in [target.grip.key for target in tab.canvas.current_targets() if target.grip]
    extremes = [(w, 0), (0 * w, 1), (w * 1e-200, 1e200), (w * 1e190, 1), (w * 1e-310, 0), (w, 1e90), (np.eye(D)[-1], 0)]
    for page in ("working", "forms"):
        tab.pages.open(page)
        for weights in extremes:
            tab.part.change("", line=Hyperplane(*weights))
            tab.canvas.viewport().repaint()
            assert not any(bad in tex.plain(text) for _, text in derivations_on(tab) for bad in ("nan", "inf"))


@pytest.mark.parametrize("example", ["iris-1d", "iris", "people", "iris-4d"])
def test_the_offset_brings_its_triangle_into_view(window, qtbot, example):
    window.tab.examples.open(Recipe(example))
    qtbot.wait(1)
    switch(window.tab, "show-offset")
    canvas = window.tab.canvas
    for name in (r"\mathrm{O}", r"\mathrm{Q}", *([] if example == "iris-1d" else [("anchor", "P")])):
        assert canvas.mapping.holds(grip_at(canvas, name))


@pytest.mark.parametrize("example", ["iris-3d", "iris-4d"])
def test_handles_follow_the_pointer_in_more_dimensions(window, qtbot, example):
    tab, canvas = window.tab, window.tab.canvas
    tab.examples.open(Recipe(example))
    qtbot.wait(1)
    switch(tab, "show-perpendicularity")
    start = grip_at(canvas, ("anchor", "B"))
    drag(canvas, start, start + np.array([0, 25]))
    assert grip_at(canvas, ("anchor", "B")) - start == pytest.approx([0, 25], abs=2.5)
    assert tab.state.line.score(tab.state.anchors["B"]) == 0
