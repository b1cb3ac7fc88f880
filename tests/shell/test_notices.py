from PySide6.QtWidgets import QApplication

from tests import driving


def test_a_message_stays_through_a_drag_so_that_the_canvas_keeps_still(window):
    window.notices.say("Two rows were left out.")
    QApplication.processEvents()
    canvas = window.tab.canvas
    place, start = canvas.mapTo(window, canvas.rect().topLeft()), driving.grip_at(canvas, ("turn", 0))
    driving.press(canvas, start)
    driving.move(canvas, start + 20)
    assert window.store.previewing and canvas.mapTo(window, canvas.rect().topLeft()) == place
    driving.release(canvas, start + 20)
    assert window.notices.isHidden()
