"""Every tab, page, companion, menu and dialog can be spoken, reached by Tab, and read whole in both languages."""

import json
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QMenu, QToolButton

from hyperplane_gui import theme
from hyperplane_gui.files import worksheets
from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.files.tables.preview import look_before_opening
from hyperplane_gui.shell.exporting import player_of
from hyperplane_gui.shell.exporting.dialog import FigureDialog
from hyperplane_gui.shell.importing.dialog import PreviewDialog
from hyperplane_gui.shell.mishaps import versions
from hyperplane_gui.shell.preferences import appearance, presentation
from hyperplane_gui.shell.waiting import Waiting
from hyperplane_gui.text.language import language
from tests.driving import settle
from tests.journeys import inspecting

SAMPLES = Path(__file__).parents[1] / "files" / "samples"
ROOM = QSize(1280, 720)
# The three first screens, and saved samples that between them offer every page and companion.
SCENES = """classify basis regression basis-functions constructions curve-fitting descent feature-space gate-with-proof
learners one-dimension one-versus-one own-names slice three-dimensions""".split()  # noqa: SIM905


@pytest.fixture(params=["en", "ja", "en presenting", "ja presenting"])
def look(request, qapp):
    if appearance.start(request.param[:2]):
        pytest.skip("no Japanese font is installed")
    if "presenting" in request.param:
        theme.look.scale = presentation.scale_for(*ROOM.toTuple())
    yield
    appearance.start("en")


def faults_of(top, own=""):
    for _ in range(3):  # each level of wrapping text asks for its height in a turn of its own
        QApplication.processEvents()
    yield from inspecting.clipped(top, ROOM)
    if theme.look.scale == theme.Look.scale:
        yield from inspecting.english(top, own) if language() == "ja" else inspecting.unreachable(top)
        yield from inspecting.unnamed(top, own)


def screens(window):
    """Put each page and each companion of the open tab on screen in turn, before training and after a step."""
    tab, seen = window.tab, set()
    yield "at first"
    for stepped in (False, True):
        if stepped and (player := player_of(window)):
            player.seek(1)
            yield "a step"
        for key, chip in list(tab.pages.chips.items()):
            if not chip.isHidden() and key not in seen:
                seen.add(key)
                chip.click()
                yield f"page {key}"
    for button in tab.findChildren(QToolButton):
        if button.isVisible() and button.objectName().endswith("options") and not button.menu():
            button.click()
            yield "options"
            button.click()
    tab.show_button.menu().aboutToShow.emit()
    for action in tab.show_button.menu().actions():
        if action.objectName().startswith("companion-") and not action.isChecked():
            action.trigger()
            yield action.objectName()


def menus(window):
    buttons = [button for button in window.findChildren(QToolButton) if button.isVisible() and button.menu()]
    for menu in [*(action.menu() for action in window.menuBar().actions()), *(button.menu() for button in buttons)]:
        menu.popup(QPoint())
        yield menu
        yield from menu.findChildren(QMenu)
        menu.close()
    window.activateWindow()


def report(found):
    return "\n".join(f"{where}: {fault}" for fault, where in found.items())


@pytest.mark.parametrize("sample", SCENES)
def test_a_tab(look, open_window, qtbot, sample):
    path = SAMPLES / f"{sample}.hyperplane"
    sheet, key = worksheets.load(path) if path.exists() else (None, sample)
    window, found = open_window(sheet), {}
    window.open_tab(key)
    state = json.loads(worksheets.encode(window.store.sheet))["worksheet"]
    own = " ".join(str(list(part["data"].values())) for part in state.values() if "data" in part) if sheet else ""
    for where in screens(window):
        settle(window, qtbot)
        found = dict.fromkeys(faults_of(window, own), where) | found
    if language() == "ja" and theme.look.scale == theme.Look.scale:
        found |= {fault: "a menu" for menu in menus(window) for fault in inspecting.english(menu, own)}
    assert not found, report(found)


def test_the_dialogs(look, window, qtbot, tmp_path):
    (table := tmp_path / "表.csv").write_text("身長,体重,組\n1,2,甲\n2,,乙\n3,1,乙\n4,2,丙\n", encoding="utf-8")
    for name in ("shortcuts", "glossary", "about"):
        window.menus.run(name)
    FigureDialog(window, ".png")
    PreviewDialog(window, window.jobs, look_before_opening(table, Choice()))
    Waiting(window, "…")
    found = {}
    for dialog in window.findChildren(QDialog):
        dialog.show()
        dialog.activateWindow()
        settle(window, qtbot)
        found |= dict.fromkeys(faults_of(dialog, "Qt for Python " + versions()), dialog.windowTitle())
        dialog.hide()
    assert not found, report(found)


def test_the_checks_find_what_is_wrong(window):
    window.tab.add_tool(QToolButton(text="×", focusPolicy=Qt.FocusPolicy.NoFocus))
    window.tab.add_tool(QLabel("Squeezed", maximumWidth=20))
    assert [fault.split()[0] for fault in faults_of(window)] == ["needs", "Tab", "no"]
    assert any("Squeezed" in fault for fault in inspecting.english(window))
