"""The keys and menu entries that go off with the controls that a page hides, or with its points held still."""

from dataclasses import replace
from typing import Any

from hyperplane_gui.widgets.tab import Command

_PLAYING = ("restart", "back", "step", "play", "end", "slower", "faster")
_TRAINING = (*_PLAYING, "fit-line", "use-selected", *(f"regression-{name}" for name in _PLAYING))
_TOOLS = ("next-class", "add-class", "brush", "snap")
_EDITING = (*_TOOLS, "relabel", "delete", "clear")  # while a click can add a point, a key must be able to remove it

# The names of the commands that do what each control does.
STANDING_FOR = {
    "training": _TRAINING,
    "transport": _TRAINING,
    "tools": (*_TOOLS, "select"),
    "scale": ("flip", "normalise"),
    "exact": ("exact",),
    "line": ("exact",),
    "weights": ("weighted",),
    "page-classes": ("name-classes",),
}


def restrained(command: Command, tab: Any, locked: bool) -> Command:
    controls = {key for key, names in STANDING_FOR.items() if command.name in names}
    held = locked and command.name in _EDITING
    return replace(command, enabled=lambda: not held and controls.isdisjoint(tab.concealed) and command.enabled())
