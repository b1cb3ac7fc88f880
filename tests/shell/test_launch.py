import gc
import os
import subprocess
import sys
import weakref
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QTimer

import hyperplane_gui as hg
from hyperplane_gui.cli import main
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.multiclass.machine import Machine
from hyperplane_gui.files import worksheets
from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.shell import launch
from hyperplane_gui.worksheet.sheet import Worksheet

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")


@pytest.fixture(autouse=True)
def closing(qapp):
    yield
    for window in list(launch._open):
        window.document.guards = False
        window.close()
        window.deleteLater()


def test_a_table_opens_with_its_columns_and_classes(tmp_path):
    (path := tmp_path / "a.csv").write_text("a,b,c,kind\n1,2,3,p\n4,5,6,q\n7,8,9,r\n")
    window = launch.open_window(path, Choice(("1,c",), positive="p", negative="q"), None)
    assert window.X.tolist() == [[1, 3], [4, 6]] and window.t.tolist() == [1, -1] and not window.isWindowModified()


def test_a_worksheet_opens_on_its_tab(tmp_path):
    worksheets.save(Worksheet(), path := tmp_path / "a.hyperplane", "regression")
    window = launch.open_window(path, Choice(), "en")
    assert (window.tab_key, window.document.path, window.isWindowModified()) == ("regression", path, False)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [("a.hyperplane", [], "“a.hyperplane” is damaged"), ("a.csv", ["--x", "nope"], "nope")],
)
def test_a_refused_argument_opens_no_window(tmp_path, capsys, name, options, cause):
    (tmp_path / name).write_text("a,b\n1,0\n2,1\n")
    assert main([str(tmp_path / name), *options]) == 2
    assert cause in capsys.readouterr().err and not launch._open


def test_the_layout_is_remembered_but_not_for_a_scripts_data():
    window = launch.open_window(None, Choice(), None)
    window.resize(780, 700)
    window.open_tab("basis")
    size = window.size()
    window.close()
    again = launch.open_window(None, Choice(), None)
    assert (again.tab_key, again.height()) == ("basis", size.height())
    shown = hg.show([[0, 0], [1, 1]], [0, 1], block=False)
    assert (shown.tab_key, shown.width(), shown.height()) == ("classify", 1280, 720)


def test_show_returns_the_window_once_it_is_closed():
    QTimer.singleShot(0, lambda: next(iter(launch._open)).close())
    window = hg.show([[0, 0], [1, 1]], [0, 1], hg.Hyperplane([1, 2], 3))
    assert not window.isVisible() and window.hyperplane.weights.tolist() == [3, 1, 2]


def test_show_takes_a_machine_in_raw_units():
    machine = Machine(np.arange(9.0).reshape(3, 3))
    data = Dataset(np.array([[0, 0], [1, 1e3], [2, 5e3]]), np.arange(3), ("a", "b", "c"))
    for points in (data, None):
        state = launch.show(points, machine, False).store.sheet.classify
        assert state.machine is machine and state.scaling is None


def test_ipython_is_asked_to_run_the_loop(monkeypatch):
    asked = []
    prompt = SimpleNamespace(active_eventloop=None, enable_gui=asked.append)
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: prompt))
    hg.show(block=False)
    assert asked == ["qt"]


MISSING_PLUGIN = """
import ctypes
def load(name): raise OSError("libxcb-cursor.so.0: cannot open shared object file")
import numpy, PySide6.QtWidgets
ctypes.CDLL = load
"""


@on_linux
@pytest.mark.parametrize(
    ("display", "before", "advice"),
    [
        ("", "", "There is no display"),
        ("no display", "", "There is no display"),
        ("no display", MISSING_PLUGIN, "libxcb-cursor0"),
        ("", "sys.modules['PySide6.QtWidgets'] = None", "sudo apt install"),
    ],
    ids=["unset", "wrong", "plugin", "library"],
)
def test_without_a_display_or_a_library_it_says_what_to_do(tmp_path, display, before, advice):
    code = f"import sys\n{before}\nfrom hyperplane_gui.cli import main\nsys.exit(main([]))"
    changes = {"DISPLAY": display, "QT_QPA_PLATFORM": "", "XDG_RUNTIME_DIR": str(tmp_path), "WAYLAND_DISPLAY": "none"}
    ended = subprocess.run([sys.executable, "-c", code], env=os.environ | changes, capture_output=True, text=True)
    assert ended.returncode == 2 and advice in ended.stderr and "Traceback" not in ended.stderr


def test_a_closed_window_is_freed_when_the_next_opens(qapp):
    window = hg.show([[0, 0], [1, 1]], [0, 1], block=False)
    window.close()
    hg.show(block=False)
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert window.X.tolist() == [[0, 0], [1, 1]] and window.t.tolist() == [-1, 1]
    window = weakref.ref(window)
    gc.collect()
    assert window() is None
