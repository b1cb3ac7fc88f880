"""How far the user has got in each lesson. Each change reads the file afresh, so that two windows keep both."""

from contextlib import suppress
from dataclasses import dataclass

import msgspec

from hyperplane_gui.files.atomic import replacing
from hyperplane_gui.shell.preferences.stored import folder
from hyperplane_gui.text.language import Refusal

_NAME = "progress.json"


@dataclass(frozen=True)
class Record:
    """Pages are given by name."""

    page: str = ""  # the one that was last open
    done: tuple[str, ...] = ()


def read() -> dict[str, Record]:
    """By the lesson's name. A missing or damaged file is no progress."""
    with suppress(OSError, ValueError, RecursionError):
        return msgspec.json.decode((folder() / _NAME).read_bytes(), type=dict[str, Record])
    return {}


def note(lesson: str, page: str, done: bool) -> None:
    records = read()
    before = records.get(lesson, Record())
    after = Record(page, (*before.done, page) if done and page not in before.done else before.done)
    if after != before:
        _write(records | {lesson: after})


def forget() -> None:
    _write({})


def _write(records: dict[str, Record]) -> None:
    """In a home that cannot be written, lessons still work."""
    with suppress(OSError, Refusal):
        folder().mkdir(parents=True, exist_ok=True)
        with replacing(folder() / _NAME) as file:
            file.write(msgspec.json.encode(records))
