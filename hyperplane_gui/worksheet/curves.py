"""The saved state of the Basis functions tab."""

from dataclasses import dataclass

from hyperplane_gui.core.basis import Basis, Term
from hyperplane_gui.core.hyperplane import LARGEST_WEIGHT
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import LARGEST

MAX_CURVES = 50


@dataclass(frozen=True)
class Curves:
    """Basis functions of one x, each with a weight."""

    basis: Basis
    weights: tuple[float, ...]  # (w0; w1, w2, …)
    constant: bool = False  # draw φ0 = 1 among the curves even while they are not weighted
    weighted: bool = False  # draw each w_j·φ_j and their sum, in place of each φ_j
    cursor: float = 0.5  # the x at which every φ_j is read
    span: tuple[float, float] = (-1.0, 1.0)  # the range of x that the picture is about

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", tuple(map(float, self.weights)))
        if self.basis.dimension != 1 or len(self.basis) > MAX_CURVES:
            raise Refusal(tr("The Basis functions tab draws up to {limit} functions of one x.", limit=MAX_CURVES))
        if len(self.weights) != len(self.basis) + 1:
            raise Refusal(tr("There must be one weight for each basis function, and one for φ₀."))
        if not all(abs(w) <= LARGEST_WEIGHT for w in self.weights):
            raise Refusal(tr("Weights must be finite numbers no larger than 1e200."))
        if not (abs(self.cursor) <= LARGEST and -LARGEST <= self.span[0] < self.span[1] <= LARGEST):
            raise Refusal(tr("The range of x must run from a smaller number to a larger one, within ±1e100."))


def first() -> Curves:
    """Eleven Gaussians side by side, as in PRML's figure 3.1."""
    return Curves(Basis(1, tuple(Term.gaussian([j / 5], 0.2) for j in range(-5, 6))), (0.0,) + (1.0,) * 11)
