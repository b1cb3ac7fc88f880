import gc
import threading
import time
import weakref

import numpy as np
import pytest

from hyperplane_gui.core.progress import Cancelled, checkpoint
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


@pytest.mark.parametrize("ending", [Cancelled, Refusal])
def test_work_that_stops_early_frees_its_arrays_without_the_collector(job, qtbot, ending):
    made = []

    def work():
        array = np.zeros(9)
        made.append(weakref.ref(array))
        raise ending

    gc.disable()
    try:
        job.request(1, work)
        job.close()
        assert made[0]() is None
    finally:
        gc.enable()


def test_a_signal_from_before_closing_does_not_wait_for_the_next_work(job, qtbot):
    job.request(1, lambda: "old")
    job.close()
    go = threading.Event()
    job.request(2, lambda: go.wait(5))
    qtbot.wait(1)
    with qtbot.waitSignal(job.finished):
        go.set()
    assert job.result is True


def test_a_panic_ends_the_job(job, qtbot):
    class Panic(BaseException):
        pass

    def work():
        raise Panic

    with qtbot.captureExceptions() as caught:
        job.request(1, work)
        qtbot.waitUntil(lambda: not job.busy)
    assert [kind for kind, *_ in caught] == [Panic]


def test_nothing_starts_after_closing(qtbot):
    jobs = Jobs()
    job = jobs.new("work")
    jobs.close()
    job.request(1, endless)
    assert job.cancelled and not job.busy


def test_work_that_cannot_keep_up_rests_and_then_answers_the_last_request(job, qtbot):
    job.request("first", endless)
    job.request("second", endless)
    job.close()  # no thread is in the way now
    for key in range(20):
        job.request(key, lambda key=key: key)
    assert job.busy and not any(thread.name == "hyperplane-job" for thread in threading.enumerate())
    qtbot.waitUntil(lambda: job.result == 19)
    job.request("next", endless)
    assert any(thread.name == "hyperplane-job" for thread in threading.enumerate())


def test_resting_work_is_tried_again_although_the_requests_go_on(job, qtbot):
    for key in range(3):
        job.request(key, endless)

    def answered():
        found = job.result
        job.request(object(), lambda: "quick")
        return found == "quick"

    qtbot.waitUntil(answered)  # it asks again every 10 ms
