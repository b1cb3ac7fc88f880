import pytest

from hyperplane_gui.core.gates import Gate, corners, gallery


@pytest.mark.parametrize(("inputs", "separable", "total"), [(1, 4, 4), (2, 14, 16), (3, 104, 256)])
def test_the_counts_of_threshold_functions(inputs, separable, total):
    gates = gallery(inputs)
    assert (sum(gate.separable for gate in gates), len(gates)) == (separable, total)
    for gate in gates:
        line = gate.line()
        assert (line is not None) == gate.separable
        assert line is None or line.errors(corners(inputs), gate.t) == 0


def test_and_has_the_textbook_weights():
    assert Gate("0001").line().score(corners(2)).tolist() == [-1.5, -0.5, -0.5, 0.5]


def test_names_mean_what_they_say():
    named = {gate.name: gate for gate in gallery(2)}
    a, b = corners(2).T > 0
    meanings = {"OR": a | b, "NAND": ~(a & b), "XNOR": a == b, "x₁ → x₂": ~a | b, "x₁ ∧ ¬x₂": a & ~b, "NOT x₂": ~b}
    assert len(named) == 16
    assert all(((named[name].t > 0) == outputs).all() for name, outputs in meanings.items())


def test_points_are_recognised_in_any_order():
    gate, order = Gate("0010"), [2, 0, 3, 1]
    assert Gate.of(corners(2)[order], gate.t[order]) == gate
    assert Gate.of(corners(2) * 2, gate.t) is None
    assert gate.toggled(1).name == "XOR"
