"""The views in one, three and more dimensions, with real mouse and key events."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import EXAMPLES, Recipe
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.tabs.classify.dimensions.captions import plane_equations
from hyperplane_gui.text import tex
from hyperplane_gui.worksheet import classification, dimensions
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import RIGHT, click, drag, find, grip_at, key, move, press, release, switch, wheel

RIGHTWARDS, UPWARDS = np.array([1.0, 0]), np.array([0, -1.0])


@pytest.fixture
def example(open_window):
    def opened(name):
        return open_window(
            Worksheet(replace(classification.example(Recipe(name), classification.first()), recipe=None))
        )

    return opened


def cloud(n, D, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, D)) * rng.uniform(0.5, 2, D)
    return Classification(Dataset.of_signs(X, X[:, 0]), Hyperplane(rng.normal(size=D), 0.3))


def background(canvas):
    return canvas.mapping.corners[3] + (15, -60)


def assert_true_sides_and_distances(tab):
    """In pixels, from the line as it is drawn."""
    mapping, line = tab.canvas.mapping, tab.state.line
    ends = mapping.crossing(line)
    arrow = grip_at(tab.canvas, "tip") - mapping.px(tab.space.boundary.anchor)
    arrow /= np.hypot(*arrow)
    assert arrow @ (ends[1] - ends[0]) == pytest.approx(0, abs=1e-6)
    seen = (mapping.px(tab.problem.Z) - ends[0]) @ arrow / mapping.zoom[0]
    assert seen == pytest.approx(line.signed_distance(tab.problem.Z), abs=1e-9)


@pytest.mark.parametrize(("name", "D"), [("iris-1d", 1), ("iris", 2), ("iris-3d", 3), ("iris-4d", 4), ("people", 3)])
def test_examples_open_with_every_point_in_view_and_take_clicks_and_slides(example, name, D):
    tab = example(name).tab
    canvas, before = tab.canvas, tab.state
    assert before.data.dimension == D and canvas.mapping.holds(canvas.mapping.px(tab.problem.Z)).all()
    across = canvas.mapping.frame.axes[:2] @ before.line.normal * (1, -1)
    drag(canvas, start := grip_at(canvas, "line"), start + 25 * across / np.hypot(*across))
    assert tab.state.line.w.tolist() == before.line.w.tolist() and tab.state.line.offset > before.line.offset
    click(canvas, at := background(canvas))
    assert len(tab.state.data) == len(before.data) + 1
    assert np.abs(canvas.mapping.px(tab.problem.Z[-1]) - at)[: min(D, 2)].max() < 3


def test_sonar_opens_in_sixty_dimensions(window, public_data):
    table = np.loadtxt(public_data / "sonar.csv", str, delimiter=",")[-208:]
    window.tab.part.apply(
        "", classification.of(Dataset.of_signs(table[:, :60].astype(float), table[:, 60] == table[0, 60]))
    )
    assert window.tab.state.data.X.shape == (208, 60)
    assert_true_sides_and_distances(window.tab)


def test_the_number_line_stays_in_the_middle_and_its_graph_lifts_and_tilts(example):
    tab = example("number-line").tab
    canvas = tab.canvas
    tab.part.change("", line=Hyperplane([1], -1.25))
    wheel(canvas, canvas.mapping.middle + 100 * UPWARDS, 1)
    assert canvas.mapping.px([0])[1] == pytest.approx(canvas.mapping.middle[1])
    assert grip_at(canvas, "line")[0] == pytest.approx(canvas.mapping.px([1.25])[0])
    drag(canvas, start := grip_at(canvas, ("tilt", 1)), start + 50 * UPWARDS)
    assert tab.state.line.w[0] > 1 and tab.state.line.offset == pytest.approx(1.25)
    before, flat = tab.state.line, canvas.mapping.flat
    drag(canvas, flat.px([3, before.score([3])]), flat.px([3, before.score([3]) + 1]))
    assert tab.state.line.w == before.w and tab.state.line.w0 == pytest.approx(before.w0 + 1, abs=0.02)
    tab.part.change("", line=Hyperplane([5000], -5000))
    assert canvas.mapping.holds(canvas.mapping.flat.px([2, 5000]))


def test_orbiting_edits_nothing_keeps_lengths_and_can_be_cancelled(example):
    window = example("iris-3d")
    tab, canvas, before = window.tab, window.tab.canvas, window.tab.state
    frame, start = canvas.frame, background(canvas)
    press(canvas, start)
    move(canvas, start + 50)
    assert not canvas.frame.same(frame) and canvas.frame.axes @ canvas.frame.axes.T == pytest.approx(np.eye(3))
    assert np.linalg.det(canvas.frame.axes) == pytest.approx(1)
    key(window, Qt.Key.Key_Escape)
    release(canvas, start + 50)
    assert canvas.frame.same(frame)
    key(window, Qt.Key.Key_Left)
    assert not canvas.frame.same(frame)
    frame = canvas.frame
    drag(canvas, grip_at(canvas, "line"), start, RIGHT)
    assert not canvas.frame.same(frame) and tab.state is before


def test_the_arrow_turns_the_plane_and_its_tip_stays_under_the_pointer(example):
    tab = example("iris-3d").tab
    canvas, boundary, before = tab.canvas, tab.space.boundary, tab.state.line
    start = grip_at(canvas, "tip")
    foot, tip = boundary.anchor, canvas.mapping.px(boundary.anchor + boundary.scale * before.w)
    step = 0.3 * (canvas.mapping.px(foot) - tip) + 10
    drag(canvas, start, start + step)
    line = tab.state.line
    assert line.norm == pytest.approx(before.norm) and line.score(foot) == pytest.approx(0, abs=1e-9)
    assert canvas.mapping.px(foot + boundary.scale * line.w) == pytest.approx(tip + step)


def test_edge_on_shows_true_sides_and_distances_after_zoom_and_resize(example, qtbot):
    window = example("people")
    tab, glide = window.tab, window.tab.space.solid.glide
    glide.setDuration(20)
    for w in (tab.state.line.w, [0, 0, 1], tab.canvas.frame.axes[2]):
        tab.part.change("", line=Hyperplane(w).through(tab.problem.Z.mean(axis=0)))
        with qtbot.waitSignal(glide.finished):
            click(find(window, "edge-on"))
        wheel(tab.canvas, tab.canvas.mapping.middle, -1)
        window.resize(window.width() + 70, window.height() + 20)
        qtbot.wait(1)
        assert_true_sides_and_distances(tab)


def test_a_point_moves_in_the_screen_and_the_box_grows_to_hold_it(example):
    tab = example("iris-3d").tab
    canvas, solid = tab.canvas, tab.space.solid
    row = int(canvas.mapping.px(tab.problem.Z)[:, 1].argmax())
    old, others = tab.problem.Z[row], canvas.mapping.px(tab.problem.Z[row - 1])
    drag(canvas, canvas.mapping.px(old), end := canvas.mapping.px(old) - 260 * RIGHTWARDS)
    new = tab.problem.Z[row]
    assert np.abs(canvas.mapping.px(new) - end).max() < 2 and abs((new - old) @ solid.towards) < 0.02
    assert np.all((solid.low <= new) & (new <= solid.high))
    assert canvas.mapping.px(tab.problem.Z[row - 1]) == pytest.approx(others)


@pytest.mark.parametrize("copies", [1, 60_000])
def test_what_is_behind_the_plane_looks_behind_it(open_window, copies):
    X = np.repeat([[0.0, 0, 0], [0, 0, 0], [-4, -4, -4], [4, 4, 4]], [copies, copies, 1, 1], axis=0)
    t = np.repeat([1, -1, 1, 1], [copies, copies, 1, 1])
    X[t < 0] = 1e-3
    state = Classification(Dataset.of_signs(X, t), Hyperplane([1, 1, 1]), shown=frozenset())
    tab = open_window(Worksheet(state)).tab

    def seen(nearer, plane_at):
        """The colour where a blue and an orange point overlap, one of them 2 nearer than the other."""
        towards = tab.space.solid.towards
        moved = X.copy()
        moved[: 2 * copies] = np.outer(t[: 2 * copies] * nearer, towards)
        tab.part.change("", data=Dataset.of_signs(moved, t), line=Hyperplane(towards, -plane_at))
        image, (x, y) = tab.canvas.viewport().grab().toImage(), tab.canvas.mapping.px(np.zeros(3)).astype(int).tolist()
        near = [QColor(image.pixel(x + i, y + j)) for i in (-1, 0, 1) for j in (-1, 0, 1)]
        return max(near, key=QColor.saturation)

    blue, orange, veiled = seen(1, 0), seen(-1, 0), seen(1, 2)
    assert blue.blue() > blue.red() + 80 and orange.red() > orange.blue() + 80
    assert veiled.blue() > veiled.red() and veiled.saturation() < 0.75 * blue.saturation()


def test_the_slider_builds_the_plane_from_lines_at_fixed_y(example):
    window = example("people")
    tab, slider = window.tab, find(window, "plane-lines")

    def rulings():
        grips = [target.grip for target in tab.canvas.current_targets() if target.grip]
        return [grip for grip in grips if grip.key[0] == "ruling"]

    tab.part.change("", line=Hyperplane([1, 2, -4], -160))
    slider.setFocus()
    key(window, Qt.Key.Key_Home)
    (only,) = rulings()
    y = only.key[1]
    assert "".join(tex.plain(only.tip).split()) == f"y={y:g}:1x−4z−{160 - 2 * y:g}=0"
    for _ in range(19):
        key(window, Qt.Key.Key_Right)
    assert len(rulings()) == 20
    key(window, Qt.Key.Key_End)
    assert rulings() == []


def test_the_planes_equations():
    def written(*weights):
        text = plane_equations(Hyperplane(weights[:3], weights[3]), ["a", "b", "c"])
        return ["".join(tex.plain(line).split()) for line in text.split("\n")[:2]]

    assert written(1, -2, 4, 6) == ["1x−2y+4z+6=0", "z=−0.25x+0.5y−1.5"]
    assert written(2, 0, 0, -3)[1] == "x=1.5"


def test_a_plane_outside_the_box_can_be_slid_in(example):
    tab = example("iris-3d").tab
    tab.part.change("", line=Hyperplane([1, 2, 3], 1000))
    click(tab.canvas, grip_at(tab.canvas, "pointer"))
    assert tab.state.line.w.tolist() == [1, 2, 3] and len(tab.space.solid.section(tab.state.line)) >= 3


@pytest.mark.parametrize("handle", ["line", "tip", ("turn", 0)])
@pytest.mark.parametrize("D", [4, 50])
def test_many_dimensions_stay_true_and_still_through_a_drag(open_window, D, handle):
    tab = open_window(Worksheet(cloud(200, D))).tab
    canvas, start = tab.canvas, grip_at(tab.canvas, handle)
    if handle == "line":  # clear of the points
        start[1] = canvas.mapping.box[1] + 12
    frame, before, middle = canvas.frame, tab.state.line, canvas.mapping.px(tab.problem.Z.mean(axis=0))
    press(canvas, start)
    move(canvas, start + 30)
    assert canvas.frame is frame and not tab.state.line.same(before)
    assert_true_sides_and_distances(tab)
    release(canvas, start + 30)
    assert canvas.frame.project(tab.problem.Z)[:, 0] == pytest.approx(tab.state.line.signed_distance(tab.problem.Z))
    assert canvas.mapping.px(tab.problem.Z.mean(axis=0)) == pytest.approx(middle)
    wheel(canvas, grip_at(canvas, "line"), 2)
    assert_true_sides_and_distances(tab)


def test_points_stay_in_view_when_w_turns_to_another_feature(example):
    tab = example("iris-4d").tab
    for w in np.eye(4):
        tab.part.change("", line=Hyperplane(w).through(tab.problem.Z.mean(axis=0)))
        assert tab.canvas.mapping.holds(tab.canvas.mapping.px(tab.problem.Z)).all()


def test_three_classes_in_four_dimensions_are_seen_in_their_true_regions(example):
    tab = example("iris-three-4d").tab
    mapping, machine, X = tab.canvas.mapping, tab.state.machine, tab.problem.Z
    assert np.array_equal(machine.scores(mapping.world(mapping.px(X))).argmax(1), machine.scores(X).argmax(1))


def test_the_tilted_plane_slides_turns_lifts_and_scales_the_line(window):
    tab, before = window.tab, window.tab.state.line
    switch(tab, "companion-tilted")
    canvas = find(window, "tilted-plane")

    def dragged(start, step):
        tab.part.change("", line=before)
        start = start() if callable(start) else grip_at(canvas, start)
        drag(canvas, start, start + step)
        return tab.state.line

    shift = canvas.mapping.px([0, 1, 0]) - canvas.mapping.px([0, 0, 0])
    slid = dragged("line", shift)
    assert slid.w.tolist() == [1, 2] and slid.w0 == pytest.approx(-3, abs=0.1)
    turned = dragged(("turn", 0), shift)
    assert turned.norm == pytest.approx(before.norm) and turned.w[0] != 1
    scaled = dragged("tilt", 20 * UPWARDS)
    assert scaled.norm != before.norm and scaled.offset == pytest.approx(before.offset)
    tab.part.change("", line=before)
    rise = canvas.mapping.px([0, 0, 2]) - canvas.mapping.px([0, 0, 0])
    lifted = dragged(lambda: canvas.mapping.px([-1, -3.3, before.score([-1, -3.3])]), rise)
    assert lifted.w.tolist() == [1, 2] and lifted.w0 == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("n", [50, 20_000])
@pytest.mark.parametrize("D", [1, 2, 3, 6])
def test_an_export_shows_what_the_screen_does(open_window, D, n):
    tab = open_window(Worksheet(cloud(n, D))).tab
    tab.open_companion("tilted")
    canvas = tab.canvases[-1]
    screen = canvas.viewport().grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    export = QImage(screen.size(), screen.format())
    with QPainter(export) as painter:
        canvas.draw(painter)
    a, b = (np.frombuffer(image.constBits(), np.uint8).astype(int) for image in (screen, export))
    assert np.mean(np.abs(a - b) > 60) < 0.004


def test_every_example_is_drawn_in_the_data_and_in_feature_space(window):
    tab = window.tab
    tab.open_companion("features")
    for name in EXAMPLES:
        tab.part.apply("", classification.example(Recipe(name), tab.state))
        tab.fit()
        window.repaint()
        assert len(tab.space.cloud.rows) == len(tab.state.data)


@pytest.mark.parametrize(("D", "viewed"), [(1, ()), (2, ()), (3, ()), (5, ()), (5, (3, 1)), (5, (4, 0, 2))])
def test_odd_points_and_extreme_weights_are_drawn_without_fault(window, D, viewed):
    tab, state = window.tab, dimensions.sliced(cloud(3_000, D), viewed)
    tab.open_companion("tilted")
    X, t, w = state.data.X, state.data.targets, state.line.w
    lines = [(w, 0), (0 * w, 0), (0 * w, 1), (w * 1e-200, 1e200), (w * 1e190, 1), (w * 1e-310, 0), (np.eye(D)[-1], 0)]
    for points in (X, X[:0], X[:1], 0 * X[:9], X[:9] * 1e99, X[:9] * 1e-99, X[:9] + 1e12):
        for weights in lines:
            data = Dataset.of_signs(points, t[: len(points)])
            tab.part.apply("", replace(state, data=data, line=Hyperplane(*weights)))
            if weights is lines[0]:
                tab.fit()
            for canvas in tab.canvases:
                assert all(np.isfinite(target.at).all() for target in canvas.current_targets() if target.grip)
        assert tab.space.cloud.in_view == len(points)
