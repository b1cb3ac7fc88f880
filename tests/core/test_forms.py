import pytest

from hyperplane_gui.core import forms
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.text.language import Refusal

LINE = Hyperplane([-2, 4], 6)


def test_slopes_and_intercepts():
    line, plane = forms.explicit(LINE), forms.explicit(Hyperplane([1, 2, -4], 8))
    assert (line.axis, line.slopes.tolist(), line.intercept) == (1, [0.5], -1.5)
    assert (plane.axis, plane.slopes.tolist(), plane.intercept) == (2, [0.25, 0.5], 2)


def test_a_vertical_line_is_solved_for_x():
    for tiny in (0, 1e-320):
        form = forms.explicit(Hyperplane([2, tiny], -3))
        assert (form.axis, form.slopes.tolist(), form.intercept) == (0, [], 1.5)
    assert forms.with_intercept(Hyperplane([2, 0], -3), 4).weights.tolist() == [-8, 2, 0]


def test_an_edit_changes_only_its_own_number():
    assert forms.with_weight(LINE, 2, 1).weights.tolist() == [1, -2, 4]
    assert forms.with_slope(LINE, 0, 2).weights.tolist() == [6, -8, 4]
    assert forms.with_intercept(LINE, 1).weights.tolist() == [-4, -2, 4]
    assert forms.with_offset(LINE, 3).offset == pytest.approx(3)
    turned = forms.with_normal(LINE, 0, 0.6)
    assert [*turned.normal, turned.norm, turned.offset] == pytest.approx([0.6, 0.8, LINE.norm, LINE.offset])


def test_a_normal_along_an_axis_can_be_turned():
    assert forms.with_normal(Hyperplane([5, 0], 1), 0, 0.6).w == pytest.approx([3, 4])
    assert forms.with_normal(Hyperplane([5], 1), 0, -1).w.tolist() == [-5]


def test_impossible_edits_are_refused():
    zero = Hyperplane([0, 0], 1)
    assert forms.explicit(zero) is None
    for edit in (
        lambda: forms.with_normal(LINE, 0, 1.5),
        lambda: forms.with_normal(Hyperplane([2]), 0, 0.5),
        lambda: forms.with_offset(zero, 1),
        lambda: forms.with_slope(zero, 0, 1),
    ):
        with pytest.raises(Refusal):
            edit()
