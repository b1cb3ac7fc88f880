import tracemalloc

import numpy as np
import pytest

from hyperplane_gui.core.learners import mistakes, perceptron, record
from hyperplane_gui.core.learners.record import Record
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.multiclass.perceptron import MachinePerceptronRun


@pytest.mark.parametrize("count", [1, 7, 50_000_000])
def test_a_record_reads_like_a_list(monkeypatch, count):
    monkeypatch.setattr(record, "PACK", 12)
    rng, kept, plain = np.random.default_rng(0), Record(count), []
    for turn in range(200):
        more = rng.integers(count, size=rng.integers(40)).tolist()
        kept.recent.fromlist(more)
        kept.pack()
        plain += more
        first, last = sorted(rng.integers(len(plain) + 1, size=2).tolist())
        assert (len(kept), kept.rows(first, last).tolist()) == (len(plain), plain[first:last])
        if turn % 9 == 0:
            kept.cut(last)
            del plain[last:]


def test_rows_in_turn_take_about_a_byte_each():
    rows = (np.cumsum(np.random.default_rng(0).geometric(0.2, 500_000)) % 1_000_000).tolist()
    tracemalloc.start()
    kept = Record(1_000_000)
    for start in range(0, len(rows), 10_000):
        kept.recent.fromlist(rows[start : start + 10_000])
        kept.pack()
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used < 1.5 * len(rows)


@pytest.mark.parametrize("order", ["in-turn", "shuffled"])
@pytest.mark.parametrize(("n", "classes"), [(100, 2), (1600, 2), (100, 3)])
def test_saving_memory_changes_no_step_of_a_run(monkeypatch, n, classes, order):
    rng, settings = np.random.default_rng(0), Settings(order=order, max_epochs=4000 // n)
    X, targets = rng.normal(size=(n, 2)), rng.integers(classes, size=n)

    def steps():
        if classes == 2:
            run = perceptron.start(X, 2 * targets - 1, settings, np.array([0.3, 1, 2]))
        else:
            run = MachinePerceptronRun(X, targets, classes, settings)
        while run.stop is None:
            run.extend(70 - len(run) % 70)
        seen = [(run.update(k).row, run.weights(k).tolist(), run.best(k)) for k in range(1, len(run), 37)]
        run.choose(run.update(501).row, 500)
        return seen, run.finish().tolist(), len(run)

    unpacked = steps()
    monkeypatch.setattr(perceptron, "SLICE_SECONDS", 0)  # nor does a slow machine
    monkeypatch.setattr(record, "PACK", 24)
    monkeypatch.setattr(mistakes, "MOST_TO_COPY", 0)
    assert steps() == unpacked
