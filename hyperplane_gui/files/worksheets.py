"""The `.hyperplane` file: versioned JSON, whose fields are those of the worksheet's dataclasses."""

from dataclasses import dataclass
from pathlib import Path

from hyperplane_gui.files.atomic import replacing
from hyperplane_gui.files.packing import pieces
from hyperplane_gui.files.versioned import Format, Header
from hyperplane_gui.text.language import later
from hyperplane_gui.worksheet.edits import checked
from hyperplane_gui.worksheet.sheet import Worksheet

SUFFIX, FORMAT, VERSION = ".hyperplane", "hyperplane-worksheet", 1
MAX_BYTES = 1_500_000_000


@dataclass
class _File(Header):
    worksheet: Worksheet
    tab: str = "classify"


@dataclass
class _Checked(_File):
    """For reading only: nothing may stand in the way of a save."""

    def __post_init__(self) -> None:
        checked(self.worksheet.classify)


_READER = Format(
    FORMAT,
    VERSION,
    _Checked,
    MAX_BYTES,
    later("“{name}” is damaged, or is not a worksheet: {cause}"),
    later("“{name}” is larger than a worksheet's limit of 1.5 GB."),
)


def is_worksheet(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def encode(sheet: Worksheet, tab: str = "classify") -> bytes:
    return b"".join(pieces(_File(FORMAT, VERSION, sheet, tab)))


def decode(raw: bytes, name: str) -> tuple[Worksheet, str]:
    """The worksheet, and the tab that was open."""
    file = _READER.decode(raw, name)
    return file.worksheet, file.tab


def save(sheet: Worksheet, path: Path, tab: str = "classify") -> None:
    with replacing(path) as file:
        file.writelines(pieces(_File(FORMAT, VERSION, sheet, tab)))


def load(path: Path) -> tuple[Worksheet, str]:
    file = _READER.load(path)
    return file.worksheet, file.tab
