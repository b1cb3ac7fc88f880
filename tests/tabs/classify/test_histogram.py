import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from hyperplane_gui.canvas import ink
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import find, move, press, release, type_into

# With the line 2·x₁ = 0, r is x₁. Four right points share a bar, and each class has one wrong point.
R, T = [3.1] * 4 + [-1.1, -2.1, -2.1, 0.6], [1] * 5 + [-1] * 3


@pytest.fixture
def window(open_window):
    data = Dataset.of_signs(np.column_stack((R, np.arange(8) / 2 - 2)), T)
    return open_window(Worksheet(Classification(data, Hyperplane([2, 0], 0))))


def across(window, r):
    return round((1 + r / window.tab.tally.reach) * find(window, "histogram").width() / 2)


def painted(window, r, role):
    """The rows of pixels that have this colour at r."""
    image = find(window, "histogram").grab().toImage()
    return [y for y in range(image.height()) if image.pixelColor(across(window, r), y) == ink.colour(role)]


def test_bars_stand_at_their_distances_and_are_as_tall_as_their_counts(window):
    four, two = painted(window, 3.1, "class1"), painted(window, -2.1, "class0")
    assert len(four) == pytest.approx(2 * len(two), abs=3) and len(two) > 8
    assert max(four) < min(two)
    assert painted(window, 3.1, "class0") == painted(window, 2, "class1") == []


def test_only_bars_on_the_wrong_side_have_red_ends(window):
    assert max(painted(window, -1.1, "wrong")) < min(painted(window, -1.1, "class1"))
    assert min(painted(window, 0.6, "wrong")) > max(painted(window, 0.6, "class0"))
    assert painted(window, 3.1, "wrong") == painted(window, -2.1, "wrong") == []


def test_the_bars_follow_a_drag_before_it_ends(window):
    canvas = window.tab.canvas
    press(canvas, canvas.mapping.px([0, -0.8]))
    move(canvas, canvas.mapping.px([1, -0.8]))
    assert painted(window, 2.1, "class1") and not painted(window, 3.1, "class1")
    release(canvas, canvas.mapping.px([1, -0.8]))


def test_a_bar_tells_its_counts(window):
    at = QPoint(across(window, 3.1), 20)
    QApplication.sendEvent(find(window, "histogram"), QHelpEvent(QEvent.Type.ToolTip, at, at))
    assert QToolTip.text() == "r from 3 to 3.25: 4 with t = +1, 0 with t = −1"
    QToolTip.hideText()


def test_without_a_boundary_there_are_no_bars(window):
    before = across(window, 3.1)
    type_into(find(window, "w1"), "0")
    image = find(window, "histogram").grab().toImage()
    assert ink.colour("class1").name() not in {image.pixelColor(before, y).name() for y in range(image.height())}
