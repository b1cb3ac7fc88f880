"""Reading a JSON file that says which format and version it is. Whatever is wrong with it is refused by name."""

import stat
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from hyperplane_gui.files.atomic import cause_of
from hyperplane_gui.files.packing import Packed, UnknownField
from hyperplane_gui.text.language import Refusal, tr


@dataclass
class Header:
    format: str
    version: int


T = TypeVar("T", bound=Header)


@dataclass(frozen=True)
class Format(Generic[T]):
    """`damaged` and `too_large` are English messages, for `tr`, with the fields {name} and, in the first, {cause}."""

    name: str
    version: int
    contents: type[T]
    most_bytes: int
    damaged: str
    too_large: str

    def decode(self, raw: bytes, name: str) -> T:
        try:
            text = Packed(raw)
            header = text.skim(Header)
            if header.format != self.name or header.version < 1:
                raise ValueError(f"format = {header.format[:40]}, version = {header.version}")
            if header.version <= self.version:
                return text.read(self.contents)
        except UnknownField as field:
            message = tr(
                "“{name}” has a field that this version does not know and would lose: {field}. "
                "Update Hyperplane to open it.",
                name=name,
                field=field,
            )
            raise Refusal(message) from None
        except ValueError as error:
            raise Refusal(tr(self.damaged, name=name, cause=str(error)[:300])) from None
        message = tr("“{name}” was saved by a newer version of Hyperplane. Update Hyperplane to open it.", name=name)
        raise Refusal(message)

    def load(self, path: Path) -> T:
        try:
            facts = path.stat()
            if not stat.S_ISREG(facts.st_mode):  # a device or a pipe might never end
                raise OSError(tr("It is not an ordinary file."))
            if facts.st_size > self.most_bytes:
                raise Refusal(tr(self.too_large, name=path.name))
            return self.decode(path.read_bytes(), path.name)
        except (OSError, MemoryError) as error:
            raise Refusal(tr("“{name}” could not be opened: {cause}", name=path.name, cause=cause_of(error))) from None
