"""What the API returns. The fields are the keys of the commands' JSON; None stands for what does not exist."""

from dataclasses import dataclass, fields

from hyperplane_gui.core.arrays import Array
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.proofs import Witness
from hyperplane_gui.core.run import Stop


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Result:
    n: int
    dropped: int = 0
    features: tuple[str, ...]
    target: str
    classes: tuple[str, ...] | None = None  # of two, the second is the positive one
    terms: tuple[str, ...]  # what each weight multiplies: a feature, its z-score, or a basis function
    w: Array | None = None
    w0: float | Array | None = None
    # With standardising, z = (x − mean)/spread, and raw_w and raw_w0 give the same y from x if no basis is used.
    mean: Array | None = None
    spread: Array | None = None
    raw_w: Array | None = None
    raw_w0: float | Array | None = None
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        shown = ((f.name, getattr(self, f.name)) for f in fields(self) if f.repr)
        said = [f"{name}={value!r}" for name, value in shown if value is not None and value is not Result.notes]
        return f"{type(self).__name__}({', '.join(said)})"

    @property
    def hyperplane(self) -> Hyperplane | None:
        """The one discriminant, in the units of X, or of the basis functions if there are any."""
        w, w0 = (self.w, self.w0) if self.raw_w is None else (self.raw_w, self.raw_w0)
        return Hyperplane(w, w0) if w is not None and isinstance(w0, float) else None


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Distances(Result):
    norm: float
    offset: float | None
    y: Array
    r: Array | None
    errors: int


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Training(Result):
    method: str
    errors: int
    stop: Stop
    updates: int | None = None
    epochs: int | None = None
    margin: float | None = None
    support: Array | None = None
    scheme: str | None = None  # how the rows of w decide among more than two classes
    pairs: tuple[tuple[str, str], ...] | None = None  # in one-versus-one, each row's (negative, positive)
    confusion: Array | None = None


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Separation(Result):
    separable: bool | None
    witness: Witness | None = None

    def __bool__(self) -> bool:
        return bool(self.separable)
