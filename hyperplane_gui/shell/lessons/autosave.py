"""A copy of a lecturer's unsaved draft that outlives a kill."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hyperplane_gui.shell.recovery import Autosave, Stamp
from hyperplane_gui.text.language import tr

if TYPE_CHECKING:
    from hyperplane_gui.files.lessons import Unfinished
    from hyperplane_gui.shell.lessons.draft import Draft
    from hyperplane_gui.shell.lessons.room import Classroom
    from hyperplane_gui.shell.window import Window


class DraftAutosave(Autosave):
    """It exists from start-up, to offer what was left, so the editor's code is imported late."""

    def __init__(self, window: "Window", classroom: Callable[[], "Classroom"]) -> None:
        super().__init__(window, window, "drafts", "draft.json")
        self._classroom = classroom
        self._draft: Draft | None = None
        window.document.recovery.offering.connect(self.offer)

    def follow(self, draft: "Draft | None") -> None:
        self._draft = draft
        if draft:
            draft.changed.connect(self.wake)
        self.wake()

    def unsaved(self) -> "Unfinished | None":
        return self._draft.unfinished() if self._draft else None

    def saving(self, work: "Unfinished") -> tuple[Callable[[Path], None], Path | None, Stamp]:
        from hyperplane_gui.files import lessons

        assert self._draft
        return partial(lessons.save_unfinished, work), self._draft.path, self._draft.stamp

    def question(self, name: str, when: str) -> str:
        return tr("The lesson “{name}” had unsaved changes when Hyperplane stopped ({time}).", name=name, time=when)

    def restoring(self, copy: Path, path: Path | None, stamp: Stamp) -> Callable[[], None] | None:
        from hyperplane_gui.files import lessons
        from hyperplane_gui.shell.waiting import wait_for

        room = self._classroom()
        work = wait_for(self._window, tr("Opening the lesson"), partial(lessons.load_unfinished, copy))
        return partial(room.resume, work, path, stamp) if room.may_replace() else None
