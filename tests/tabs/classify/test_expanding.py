"""Choosing basis functions for so many points that Φ is worked out in the background."""

import pytest

from hyperplane_gui.tabs.classify.features import expanding
from tests.driving import click, find, settle, type_into


@pytest.fixture
def large(window, monkeypatch):
    monkeypatch.setattr(expanding, "QUICK_CELLS", 0)
    click(find(window, "page-features"))
    return window


def choose(window, degree):
    """Without running the event loop, so that the work cannot have been taken in yet."""
    field = find(window, "feature-degree")
    field.selectAll()
    field.insert(str(degree))
    field.editingFinished.emit()
    assert window.jobs.busy() and window.tab.state.basis is None


def test_the_basis_arrives_as_one_undo(large, qtbot):
    type_into(find(large, "feature-degree"), "3")
    settle(large, qtbot)
    assert large.tab.problem.Phi.shape[1] == 9
    large.menus.run("undo")
    assert large.tab.state.basis is None and not large.store.history.undo_name


def test_edits_made_meanwhile_are_kept(large, qtbot):
    choose(large, 2)
    find(large, "term-5").click()
    large.tab.set_weight(0, 7.0)
    settle(large, qtbot)
    assert (large.tab.state.line.w0, len(large.tab.state.basis)) == (7, 6)


@pytest.mark.parametrize("how", ["cancel", "other points"])
def test_it_is_dropped_when_cancelled_and_can_be_asked_for_again(large, qtbot, how):
    choose(large, 2)
    large.jobs.busy()[0].cancel() if how == "cancel" else large.menus.run("example-xor")
    settle(large, qtbot)
    assert large.tab.state.basis is None
    choose(large, 2)
    settle(large, qtbot)
    assert len(large.tab.state.basis) == 5
