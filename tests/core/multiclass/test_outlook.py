import numpy as np

from hyperplane_gui.core.frame import Frame
from hyperplane_gui.core.multiclass.machine import Machine
from hyperplane_gui.core.multiclass.outlook import true_frame


def test_three_classes_are_seen_in_their_true_regions_and_four_are_not():
    rng = np.random.default_rng(0)
    W, X = rng.normal(size=(4, 7)), rng.normal(size=(300, 6))
    machine = Machine(W[:3])
    frame = true_frame(machine, X.mean(axis=0), Frame.plain(6))
    assert np.allclose(frame.axes @ frame.axes.T, np.eye(2))
    assert np.array_equal(machine.winners(frame.lift(frame.project(X))), machine.winners(X))
    assert true_frame(Machine(W), X[0], frame) is None and true_frame(Machine.zero(3, 6), X[0], frame) is None
