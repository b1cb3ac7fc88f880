"""The status bar's Cancel stops the verdict and each learner, and each can be started again."""

import threading

import numpy as np
import pytest

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.shell import status
from hyperplane_gui.tabs.classify.verdict import judge
from hyperplane_gui.worksheet import classification, comparison
from tests.driving import click, find, settle, words


@pytest.fixture
def hold(monkeypatch):
    """Make a function slow until the event that is returned is set."""
    monkeypatch.setattr(status, "_QUIET_SECONDS", 0)

    def held(module, name):
        work, free = getattr(module, name), threading.Event()

        def slow(*arguments):
            while not free.wait(0.001):
                checkpoint()
            return work(*arguments)

        monkeypatch.setattr(module, name, slow)
        return free

    return held


def load(window):
    t = np.resize([1, -1], 600)
    X = np.random.default_rng(0).normal(size=(len(t), 4)) + 4 * t[:, None]
    window.tab.part.apply("Load", classification.of(Dataset.of_signs(X, t), None))


def cancel(window, qtbot):
    qtbot.waitUntil(find(window, "cancel").isVisible)
    click(find(window, "cancel"))
    settle(window, qtbot)


def test_why_starts_a_cancelled_verdict_again(window, qtbot, hold):
    free = hold(judge, "decide")
    load(window)
    cancel(window, qtbot)
    assert words(window, "verdict") == "Verdict cancelled"
    free.set()
    click(find(window, "why"))
    settle(window, qtbot)
    assert words(window, "verdict") == "Separable"


@pytest.mark.parametrize("method", LEARNERS)
def test_a_learner_stops_on_cancel_or_when_unticked_and_restarts_when_ticked(window, qtbot, hold, method):
    free = hold(comparison, "fit")
    load(window)
    click(find(window, "page-compare"))
    settle(window, qtbot)
    box = find(window, f"compare-{method}")
    click(box)
    assert window.jobs.busy()
    click(box)
    settle(window, qtbot)
    click(box)
    click(find(window, "section-losses"))
    cancel(window, qtbot)
    assert words(window, "compare-remark").startswith("Cancelled.")
    free.set()
    click(box)
    click(box)
    settle(window, qtbot)
    assert words(window, f"errors-{method}") == "0"
