"""Refusals of the settings that several parts share."""

from numbers import Integral, Real

from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST


def check_positive(name: str, value: float) -> None:
    if not (isinstance(value, Real) and 1 / LARGEST <= value <= LARGEST):
        raise Refusal(tr("{name} must be a number above 0, from 1e−100 to 1e100.", name=name))


def check_penalty(l2: float) -> None:
    if not (isinstance(l2, Real) and 0 <= l2 <= LARGEST):
        raise Refusal(tr("λ must be a number from 0 to 1e100."))


def check_seed(seed: int) -> None:
    if not (isinstance(seed, Integral) and seed >= 0):
        raise Refusal(tr("A seed must be a whole number, 0 or more."))
