"""The plane from which a machine in many dimensions can be seen as it is."""

import numpy as np

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.multiclass.machine import Machine


def true_frame(machine: Machine, origin: Array, near: Frame) -> Frame | None:
    """A frame in which every point is seen in its true region, turned to be as like `near` as it can.

    There is one when only two directions decide the winner, as with three classes of which the largest y wins.
    """
    w = machine.W[:, 1:]
    _, sizes, axes = np.linalg.svd(w - w[0] if machine.scheme == "largest" else w, full_matrices=False)
    if np.count_nonzero(sizes > 1e-12 * sizes[0]) != 2:
        return None
    left, _, right = np.linalg.svd(near.axes[:2] @ axes[:2].T)
    return Frame(origin, left @ right @ axes[:2])
