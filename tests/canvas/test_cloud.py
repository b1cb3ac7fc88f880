import numpy as np
import pytest

from hyperplane_gui.canvas.cloud import Cloud, Points
from hyperplane_gui.canvas.plot import Depth, Plot
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.frame import Frame


@pytest.mark.parametrize(("N", "D"), [(8_000, 1), (8_000, 2), (8_000, 5), (60_000, 2)])
def test_an_edited_cloud_looks_and_picks_like_one_counted_anew(qtbot, N, D):
    rng = np.random.default_rng(D)
    data = Dataset.of_signs(rng.normal(size=(N, D)), rng.choice([-1, 1], N))
    qtbot.addWidget(plot := Plot("plot", ""))
    plot.resize(400, 300)
    plot.configure(Frame.plain(D))
    plot.fit([[-2, -2], [2, 2]])
    shown, kept = {}, Cloud()
    plot.add(Depth.POINTS, lambda s: shown["cloud"].paint(s, shown["points"]))
    edits = [
        lambda rows: data.added(2 * rng.normal(size=(len(rows), D)), 1),
        lambda rows: data.moved(rows, 2 * rng.normal(size=(len(rows), D))),
        lambda rows: data.retargeted(rows, 1 - data.targets[rows]),
        lambda rows: data.without(rows),
        lambda rows: data.without(slice(-len(rows), None)),
    ]
    for i in range(20):
        data = edits[i % 5](rng.choice(len(data), rng.choice([1, 30, N // 7]), replace=False))
        points, results = Points(data.X, data.targets, ("negative", "positive")), []
        for cloud in (kept, Cloud()):
            shown.update(cloud=cloud, points=points)
            results.append((plot.grab().toImage(), cloud.in_view, cloud.nearest(plot.mapping.px(data.X[-1]))))
        assert kept.dense and results[0] == results[1]


@pytest.mark.parametrize("D", [1, 2])
def test_marks_that_follow_a_curved_boundary_look_like_ones_counted_anew(qtbot, D):
    rng = np.random.default_rng(D)
    data = Dataset.of_signs(rng.normal(size=(20_000, D)), rng.choice([-1, 1], 20_000))
    qtbot.addWidget(plot := Plot("plot", ""))
    plot.resize(400, 300)
    plot.configure(Frame.plain(D))
    plot.fit([[-2, -2], [2, 2]])
    points, shown, kept, seen = Points(data.X, data.targets, ("negative", "positive")), {}, Cloud(), []
    plot.add(Depth.POINTS, lambda s: shown["cloud"].paint(s, points, shown["wrong"].__getitem__))
    for radius in (1, 1.02, 1.04, 2, 1.98):
        wrong, images = (np.linalg.norm(data.X, axis=1) < radius) == data.targets, []
        for cloud in (kept, Cloud()):
            shown.update(cloud=cloud, wrong=wrong)
            images.append(plot.grab().toImage())
        assert images[0] == images[1]
        seen.append(images[0])
    assert seen[0] != seen[3]
