import numpy as np
from scipy.optimize import linprog

from hyperplane_gui.core.examples import Recipe, make
from hyperplane_gui.core.multiclass.verdicts import decide_classes


def largest_can_be_right(X, targets, classes):
    own, Z = np.eye(classes), np.c_[np.ones(len(X)), X]
    A = np.array(
        [np.kron(own[k] - own[j], z) for z, k in zip(Z, targets, strict=True) for j in range(classes) if j != k]
    )
    return linprog(np.zeros(A.shape[1]), -A, -np.ones(len(A)), bounds=(None, None)).status == 0


def test_the_three_questions_have_their_own_answers():
    data = make(Recipe("masked"))
    verdicts = decide_classes(data.X, data.targets, 3)
    assert verdicts.rest == (True, False, True) and verdicts.largest and verdicts.of("one-versus-one")
    data = make(Recipe("iris-three-4d"))
    verdicts = decide_classes(data.X, data.targets, 4)
    assert [pair for pair, answer in verdicts.pairs.items() if not answer] == [(1, 2)] and verdicts.largest is False


def test_a_pinwheel_is_separable_in_pairs_but_not_by_the_largest():
    turn = np.exp(2j * np.pi * np.arange(3) / 3)[:, None] * np.array([-0.2 + 1j, 9 + 1j])
    X, targets = np.c_[turn.real.ravel(), turn.imag.ravel()], np.repeat(np.arange(3), 2)
    X[::2] += (X[::2] - X[1::2]) * 0.15
    verdicts = decide_classes(X, targets, 3)
    assert (verdicts.of("one-versus-one"), verdicts.largest) == (True, False)


def test_the_largest_agrees_with_a_linear_programme():
    rng, answers = np.random.default_rng(0), []
    for _ in range(120):
        X, targets = rng.integers(-4, 5, (8, 2)) / 10, np.arange(8) % 4
        answers.append(decide_classes(X, targets, 4).largest)
        assert answers[-1] == largest_can_be_right(X, targets, 4)
    assert set(answers) == {True, False}
