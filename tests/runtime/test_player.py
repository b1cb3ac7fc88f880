import threading
import time
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QObject

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import perceptron
from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.core.run import Iterates
from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.runtime.player import Player, Training
from hyperplane_gui.runtime.store import Part, Store
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.worksheet.classification import Classification
from hyperplane_gui.worksheet.problem import problem_of
from hyperplane_gui.worksheet.sheet import Worksheet

AND = Dataset.of_signs([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1])


class Bench(QObject):
    """A store whose line is trained on AND from zero."""

    def __init__(self, slow):
        super().__init__()
        self.store = Store(Worksheet(Classification(AND, Hyperplane([5, 5], 5))), self)
        self.part, self.jobs, self.make = Part(self.store, "classify"), Jobs(self), None
        training = Training(lambda: self.part.state.data, self.weights, self.begin, self.show, lambda: slow)
        self.job = self.jobs.new("")
        self.player = Player(self.store, self.job, training, self, speed=1000)

    def weights(self):
        return self.part.state.line.weights

    def begin(self, carry_on):
        state, initial = self.part.state, self.weights() if carry_on else None
        return self.make or (lambda: perceptron.start(*problem_of(state).training, state.settings, initial))

    def show(self, weights, merge):
        self.part.apply("Train", replace(self.part.state, line=Hyperplane.from_weights(weights)), merge)


@pytest.fixture(params=[False, True], ids=["quick", "slow"])
def bench(request, qtbot):
    made = Bench(request.param)

    def do(verb, *arguments):
        verb(*arguments)
        qtbot.waitUntil(lambda: not made.player.busy)
        return made.weights().tolist()

    made.do = do
    yield made
    made.player.forget()
    made.jobs.close()


def test_stepping_back_and_seeking_index_the_run(bench):
    player = bench.player
    assert bench.do(player.step) == [-1, 0, 0]
    assert bench.do(player.step) == [0, 1, 1]
    assert bench.do(player.back) == [-1, 0, 0]
    assert (bench.do(player.seek, 99), player.cursor, player.stop) == ([-4, 3, 2], 18, "converged")
    assert (bench.do(player.restart), player.stop) == ([0, 0, 0], None)


def test_a_run_is_one_undo_and_comes_back_with_redo(bench):
    bench.do(bench.player.step)
    assert bench.do(bench.player.play) == [-4, 3, 2]
    assert (bench.do(bench.store.undo), bench.player.run, bench.store.history.undo_name) == ([5, 5, 5], None, None)
    bench.do(bench.store.redo)
    assert bench.player.cursor == 18


def test_editing_points_carries_on_from_the_line_and_restart_goes_back_to_the_start(bench):
    bench.do(bench.player.finish)
    bench.part.change("Add", data=AND.added(np.array([2.0, 0]), 0))
    assert bench.player.run is None
    assert bench.do(bench.player.step) == [-5, 1, 2]
    assert bench.do(bench.player.restart) == [0, 0, 0]


def test_play_waits_for_a_drag_and_then_carries_on(bench, qtbot):
    bench.player.play()
    bench.part.preview("Move", replace(bench.part.state, data=AND.moved(3, np.array([2.0, 2]))))
    held = bench.weights().tolist()
    qtbot.wait(30)
    assert (bench.store.previewing, bench.weights().tolist()) == (True, held)
    bench.do(bench.store.commit)
    assert (bench.player.stop, bench.part.state.data.X[3].tolist()) == ("converged", [2, 2])


def test_moving_the_line_pauses(bench):
    bench.player.play()
    assert bench.do(lambda: bench.part.change("Move", line=Hyperplane([7, 7], 7))) == [7, 7, 7]


def test_a_refusal_is_passed_on_and_changes_nothing(bench):
    def refuse():
        raise Refusal("no")

    heard, bench.make = [], refuse
    bench.player.refused.connect(heard.append)
    assert (bench.do(bench.player.play), heard) == ([5, 5, 5], ["no"])


def test_an_endless_run_leaves_the_window_alive_and_can_be_paused(bench, qtbot):
    def counting():
        for k in range(1, 10**12):
            time.sleep(0.001)
            yield np.array([k, 1.0, 1])

    bench.make = lambda: Iterates(np.zeros(3), counting())
    bench.player.finish()
    qtbot.waitUntil(lambda: bench.player.cursor > 0)
    assert bench.do(bench.player.pause) == [bench.player.cursor, 1, 1]


def test_a_slow_step_can_be_cancelled(qtbot):
    bench, begun = Bench(slow=True), threading.Event()

    def stuck():
        begun.set()
        while True:
            time.sleep(0.001)
            checkpoint()
        yield

    bench.make = lambda: Iterates(np.zeros(3), stuck())
    bench.player.finish()
    assert begun.wait(5)
    bench.job.cancel()
    bench.jobs.close()
    assert (bench.player.busy, bench.player.run, bench.weights().tolist()) == (False, None, [5, 5, 5])
