import os
import re
import shutil
import subprocess
import sys
from base64 import b64decode
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.mathtext import MathTextParser
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.files.exports import gif
from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.shell.exporting import figures, film, player_of
from hyperplane_gui.shell.render import render
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.sheet import Worksheet
from tests.driving import CONTROL, SHIFT, click, find, key, settle
from tests.shell.dialogs import answering


def cloud(n):
    X = np.random.default_rng(0).normal(size=(n, 2))
    return Worksheet(classification.of(Dataset(X, X.sum(axis=1) > np.sin(9 * X[:, 0]), ("a", "b"), ("身長", "<b>&"))))


def export(window, command, path, **choices):
    def fill():
        dialog = QApplication.activeModalWidget()
        for name, index in choices.items():
            find(dialog, f"export-{name}").activated.emit(index)
        find(dialog, "export-save").click()

    QTimer.singleShot(0, fill)
    with answering(path):
        window.menus.run(command)


def blurred(path, size):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB").resize((size.width() // 12, size.height() // 12), Image.BOX), float)


@pytest.mark.parametrize("n", [40, 20_000])
def test_an_image_and_a_pdf_look_as_the_screen_does(open_window, tmp_path, n):
    window = open_window(cloud(n))
    size = window.tab.canvas.size()
    window.tab.canvas.grab().save(str(tmp_path / "screen.png"))
    export(window, "export-figure", tmp_path / "a")
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (2 * size.width(), 2 * size.height())
    export(window, "export-figure", tmp_path / "a", format=2)
    assert (b"/Subtype /Image" in (tmp_path / "a.pdf").read_bytes()) == (n > 2500)
    pictures = ["a.png"]
    if shutil.which("pdftoppm"):
        subprocess.run(["pdftoppm", "-png", "-r", "96", "-singlefile", tmp_path / "a.pdf", tmp_path / "b"], check=True)
        pictures.append("b.png")
    for name in pictures:
        assert np.abs(blurred(tmp_path / name, size) - blurred(tmp_path / "screen.png", size)).mean() < 2


def test_a_dense_cloud_is_embedded_in_an_svg_at_full_size(open_window):
    figure = figures.of(open_window(cloud(20_000)).tab)[0]
    images = [Image.open(BytesIO(b64decode(text))) for text in re.findall(rb'base64,([^"]*)"', figure.svg())]
    assert len(images) == 2 and all(image.width > figure.size.width() and image.getbbox() for image in images)


def test_every_view_is_a_vector_drawing_with_its_text(open_window, qtbot):
    window = open_window(cloud(40))
    window.tab.open_companion("weights")
    settle(window, qtbot)
    found = figures.of(window.tab)
    assert [len(figure.views) for figure in found][:3] == [1, 2, 1]
    words = "".join(ElementTree.fromstring(found[0].svg()).itertext())
    assert "身長" in words and "<b>&" in words and b"<image" not in found[0].svg()
    for tab in window.tab_keys:
        for figure in figures.of(window.open_tab(tab)):
            assert figure.title and ElementTree.fromstring(figure.svg()).get("viewBox").startswith("0 0 ")


def test_the_figure_goes_to_the_clipboard(window):
    key(window, Qt.Key.Key_C, CONTROL | SHIFT)
    assert QApplication.clipboard().image().size() == window.tab.canvas.size() * 2
    QApplication.clipboard().clear()


@pytest.mark.parametrize("steps", [0, 1])
def test_a_film_has_every_step_and_leaves_no_trace(window, tmp_path, steps):
    window.menus.run("example-or")
    player = player_of(window)
    for _ in range(steps):
        click(find(window, "step"))
    sheet, undo = window.store.sheet, window.store.history.undo_name
    export(window, "export-film", tmp_path / "a")
    assert (window.store.sheet, window.store.history.undo_name, player.cursor) == (sheet, undo, steps)
    player.seek(1000)
    with Image.open(tmp_path / "a.gif") as image:
        assert image.n_frames == player.cursor + 1 > 1 and image.convert("RGB").getpixel((0, 0)) == (0xFD, 0xFC, 0xF9)


def test_closing_the_window_ends_a_film(window, tmp_path):
    window.menus.run("example-overlap")
    window.document.guards, sheet = False, window.store.sheet
    QTimer.singleShot(30, window.close)
    with pytest.raises(Refusal, match="Cancelled"):
        film.save(window, player_of(window), figures.of(window.tab)[0], tmp_path / "a.gif", 1)
    assert window.store.sheet is sheet and not (tmp_path / "a.gif").exists()


@pytest.mark.parametrize("last", [1, 119, 120, 10**9])
def test_a_long_run_keeps_its_first_steps_and_its_end(last):
    steps = gif.chosen_steps(last)
    assert steps[:2] == [0, 1] and steps[-1] == last and len(steps) == min(last + 1, gif.MOST_FRAMES)


def test_the_regression_tab_exports_too(window, tmp_path, qtbot):
    tab = window.open_tab("regression")
    assert player_of(window) is None
    tab.part.apply("", replace(tab.state, stage="descent", descent=replace(tab.state.descent, steps=3)))
    player_of(window).seek(2)
    for command in ("steps", "points", "script"):
        with answering(tmp_path / command):
            window.menus.run(f"export-{command}")
    export(window, "export-film", tmp_path / "a")
    steps, points = (pd.read_csv(tmp_path / f"{name}.csv") for name in ("steps", "points"))
    assert steps.iloc[2].tolist() == pytest.approx([2, (points["residual"] ** 2).mean(), *tab.state.line.weights])
    assert "w = gradient_descent(" in (tmp_path / "script.py").read_text() and (tmp_path / "a.gif").exists()
    tab.part.change("", stage="curves")
    window.menus.run("copy-equation")
    assert "x^{3}" in QApplication.clipboard().text()
    window.menus.run("copy-script")
    assert "w = least_squares(" in QApplication.clipboard().text()


def test_the_working_is_latex_that_another_program_reads(window, tmp_path):
    for name in ("perpendicularity", "offset", "distance", "hesse"):
        window.tab.set_shown(name, True)
    click(find(window, "step"))
    copied = ""
    for tab in window.tab_keys:
        window.open_tab(tab)
        window.menus.run("copy-working")
        copied += QApplication.clipboard().text() + "\n"
    assert "(4.7)" in copied and "MSE" in copied and "textcolor" not in copied
    for shown, inline in re.findall(r"\\\[ (.*) \\\]|\$([^$]+)\$", copied):
        formula = re.sub(r"\\(le|ge)\b", r"\\\1q", shown or inline).replace(r"\gets", r"\leftarrow")
        formula = formula.replace(r"\boxed", "")  # matplotlib knows less of LaTeX than amsmath does
        assert formula.isascii() and MathTextParser("path").parse(f"${formula}$").width > 0
    if shutil.which("pdflatex"):
        page = r"\documentclass{article}\usepackage{amsmath}\begin{document}" + copied + r"\end{document}"
        (tmp_path / "a.tex").write_text(page, encoding="utf-8")
        subprocess.run(["pdflatex", "-halt-on-error", "-interaction=batchmode", "a.tex"], cwd=tmp_path, check=True)


def test_render_needs_no_display(tmp_path):
    (tmp_path / "a.csv").write_text("x,t\n1,0.5\n2,1.25\n3,2.5\n")
    code = "from hyperplane_gui.shell.render import *; render(Path('a.csv'), Choice(), Path('a.svg'))"
    bare = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}
    ended = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=bare, capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"") and b"<svg" in (tmp_path / "a.svg").read_bytes()


@pytest.mark.parametrize(
    ("out", "scale", "cause"),
    [("a.jpg", 1, "must end in"), ("a.png", 0, "scale"), ("a.png", 1e9, "scale"), ("no/a.pdf", 1, "not be saved")],
)
def test_render_refuses_what_it_cannot_write(qapp, tmp_path, out, scale, cause):
    (path := tmp_path / "a.csv").write_text("x,y,t\n1,2,a\n2,1,b\n")
    with pytest.raises(Refusal, match=cause):
        render(path, Choice(), tmp_path / out, scale)
