import threading

import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from hyperplane_gui.files.tables import body
from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.shell.importing import open_table
from tests.driving import CONTROL, LEFT, PLAIN, click, drop, find, key, settle, words

CLEAN = "a,b,t\n1,2,no\n3,4,yes\n"
ANIMALS = "kind,size,mass,age\ncat,1,10,0.5\ndog,2,,1.5\n<b>emu,3,30,2.5\ndog,4,40,3.5\ncat,5,50,4.5\n"


@pytest.fixture
def opened(window, qtbot, tmp_path):
    """Open a file with this content, and give the preview if there is one."""

    def opened(content):
        (path := tmp_path / "table.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        window.document.open(path)
        settle(window, qtbot)
        path.unlink()
        return preview(window)

    return opened


@pytest.fixture
def choose(window, qtbot):
    def choose(name, title):
        box = find(preview(window), name)
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(title), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        settle(window, qtbot)
        assert box.currentText() == title

    return choose


@pytest.fixture
def press(window, qtbot):
    def press(name):
        click(find(preview(window), name))
        settle(window, qtbot)

    return press


def preview(window):
    return next((dialog for dialog in window.findChildren(QDialog, "preview") if dialog.isVisible()), None)


def test_a_clean_file_just_opens_and_can_be_undone(window, opened):
    before = window.X
    assert opened(CLEAN) is None
    assert (window.X.tolist(), window.t.tolist(), window.document.changed) == ([[1, 2], [3, 4]], [-1, 1], False)
    window.menus.run("undo")
    assert window.X.tolist() == before.tolist()


def test_numbers_to_predict_open_in_regression_and_a_title_is_mentioned(window, opened):
    assert opened("Heights\nx,y\n1,0.5\n2,1.5\n3,2.75\n") is None
    assert (window.tab_key, window.store.sheet.regression.data.targets.tolist()) == ("regression", [0.5, 1.5, 2.75])
    assert "titles" in words(window, "notice")


def test_the_preview_lists_dropped_rows_and_lets_classes_and_features_be_chosen(window, qtbot, opened, choose, press):
    dialog = opened(ANIMALS)
    assert "missing value (1): 3." in words(dialog, "account")
    press("only-dropped")
    cells = find(dialog, "cells").model()
    assert [cells.index(0, j).data() for j in range(4)] == ["3", "dog", "2", "—"]
    assert cells.rowCount() == 1
    choose("positive", "<b>emu")
    choose("negative", "dog")
    features = find(dialog, "features")
    QTest.mouseClick(
        features.viewport(), LEFT, PLAIN, QPoint(10, features.visualItemRect(features.item(2)).center().y())
    )
    settle(window, qtbot)
    press("open-table")
    assert (window.X.tolist(), window.t.tolist()) == ([[2, 1.5], [3, 2.5], [4, 3.5]], [-1, 1, -1])


def test_columns_are_chosen_again_without_the_file(window, opened, choose, press):
    opened(ANIMALS)
    press("open-table")
    window.menus.run("choose-columns")
    choose("target", "age")
    assert find(preview(window), "task").currentText() == "Regression"
    press("open-table")
    assert (window.tab_key, window.store.sheet.regression.data.features) == ("regression", ("size", "mass"))


def test_cancelling_the_preview_changes_nothing(window, opened, press):
    before = window.store.sheet
    opened(ANIMALS)
    press("no-features")
    assert not find(preview(window), "open-table").isEnabled()
    press("cancel-table")
    assert (preview(window), window.store.sheet) == (None, before)


def test_what_is_unclear_is_settled_in_the_preview(window, opened, choose, press):
    dialog = opened("a;t\n1,234;0\noops;1\n5;1\n")
    assert "Row 2, column 1 (a)" in words(dialog, "account")
    assert "--" not in words(dialog, "account")
    choose("decimal", "Comma: 1,5")
    assert "“oops”" in words(dialog, "account")
    press("skip-unreadable")
    press("open-table")
    assert window.X.tolist() == [[1.234], [5]]


def test_the_encoding_sheet_and_direction_can_be_changed(window, opened, choose, press, tmp_path):
    dialog = opened("é,t\n1,0\n,1\n2,1\n".encode())
    choose("encoding", "Windows-1252")
    assert find(dialog, "features").item(0).text() == "Ã©"
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        pd.DataFrame({"a": [1, 2], "t": [0, 1]}).to_excel(book, sheet_name="One", index=False)
        pd.DataFrame([["x", 7, 8], ["t", 0, 1]]).to_excel(book, sheet_name="Two", index=False, header=False)
    opened(path.read_bytes())
    choose("sheet", "Two")
    press("transpose")
    press("open-table")
    assert window.X.tolist() == [[7], [8]]


def test_a_file_that_is_no_table_is_refused_and_nothing_is_lost(window, opened):
    before = window.store.sheet
    assert opened(b"\x89PNG\r\n\x1a\n" + bytes(range(256))) is None
    assert ("neither text nor" in words(window, "notice"), window.store.sheet) == (True, before)


def test_pasting_cells(window, qtbot):
    QApplication.clipboard().setText(" ")
    key(window, Qt.Key.Key_V, CONTROL)
    assert "holds no table" in words(window, "notice")
    QApplication.clipboard().setText("身長\t組\r\n170\tA\r\n160\tB\r\n")
    key(window, Qt.Key.Key_V, CONTROL)
    settle(window, qtbot)
    assert (window.X.tolist(), window.store.sheet.classify.data.features) == ([[170], [160]], ("身長",))


def test_dropping_a_file(window, qtbot, tmp_path):
    (path := tmp_path / "a b.csv").write_text(CLEAN)
    drop(window, path)
    qtbot.waitUntil(lambda: len(window.X) == 2)


def test_a_long_read_shows_progress_and_can_be_cancelled(window, qtbot, tmp_path, monkeypatch):
    (path := tmp_path / "long.csv").write_text("0.5,1.5,1\n" * 50_000)
    before, go_on, add = window.store.sheet, threading.Event(), body.Body.add_text
    monkeypatch.setattr(body.Body, "add_text", lambda *given: go_on.wait(10) and add(*given))
    open_table(window, path, Choice())
    qtbot.waitUntil(find(window, "cancel").isVisible)
    assert any(0 < (job.done or 0) < 1 for job in window.jobs.busy())
    click(find(window, "cancel"))
    go_on.set()
    settle(window, qtbot)
    assert (window.store.sheet, preview(window)) == (before, None)


def test_every_public_file_opens(window, qtbot, public_data, press):
    for path in sorted(path for path in public_data.iterdir() if path.suffix != ".md"):
        before = window.store.sheet
        window.document.open(path)
        settle(window, qtbot)
        if preview(window):
            press("open-table")
        assert window.store.sheet is not before, path.name
        assert not window.grab().isNull()
