from tests import driving


def test_a_drag_ends_if_its_release_never_comes(window):
    canvas = window.tab.canvas
    middle = canvas.mapping.middle
    driving.press(canvas, middle, keys=driving.CONTROL)
    driving.move(canvas, middle + 30)
    assert canvas.dragging
    driving.hover(canvas, middle + 60)
    assert not canvas.held
