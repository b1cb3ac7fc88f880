"""Remake the pictures in docs/ by driving the real window: `./run pictures`."""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtWidgets import QApplication

from hyperplane_gui.canvas.canvas import Canvas
from hyperplane_gui.shell.window import Window
from hyperplane_gui.text.language import set_language
from tests import driving

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
FRAME_SECONDS = 0.08


def wait(window, seconds):
    end = time.perf_counter() + seconds
    while time.perf_counter() < end or window.jobs.busy():
        QApplication.processEvents()
        time.sleep(0.002)


def opened(*commands, shown=(), page=None, language="en"):
    set_language(language)
    window = Window()
    window.document.guards = False
    window.show()
    wait(window, 0.1)
    for name in commands:
        window.menus.run(name)
    for name in shown:
        driving.switch(window.tab, name)
    if page:
        window.tab.pages.open(page)
    wait(window, 0.3)
    return window


def picture(window):
    image = window.grab().toImage()
    return Image.frombytes("RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "BGRX")


def still(name, window):
    wait(window, 1.6)
    picture(window).save(FOLDER / f"{name}.png", optimize=True)
    window.close()


def tour():
    """Slide the line, turn it, and let the perceptron finish."""
    window, frames = opened(), []
    canvas: Canvas = window.tab.canvas

    def hold(seconds):
        for _ in range(round(seconds / FRAME_SECONDS)):
            wait(window, FRAME_SECONDS / 2)
            frames.append(picture(window))

    def drag(start, path):
        driving.press(canvas, start)
        for step in path:
            driving.move(canvas, start + step)
            hold(FRAME_SECONDS)
        driving.release(canvas, start + path[-1])

    hold(1.2)
    swing = np.sin(np.linspace(0, 2 * np.pi, 22))[1:]
    drag(canvas.mapping.px([-2, 1.5]), np.outer(swing, [0, -70]))
    drag(driving.grip_at(canvas, ("turn", 0)), np.outer(swing, [0, 80]))
    window.menus.run("undo")
    window.menus.run("undo")
    while window.tab.tally.errors:
        driving.click(driving.find(window, "step"))
        hold(1.9)
    hold(1.5)
    palette = Image.fromarray(np.vstack(frames[::12])).quantize(255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "tour.gif", save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0)
    window.close()


def main():
    tour()
    still("classify", opened("step"))
    still("classify-ja", opened("step", language="ja"))
    still("constructions", opened(shown=["show-distance"]))
    still("three-dimensions", opened("example-people"))
    still("features", opened("example-rings", page="features"))
    still("lesson", opened("lesson-2"))
    still("basis", opened("tab-basis"))
    still("regression", opened("regression-sine"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(QT_QPA_PLATFORM="offscreen", HYPERPLANE_HOME=home)
        application = QApplication([])
        main()
