"""What a user can set about gradient descent."""

from dataclasses import dataclass
from numbers import Integral, Real

from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST

MAX_STEPS = 1_000_000_000


@dataclass(frozen=True)
class DescentSettings:
    eta: float | None = None  # None is a rate that is stable on the data
    steps: int | None = None  # None is as many as it takes, or a few hundred mini-batches
    batch: int | None = None  # points in a mini-batch; None is all of them
    seed: int = 0

    def __post_init__(self) -> None:
        if self.eta is not None and not (isinstance(self.eta, Real) and 1 / LARGEST <= self.eta <= LARGEST):
            raise Refusal(tr("{name} must be a number above 0, from 1e−100 to 1e100.", name="η"))
        if self.steps is not None and not (isinstance(self.steps, Integral) and 0 <= self.steps <= MAX_STEPS):
            raise Refusal(tr("The number of steps must be a whole number from 0 to {limit}.", limit=f"{MAX_STEPS:,}"))
        if self.batch is not None and not (isinstance(self.batch, Integral) and self.batch >= 1):
            raise Refusal(tr("A mini-batch must hold a whole number of points, 1 or more."))
        if not (isinstance(self.seed, Integral) and self.seed >= 0):
            raise Refusal(tr("A seed must be a whole number, 0 or more."))
