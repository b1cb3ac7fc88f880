"""A copy of unsaved work that outlives a kill, and the offer to bring it back.

Each window has a folder of its own, and holds a lock on it. A folder whose lock is free was left by a dead process.
"""

import os
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer

from hyperplane_gui.files import worksheets
from hyperplane_gui.files.atomic import cause_of, replacing
from hyperplane_gui.shell.preferences import stored
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet.sheet import Worksheet

if TYPE_CHECKING:
    from hyperplane_gui.shell.document import Document
    from hyperplane_gui.shell.window import Window

DELAY_MS = 1000
_WORK, _ORIGIN = "work" + worksheets.SUFFIX, "origin.json"


@dataclass(frozen=True)
class _Origin:
    """The file that the work belongs to, if any."""

    path: bytes | None = None  # bytes, because a file's name need not be valid Unicode
    stamp: tuple[int, int] | None = None


class _Copy:
    def __init__(self, folder: Path) -> None:
        self.folder, self.work = folder, folder / _WORK
        self.lock = QLockFile(str(folder.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # stale only when its process has ended, however old it is

    def write(self, sheet: Worksheet, tab: str, origin: _Origin) -> None:
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            self.lock.tryLock(0)
            self.folder.mkdir(mode=0o700, exist_ok=True)
            if origin != self.origin():
                self.work.unlink(missing_ok=True)  # or a kill now would pair one file's name with another's work
                with replacing(self.folder / _ORIGIN) as file:
                    file.write(msgspec.json.encode(origin))
            worksheets.save(sheet, self.work, tab)
        except (OSError, Refusal) as error:
            raise Refusal(cause_of(error.__cause__ or error)) from None  # without names that the user never saw

    def origin(self) -> _Origin:
        with suppress(OSError, ValueError):
            return msgspec.json.decode((self.folder / _ORIGIN).read_bytes(), type=_Origin)
        return _Origin()

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.lock.unlock()


class Recovery(QObject):
    def __init__(self, window: "Window", document: "Document") -> None:
        super().__init__(document)
        self._window, self._document = window, document
        self._home = stored.folder() / "recovery"
        self._copy, self._offered = _Copy(self._home / secrets.token_hex(8)), list[_Copy]()
        self._written: Worksheet | None = None
        self._warned = self._closed = False
        self._job = window.jobs.new("")
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.update)
        self._job.finished.connect(self._ended)
        window.store.changed.connect(self._wake)
        window.closed.connect(self._close)

    def update(self) -> None:
        """Bring the copy up to date in the background, unless a drag is under way: its end comes back here."""
        document = self._document
        if self._closed or self._job.busy or self._window.store.previewing or self._wanted() is self._written:
            return
        self._written = sheet = self._wanted()
        origin = _Origin(bytes(document.path) if document.path else None, document.stamp)
        work = partial(self._copy.write, sheet, self._window.tab_key, origin) if sheet else self._copy.remove
        self._job.request(object(), work)

    def offer(self) -> None:
        """Offer back what other windows left behind, the latest first."""
        found = []
        folders: list[Path] = []
        with suppress(OSError):  # copies that cannot be read must not stop the program from starting
            folders = [folder for folder in self._home.iterdir() if folder.is_dir()]
        for folder in folders:
            if (copy := _Copy(folder)).lock.tryLock(0):
                try:
                    found.append((copy.work.stat().st_mtime, copy))
                except FileNotFoundError:
                    copy.remove()  # killed before the first copy was complete
                except OSError:
                    copy.lock.unlock()
        for when, copy in sorted(found, key=lambda pair: pair[0]):
            self._offered.append(copy)
            self._offer(copy, when)

    def _offer(self, copy: _Copy, when: float) -> None:
        path = _path(copy.origin())
        message = tr(
            "“{name}” had unsaved changes when Hyperplane stopped ({time}).",
            name=path.name if path else tr("Untitled"),
            time=time.strftime("%Y-%m-%d %H:%M", time.localtime(when)),
        )
        restore = partial(self._restore, copy, when)
        self._window.notices.offer(message, {tr("Restore"): restore, tr("Discard"): copy.remove})

    def _restore(self, copy: _Copy, when: float) -> None:
        document, origin, taken = self._document, copy.origin(), False
        try:
            sheet, tab = document.read(copy.work)
            taken = document.may_discard()
        finally:
            if not taken:
                self._offer(copy, when)
        if taken:
            # The copy becomes this window's own, so there is no moment without one.
            self._job.close()
            self._copy.remove()
            self._offered.remove(copy)
            self._copy, self._written = copy, sheet
            document.adopt(sheet, tab, _path(origin), saved=False)
            document.stamp = origin.stamp

    def _wanted(self) -> Worksheet | None:
        return self._document.sheet if self._document.changed else None

    def _wake(self) -> None:
        if not (self._closed or self._timer.isActive() or self._window.store.previewing):
            self._timer.start()

    def _ended(self) -> None:
        # However large the worksheet, copying it takes no more than a tenth of the time.
        self._timer.setInterval(max(DELAY_MS, round(1e4 * (time.perf_counter() - self._job.since))))
        if self._job.refusal and not self._warned:
            message = tr("Autosave is not working, so save often. {cause}", cause=self._job.refusal)
            self._window.notices.offer(message, {})
        self._warned = bool(self._job.refusal)
        if self._wanted() is not self._written:
            self._wake()

    def _close(self) -> None:
        self._closed = True
        self._timer.stop()
        self._job.close()
        self._copy.remove()
        for copy in self._offered:
            copy.lock.unlock()


def _path(origin: _Origin) -> Path | None:
    return Path(os.fsdecode(origin.path)) if origin.path else None
