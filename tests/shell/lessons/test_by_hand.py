"""Tasks done as their words say, with the mouse and the keys, so that no page hides a control that it needs."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from hyperplane_gui.shell.lessons import classroom
from hyperplane_gui.widgets.fields import NumberField
from tests.driving import click, drag, find, key, type_into


def seen(window, name):
    widget = find(window, name)
    assert widget.isVisible(), name
    return widget


def typing(**texts):
    def act(window):
        for name, text in texts.items():
            type_into(seen(window, name.replace("_", "-")), text)

    return act


def answering(*texts):
    return typing(**{f"answer_{n}": text for n, text in enumerate(texts, 1)})


def labelled(title, text):
    def act(window):
        fields = window.tab.findChildren(NumberField)
        type_into(next(field for field in fields if field.isVisible() and field.accessibleName() == title), text)

    return act


def dragging(start, end, view=0):
    def act(window):
        canvas = [canvas for canvas in window.tab.canvases if canvas.isVisible()][view]
        drag(canvas, *canvas.mapping.px([start, end]))

    return act


def clicking(name):
    return lambda window: click(seen(window, name))


def ticking(text):
    return lambda window: click(next(b for b in window.findChildren(QAbstractButton) if b.text() == text))


def to_the_end(window):
    window.tab.canvas.setFocus()
    key(window, Qt.Key.Key_E)


WAYS = {
    (1, "school"): [labelled("c", "-6")],
    (1, "names"): [typing(w1="3", w2="-1", w0="-2")],
    (1, "score"): [answering("4", "-5")],
    (1, "plane"): [typing(w1="3", w2="2")],
    (2, "steer"): [typing(w2="-2")],
    (2, "bias"): [typing(w0="-15")],
    (2, "scale"): [typing(w1="1.2", w2="1.6", w0="-2")],
    (2, "probe"): [dragging((4, 2), (-1, 2))],
    (3, "unit"): [answering("4/5", "3/5")],
    (3, "normalise"): [typing(w1="0.8", w2="0.6", w0="-2")],
    (3, "features"): [typing(w1="0", w2="1", w0="-2.5")],
    (3, "halves"): [typing(w1="1.5", w2="1", w0="-1")],
    (3, "one"): [dragging((2.4,), (1.2,))],
    (4, "or"): [typing(w0="-0.3")],
    (4, "hulls"): [dragging((1, 0), (-2, 0))],
    (5, "update"): [clicking("step")],
    (5, "converge"): [to_the_end],
    (5, "weight-space"): [dragging((2, -1), (1, 1.3), 1)],
    (5, "cycle"): [to_the_end],
    (6, "outlier"): [dragging((2, -1), (11, -5.5))],
    (6, "support"): [clicking("choice-3")],
    (7, "landscape"): [dragging((29, 100), (12, 21), 1)],
    (7, "descent"): [to_the_end],
    (7, "rate"): [typing(regression_eta="1.1"), to_the_end],
    (8, "bumps"): [dragging((1, 0.5), (1, 1), 1), dragging((2, 0.5), (2, -1), 1), dragging((3, 0.5), (3, 1), 1)],
    (8, "degree"): [typing(basis_size="3")],
    (8, "overfit"): [typing(basis_size="9")],
    (8, "test"): [dragging((3, 0.6), (3, 0.6), 1)],
    (8, "data"): [labelled("Size", "100")],
    (8, "ridge"): [typing(ln_lambda="-10")],
    (9, "feature"): [ticking("x₁x₂")],
    (9, "solve"): [typing(w3="-2")],
    (9, "lift"): [dragging((2 * 0.6, 2 * 0.8), (1.35 * 0.6, 1.35 * 0.8))],
    (9, "train"): [to_the_end],
}


@pytest.mark.parametrize("lesson", range(1, 10))
def test_the_tasks_can_be_done_by_hand(window, qtbot, lesson):
    window.menus.run(f"lesson-{lesson}")
    study = classroom(window).study

    def met():
        assert study.visit.met, (study.page.name, study.visit.remark)

    for i, page in enumerate(study.lesson.pages):
        if actions := WAYS.get((lesson, page.name)):
            study.turn_to(i)
            qtbot.waitUntil(lambda: not window.jobs.busy())
            QApplication.processEvents()
            for act in actions:
                act(window)
            qtbot.waitUntil(met)
