import weakref

import numpy as np

from hyperplane_gui.core.dataset import TWO_CLASSES, Dataset
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.problem import problem_of


def test_a_problem_keeps_its_identity_while_it_is_held_and_no_longer():
    one, other = (classification.of(Dataset(np.eye(2) * k, np.arange(2), TWO_CLASSES)) for k in (1, 2))
    held = problem_of(one)
    passing = weakref.ref(problem_of(other))
    assert problem_of(one) is held and passing() is None
