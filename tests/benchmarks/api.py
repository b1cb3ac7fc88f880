"""Each task as one call from Python, with the libraries already imported. The peak is what our call allocates."""

import tracemalloc
from functools import partial

import numpy as np

import hyperplane_gui as hg
from tests.benchmarks.tasks import SMALL, TASKS
from tests.benchmarks.timing import Row, best_ms


def distances(X, t, w, w0):
    r = hg.Hyperplane([float(part) for part in w.split(",")], w0).signed_distance(X)
    return np.count_nonzero(t * r <= 0)


def allocated_mb(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def rows():
    calls = {"distances": distances, "separable": hg.separable, "train": hg.train, "fit": hg.fit}
    for task in (task for task in TASKS if task.command in calls):
        for title, n in task.sizes():
            X, t = task.data(n)
            ours, (name, peer) = partial(calls[task.command], X, t, **task.options), task.peer
            repeats = 20 if n == SMALL else 3
            times = best_ms(ours, repeats), best_ms(partial(peer, X, t), repeats)
            yield Row(title, times[0], name, times[1], more={"Peak (MB)": allocated_mb(ours)})
