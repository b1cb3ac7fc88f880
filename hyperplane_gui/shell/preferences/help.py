"""The Help menu's sheets. They block nothing, so that one can stay open beside the work."""

import html
from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout

from hyperplane_gui import theme
from hyperplane_gui.shell.menus import MENUS
from hyperplane_gui.shell.mishaps import versions
from hyperplane_gui.shell.preferences.glossary import GLOSSARY
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import button, describe, row

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

_GESTURES = (
    (later("Add a point of this class, or of the other"), later("Click, right-click")),
    (later("Add a point in the middle, for the arrow keys to move"), "Enter"),
    (later("Move a point, the line or a handle; pan the view"), later("Drag the mouse")),
    (later("Zoom at the pointer"), later("Scroll")),
    (later("Go to the next thing that can be dragged"), "Tab"),
    (later("Move it; with Shift, further"), "← ↑ → ↓"),
    (later("Cancel a drag"), "Esc"),
)


def show(window: "Window", name: str, title: str) -> None:
    if old := window.findChild(QDialog, f"help-{name}"):
        old.setObjectName("")
        old.close()
    dialog, page = QDialog(window), QTextBrowser(openLinks=False)
    describe(dialog, f"help-{name}")
    describe(page, title=title)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    page.document().setDocumentMargin(14)
    page.document().addResource(QTextDocument.ResourceType.ImageResource, "icon", window.windowIcon().pixmap(192))
    page.setHtml({"shortcuts": lambda: _shortcuts(window), "glossary": _glossary, "about": _about}[name]())
    layout = QVBoxLayout(dialog)
    layout.addWidget(page)
    layout.addWidget(row(None, button(tr("Close"), dialog.close)))
    size = QSize(460, 380) if name == "about" else QSize(660, 620)
    dialog.resize((size * theme.look.scale).boundedTo(window.screen().availableSize() * 0.9))
    window.rebuilt.connect(dialog.close)
    window.closed.connect(dialog.close)
    dialog.show()


def _table(rows: Iterable[tuple[str, str]], first: int) -> str:
    rule = f"border-bottom:1px solid {theme.colour('grid')}"
    cells = (f'<tr><td width={first}% style="{rule}">{a}</td><td style="{rule}">{b}</td></tr>' for a, b in rows)
    return f'<table width=100% cellpadding=4 style="border-collapse:collapse">{"".join(cells)}</table>'


def _shortcuts(window: "Window") -> str:
    sections = {tr("On the canvas"): [(tr(what), [tr(how)]) for what, how in _GESTURES]}
    commands = sorted((command for command in window.commands() if command.keys), key=lambda command: command.group)
    for menu, title in MENUS.items():
        sections[tr(title).partition("(")[0].replace("&", "")] = [
            (c.title, [QKeySequence(k).toString(QKeySequence.SequenceFormat.NativeText) for k in c.keys.split("; ")])
            for c in commands
            if c.menu.partition("/")[0] == menu
        ]
    between = f' <span style="color:{theme.colour("axis")}">&nbsp;/&nbsp;</span> '
    return "".join(
        f"<h3>{html.escape(title)}</h3>"
        + _table(
            ((html.escape(what), between.join(f"<b>{html.escape(k)}</b>" for k in keys)) for what, keys in rows), 62
        )
        for title, rows in sections.items()
        if rows
    )


def _glossary() -> str:
    return _table(((f"<b>{tex.rich(tr(term))}</b>", tex.rich(tr(meaning))) for term, meaning in GLOSSARY), 27)


def _about() -> str:
    lines = (
        tr("The geometry of linear models, by hand."),
        tr("Notation and equation numbers follow C. M. Bishop, Pattern Recognition and Machine Learning (PRML)."),
        tr("Built on Qt for Python (LGPL), pyqtgraph and numpy."),
    )
    text = "".join(f"<p>{html.escape(line)}</p>" for line in lines)
    small = f'<p style="color:{theme.colour("muted")}">{html.escape(versions())}</p>'
    return f'<center><img src="icon" width=72 height=72><h2>Hyperplane</h2>{text}{small}</center>'
