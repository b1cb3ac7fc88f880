"""The worksheet as a file: new, open, save, and the question before changes are lost."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox

from hyperplane_gui.files import worksheets
from hyperplane_gui.shell.recovery import Recovery
from hyperplane_gui.text.language import Refusal, later, tr
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.worksheet.history import History
from hyperplane_gui.worksheet.problem import problem_of
from hyperplane_gui.worksheet.sheet import Worksheet

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

Button = QMessageBox.StandardButton


def stamp_of(path: Path | None) -> tuple[int, int] | None:
    """What changes when a file is written."""
    with suppress(OSError):
        if path:
            facts = path.stat()
            return facts.st_mtime_ns, facts.st_size
    return None


class Document(QObject):
    adopted = Signal()  # another worksheet took the place of the user's
    bringing = Signal()  # a table or an example is about to come in
    used = Signal(object)  # the Path of a file that was opened or saved

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._store = window, window.store
        self.path: Path | None = None
        self.stamp: tuple[int, int] | None = None  # of the file, as last read or written; None if it holds other points
        self.folder = Path()  # where file dialogs begin
        self.saved: Worksheet | None = self._store.sheet
        self.aside: History | None = None  # the user's own work, while a lesson or an export has the store
        self.guards = True  # whether closing asks about unsaved changes; not when a script gets them back
        self.openers: dict[str, Callable[[Path], object]] = {worksheets.SUFFIX: self._open_worksheet}  # "" is the rest
        self._sources: set[Path] = set()  # the data files that this window has read
        self._last_used = ""  # the name of the file that was last opened, to suggest for what is saved
        self.recovery = Recovery(window, self)
        self._store.changed.connect(self.show_title)
        self.used.connect(self._note)

    @property
    def sheet(self) -> Worksheet:
        """What saving would write."""
        return (self.aside or self._store.history).present

    @property
    def changed(self) -> bool:
        return self.sheet is not self.saved

    def commands(self) -> Iterator[Command]:
        yield Command("file", "new", tr("New"), self.new, "Ctrl+N")
        yield Command("file", "open", tr("Open…"), self.ask_open, "Ctrl+O")
        yield Command("file", "save", tr("Save"), self.save, "Ctrl+S", group=20)
        yield Command("file", "save-as", tr("Save as…"), self.save_as, "Ctrl+Shift+S", group=20)

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Around an edit that only brings in what exists elsewhere: it leaves an untouched new worksheet untouched.

        It feels like opening another document, so the next save asks before it replaces the worksheet's file.
        """
        self.bringing.emit()
        untouched = not self.changed and not self.path
        yield
        self.stamp = None
        if untouched:
            self.saved = self.sheet
            self.show_title()

    @contextmanager
    def scratch(self) -> Iterator[None]:
        """Edits made inside leave no trace on the worksheet or on its undo."""
        aside, history = self.aside, self._store.history
        self.aside = aside or history
        self._store.switch(History(history.present))
        try:
            yield
        finally:
            self.aside = aside
            self._store.switch(history)

    def new(self) -> None:
        if self.may_discard():
            self._last_used = ""
            self.adopt(Worksheet(), "classify", None)

    def ask_open(self) -> None:
        dialog = QFileDialog(self._window, tr("Open"), str(self.folder), tr("Worksheets and tables") + " (*)")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        if path := _chosen(dialog):
            self.open(path)

    def ask_where(self, title: str, kind: str, suffix: str, ending: str = "") -> Path | None:
        """Ask for the name of a new file. It always has the suffix, so no file of another kind is overwritten."""
        name = (self.path.stem if self.path else self._last_used or tr("Untitled")) + ending + suffix
        dialog = QFileDialog(self._window, title, str(self.folder / name), f"{kind} (*{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        if not (chosen := _chosen(dialog)):
            return None
        path = _ending_in(suffix, chosen)
        self.folder = path.absolute().parent
        if any(_same_file(path, source) for source in self._sources):
            raise Refusal(
                tr("“{name}” is a data file that you opened, so it stays. Choose another name.", name=path.name)
            )
        if path != chosen and stamp_of(path):
            question = tr("“{name}” already exists. Replace it?", name=path.name)
            return path if self.ask(question, Button.Yes | Button.Cancel, Button.Cancel) == Button.Yes else None
        return path

    def open(self, path: Path) -> None:
        self.openers.get(path.suffix.lower(), self.openers.get("", self._open_worksheet))(path)

    def adopt(self, sheet: Worksheet, tab: str, path: Path | None, saved: bool = True) -> None:
        self.path, self.stamp = path and path.absolute(), stamp_of(path)
        self.saved, self.aside = sheet if saved else None, None
        self._store.switch(History(sheet))
        self.adopted.emit()
        self._window.open_tab(tab)
        self._window.fit_all()
        if path and saved:
            self.used.emit(path)

    def save(self) -> bool:
        if not self.path:
            return self.save_as()
        if stamp_of(self.path) in (None, self.stamp):
            return self.save_to(self.path)
        changed = later("“{name}” was changed by another window or program. Replace it?")
        brought = later("Other points were opened since “{name}” was saved. Replace it?")
        cause = changed if self.stamp else brought
        question = tr(cause, name=self.path.name) + "\n" + tr("Choose No to save under another name.")
        answer = self.ask(question, Button.Yes | Button.No | Button.Cancel, Button.No)
        return self.save_to(self.path) if answer == Button.Yes else answer == Button.No and self.save_as()

    def save_as(self) -> bool:
        path = self.ask_where(tr("Save as"), tr("Worksheets"), worksheets.SUFFIX)
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        from hyperplane_gui.shell.waiting import wait_for

        path, sheet, tab = _ending_in(worksheets.SUFFIX, path).absolute(), self.sheet, self._window.tab_key
        wait_for(self._window, tr("Saving “{name}”", name=path.name), lambda: worksheets.save(sheet, path, tab))
        self.path, self.stamp, self.saved = path, stamp_of(path), sheet
        self.show_title()
        self.recovery.update()
        self.used.emit(path)
        return True

    def may_discard(self) -> bool:
        """Whether the worksheet is saved, or the user lets it go."""
        if not self.changed:
            return True
        choices = Button.Save | Button.Discard | Button.Cancel
        named = self.path and tr("Save the changes to “{name}”?", name=self.path.name)
        answer = self.ask(named or tr("Save the changes to this worksheet?"), choices, Button.Save)
        return answer == Button.Discard or (answer == Button.Save and self.save())

    def read(self, path: Path) -> tuple[Worksheet, str]:
        """A worksheet and its open tab, read without freezing the window."""
        from hyperplane_gui.shell.waiting import wait_for

        def load() -> tuple[Worksheet, str]:
            sheet, tab = worksheets.load(path)
            _ = problem_of(sheet.classify).reach  # which works out Φ here, and not at the first paint
            return sheet, tab

        return wait_for(self._window, tr("Opening the worksheet"), load)

    def show_title(self) -> None:
        # Qt reads [*] as the place for its mark of unsaved changes, and [*][*] as the text itself.
        title = f"{self.path.stem.replace('[*]', '[*][*]')}[*] – Hyperplane" if self.path else "Hyperplane[*]"
        self._window.setWindowTitle(title)
        self._window.setWindowModified(self.changed)

    def _open_worksheet(self, path: Path) -> None:
        stamp, (sheet, tab) = stamp_of(path), self.read(path)
        if self.may_discard():
            if stamp_of(path) != stamp:  # the changes were just saved into this very file
                sheet, tab = self.read(path)
            self.adopt(sheet, tab, path)

    def ask(self, question: str, choices: Button, default: Button) -> int:
        box = QMessageBox(QMessageBox.Icon.Question, "Hyperplane", question, choices, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setDefaultButton(default)
        answer = box.exec()
        box.deleteLater()
        return answer

    def _note(self, path: Path) -> None:
        self._last_used = path.stem
        self.folder = path.absolute().parent
        if path.suffix.lower() not in self.openers:
            self._sources.add(path.absolute())


def _same_file(a: Path, b: Path) -> bool:
    with suppress(OSError):
        return a.samefile(b)
    return False


def _chosen(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path


def _ending_in(suffix: str, path: Path) -> Path:
    return path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)
