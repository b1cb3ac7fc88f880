import gc
import weakref

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hyperplane_gui.core.arrays import frozen
from hyperplane_gui.core.versions import FEW, LARGE, edited_rows, extended, patched


@given(st.integers(0, 10_000), st.sampled_from([0, 5, LARGE]), st.sampled_from([(), (1,), (3,)]))
def test_no_edit_changes_an_earlier_version_or_hides_a_row_that_differs(seed, n, columns):
    rng = np.random.default_rng(seed)
    first = rng.normal(size=(n, *columns))
    versions = [(frozen(first), first)]
    stroke = rng.normal(size=(2 * FEW, *columns))  # added again and again, as the brush does
    for _ in range(12):
        values, plain = versions[rng.choice([-1, rng.integers(len(versions))])]
        count = rng.choice([0, 1, 2, 40, FEW - 1, FEW + 1], p=[0.1, 0.3, 0.2, 0.2, 0.1, 0.1])
        new = stroke[:count] if rng.random() < 0.5 else rng.normal(size=(count, *columns))
        if rng.random() < 0.6 or count > len(plain):
            versions.append((extended(values, new), np.concatenate((plain, new))))
        else:
            rows, plain = rng.choice(len(plain), count, replace=False), plain.copy()
            plain[rows] = new
            versions.append((patched(values, rows, new), plain))
    for one, plain in versions:
        assert np.array_equal(one, plain) and frozen(one) is one
        for other, _ in versions:
            if (rows := edited_rows(one, other)) is not None:
                common = min(len(one), len(other))
                assert set(np.nonzero(one[:common] != other[:common])[0]) <= set(rows) <= set(range(common))


def test_rows_are_added_without_a_copy_and_are_known_as_edited():
    first = frozen(np.zeros((LARGE, 2)))
    one = extended(first, np.ones((1, 2)))
    two = extended(one, np.ones((1, 2)))
    assert np.shares_memory(one, two) and not two.flags.writeable
    assert edited_rows(first, patched(two, (7, 1), 5.0)).tolist() == [7]
    assert edited_rows(first, frozen(np.zeros((LARGE, 2)))) is None


@pytest.mark.parametrize("view", [lambda X: X.T, lambda X: X[1:], lambda X: X[:, :1], lambda X: X[::-1]])
def test_a_view_of_a_version_is_not_taken_for_one(view):
    version = extended(frozen(np.arange(2.0 * LARGE).reshape(-1, 2)), np.ones((1, 2)))
    assert edited_rows(version, view(version)) is None
    assert not np.shares_memory(frozen(view(version)), version)


def test_a_version_does_not_keep_the_first_alive():
    first = frozen(np.zeros((LARGE, 2)))
    edited, seen = patched(first, [3], 1.0), weakref.ref(first)
    del first
    gc.collect()
    assert seen() is None and edited_rows(edited, patched(edited, [4], 1.0)).tolist() == [3, 4]
