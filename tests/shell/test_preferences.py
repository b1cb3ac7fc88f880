import pytest
from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QTextBrowser

from hyperplane_gui import theme
from hyperplane_gui.shell.preferences import appearance, recent, stored
from hyperplane_gui.text.language import language
from tests.driving import find, key, move, press, release, words
from tests.shell.dialogs import add_point


@pytest.fixture(autouse=True)
def english_again(qapp):
    yield
    appearance.start("en")


def ticked(window):
    return {command.name for command in window.commands() if command.checked and command.checked()}


def test_tests_have_a_home_of_their_own(tmp_path):
    assert stored.folder().is_relative_to(tmp_path)


def test_the_language_switches_in_every_window_with_no_work_lost(window, open_window, monkeypatch):
    monkeypatch.setattr(appearance, "has_japanese_font", lambda: True)
    add_point(window)
    other, sheet = open_window(), window.store.sheet
    assert "language-system" in ticked(window)
    window.menus.run("language-ja")
    assert [w.tabs.tabText(1) for w in (window, other)] == ["基底関数"] * 2
    assert QCoreApplication.translate("QPlatformTheme", "Cancel") == "キャンセル"
    assert window.store.sheet is sheet and window.store.history.undo_name and "language-ja" in ticked(other)
    assert (appearance.start("en"), language()) == (None, "en")
    assert (appearance.start(None), language()) == (None, "ja")
    window.menus.run("language-system")
    assert language() == "en" and QCoreApplication.translate("QPlatformTheme", "Cancel") == "Cancel"


def test_without_a_japanese_font_it_stays_in_english_and_names_the_fix(window, monkeypatch):
    monkeypatch.setattr(appearance, "has_japanese_font", lambda: False)
    window.menus.run("language-ja")
    assert "fonts-noto-cjk" in find(window, "notice").text() and language() == "en"
    monkeypatch.setenv("LANGUAGE", "ja")
    assert "fonts-noto-cjk" in appearance.start(None) and language() == "en"


def test_theme_and_notation_show_at_once_and_are_remembered(window):
    window.menus.run("theme-dark")
    window.menus.run("bias-theta0")
    assert window.tab.canvas.grab().toImage().pixelColor(1, 1).lightness() < 60
    assert words(window, "offset").startswith("−θ0")
    vars(theme.look).update(vars(theme.Look()))
    appearance.start(None)
    assert (theme.look.dark, theme.look.bias) == (True, r"\theta_0")


def test_escape_cancels_a_drag_first_and_then_leaves_the_presentation(window, qtbot):
    key(window, Qt.Key.Key_F5)
    assert window.isFullScreen() and theme.look.scale > 1
    qtbot.wait(1)
    canvas, before = window.tab.canvas, window.X
    press(canvas, at := canvas.mapping.px(before[0]))
    move(canvas, at + 30)
    key(window, Qt.Key.Key_Escape)
    release(canvas, at + 30)
    assert theme.look.scale > 1 and (before == window.X).all()
    key(window, Qt.Key.Key_Escape)
    assert not window.isFullScreen() and theme.look.scale == 1


def test_recent_files_are_listed_latest_first_and_forgotten_when_gone(window, tmp_path):
    for i in range(recent.MOST + 2):
        window.document.save_to(tmp_path / f"{i}.hyperplane")
    window.menus.run("recent-3")
    assert window.document.path.name == "9.hyperplane"
    assert [c.title[:2] for c in window.commands() if c.name.startswith("recent")][:3] == ["9.", "11", "10"]
    (tmp_path / "11.hyperplane").unlink()
    window.menus.run("recent-2")
    assert "could not be opened" in find(window, "notice").text() and len(stored.read().recent) == recent.MOST - 1


@pytest.mark.parametrize("text", ["", "[", '{"theme": 3}', '{"bias": "<b>", "language": "fr"}', "[" * 2000], ids=len)
def test_damaged_settings_give_the_defaults(text):
    stored.folder().mkdir(exist_ok=True)
    (stored.folder() / "settings.json").write_text(text)
    appearance.start(None)
    assert (theme.look, language()) == (theme.Look(), "en")


def test_help_lists_every_shortcut_and_no_key_does_two_things(window):
    for tab in window.tab_keys:
        window.open_tab(tab)
        window.menus.run("shortcuts")
        sheet = find(window, "help-shortcuts").findChild(QTextBrowser).toPlainText()
        commands = [command for command in window.commands() if command.keys]
        keys = [keys for command in commands for keys in command.keys.split("; ")]
        assert all(command.title in sheet for command in commands) and len(set(keys)) == len(keys)
    for name, word in (("glossary", "Signed distance"), ("about", "PySide6")):
        window.menus.run(name)
        assert word in find(window, f"help-{name}").findChild(QTextBrowser).toPlainText()
    assert not window.windowIcon().pixmap(32).isNull()
