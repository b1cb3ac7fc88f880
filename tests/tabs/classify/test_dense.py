"""Editing a cloud that is drawn as its density."""

import numpy as np
import pytest

from hyperplane_gui import theme
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.versions import LARGE
from hyperplane_gui.files import worksheets
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.sheet import Worksheet
from tests import driving


@pytest.fixture
def dense(open_window):
    X = np.random.default_rng(0).normal(size=(2 * LARGE, 2))
    return open_window(Worksheet(classification.of(Dataset.of_signs(X, X[:, 0]), Hyperplane([1, 0]))))


def colours(canvas, px, reach):
    image, (x, y) = canvas.viewport().grab().toImage(), np.round(px).astype(int).tolist()
    return [image.pixelColor(x + i, y + j) for i in range(-reach, reach + 1) for j in range(-reach, reach + 1)]


def test_added_points_have_symbols_are_counted_and_are_saved(dense, tmp_path):
    canvas = dense.tab.canvas
    spots = canvas.mapping.corners[0] + [(40, 40), (80, 40), (120, 40)]
    for px in spots:
        driving.click(canvas, px)
    dense.menus.run("undo")
    driving.click(canvas, spots[2] + 40, driving.RIGHT)
    assert driving.words(dense, "errors").startswith(f"2 of {2 * LARGE + 3:,}")
    drawn = [sum(c.name() == theme.colour("class1").lower() for c in colours(canvas, px, 4)) for px in spots]
    assert min(drawn[:2]) > 9 and not drawn[2]
    dense.document.save_to(path := tmp_path / "a.hyperplane")
    assert np.array_equal(worksheets.load(path)[0].classify.data.X, dense.X)


def test_a_selection_leaves_the_colour_of_its_class_visible(dense):
    canvas = dense.tab.canvas
    dense.menus.run("select")
    driving.drag(canvas, *canvas.mapping.px([(-2.5, 1.5), (-0.5, -1.5)]))
    seen = colours(canvas, canvas.mapping.px([-1.5, 0]), 25)
    assert len(dense.tab.selection.rows) > 10_000
    assert sum(c.red() > c.blue() for c in seen) > len(seen) / 2  # orange, and not the blue of the marks
