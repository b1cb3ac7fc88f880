"""Taking one lesson: the open page, what was done on each, and whether its goal is met."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from hyperplane_gui.runtime.jobs import Job
from hyperplane_gui.shell.lessons import progress
from hyperplane_gui.shell.lessons.stage import Stage
from hyperplane_gui.shell.waiting import wait_for
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import language, later, tr
from hyperplane_gui.worksheet.history import History
from hyperplane_gui.worksheet.lessons import goals
from hyperplane_gui.worksheet.lessons.attempt import Attempt, Finding
from hyperplane_gui.worksheet.lessons.lesson import Lesson, Page
from hyperplane_gui.worksheet.sheet import Worksheet

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window

_JUDGING_MS = 70  # during a drag the goal is looked at this often, and not in every frame


@dataclass(eq=False)
class Visit:
    """The work on one page. It is still there after a look at another."""

    start: Worksheet
    history: History
    answers: dict[int, float] = field(default_factory=dict)
    met: bool = False  # it stays so, and the learner is free to play on
    hinted: bool = False
    remark: str = ""


class Study(QObject):
    turned = Signal()  # another page is open, or this one began again
    changed = Signal()

    def __init__(self, window: "Window", stage: Stage, lesson: Lesson, remembers: bool = True) -> None:
        super().__init__(stage)
        self._window, self._stage, self.lesson, self._remembers = window, stage, lesson, remembers
        record = (progress.read() if remembers else {}).get(lesson.name, progress.Record())
        names = [page.name for page in lesson.pages]
        self.done = set(record.done)
        unfinished = record.page in names and not self.done >= set(names)
        self.index = names.index(record.page) if unfinished else 0
        self._visits: dict[int, Visit] = {}
        self._job: Job[Finding] = window.jobs.new(tr("Checking the goal"), self)
        self._timer = QTimer(self, singleShot=True, interval=_JUDGING_MS)
        self._timer.timeout.connect(self.judge)
        self._job.finished.connect(self.judge)
        for signal in (window.store.changed, stage.trained, window.rebuilt):
            signal.connect(self._judge_soon)

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.index]

    @property
    def visit(self) -> Visit:
        return self._visits[self.index]

    def turn_to(self, index: int) -> None:
        if not 0 <= index < len(self.lesson.pages):
            return
        page, fresh = self.lesson.pages[index], index not in self._visits
        if fresh:
            start = page.sheet()
            self._visits[index] = Visit(start, History(start), met=not page.goal)
        self.index, visit = index, self._visits[index]
        self._stage.show(page, visit.history, lambda: visit.met)
        if fresh:
            self._stage.train(page.start.train)
        self._remember()
        self.turned.emit()
        self.judge()

    def reset(self) -> None:
        del self._visits[self.index]
        self.turn_to(self.index)

    def hint(self) -> None:
        self.visit.hinted = not self.visit.hinted
        self.changed.emit()

    def answer(self, place: int, value: float) -> None:
        self.visit.answers[place] = value
        self.judge()

    def show_me(self) -> None:
        window, page, visit = self._window, self.page, self.visit
        sheet, steps = wait_for(window, tr("Working it out"), partial(goals.solution, page, visit.start))
        window.open_tab(page.tab)
        if sheet is not window.store.sheet:
            window.store.apply(later("Show me"), sheet)
        if player := self._stage.player:
            player.forget()
        if page.goal:
            visit.answers = dict(enumerate(goals.right_answers(page.goal, visit.start)))
        self._stage.train(steps)
        self.judge()

    def judge(self) -> None:
        store, page, visit, player = self._window.store, self.page, self.visit, self._stage.player
        if page.goal and not visit.met and store.history is visit.history:  # an export may have borrowed the store
            answers = tuple(visit.answers.get(i) for i in range(max(visit.answers, default=-1) + 1))
            run = (player.cursor, player.stop) if player else ()
            attempt = Attempt(page.goal, visit.start, store.sheet, answers, *run)
            finding = self._job.request((attempt, language()), partial(goals.judge, page, attempt), "try")
            if not self._job.busy:
                visit.remark = finding.remark if finding else tex.escape(self._job.refusal or "")
            if finding and finding.met and not store.previewing:
                visit.met = True
                self._remember()
                self._stage.reveal()
        self.changed.emit()

    def end(self) -> None:
        for signal in (self._window.store.changed, self._stage.trained, self._window.rebuilt):
            signal.disconnect(self._judge_soon)
        self._timer.stop()
        self._window.jobs.release(self)
        self.deleteLater()

    def _judge_soon(self) -> None:
        if not self._timer.isActive() and not self.visit.met:
            self._timer.start()

    def _remember(self) -> None:
        if self.visit.met:
            self.done.add(self.page.name)
        if self._remembers:
            progress.note(self.lesson.name, self.page.name, self.visit.met)
