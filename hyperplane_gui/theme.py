"""Colours by role, so that one quantity has one colour on the canvas and in the formulas."""

from dataclasses import dataclass

_ROLES = {  # role: (light, dark)
    "paper": ("#fdfcf9", "#1b1e24"),  # behind figures
    "window": ("#f3f2ee", "#24282f"),
    "field": ("#ffffff", "#2f343d"),
    "border": ("#d3d1c9", "#454b57"),
    "notice": ("#fdf0c8", "#4a4020"),
    "ink": ("#1f2430", "#e9ebef"),
    "muted": ("#666c78", "#a0a7b4"),
    "grid": ("#e9e7e0", "#2b3039"),
    "axis": ("#b4b3ad", "#596070"),
    "accent": ("#2563c9", "#6ea4ff"),  # focus, selection and links
    "positive": ("#0072b2", "#56b4e9"),
    "negative": ("#d97100", "#f5a032"),
    "wrong": ("#cc1144", "#ff6b8b"),
    "good": ("#14794f", "#4ecb94"),
    "w": ("#00805f", "#3fd0a4"),
    "offset": ("#8a4fbf", "#c59af0"),
    "r": ("#b8337f", "#f08cc4"),
    "step": ("#946800", "#f0cd4f"),  # η·t·x, gradients and paths of training
}
# Classes and curves. The first two are negative and positive; shapes repeat the difference for colour-blind readers.
_SERIES = (
    _ROLES["negative"],
    _ROLES["positive"],
    ("#009e73", "#35c99c"),
    ("#b8569a", "#e394c6"),
    ("#6b4fd0", "#a995ff"),
    ("#8c6239", "#c9a077"),
    ("#1ba3b8", "#6fe0ee"),
    ("#8f8f00", "#d9d94a"),
    ("#555c69", "#b9c0cc"),
    ("#e0524a", "#ff8f88"),
    ("#24407a", "#8098e0"),
)
BIAS_NOTATIONS = {"w_0": "w₀", "b": "b", r"\theta_0": "θ₀"}  # in TeX, and in plain text


@dataclass
class Look:
    """The current theme and notation. The window rebuilds its views when it changes."""

    dark: bool = False
    scale: float = 1.0  # of type and line widths; above 1 in presentation mode
    bias: str = "w_0"  # how formulas write the bias; one of BIAS_NOTATIONS


look = Look()


def colour(role: str) -> str:
    """The "#rrggbb" of a role, or of "class0", "class1"… A colour that is already "#rrggbb" passes through."""
    if role.startswith("#"):
        return role
    if role.startswith("class") and role[5:].isdecimal():
        return _SERIES[int(role[5:]) % len(_SERIES)][look.dark]
    return _ROLES[role][look.dark]


def is_role(name: str) -> bool:
    return name in _ROLES or (name.startswith("class") and name[5:].isdecimal() and len(name) <= 7)
