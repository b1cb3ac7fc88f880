import gc
import os
import threading
from pathlib import Path

import pytest
from hypothesis import settings

from hyperplane_gui import theme
from hyperplane_gui.text.language import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"
settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def clean_slate(tmp_path, monkeypatch):
    """No test sees the user's settings, or the language and look that another left."""
    monkeypatch.setenv("HYPERPLANE_HOME", str(tmp_path / "home"))
    yield
    set_language("en")
    vars(theme.look).update(vars(theme.Look()))
    gc.unfreeze()  # the command that opens the window hides what exists from the collector


@pytest.fixture
def public_data():
    """The folder of real public files, which is kept beside the project and not in it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data files are not here")
    return folder


@pytest.fixture
def open_window(qtbot):
    """Opens windows at 1280×720, and checks that closing them leaves no thread."""
    from hyperplane_gui.shell.window import Window

    windows = []

    def opened(sheet=None):
        windows.append(window := Window(sheet))
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        qtbot.wait(1)
        return window

    yield opened
    for window in windows:
        window.document.guards = False
        window.close_guards.clear()
        window.close()
        window.deleteLater()
    assert [thread.name for thread in threading.enumerate() if thread.name == "hyperplane-job"] == []


@pytest.fixture
def window(open_window):
    return open_window()
