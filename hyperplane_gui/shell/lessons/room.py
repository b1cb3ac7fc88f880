"""What is at the left of the window: a lesson, the editor, a preview of the editor's lesson, or nothing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox, QWidget

from hyperplane_gui.files import lessons
from hyperplane_gui.shell.lessons import progress, shelf
from hyperplane_gui.shell.lessons.autosave import DraftAutosave
from hyperplane_gui.shell.lessons.draft import Draft
from hyperplane_gui.shell.lessons.editor import Editor
from hyperplane_gui.shell.lessons.panel import LessonPanel
from hyperplane_gui.shell.lessons.stage import Stage
from hyperplane_gui.shell.lessons.study import Study
from hyperplane_gui.shell.recovery import Stamp
from hyperplane_gui.shell.waiting import wait_for
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.tab import Command
from hyperplane_gui.worksheet.lessons.lesson import Lesson, new_name

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

Button = QMessageBox.StandardButton


class Classroom(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.setObjectName("classroom")
        self._window, self._stage = window, Stage(window, self)
        self.study: Study | None = None
        self.draft: Draft | None = None  # with a study too, that is its preview
        self._path: Path | None = None  # the file of the lesson that is being taken, unless it is built in
        self._panel: QWidget | None = None
        window.rebuilt.connect(self._furnish)
        window.document.adopted.connect(self._make_way)
        window.document.bringing.connect(self.leave)
        window.close_guards.append(self.may_replace)

    def commands(self) -> Iterator[Command]:
        if self.study or self.draft:
            yield Command("lessons", "lesson-back", tr("Previous page"), partial(self._turn, -1), "PgUp", group=10)
            yield Command("lessons", "lesson-next", tr("Next page"), partial(self._turn, 1), "PgDown", group=10)
        if self.study:
            yield Command("lessons", "leave-lesson", tr("Leave the lesson"), self.leave, group=10)
        if self.study and not self.draft:
            yield Command("lessons", "edit-lesson", tr("Edit this lesson"), self._edit, group=20)

    def file_commands(self) -> Iterator[Command]:
        """The File menu says what it saves. While there is a draft with pages, the keys save that."""
        titles = {"save": tr("Save your worksheet"), "save-as": tr("Save your worksheet as…")}
        if draft := self.draft if self.draft and self.draft.pages else None:
            yield Command("file", "save-lesson", tr("Save the lesson"), draft.save, "Ctrl+S", group=19)
            yield Command("file", "save-lesson-as", tr("Save the lesson as…"), draft.save_as, "Ctrl+Shift+S", group=19)
        for command in self._window.document.commands():
            if command.name in titles and (draft or self.study):
                yield replace(command, title=titles[command.name], keys="" if draft else command.keys)
            else:
                yield command

    def open(self, path: Path) -> None:
        if self.may_replace():  # asked first, since the answer may be to save into this very file
            lesson = wait_for(self._window, tr("Opening the lesson"), partial(lessons.load, path))
            self._dismiss()
            self.take(lesson, path)

    def take_built_in(self, entry: shelf.Entry) -> None:
        if self.may_replace():
            self._dismiss()
            self.take(lessons.load(entry.path), None)

    def take(self, lesson: Lesson, path: Path | None) -> None:
        """Begin a lesson, where it was left."""
        self._path, self.study = path, Study(self._window, self._stage, lesson)
        self.study.turn_to(self.study.index)
        self._furnish()
        if path:
            self._window.document.used.emit(path)

    def leave(self) -> None:
        """Go back to the user's own work, or from a preview to the editor."""
        if study := self.study:
            self._end_study()
            self.draft.select(study.index) if self.draft else self._stage.leave()
            self._furnish()

    def make(self) -> None:
        if self.may_replace():
            self._begin_draft(Lesson(new_name()), None).select(None)
            self._furnish()

    def resume(self, work: lessons.Unfinished, path: Path | None, stamp: Stamp) -> None:
        """Open the editor on what a window that was killed left behind."""
        self._begin_draft(work.lesson, path).resume(work, stamp)
        self._furnish()

    def may_replace(self) -> bool:
        return not self.draft or self.draft.may_discard()

    def forget(self) -> None:
        question = tr("Forget which pages of every lesson you have done?")
        if self._window.document.ask(question, Button.Yes | Button.Cancel, Button.Cancel) == Button.Yes:
            progress.forget()
            if self.study:
                self.study.done.clear()
                self.study.changed.emit()

    def shut(self) -> None:
        self._dismiss()
        self._furnish()
        self._stage.leave()

    def _edit(self) -> None:
        if study := self.study:
            # A copy of a built-in lesson is another lesson, with progress of its own.
            lesson = study.lesson if self._path else replace(study.lesson, name=new_name())
            self._begin_draft(lesson, self._path).select(study.index)
            self._furnish()

    def _begin_draft(self, lesson: Lesson, path: Path | None) -> Draft:
        self._dismiss()
        self._keep(draft := Draft(self._window, self._stage, lesson, path))
        return draft

    def _keep(self, draft: Draft | None) -> None:
        self.draft = draft
        for autosave in self._window.findChildren(DraftAutosave):
            autosave.follow(draft)

    def _preview(self) -> None:
        if draft := self.draft:
            lessons.check(draft.lesson)
            self.study = Study(self._window, self._stage, draft.lesson, remembers=False)
            self.study.turn_to(draft.index or 0)
            self._furnish()

    def _close_editor(self) -> None:
        if self.may_replace():
            self.shut()

    def _turn(self, by: int) -> None:
        if self.study:
            self.study.turn_to(self.study.index + by)
        elif (draft := self.draft) and (index := by + (-1 if draft.index is None else draft.index)) < len(draft.pages):
            draft.select(index if index >= 0 else None)

    def _make_way(self) -> None:
        """New or Open has replaced the user's worksheet."""
        self._end_study()
        self._stage.abandon()
        if self.draft:
            self.draft.select(None)
        self._furnish()

    def _dismiss(self) -> None:
        self._end_study()
        if self.draft:
            self.draft.deleteLater()
            self._keep(None)

    def _end_study(self) -> None:
        if self.study:
            self.study.end()
        self.study = None

    def _furnish(self) -> None:
        if self._panel:
            self._panel.hide()
            self._panel.deleteLater()
            self._window.tab.canvas.setFocus()
        self._panel = None
        if self.study:
            following = shelf.after(self.study.lesson.name)
            onward = (tr("Next lesson"), partial(self.take_built_in, following)) if following else None
            self._panel = LessonPanel(self.study, self.leave, onward or (tr("Finish"), self.leave))
        elif self.draft:
            self._panel = Editor(self.draft, self._close_editor, self._preview)
        if self._panel:
            self._window.body.insertWidget(0, self._panel)
            self._window.body.setStretchFactor(self._window.tabs, 1)
            self._panel.show()
        self._window.menus.renew()
