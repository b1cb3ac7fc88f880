import itertools

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.canvas.cloud import Cloud, Points
from hyperplane_gui.canvas.solid import Solid
from hyperplane_gui.core.hyperplane import Hyperplane

LOW, HIGH = np.array([-1.0, 2, -300]), np.array([3.0, 4, 500])


@pytest.fixture
def solid(qtbot):
    qtbot.addWidget(canvas := Canvas("box", "Box"))
    canvas.resize(500, 400)
    made = Solid(canvas)
    made.enclose(LOW, HIGH, "abc", sides=(1, 1, 0.8))
    made.fit()
    return made


def test_sections_are_convex_polygons_in_order_on_the_plane_and_the_walls(solid):
    rng, sizes = np.random.default_rng(0), set()
    for _ in range(80):
        line = Hyperplane(rng.normal(size=3) / (HIGH - LOW)).through(rng.uniform(LOW, HIGH))
        section = solid.section(line)
        sizes.add(len(section))
        assert line.score(section) == pytest.approx(0, abs=1e-9)
        assert np.all((np.isclose(section, LOW) | np.isclose(section, HIGH)).sum(axis=1) == 2)
        x, y = section[:, :2].T
        assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == pytest.approx(ConvexHull(section[:, :2]).volume)
    assert sizes == {3, 4, 5, 6}


def test_planes_that_touch_or_miss_the_box(solid):
    lines = [([1, 0, 0], -3), ([1, 1, 0], -7), ([1, 1, 1], -507), ([1, 0, 0], -4), ([0, 0, 0], 0)]
    assert [len(solid.section(Hyperplane(*line))) for line in lines] == [4, 0, 0, 0, 0]


def test_depth_and_picking_agree_from_every_side_with_unequal_scales(solid):
    rng = np.random.default_rng(1)
    for angles in itertools.product((-2.5, -1, 0.4, 2), (-0.9, 0.3, 1.5)):
        solid.look(*angles)
        mapping, x = solid.canvas.mapping, rng.uniform(LOW, HIGH)
        line = Hyperplane(rng.normal(size=3) / (HIGH - LOW)).through((LOW + HIGH) / 2)
        if (met := solid.meet(mapping, mapping.px(x), line)) is not None:
            assert mapping.px(met) == pytest.approx(mapping.px(x)) and line.score(met) == pytest.approx(0, abs=1e-9)
            assert solid.behind(line, x) == (solid.depth(x) < solid.depth(met))


@pytest.mark.parametrize("n", [50, 100_000])
def test_the_point_under_the_pointer_is_the_nearest_one(solid, n):
    X, cloud = np.random.default_rng(2).uniform(LOW, HIGH, (n, 3)), Cloud()
    X[7], X[8] = ((LOW + HIGH) / 2 + k * solid.towards for k in (1.0, 0.9))
    cloud.prepare(Points(X), solid.canvas.mapping)
    assert cloud.dense == (n > 50) and cloud.nearest(solid.canvas.mapping.px(X[7]))[1] == 7
