"""What the lesson panel and the editor share: a column at the left of the window, and prose that is easy to read."""

import re
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QVBoxLayout

from hyperplane_gui import theme
from hyperplane_gui.canvas import ink
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import chip, describe, row

WIDTH, _NARROWEST = 348, 236
_LONGEST_UNBROKEN = 28  # characters of a formula


def scaled(pixels: float) -> int:
    return round(pixels * theme.look.scale)


def _unbroken(line: str) -> str:
    """Rich text in which no short formula is split between two lines."""
    text = tex.rich(line)
    for formula in set(re.findall(r"\$[^$]+\$", line)):
        if len(tex.plain(formula)) <= _LONGEST_UNBROKEN:
            text = text.replace(tex.rich(formula), re.sub(r" (?![^<]*>)", "\u00a0", tex.rich(formula)))
    return text


class Prose(QLabel):
    """Paragraphs, one on each line of the source. One that is only a formula is set in. Without text, it hides."""

    def __init__(self, prose: str = "", name: str = "", size: float = 14, role: str = "ink") -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        font = self.font()
        font.setPixelSize(scaled(size))
        self.setFont(font)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        describe(self, name)
        self._role, self._source, self._leading = role, "", scaled(1.55 * size)
        self.hide()
        self.set(prose)

    def set(self, prose: str) -> None:
        if prose == self._source:
            return
        self._source, paragraphs = prose, []
        for i, line in enumerate(filter(str.strip, prose.split("\n"))):
            alone = line.count("$") == 2 and line[0] == line[-1] == "$"
            margins = f"margin-top:{scaled(7) * (i > 0)}px;margin-left:{scaled(14) * alone}px"
            text = _unbroken(line)
            if text.startswith("<table"):
                paragraphs.append(text.replace('style="', f'style="{margins};', 1))
            else:
                paragraphs.append(f'<div style="{margins};line-height:{self._leading}px">{text}</div>')
        self.setText(f'<div style="color:{theme.colour(self._role)}">{"".join(paragraphs)}</div>')
        self.setAccessibleName(tex.plain(prose))
        if self.parent():
            self.setVisible(bool(paragraphs))
        elif paragraphs:  # showing a widget that has no parent yet would make it a window
            self.setAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide, False)


class Sidebar(QFrame):
    def __init__(self, name: str, heading: str, close: Callable[[], object], closing: str) -> None:
        super().__init__()
        describe(self, name, title=tex.plain(heading))
        self.setMinimumWidth(scaled(_NARROWEST))  # it gives way, or a projector would cut the window off
        self.setMaximumWidth(scaled(WIDTH))
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.Window, ink.colour("paper"))
        self.setPalette(palette)
        self.setAutoFillBackground(True)
        cross = chip("✕", close, f"{name}-close", closing, checkable=False)
        cross.setAccessibleName(tr("Close"))
        top = row(title := Prose(heading, f"{name}-heading", 12, "muted"), cross)
        title.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        top.layout().setStretchFactor(title, 1)  # type: ignore[union-attr]
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(scaled(14), 4, scaled(10), 8)
        self.column.setSpacing(5)
        self.column.addWidget(top)

    def sizeHint(self) -> QSize:
        return QSize(scaled(WIDTH), 0)
