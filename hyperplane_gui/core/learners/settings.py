"""What a user can set about training. Each learner reads the settings that concern it."""

from dataclasses import dataclass
from typing import Literal

from hyperplane_gui.core.checks import check_penalty, check_positive, check_seed
from hyperplane_gui.text.language import Refusal, tr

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
        check_positive("η", self.eta)
        if self.c is not None:
            check_positive("C", self.c)
        check_penalty(self.l2)
        if self.max_epochs < 1:
            raise Refusal(tr("The limit on epochs must be at least 1."))
        check_seed(self.seed)
