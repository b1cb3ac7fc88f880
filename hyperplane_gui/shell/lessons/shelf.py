"""The built-in lessons, in the order of their files' names. The menu needs only their titles."""

import json
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path

from hyperplane_gui.worksheet.lessons.words import Words

SUFFIX = ".hyperlesson"


@dataclass(frozen=True)
class Entry:
    path: Path
    name: str
    title: Words
    pages: tuple[str, ...]


@cache
def entries() -> tuple[Entry, ...]:
    folder = Path(str(resources.files("hyperplane_gui_resources") / "lessons"))
    lessons = {path: json.loads(path.read_bytes())["lesson"] for path in sorted(folder.glob(f"*{SUFFIX}"))}
    return tuple(
        Entry(path, lesson["name"], lesson["title"], tuple(page["name"] for page in lesson["pages"]))
        for path, lesson in lessons.items()
    )


def after(name: str) -> Entry | None:
    """The built-in lesson that follows the one of this name."""
    return next((second for first, second in zip(entries(), entries()[1:], strict=False) if first.name == name), None)
