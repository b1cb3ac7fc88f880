from dataclasses import replace

import msgspec
import pytest

from hyperplane_gui.core.basis import Basis
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.worksheet.curves import PICTURES, Curves, first, picture


def test_the_textbook_pictures():
    assert picture("polynomial", "nothing").values_of("power") == [3]
    assert picture("polynomial", "power").values_of("power") == list(range(11))
    for kind, s in (("gaussian", 0.2), ("sigmoid", 0.1)):
        one, centres, widths = (picture(kind, swept) for swept in ("nothing", "centre", "width"))
        assert (one.values_of("centre"), one.values_of("width")) == ([0], [s])
        assert (centres.values_of("centre"), centres.values_of("width")) == ([j / 5 for j in range(-5, 6)], [s] * 11)
        assert (widths.values_of("centre"), widths.values_of("width")) == ([0] * 10, [j / 10 for j in range(1, 11)])


@pytest.mark.parametrize("which", PICTURES)
def test_pictures_can_be_saved(which):
    assert msgspec.json.decode(msgspec.json.encode(picture(*which)), type=Curves) == picture(*which)


def test_a_new_sweep_keeps_the_weights_it_can():
    assert first().with_weight(2, -3).with_sweep(0, 1, 3).weights == (0, 1, -3, 1)


@pytest.mark.parametrize(
    "change", [{"weights": (1,)}, {"span": (1, 1)}, {"cursor": float("nan")}, {"basis": Basis.polynomial(11, 1)}]
)
def test_inconsistent_curves_are_refused(change):
    with pytest.raises(Refusal):
        replace(first(), **change)
