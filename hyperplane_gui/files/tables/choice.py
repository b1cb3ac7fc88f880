"""What a user can say about a table. None always means "work it out"."""

from dataclasses import dataclass
from typing import Literal

from hyperplane_gui.text.language import Refusal

Task = Literal["classify", "regress"]


class WrongForm(Refusal):
    """The file cannot be read in this `Form`, but may be in another."""


@dataclass(frozen=True)
class Form:
    """How the file is written. Changing it means reading again."""

    sheet: str | None = None  # a name, or a number from 1
    encoding: str | None = None
    transpose: bool = False
    header: bool | None = None
    decimal: str | None = None  # "." or ","


AS_FOUND = Form()


@dataclass(frozen=True)
class Choice:
    """Which columns and classes to use. A column is a name or a number from 1, typed or as an int."""

    features: tuple[str | int, ...] | None = None
    target: str | int | None = None
    positive: str | None = None
    negative: str | None = None
    task: Task | None = None
    skip_unreadable: bool = False  # leave out rows with text where a number belongs, instead of refusing
    form: Form = AS_FOUND

    @property
    def names_classes(self) -> bool:
        return self.positive is not None or self.negative is not None
