import numpy as np

from hyperplane_gui.core.examples import Recipe
from hyperplane_gui.core.gates import Gate
from hyperplane_gui.worksheet.gates import gate_of
from tests.driving import click, find, hover, settle, words


def test_the_page_is_offered_only_for_gates(window):
    assert not find(window, "page-gates").isVisible()
    window.tab.examples.open(Recipe("or"))
    click(find(window, "page-gates"))
    assert find(window, "gate-name").currentText() == "OR"


def test_the_rows_of_and_are_written_out(window):
    window.menus.run("gates-2")
    assert [words(window, f"sum-{i}").split("= ")[1] for i in range(4)] == ["−1.5 ✓", "−0.5 ✓", "−0.5 ✓", "0.5 ✓"]
    assert words(window, "sum-1").startswith("1 · 0 + 1 · 1 − 1.5")


def test_outputs_toggle_and_undo(window, qtbot):
    window.menus.run("gates-2")
    qtbot.wait(1)
    click(find(window, "output-0"))
    settle(window, qtbot)
    assert find(window, "gate-name").currentText() == "XNOR" and words(window, "verdict") == "Not separable"
    assert words(window, "sum-0").endswith("✗") and not find(window, "gate-weights").isVisible()
    click(find(window, "output-3"))
    click(find(window, "gate-weights"))
    assert window.hyperplane.weights.tolist() == [0.5, -1, -1]
    for _ in range(3):
        window.store.undo()
    assert gate_of(window.tab.state).name == "AND"


def test_the_gallery_offers_every_gate(window, qtbot):
    for inputs, last in ((2, "1111"), (3, "11111111")):
        window.menus.run(f"gates-{inputs}")
        qtbot.wait(1)
        gallery = find(window, "gallery")
        corner = gallery.mapping.corners[2] - 12
        hover(gallery, corner)
        assert gallery.hot == Gate(last)
        click(gallery, corner)
        assert window.X.shape == (2**inputs, inputs) and np.all(window.t == 1)
