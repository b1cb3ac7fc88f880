"""A lesson that is being made: its pages, the one on screen, and its file."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox

from hyperplane_gui.files import lessons
from hyperplane_gui.shell.document import stamp_of
from hyperplane_gui.shell.lessons.shelf import SUFFIX
from hyperplane_gui.shell.lessons.stage import Stage, view_of
from hyperplane_gui.shell.recovery import Stamp
from hyperplane_gui.shell.waiting import wait_for
from hyperplane_gui.text.language import Refusal, language, later, tr
from hyperplane_gui.worksheet.history import History
from hyperplane_gui.worksheet.lessons.changes import PARTS, applied, captured
from hyperplane_gui.worksheet.lessons.lesson import Lesson, Page, new_name
from hyperplane_gui.worksheet.sheet import Worksheet

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

Button = QMessageBox.StandardButton


class Draft(QObject):
    """Each page has a screen with an undo of its own. With no page selected, the user's own worksheet is on screen."""

    rearranged = Signal()  # the list of pages, or the selected one, is another
    changed = Signal()

    def __init__(self, window: "Window", stage: Stage, lesson: Lesson, path: Path | None) -> None:
        super().__init__(stage)
        self._window, self._stage = window, stage
        self.lesson = lesson
        self._saved: Lesson | None = lesson
        self._unfinished: lessons.Unfinished | None = None
        self.path, self.stamp = path, stamp_of(path)
        self.index: int | None = None
        self.language = next((code for code in (language(), *lesson.title) if lesson.title.get(code)), language())
        self._screens: dict[str, History] = {}  # by the page's name
        self._starts: dict[str, Worksheet] = {}
        self._kept: set[Worksheet] = set()  # screens that some page holds
        window.store.changed.connect(self.changed)

    @property
    def pages(self) -> tuple[Page, ...]:
        return self.lesson.pages

    @property
    def page(self) -> Page:
        return self.pages[self.index or 0]

    @property
    def start(self) -> Worksheet:
        return self._starts[self.page.name]

    @property
    def unsaved(self) -> bool:
        return self.lesson is not self._saved

    @property
    def control_titles(self) -> dict[str, str]:
        return dict(self._window.open_tab(self.page.tab).control_titles)

    def unfinished(self) -> lessons.Unfinished | None:
        """All that is not in the file, if anything. It is the same object until it changes."""
        screens, last = self._strays(), self._unfinished
        if not (screens or (self.unsaved and self.pages)):
            return None
        if not (last and last.lesson is self.lesson and last.screens == screens):
            self._unfinished = lessons.Unfinished(self.lesson, screens, self.index)
        return self._unfinished

    def resume(self, work: lessons.Unfinished, stamp: Stamp) -> None:
        self._saved, self.stamp = None, stamp
        for index, page in enumerate(self.pages):
            if page.name in work.screens:
                self.select(index)
                self._window.store.apply(later("Restore"), work.screens[page.name])
        self.select(work.index if work.index in range(len(self.pages)) else None)

    def select(self, index: int | None) -> None:
        self.index = index
        if index is None:
            self._stage.leave()
        else:
            page = self.page
            if page.name not in self._screens:
                self._starts[page.name] = start = page.sheet()
                self._screens[page.name] = History(start)
                self._kept.add(start)
            self._stage.show(page, self._screens[page.name])
        self.rearranged.emit()

    def add(self) -> None:
        """The screen becomes a new page, after the selected one. That one's own screen goes back to its start.

        On the same tab, the new page hides what that one hides.
        """
        place = len(self.pages) if self.index is None else self.index + 1
        page = Page(new_name(), **self._screen())
        if self.index is not None and (last := self.page).tab == page.tab:
            page = replace(page, hidden=last.hidden, only=last.only, revealed=last.revealed, locked=last.locked)
        self._arrange([*self.pages[:place], page, *self.pages[place:]])
        if self.index is not None:
            del self._screens[self.page.name]
        self.select(place)

    def take_start(self) -> None:
        """On another tab, the page's goal and hidden controls no longer apply."""
        screen, page = self._screen(), self.page
        if screen["tab"] != page.tab:
            screen |= {"goal": None, "solution": None, "hidden": (), "only": None, "revealed": ()}
        elif page.solution:  # it may hold only what differed from the old start
            solved = applied(page.solution, self.start, page.tab)
            screen["solution"] = replace(
                captured(solved, page.tab, self._window.store.sheet), train=page.solution.train
            )
        self._starts[page.name] = self._window.store.sheet
        self._kept.add(self._window.store.sheet)
        self.edit(**screen)
        self.select(self.index)

    def take_solution(self) -> None:
        """After training, "show me" trains as far, so that the run can be watched."""
        sheet, page, player = self._window.store.sheet, self.page, self._stage.player
        if getattr(sheet, PARTS[page.tab]) is getattr(self.start, PARTS[page.tab]):
            raise Refusal(tr("The screen is still the page’s start. Do the task first."))
        solution = captured(sheet, page.tab, self.start)
        if player and player.run is not None and player.cursor:
            steps, ended = player.cursor, player.stop
            player.seek(0)
            solution = replace(
                captured(self._window.store.sheet, page.tab, self.start), train="end" if ended else steps
            )
            player.seek(steps)
        self._kept |= {sheet, self._window.store.sheet}
        self.edit(solution=solution)

    def edit(self, **fields: Any) -> None:
        """Replace fields of the selected page."""
        edited = replace(self.page, **fields)
        self._arrange([edited if i == self.index else page for i, page in enumerate(self.pages)])

    def write(self, field: str, text: str) -> None:
        """Set one of the selected page's texts, in the language that is being written."""
        self.edit(
            **{field: getattr(self.page, field) | {self.language: tuple(text.split("\n")) if field == "text" else text}}
        )

    def entitle(self, title: str) -> None:
        self.lesson = replace(self.lesson, title=self.lesson.title | {self.language: title})
        self.changed.emit()

    def move(self, by: int) -> None:
        if self.index is not None and 0 <= self.index + by < len(self.pages):
            pages = list(self.pages)
            pages.insert(self.index + by, pages.pop(self.index))
            self.index += by
            self._arrange(pages)
            self.rearranged.emit()

    def delete(self) -> None:
        if (index := self.index) is not None and self._confirm(tr("Delete page {n}?", n=index + 1)):
            del self._screens[self.page.name]
            self.index = None
            self._arrange([*self.pages[:index], *self.pages[index + 1 :]])
            self.select(min(index, len(self.pages) - 1) if self.pages else None)

    def save(self) -> bool:
        if not self.path:
            return self.save_as()
        question = tr("“{name}” was changed by another window or program. Replace it?", name=self.path.name)
        return (stamp_of(self.path) in (None, self.stamp) or self._confirm(question)) and self._save_to(self.path)

    def save_as(self) -> bool:
        lessons.check(self.lesson)
        path = self._window.document.ask_where(tr("Save the lesson"), tr("Lessons"), SUFFIX)
        return path is not None and self._save_to(path)

    def may_discard(self) -> bool:
        """Whether all the work is saved, or the lecturer lets it go."""
        if n := self.first_stray():
            question = tr("The screen of page {n} has changes that are not in the lesson. Let them go?", n=n)
            if not self._confirm(question):
                return False
        if not (self.unsaved and self.pages):
            return True
        choices = Button.Save | Button.Discard | Button.Cancel
        answer = self._window.document.ask(tr("Save the changes to this lesson?"), choices, Button.Save)
        return answer == Button.Discard or (answer == Button.Save and self.save())

    def first_stray(self) -> int | None:
        """The number of the first page whose screen has edits that no page holds."""
        strays = self._strays()
        return next((n for n, page in enumerate(self.pages, 1) if page.name in strays), None)

    def _strays(self) -> dict[str, Worksheet]:
        return {name: screen.present for name, screen in self._screens.items() if screen.present not in self._kept}

    def _screen(self) -> dict[str, Any]:
        window = self._window
        key: Any = window.tab_key
        return {"tab": key, "start": captured(window.store.sheet, key), "view": view_of(window.tab)}

    def _arrange(self, pages: list[Page]) -> None:
        self.lesson = replace(self.lesson, pages=tuple(pages))
        self.changed.emit()

    def _confirm(self, question: str) -> bool:
        return self._window.document.ask(question, Button.Yes | Button.Cancel, Button.Cancel) == Button.Yes

    def _save_to(self, path: Path) -> bool:
        lesson = self.lesson
        wait_for(self._window, tr("Saving “{name}”", name=path.name), partial(lessons.save, lesson, path))
        self.path, self.stamp, self._saved = path.absolute(), stamp_of(path), lesson
        self._window.document.used.emit(path)
        self.changed.emit()
        return True
