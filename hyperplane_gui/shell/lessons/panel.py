"""The lesson panel: one page's text and task, and the ways on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from hyperplane_gui import theme
from hyperplane_gui.shell.lessons.answers import Blanks, Choices
from hyperplane_gui.shell.lessons.sidebar import WIDTH, Prose, Sidebar, scaled
from hyperplane_gui.shell.lessons.study import Study
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import button, chip, column, row
from hyperplane_gui.widgets.flow import Flow
from hyperplane_gui.widgets.pages import scrolling
from hyperplane_gui.worksheet.lessons import goals
from hyperplane_gui.worksheet.lessons.words import spoken

_MOST_CHIPS = 9  # a longer lesson shows the numbers around the open page
_MARGINS, _FOR_THE_OUTCOME = 26, 70  # pixels


class LessonPanel(Sidebar):
    """`onward` is the title and the action of the button that follows the last page."""

    def __init__(self, study: Study, leave: Callable[[], object], onward: tuple[str, Callable[[], object]]) -> None:
        heading = tex.escape(spoken(study.lesson.title) or tr("Untitled"))
        super().__init__("lesson", heading, leave, tr("Leave the lesson. Your own work comes back."))
        self._study, self._onward = study, onward
        self._chips = [
            chip("", partial(self._jump, place), f"lesson-page-{place + 1}")
            for place in range(min(len(study.lesson.pages), _MOST_CHIPS))
        ]
        self._area = scrolling(QWidget())
        self._area.setObjectName("lesson-scroll")
        self._area.viewport().setAutoFillBackground(False)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._hint = chip(tr("Hint"), study.hint, "lesson-hint")
        self._show = chip(tr("Show me"), study.show_me, "lesson-show", tr("Do the task for me."), checkable=False)
        reset = chip(tr("Reset"), study.reset, "lesson-reset", tr("Start this page again."), checkable=False)
        self._back = button(tr("Back"), lambda: study.turn_to(study.index - 1), "lesson-back", "Page Up")
        self._next = button("", self._go_on, "lesson-next", "Page Down")
        for helper in (self._hint, self._show, reset):
            helper.setAutoRaise(False)
        self.column.addWidget(Flow(*self._chips, spacing=1))
        self.column.addWidget(self._area, 1)
        self.column.addWidget(row(self._hint, self._show, None, reset))
        self.column.addWidget(row(self._back, None, self._next))
        self._reveal = QTimer(self, singleShot=True, interval=30)  # once the new text has been laid out
        self._reveal.timeout.connect(self._scroll_to_end)
        study.turned.connect(self._turn)
        study.changed.connect(self._follow)
        self._turn()

    @property
    def _first_chip(self) -> int:
        return max(min(self._study.index - _MOST_CHIPS // 2, len(self._study.lesson.pages) - _MOST_CHIPS), 0)

    def _jump(self, place: int) -> None:
        self._study.turn_to(self._first_chip + place)

    def _go_on(self) -> None:
        study = self._study
        study.turn_to(study.index + 1) if study.index + 1 < len(study.lesson.pages) else self._onward[1]()

    def _turn(self) -> None:
        study, page = self._study, self._study.page
        kind = goals.KINDS[page.goal.name] if page.goal else None
        self._answers: Blanks | Choices | None = None
        if page.goal and kind and kind.asks:
            asking = Choices if kind.asks == "choice" else Blanks
            self._answers = asking(study, goals.labels_of(page.goal, study.visit.start))
        task = spoken(page.task) or (tr(kind.title) if kind else "")
        self._status, self._after = Prose(name="lesson-status", size=13), Prose(name="lesson-after")
        self._card = QFrame()
        self._card.setObjectName("lesson-card")
        inside = QVBoxLayout(self._card)
        inside.setContentsMargins(scaled(10), scaled(7), scaled(6), scaled(7))
        for part in filter(None, (Prose(task, "lesson-task"), self._answers, self._status)):
            inside.addWidget(part)
        title = spoken(page.title)
        heading = Prose(title and f"**{tex.escape(title)}**", "lesson-title", 17)
        body = column(heading, Prose(spoken(page.text), "lesson-text"), self._card, self._after, None, spacing=10)
        self._area.takeWidget().deleteLater()
        self._area.setWidget(body)
        body.setAutoFillBackground(False)
        body.setContentsMargins(0, 0, 4, 0)
        self._card.setVisible(bool(task))
        self._hint.setVisible(bool(spoken(page.hint)))
        self._show.setVisible(goals.can_show(page))
        self._back.setEnabled(study.index > 0)
        self._next.setText(tr("Next") if study.index + 1 < len(study.lesson.pages) else self._onward[0])
        self._seen: tuple[bool, bool] | None = None
        self._follow()
        self._narrow()
        self._invite()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().height() != event.oldSize().height():
            self._narrow()

    def _narrow(self) -> None:
        """Before an audience, a short note leaves the room that it does not need to the canvas."""
        if theme.look.scale > 1 and (body := self._area.widget()):
            room = self._area.height() - scaled(_FOR_THE_OUTCOME)
            fitting = (width for width in (270, 310) if body.heightForWidth(scaled(width - _MARGINS)) <= room)
            self.setMaximumWidth(scaled(next(fitting, WIDTH)))

    def showEvent(self, event: QShowEvent) -> None:
        self._invite()

    def _invite(self) -> None:
        """An answer can be typed at once, without a click."""
        if isinstance(self._answers, Blanks) and not self._study.visit.met:
            self._answers.setFocus()

    def _follow(self) -> None:
        study, page, visit = self._study, self._study.page, self._study.visit
        if self._answers:
            self._answers.follow()
        if visit.met:
            self._status.set(tex.tinted("good", f"**✓ {tr('Done')}**") if page.goal else "")
        else:
            self._status.set(visit.remark and tex.tinted("wrong" if self._answers else "muted", visit.remark))
        self._hint.setChecked(visit.hinted and not visit.met)
        self._hint.setEnabled(not visit.met)
        for index, number in enumerate(self._chips, self._first_chip):
            other = study.lesson.pages[index]
            number.setText(f"{index + 1}{'✓' * (other.name in study.done)}")
            number.setChecked(index == study.index)
            number.setToolTip(f"<qt>{tex.rich(tex.escape(spoken(other.title)))}</qt>")
        if (now := (visit.met, visit.hinted)) != self._seen:
            hint = f"**{tr('Hint:')}** {spoken(page.hint)}" if visit.hinted else ""
            self._after.set(spoken(page.outcome) if visit.met else hint)
            edge, fill = theme.colour("good" if visit.met else "accent"), theme.colour("window")
            self._card.setStyleSheet(f"#lesson-card {{ background: {fill}; border-left: {scaled(3)}px solid {edge} }}")
            self._next.setDefault(visit.met)
            if self._seen:
                self._reveal.start()
            self._seen = now

    def _scroll_to_end(self) -> None:
        bar = self._area.verticalScrollBar()
        bar.setValue(bar.maximum())
