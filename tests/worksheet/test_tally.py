from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.versions import LARGE
from hyperplane_gui.worksheet import edits
from hyperplane_gui.worksheet.classification import Classification, Split
from hyperplane_gui.worksheet.history import History
from hyperplane_gui.worksheet.problem import problem_of
from hyperplane_gui.worksheet.sheet import Worksheet
from hyperplane_gui.worksheet.tally import HALF, tally_of


@given(
    st.integers(0, 10_000),
    st.sampled_from([0, 1, 50, 70_000, 270_001]),
    st.sampled_from([1e-60, 1, 1e60]),
    st.booleans(),
)
def test_counts_agree_with_integer_arithmetic(seed, n, size, zero):
    rng = np.random.default_rng(seed)
    X, w, w0 = rng.integers(-9, 10, (n, 2)), rng.integers(-3, 4, 2) * (not zero), int(rng.integers(-3, 4))
    labels = rng.integers(0, 3, n)
    state = Classification(Dataset(X / 10, labels, ("a", "b", "c")), Hyperplane(w / 10 * size, w0 / 100 * size))
    state = replace(state, split=Split.drawn(n, 0.3, seed))
    test = np.isin(np.arange(n), state.split.rows)
    wrong = (np.array([-1, 1, 0])[labels] * (X @ w + w0) <= 0) & (labels < 2)
    tally = tally_of(problem_of(state), state.line)
    assert (tally.errors, tally.test_errors) == ((wrong & ~test).sum(), (wrong & test).sum())
    assert tally.on_boundary == ((X @ w + w0 == 0) & (labels < 2) & ~test).sum()
    assert tally.total + tally.test_total == (labels < 2).sum() == tally.counts.sum()
    assert np.array_equal(tally.wrong(slice(None)), wrong)


@given(st.integers(0, 10_000))
def test_the_counts_follow_edits_and_their_undoing(seed):
    """Tenths put many points exactly on the boundary and on the edges of bins."""
    rng = np.random.default_rng(seed)
    data = Dataset.of_signs(rng.integers(-9, 10, (LARGE + 5, 2)) / 10, rng.choice([-1, 1], LARGE + 5))
    states = [Classification(data, Hyperplane([0.3, 0.4], 0.01), split=Split.drawn(len(data), 0.2, seed))]
    for kind in rng.integers(0, 8, 10):
        state, rows, Z = states[-1], rng.choice(LARGE, 20, replace=False), rng.integers(-9, 10, (20, 2)) / 10
        edited = [edits.add(state, Z, kind % 2), edits.move(state, rows, Z), states[rng.integers(len(states))]]
        states.append(state := edited[kind % 3] if kind < 7 else edits.relabel(state, rows, 1))
        tally, t = tally_of(problem_of(state), state.line), 2 * state.data.targets.astype(int) - 1
        y, test = np.rint(10 * state.data.X) @ [3, 4] + 1, np.isin(np.arange(len(t)), state.split.rows)
        assert np.array_equal(tally.wrong(slice(None)), t * y <= 0)
        assert (tally.errors, tally.test_errors) == ((t * y <= 0)[~test].sum(), (t * y <= 0)[test].sum())
        assert (tally.on_boundary, tally.counts.sum()) == ((y == 0)[~test].sum(), len(t))
        bins = np.clip(y * HALF // round(50 * tally.reach) + HALF - ((y == 0) & (t > 0)), 0, 2 * HALF - 1).astype(int)
        assert tally.counts.tolist() == [np.bincount(bins[t == sign], minlength=2 * HALF).tolist() for sign in (-1, 1)]


def test_many_points_can_be_added_to_a_large_table_and_all_undone():
    state = Classification(Dataset.of_signs(np.zeros((LARGE, 2)), np.ones(LARGE)), Hyperplane([1, 1]))
    history = History(Worksheet(state), budget=3 * state.data.X.nbytes)
    for i in range(50):
        history.push("", Worksheet(edits.add(history.present.classify, np.full(2, i), 1)))
    for _ in range(50):
        history.undo()
    assert history.present.classify is state


def test_the_histogram_is_that_of_r():
    rng = np.random.default_rng(0)
    X, t = rng.standard_cauchy((50_000, 3)), rng.choice([-1, 1], 50_000)
    state = Classification(Dataset.of_signs(X, t), Hyperplane([1, 2, -2], 0.3))
    tally = tally_of(problem_of(state), state.line)
    r = np.clip((X @ [1, 2, -2] + 0.3) / 3, -tally.reach, tally.reach)
    expected = [np.histogram(r[t == sign], 2 * HALF, (-tally.reach, tally.reach))[0] for sign in (-1, 1)]
    assert np.array_equal(tally.counts, expected)


def test_deleting_a_point_moves_no_other_between_test_and_training():
    state = Classification(
        Dataset.of_signs(np.arange(20.0)[:, None], np.ones(20)), Hyperplane([1]), split=Split.drawn(20, 0.5, 1)
    )
    after = edits.delete(state, np.array([0, 7]))
    assert set(after.data.X[after.split.rows, 0]) == set(state.split.rows) - {0, 7}


def test_history_keeps_to_its_budget_and_charges_shared_arrays_nothing():
    state = Classification(Dataset.of_signs(np.zeros((10_000, 2)), np.ones(10_000)), Hyperplane([1, 1]))

    def steps_kept(edit):
        history = History(Worksheet(state), budget=600_000)
        for i in range(20):
            history.push("edit", replace(history.present, classify=edit(history.present.classify, i)))
        return sum(1 for _ in iter(lambda: (history.undo_name, history.undo())[0], None))

    assert steps_kept(lambda s, i: replace(s, line=Hyperplane([1, i]))) == 20
    assert steps_kept(lambda s, i: edits.move(s, np.array([0]), np.array([[i, i]]))) == 3
