"""The `.hyperplane` file: versioned JSON, whose fields are those of the worksheet's dataclasses."""

import stat
from dataclasses import dataclass
from pathlib import Path

from hyperplane_gui.files.atomic import cause_of, replacing
from hyperplane_gui.files.packing import Packed, UnknownField, pieces
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet.edits import checked
from hyperplane_gui.worksheet.sheet import Worksheet

SUFFIX, FORMAT, VERSION = ".hyperplane", "hyperplane-worksheet", 1
MAX_BYTES = 1_500_000_000


@dataclass
class _Header:
    format: str
    version: int


@dataclass
class _File(_Header):
    worksheet: Worksheet
    tab: str = "classify"


def is_worksheet(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def encode(sheet: Worksheet, tab: str = "classify") -> bytes:
    return b"".join(pieces(_File(FORMAT, VERSION, sheet, tab)))


def decode(raw: bytes, name: str) -> tuple[Worksheet, str]:
    """The worksheet, and the tab that was open."""
    try:
        text = Packed(raw)
        header = text.skim(_Header)
        if header.format != FORMAT or header.version < 1:
            raise ValueError(f"format = {header.format[:40]}, version = {header.version}")
        if header.version <= VERSION:
            file = text.read(_File)
            checked(file.worksheet.classify)
            return file.worksheet, file.tab
    except UnknownField as field:
        message = tr(
            "“{name}” has a field that this version does not know and would lose: {field}. "
            "Update Hyperplane to open it.",
            name=name,
            field=field,
        )
        raise Refusal(message) from None
    except ValueError as error:
        cause = str(error)[:300]
        raise Refusal(tr("“{name}” is damaged, or is not a worksheet: {cause}", name=name, cause=cause)) from None
    raise Refusal(tr("“{name}” was saved by a newer version of Hyperplane. Update Hyperplane to open it.", name=name))


def save(sheet: Worksheet, path: Path, tab: str = "classify") -> None:
    with replacing(path) as file:
        file.writelines(pieces(_File(FORMAT, VERSION, sheet, tab)))


def load(path: Path) -> tuple[Worksheet, str]:
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):  # a device or a pipe might never end
            raise OSError(tr("It is not an ordinary file."))
        if facts.st_size > MAX_BYTES:
            raise Refusal(tr("“{name}” is larger than a worksheet's limit of 1.5 GB.", name=path.name))
        return decode(path.read_bytes(), path.name)
    except (OSError, MemoryError) as error:
        raise Refusal(tr("“{name}” could not be opened: {cause}", name=path.name, cause=cause_of(error))) from None
