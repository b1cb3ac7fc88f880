"""What every benchmark shares."""

import time
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    ours_ms: float
    peer: str = ""
    peer_ms: float | None = None
    target: float | None = None  # the least peer/ours wanted
    unit: str = "ms"


def best_ms(work, repeats=3):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1e3 * min(times)
