"""From a file, a drop or the clipboard to the worksheet. The reading code is imported only when it is first needed."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QMimeData, QObject, QTimer
from PySide6.QtGui import QDropEvent, QGuiApplication

from hyperplane_gui.files.tables.choice import Choice
from hyperplane_gui.files.tables.source import Source
from hyperplane_gui.shell.importing.arrival import arrived
from hyperplane_gui.text.language import Refusal, later, tr
from hyperplane_gui.widgets.controls import guarded
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.worksheet.classification import Classification

if TYPE_CHECKING:
    from hyperplane_gui.files.tables.preview import Preview
    from hyperplane_gui.shell.importing.dialog import PreviewDialog
    from hyperplane_gui.shell.window import Window


def without_options(message: object) -> str:
    """A message without its hints for the command line, such as "(--decimal)"."""
    return re.sub(r" ?[(（]--[a-z-]+[)）]", "", str(message))


class Importer(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._job = window, window.jobs.new("")
        self._job.finished.connect(self._finished)
        self._last: Preview | None = None  # what was last loaded, kept so that its columns can be chosen again
        self._dialog: PreviewDialog | None = None
        window.document.openers[""] = self.open
        window.command_sources.append(self._commands)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def _commands(self) -> Iterator[Command]:
        yield Command(
            "file", "choose-columns", tr("Choose columns…"), self._choose_again, "", lambda: self._last, group=10
        )
        yield Command("edit", "paste", tr("Paste a table"), self._paste, "Ctrl+V", group=40)

    def open(self, path: Path, choice: Choice | None = None, found: "Preview | None" = None) -> None:
        if found:
            self._offer(found)
        else:
            self._read(partial(Source.of_path, path), choice or Choice())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        mime = event.mimeData()
        if (_files(mime) or (mime.hasText() and not mime.hasUrls())) and not event.source():
            event.acceptProposedAction()
            if event.type() == QEvent.Type.Drop:
                # Later, since a question asked during a drop would hold up the program that it came from.
                QTimer.singleShot(0, self, partial(guarded, self._window, self._take, _files(mime), mime.text()))
        return True

    def _paste(self) -> None:
        mime = QGuiApplication.clipboard().mimeData()
        if mime is None or not (_files(mime) or mime.text().strip()):
            raise Refusal(tr("The clipboard holds no table. Copy some cells, or a file, first."))
        self._take(_files(mime), mime.text())

    def _take(self, files: list[Path], text: str) -> None:
        if len(files) > 1:
            raise Refusal(tr("Open one file at a time."))
        if files:
            self._window.document.open(files[0])
        else:
            self._read(partial(Source.of_text, text), Choice())

    def _read(self, source: Callable[[], Source], choice: Choice) -> None:
        from hyperplane_gui.files.tables.preview import first_look

        if self._dialog:
            self._dialog.reject()
        self._job.title = tr("Reading the table")
        self._job.request(object(), lambda: first_look(source(), choice))

    def _finished(self) -> None:
        found, refusal = self._job.result, self._job.refusal
        self._job.forget()
        if refusal:
            self._window.notices.say(without_options(refusal))
        elif found:
            self._offer(found)

    def _offer(self, found: "Preview") -> None:
        if not found.clear:
            self._ask(found)
        elif guarded(self._window, self._load, found) and found.selection and found.selection.notes:
            self._window.notices.say(without_options(" ".join(found.selection.notes)))

    def _choose_again(self) -> None:
        if self._last:
            self._ask(self._last)

    def _ask(self, found: "Preview") -> None:
        from hyperplane_gui.shell.importing.dialog import PreviewDialog

        self._dialog = dialog = PreviewDialog(self._window, self._window.jobs, found)
        dialog.finished.connect(self._answered)
        dialog.open()

    def _answered(self, accepted: int) -> None:
        dialog, self._dialog = self._dialog, None
        if dialog:
            self._window.jobs.release(dialog)
            dialog.deleteLater()
            if accepted:
                guarded(self._window, self._load, dialog.found)

    def _load(self, found: "Preview") -> None:
        window, selection = self._window, found.selection
        assert selection is not None
        key, state = arrived(selection.data)
        if isinstance(state, Classification):  # the learner stays, as it does for an example
            state = replace(state, settings=window.store.sheet.classify.settings)
        for canvas in window.tab.canvases:
            canvas.abandon()
        field: dict[str, Any] = {key: state}
        with window.document.loading():
            window.store.apply(later("Open a table"), replace(window.store.sheet, **field))
        window.open_tab(key).fit()
        self._last = found
        if found.source.path:
            window.document.used.emit(found.source.path)


def _files(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]
