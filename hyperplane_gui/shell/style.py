"""The window's palette, type and control styles, made from the theme."""

import sys

from PySide6.QtGui import QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink

Role = QPalette.ColorRole
_PALETTE = {
    "window": (Role.Window, Role.AlternateBase),
    "field": (Role.Base, Role.Button, Role.ToolTipBase, Role.HighlightedText, Role.Light, Role.Midlight),
    "ink": (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText),
    "muted": (Role.PlaceholderText,),
    "border": (Role.Mid, Role.Dark, Role.Shadow),
    "accent": (Role.Highlight, Role.Link, Role.Accent),
}
_JAPANESE = ["Noto Sans CJK JP", "Yu Gothic UI", "Meiryo UI", "Hiragino Sans"]


def dress(application: QApplication) -> None:
    """Fusion with an explicit palette is the one style that takes both themes on every platform."""
    if application.style().name() != "fusion":
        application.setStyle("Fusion")
    palette = QPalette()
    for name, roles in _PALETTE.items():
        for role in roles:
            palette.setColor(role, ink.colour(name))
    for role in _PALETTE["ink"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, ink.colour("axis"))
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    font = QFont(system)
    font.setFamilies([*(["Roboto"] if sys.platform == "linux" else []), system.family(), *_JAPANESE])
    font.setPixelSize(round(13 * theme.look.scale))
    application.setPalette(palette)
    application.setFont(font)


def style_sheet() -> str:
    """For tool buttons and tick boxes alone; every other widget keeps Fusion's faster drawing."""
    accent, side = ink.colour("accent"), round(14 * theme.look.scale)
    tint = f"rgba({accent.red()}, {accent.green()}, {accent.blue()}"
    return f"""
        QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 3px 4px }}
        QToolButton[autoRaise="false"] {{ border-color: {theme.colour("border")}; background: {theme.colour("field")} }}
        Pages > Flow > QToolButton {{ padding: 3px 0 }}
        QToolButton:hover {{ background: {tint}, 0.09) }}
        QToolButton:checked, QToolButton:pressed {{ background: {tint}, 0.16); border-color: {tint}, 0.45) }}
        QToolButton:focus {{ border-color: {accent.name()} }}
        QToolButton::menu-indicator {{ image: none; width: 0 }}
        QCheckBox::indicator {{ width: {side}px; height: {side}px }}
        QCheckBox::indicator:unchecked {{
            width: {side - 2}px; height: {side - 2}px; border: 1px solid {theme.colour("muted")}; border-radius: 2px;
            background: {theme.colour("field")};
        }}
    """
