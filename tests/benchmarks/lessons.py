"""Every page of every built-in lesson, from a click until it is painted. No other tool has these, so no peer."""

from functools import partial

import numpy as np

from hyperplane_gui.shell.lessons import classroom, shelf
from tests.benchmarks.stopwatch import fresh_window, waited
from tests.benchmarks.timing import Row
from tests.driving import click, find


def rows():
    window = fresh_window()
    times = {"Open a lesson": [], "Show me": [], "Turn a page": []}
    for n, entry in enumerate(shelf.entries(), 1):
        times["Open a lesson"].append(waited(window, partial(window.menus.run, f"lesson-{n}")))
        for page in entry.pages:
            times["Show me"].append(waited(window, partial(click, find(window, "lesson-show"))))
            if page != entry.pages[-1]:
                times["Turn a page"].append(waited(window, partial(click, find(window, "lesson-next"))))
        assert classroom(window).study.index == len(entry.pages) - 1
    window.close()
    for title, found in times.items():
        ms, stalls = np.transpose(found)
        more = {"Slowest (ms)": ms.max(), "Stall (ms)": stalls.max()}
        yield Row(f"{title}, the median of {len(found)}", np.median(ms), more=more)
