"""A copy of unsaved work that outlives a kill, and the offer to bring it back.

Each window has a folder of its own, and holds a lock on it. A folder whose lock is free was left by a dead process.
"""

import os
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from hyperplane_gui.files import worksheets
from hyperplane_gui.files.atomic import cause_of, replacing
from hyperplane_gui.shell.preferences import stored
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.worksheet.sheet import Worksheet

if TYPE_CHECKING:
    from hyperplane_gui.shell.document import Document
    from hyperplane_gui.shell.window import Window

DELAY_MS = 1000
_ORIGIN = "origin.json"
Stamp = tuple[int, int] | None


@dataclass(frozen=True)
class _Origin:
    """The file that the work belongs to, if any."""

    path: bytes | None = None  # bytes, because a file's name need not be valid Unicode
    stamp: Stamp = None


class _Copy:
    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.work = folder, folder / name
        self.lock = QLockFile(str(folder.with_suffix(".lock")))
        self.lock.setStaleLockTime(0)  # stale only when its process has ended, however old it is

    def write(self, save: Callable[[Path], None], origin: _Origin) -> None:
        try:
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            self.lock.tryLock(0)
            self.folder.mkdir(mode=0o700, exist_ok=True)
            if origin != self.origin():
                self.work.unlink(missing_ok=True)  # or a kill now would pair one file's name with another's work
                with replacing(self.folder / _ORIGIN) as file:
                    file.write(msgspec.json.encode(origin))
            save(self.work)
        except (OSError, Refusal) as error:
            raise Refusal(cause_of(error.__cause__ or error)) from None  # without names that the user never saw

    def origin(self) -> _Origin:
        with suppress(OSError, ValueError):
            return msgspec.json.decode((self.folder / _ORIGIN).read_bytes(), type=_Origin)
        return _Origin()

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        self.lock.unlock()


class Autosave(QObject):
    """Keeps one kind of work, in files called `name` under `home`. A subclass says what the work is."""

    offering = Signal()

    def __init__(self, window: "Window", parent: QObject, home: str, name: str) -> None:
        super().__init__(parent)
        self._window, self._home, self._name = window, stored.folder() / home, name
        self._copy, self._offered = _Copy(self._home / secrets.token_hex(8), name), list[_Copy]()
        self._written: object = None
        self._warned = self._closed = False
        self._job = window.jobs.new("")
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.update)
        self._job.finished.connect(self._ended)
        window.closed.connect(self._close)

    def unsaved(self) -> Any:
        """The work that a kill would lose, or None. It is the same object until it changes."""
        raise NotImplementedError

    def saving(self, work: Any) -> tuple[Callable[[Path], None], Path | None, Stamp]:
        """What writes the work, in another thread, and the file that it belongs to."""
        raise NotImplementedError

    def question(self, name: str, when: str) -> str:
        raise NotImplementedError

    def restoring(self, copy: Path, path: Path | None, stamp: Stamp) -> Callable[[], None] | None:
        """Read a copy, and return what puts it on screen, unless the user keeps what is there."""
        raise NotImplementedError

    def update(self) -> None:
        """Bring the copy up to date in the background, unless a drag is under way: its end comes back here."""
        if self._closed or self._job.busy or self._window.store.previewing or self.unsaved() is self._written:
            return
        self._written = self.unsaved()
        work: Callable[[], None] = self._copy.remove
        if self._written is not None:
            save, path, stamp = self.saving(self._written)
            work = partial(self._copy.write, save, _Origin(bytes(path) if path else None, stamp))
        self._job.request(object(), work)

    def offer(self) -> None:
        """Offer back what other windows left behind, the latest first."""
        found = []
        folders: list[Path] = []
        with suppress(OSError):  # copies that cannot be read must not stop the program from starting
            folders = [folder for folder in self._home.iterdir() if folder.is_dir()]
        for folder in folders:
            if (copy := _Copy(folder, self._name)).lock.tryLock(0):
                try:
                    found.append((copy.work.stat().st_mtime, copy))
                except FileNotFoundError:
                    copy.remove()  # killed before the first copy was complete
                except OSError:
                    copy.lock.unlock()
        for when, copy in sorted(found, key=lambda pair: pair[0]):
            self._offered.append(copy)
            self._offer(copy, when)
        self.offering.emit()

    def _offer(self, copy: _Copy, when: float) -> None:
        path = _path(copy.origin())
        clock = time.strftime("%Y-%m-%d %H:%M", time.localtime(when))
        message = self.question(path.name if path else tr("Untitled"), clock)
        restore = partial(self._restore, copy, when)
        self._window.notices.offer(message, {tr("Restore"): restore, tr("Discard"): copy.remove})

    def _restore(self, copy: _Copy, when: float) -> None:
        origin, take = copy.origin(), None
        try:
            take = self.restoring(copy.work, _path(origin), origin.stamp)
        finally:
            if not take:
                self._offer(copy, when)
        if take:
            # The copy becomes this window's own, so there is no moment without one.
            self._job.close()
            self._copy.remove()
            self._offered.remove(copy)
            self._copy = copy
            take()
            self._written = self.unsaved()

    def wake(self) -> None:
        if not (self._closed or self._timer.isActive() or self._window.store.previewing):
            self._timer.start()

    def _ended(self) -> None:
        # However large the worksheet, copying it takes no more than a tenth of the time.
        self._timer.setInterval(max(DELAY_MS, round(1e4 * (time.perf_counter() - self._job.since))))
        if self._job.refusal and not self._warned:
            message = tr("Autosave is not working, so save often. {cause}", cause=self._job.refusal)
            self._window.notices.offer(message, {})
        self._warned = bool(self._job.refusal)
        if self.unsaved() is not self._written:
            self.wake()

    def _close(self) -> None:
        self._closed = True
        self._timer.stop()
        self._job.close()
        self._copy.remove()
        for copy in self._offered:
            copy.lock.unlock()


class Recovery(Autosave):
    """Keeps the user's worksheet."""

    def __init__(self, window: "Window", document: "Document") -> None:
        super().__init__(window, document, "recovery", "work" + worksheets.SUFFIX)
        self._document = document
        window.store.changed.connect(self.wake)

    def unsaved(self) -> Worksheet | None:
        return self._document.sheet if self._document.changed else None

    def saving(self, work: Worksheet) -> tuple[Callable[[Path], None], Path | None, Stamp]:
        return partial(worksheets.save, work, tab=self._window.tab_key), self._document.path, self._document.stamp

    def question(self, name: str, when: str) -> str:
        return tr("“{name}” had unsaved changes when Hyperplane stopped ({time}).", name=name, time=when)

    def restoring(self, copy: Path, path: Path | None, stamp: Stamp) -> Callable[[], None] | None:
        document = self._document
        sheet, tab = document.read(copy)

        def take() -> None:
            document.adopt(sheet, tab, path, saved=False)
            document.stamp = stamp

        return take if document.may_discard() else None


def _path(origin: _Origin) -> Path | None:
    return Path(os.fsdecode(origin.path)) if origin.path else None
