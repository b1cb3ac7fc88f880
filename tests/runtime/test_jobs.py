import threading
import time

import pytest

from hyperplane_gui.core.progress import checkpoint
from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.text.language import Refusal


@pytest.fixture
def job(qtbot):
    jobs = Jobs()
    yield jobs.new("work")
    jobs.close()


def endless():
    while True:
        checkpoint(0.5)
        time.sleep(0.001)


def test_the_latest_request_wins_and_nothing_stale_shows(job, qtbot):
    assert job.request(0, lambda: "old", "now") == "old"
    job.request(1, endless)
    assert job.result is None and job.busy
    with qtbot.waitSignal(job.finished):
        job.request(2, lambda: "new")
    assert job.request(2, endless) == "new"


def test_slow_work_moves_to_the_background(job, qtbot):
    def work():
        while threading.current_thread() is threading.main_thread():
            checkpoint()
        return "done"

    with qtbot.waitSignal(job.finished):
        assert job.request(1, work, "try") is None
    assert job.result == "done"


def test_cancelled_work_does_not_start_again(job, qtbot):
    job.request(1, endless)
    qtbot.waitUntil(lambda: job.done == 0.5)
    job.cancel()
    job.request(1, endless)
    assert job.cancelled and not job.busy


def test_a_refusal_is_kept_as_a_message(job, qtbot):
    def refuse():
        raise Refusal("too large")

    with qtbot.waitSignal(job.finished):
        job.request(1, refuse)
    assert (job.refusal, job.result) == ("too large", None)
