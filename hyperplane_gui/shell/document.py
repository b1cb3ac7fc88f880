"""The worksheet as a file: new, open, save, and the question before changes are lost."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from hyperplane_gui.files import worksheets
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.worksheet.history import History
from hyperplane_gui.worksheet.sheet import Worksheet

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

Button = QMessageBox.StandardButton


class Document:
    def __init__(self, window: "Window") -> None:
        self._window, self._store = window, window.store
        self.path: Path | None = None
        self.saved: Worksheet = self._store.sheet
        self.guards = True  # whether closing asks about unsaved changes; not when a script gets them back
        self.openers: dict[str, Callable[[Path], object]] = {worksheets.SUFFIX: self._open_worksheet}  # "" is the rest
        self._store.changed.connect(self.show_title)

    @property
    def changed(self) -> bool:
        return self._store.history.present is not self.saved

    def commands(self) -> Iterator[Command]:
        yield Command("file", "new", tr("New"), self.new, "Ctrl+N")
        yield Command("file", "open", tr("Open…"), self.ask_open, "Ctrl+O")
        yield Command("file", "save", tr("Save"), self.save, "Ctrl+S", group=20)
        yield Command("file", "save-as", tr("Save as…"), self.save_as, "Ctrl+Shift+S", group=20)

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Around an edit that only brings in what exists elsewhere: it leaves an untouched new worksheet untouched."""
        untouched = not self.changed and not self.path
        yield
        if untouched:
            self.saved = self._store.history.present
            self.show_title()

    def new(self) -> None:
        if self.may_discard():
            self.adopt(Worksheet(), "classify", None)

    def ask_open(self) -> None:
        kinds = tr("Worksheets and tables") + " (*)"
        name, _ = QFileDialog.getOpenFileName(
            self._window, tr("Open"), str(self.path.parent) if self.path else "", kinds
        )
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        self.openers.get(path.suffix.lower(), self.openers.get("", self._open_worksheet))(path)

    def adopt(self, sheet: Worksheet, tab: str, path: Path | None) -> None:
        self.path, self.saved = path, sheet
        self._store.switch(History(sheet))
        self._window.open_tab(tab)
        self._window.fit_all()

    def save(self) -> bool:
        return self.save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> bool:
        dialog = QFileDialog(
            self._window, tr("Save as"), str(self.path or ""), tr("Worksheets") + f" (*{worksheets.SUFFIX})"
        )
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(worksheets.SUFFIX)
        return bool(dialog.exec()) and self.save_to(Path(dialog.selectedFiles()[0]))

    def save_to(self, path: Path) -> bool:
        if path.suffix.lower() != worksheets.SUFFIX:  # so that no data file is ever overwritten
            path = path.with_name(path.name + worksheets.SUFFIX)
        sheet = self._store.history.present
        worksheets.save(sheet, path, self._window.tab_key)
        self.path, self.saved = path, sheet
        self.show_title()
        return True

    def may_discard(self) -> bool:
        """Whether the worksheet is saved, or the user lets it go."""
        if not self.changed:
            return True
        box = QMessageBox(
            QMessageBox.Icon.Question,
            "Hyperplane",
            tr("Save the changes to this worksheet?"),
            Button.Save | Button.Discard | Button.Cancel,
            self._window,
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        answer: Any = box.exec()
        return answer == Button.Discard or (answer == Button.Save and self.save())

    def show_title(self) -> None:
        self._window.setWindowTitle(
            f"{self.path.stem.replace('[*]', '')}[*] – Hyperplane" if self.path else "Hyperplane[*]"
        )
        self._window.setWindowModified(self.changed)

    def _open_worksheet(self, path: Path) -> None:
        sheet, tab = worksheets.load(path)
        if self.may_discard():
            self.adopt(sheet, tab, path)
