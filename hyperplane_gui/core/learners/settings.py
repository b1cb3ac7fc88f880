"""What a user can set about training. Each learner reads the settings that concern it."""

from dataclasses import dataclass
from typing import Literal

from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST

Method = Literal["perceptron", "least-squares", "fisher", "logistic", "svm"]


@dataclass(frozen=True)
class Settings:
    method: Method = "perceptron"
    eta: float = 1.0
    max_epochs: int = 10_000
    order: Literal["in-turn", "shuffled", "by-hand"] = "in-turn"
    start: Literal["line", "zero", "random"] = "line"
    seed: int = 0
    bias: bool = True
    l2: float = 0.0  # λ of logistic regression
    c: float | None = None  # C of the SVM; None is the hard margin

    def __post_init__(self) -> None:
        for name, value in (("η", self.eta), ("C", 1.0 if self.c is None else self.c)):
            if not 1 / LARGEST <= value <= LARGEST:
                raise Refusal(tr("{name} must be a number above 0, from 1e−100 to 1e100.", name=name))
        if not 0 <= self.l2 <= LARGEST:
            raise Refusal(tr("λ must be a number from 0 to 1e100."))
        if self.max_epochs < 1:
            raise Refusal(tr("The limit on epochs must be at least 1."))
        if self.seed < 0:
            raise Refusal(tr("A seed must be a whole number, 0 or more."))
