import os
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
def plain_look():
    yield
    set_language("en")
    theme.look.dark, theme.look.scale = False, 1.0


@pytest.fixture
def public_data():
    """The folder of real public files, which is kept beside the project and not in it."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data files are not here")
    return folder
