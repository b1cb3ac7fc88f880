"""Translation. English text is its own key; `resources/translations/<code>/*.json` hold the rest."""

import json
import locale
import os
from functools import cache
from importlib import resources

LANGUAGES = {"en": "English", "ja": "日本語"}
_current = "en"


def language() -> str:
    return _current


def set_language(code: str) -> None:
    global _current
    _current = code


def system_language(fallback: str | None = None) -> str:
    """The first language we have among those the environment asks for, else among `fallback` or the locale."""
    asked = next((os.environ[v] for v in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG") if os.environ.get(v)), None)
    for name in (asked or fallback or locale.setlocale(locale.LC_CTYPE)).lower().split(":"):
        if name[:2] in LANGUAGES:
            return name[:2]
    return "en"


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    folder = resources.files("hyperplane_gui_resources") / "translations" / code
    files = sorted((file for file in folder.iterdir() if file.name.endswith(".json")), key=lambda file: file.name)
    return {key: text for file in files for key, text in json.loads(file.read_bytes()).items()}


def tr(text: str, /, **fields: object) -> str:
    """Translate `text`, then put each field in place of its `{name}`. Other braces, as in TeX, are left alone."""
    text = catalogue(_current).get(text, text)
    if not fields:
        return text
    # One pass, so that a user's label that looks like a field stays as it is.
    head, *parts = text.split("{")
    for part in parts:
        name, brace, rest = part.partition("}")
        head += f"{fields[name]}{rest}" if brace and name in fields else "{" + part
    return head


def later(text: str) -> str:
    """Mark text in a table for translation; `tr` translates it when it is shown."""
    return text


class Refusal(ValueError):
    """Input that cannot be used. The message names the cause, in the user's language, as plain text."""
