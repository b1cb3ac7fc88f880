"""Language, theme and notation. They hold for the whole process, so a change rebuilds every window."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, Qt, QTranslator
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QApplication

from hyperplane_gui import theme
from hyperplane_gui.shell.preferences import stored
from hyperplane_gui.text.language import LANGUAGES, Refusal, language, set_language, system_language, tr
from hyperplane_gui.widgets.tab import Command

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

# Never translated: it is shown when Japanese would be a row of boxes.
NO_FONT = (
    "No Japanese font is installed, so Hyperplane stays in English. Install one and start Hyperplane again. "
    "On Debian or Ubuntu, run: sudo apt install fonts-noto-cjk"
)


def start(code: str | None) -> str | None:
    """Take up the stored settings, before the first window is built. Returns a warning if there is one."""
    settings = stored.read()
    theme.look.dark = _is_dark(settings.theme)
    theme.look.bias = settings.bias if settings.bias in theme.BIAS_NOTATIONS else theme.Look.bias
    try:
        _speak(code or settings.language)
    except Refusal as refusal:
        _speak("en")
        return str(refusal)
    return None


def has_japanese_font() -> bool:
    return bool(QFontDatabase.families(QFontDatabase.WritingSystem.Japanese))


def rebuild_windows() -> None:
    for widget in QApplication.topLevelWidgets():
        if widget.isVisible() and (rebuild := getattr(widget, "rebuild", None)):
            rebuild()


class Appearance(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)

    def commands(self) -> Iterator[Command]:
        system = {"system": tr("Follow the system")}
        themes = system | {"light": tr("Light"), "dark": tr("Dark")}
        # The English word is there for someone who cannot read the rest of the menu.
        tongue = "Language" if language() == "en" else tr("Language") + " (Language)"
        yield from _choices("language", tongue, system | LANGUAGES, _chosen_language, _set_language)
        yield from _choices("theme", tr("Theme"), themes, lambda: stored.read().theme, _set_theme)
        yield from _choices("bias", tr("Write the bias as"), theme.BIAS_NOTATIONS, lambda: theme.look.bias, _set_bias)

    def _follow_system(self) -> None:
        _set_theme(stored.read().theme)


def _choices(
    name: str, title: str, options: Mapping[str, str], chosen: Callable[[], str], choose: Callable[[str], None]
) -> Iterator[Command]:
    for value, text in options.items():
        ticked = partial(lambda value: chosen() == value, value)
        key = value.lstrip("\\").replace("_", "")
        yield Command(f"view/{title}", f"{name}-{key}", text, partial(choose, value), checked=ticked, group=60)


def _chosen_language() -> str:
    following = stored.read().language not in LANGUAGES and _resolved("system") == language()
    return "system" if following else language()


def _resolved(choice: str) -> str:
    return choice if choice in LANGUAGES else system_language(":".join(QLocale.system().uiLanguages()))


@cache
def _qt_texts() -> QTranslator:
    return QTranslator()


def _speak(choice: str) -> None:
    code = _resolved(choice)
    if code == "ja" and not has_japanese_font():
        raise Refusal(NO_FONT)
    set_language(code)
    QCoreApplication.removeTranslator(_qt_texts())
    if code != "en" and _qt_texts().load(
        f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        QCoreApplication.installTranslator(_qt_texts())


def _set_language(choice: str) -> None:
    before = language()
    _speak(choice)
    stored.change(language=choice)
    if language() != before:
        rebuild_windows()


def _is_dark(choice: str) -> bool:
    system = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return system if choice == "system" else choice == "dark"


def _set_theme(choice: str) -> None:
    stored.change(theme=choice)
    if _is_dark(choice) != theme.look.dark:
        theme.look.dark = not theme.look.dark
        rebuild_windows()


def _set_bias(notation: str) -> None:
    stored.change(bias=notation)
    if notation != theme.look.bias:
        theme.look.bias = notation
        rebuild_windows()
