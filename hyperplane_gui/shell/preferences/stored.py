"""The settings file. Each change reads it afresh, so that two windows keep each other's changes."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import msgspec
from PySide6.QtCore import QStandardPaths

from hyperplane_gui.files.atomic import replacing
from hyperplane_gui.text.language import Refusal

_NAME = "settings.json"


@dataclass(frozen=True)
class Layout:
    geometry: str = ""  # Qt's own record, in hexadecimal
    tab: str = "classify"
    page: str = ""
    companion: str | None = None
    panel: int = 0  # the width of the side panel; 0 for the default


@dataclass(frozen=True)
class Preferences:
    language: str = "system"
    theme: Literal["system", "light", "dark"] = "system"
    bias: str = "w_0"
    recent: tuple[str, ...] = ()
    layout: Layout = field(default_factory=Layout)


_unwritten: dict[Path, Preferences] = {}  # settings that their folder would not take


def folder() -> Path:
    """Where this user's settings, progress and recovery copies are. It need not exist yet."""
    usual = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation), "hyperplane")
    return Path(os.environ.get("HYPERPLANE_HOME") or usual)


def read() -> Preferences:
    """The settings; the defaults if the file is missing or damaged, since nothing in it is worth a refusal."""
    if folder() in _unwritten:
        return _unwritten[folder()]
    with suppress(OSError, ValueError, RecursionError):
        # The standard library's JSON can hold a file name that is not valid Unicode.
        return msgspec.convert(json.loads((folder() / _NAME).read_bytes()), Preferences)
    return Preferences()


def change(**fields: Any) -> None:
    """In a home that cannot be written, a setting still holds until the program ends."""
    before = read()
    if (after := replace(before, **fields)) != before:
        _unwritten[folder()] = after
        with suppress(OSError, Refusal):
            folder().mkdir(parents=True, exist_ok=True)
            with replacing(folder() / _NAME) as file:
                file.write(json.dumps(asdict(after), indent=2).encode())
            del _unwritten[folder()]
