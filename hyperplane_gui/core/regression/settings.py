"""What a user can set about gradient descent."""

from dataclasses import dataclass
from numbers import Integral

from hyperplane_gui.core.checks import check_positive, check_seed
from hyperplane_gui.text.language import Refusal, tr

MAX_STEPS = 1_000_000_000


@dataclass(frozen=True)
class DescentSettings:
    eta: float | None = None  # None is a rate that is stable on the data
    steps: int | None = None  # None is as many as it takes, or a few hundred mini-batches
    batch: int | None = None  # points in a mini-batch; None is all of them
    seed: int = 0

    def __post_init__(self) -> None:
        if self.eta is not None:
            check_positive("η", self.eta)
        if self.steps is not None and not (isinstance(self.steps, Integral) and 0 <= self.steps <= MAX_STEPS):
            raise Refusal(tr("The number of steps must be a whole number from 0 to {limit}.", limit=f"{MAX_STEPS:,}"))
        if self.batch is not None and not (isinstance(self.batch, Integral) and self.batch >= 1):
            raise Refusal(tr("A mini-batch must hold a whole number of points, 1 or more."))
        check_seed(self.seed)
