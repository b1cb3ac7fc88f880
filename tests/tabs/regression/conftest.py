import pytest


@pytest.fixture
def tab(window, qtbot):
    tab = window.open_tab("regression")
    qtbot.wait(1)
    return tab
