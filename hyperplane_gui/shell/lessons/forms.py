"""The editor's form for one page: its text, its goal, and its screen. Every keystroke goes into the draft."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QSizePolicy,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from hyperplane_gui.shell.lessons.draft import Draft
from hyperplane_gui.shell.lessons.sidebar import Prose, scaled
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import Refusal, tr
from hyperplane_gui.text.numerals import parse, short
from hyperplane_gui.widgets.controls import Choice, button, column, describe, guarded, row, tick
from hyperplane_gui.widgets.pages import scrolling
from hyperplane_gui.worksheet.lessons import goals
from hyperplane_gui.worksheet.lessons.lesson import MOST_CHARACTERS, Goal


def line(text: str, action: Callable[[str], object], name: str, title: str) -> QLineEdit:
    made = QLineEdit(text, placeholderText=title, maxLength=MOST_CHARACTERS)
    made.textEdited.connect(partial(guarded, made, action))
    describe(made, name, title=title)
    return made


def box(text: str, action: Callable[[str], object], name: str, title: str, height: int = 0) -> QPlainTextEdit:
    made = QPlainTextEdit(text, placeholderText=title, tabChangesFocus=True)
    made.textChanged.connect(lambda: guarded(made, action, made.toPlainText()))
    if height:
        made.setFixedHeight(scaled(height))
    describe(made, name, title=title)
    return made


def sections(draft: Draft) -> QTabWidget:
    made = QTabWidget(documentMode=True)
    made.setObjectName("editor-sections")
    for title, form in ((tr("Text"), _text(draft)), (tr("Goal"), GoalForm(draft)), (tr("Screen"), ScreenForm(draft))):
        if layout := form.layout():
            layout.setContentsMargins(0, 6, 0, 0)
        made.addTab(scrolling(form), title)
    return made


def _words(draft: Draft, field: str, title: str, height: int = 0) -> QWidget:
    written = getattr(draft.page, field).get(draft.language, "")
    text = written if isinstance(written, str) else "\n".join(written)
    arguments = text, partial(draft.write, field), f"editor-page-{field}", title
    return line(*arguments) if field == "title" else box(*arguments, height)


def _text(draft: Draft) -> QWidget:
    formulas = tex.escape(tr("Put formulas between dollar signs, as in $w_1 x_1$, and bold words between ** and **."))
    return column(
        _words(draft, "title", tr("The page’s title")),
        _words(draft, "text", tr("Your note")),
        Prose(formulas, size=12, role="muted"),
    )


class GoalForm(QWidget):
    """A goal with wrong arguments stays in the draft, with its fault shown; saving refuses it."""

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, page = draft, draft.page
        titles = {name: tr(kind.title) for name, kind in goals.KINDS.items() if page.tab in kind.tabs}
        choice = Choice({"": tr("No goal")} | titles, self._choose, "editor-goal", tr("Goal"))
        choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        choice.setMaxVisibleItems(len(titles) + 1)
        choice.set(page.goal.name if page.goal else "")
        self._caption, self._fault = Prose(size=12, role="muted"), Prose(name="editor-fault", size=12, role="wrong")
        self._numbers = line("", self._type_numbers, "editor-numbers", tr("Numbers, with spaces between them"))
        labels = "\n".join(label.get(draft.language, "") for label in page.goal.labels) if page.goal else ""
        self._labels = box(labels, self._type_labels, "editor-labels", "", 64)
        layout = QVBoxLayout(self)
        layout.setSpacing(4)
        for part in (
            _words(draft, "task", tr("The task: what should the student do?"), 48),
            choice,
            self._caption,
            self._numbers,
            self._labels,
            self._fault,
            _words(draft, "hint", tr("A hint"), 48),
            _words(draft, "outcome", tr("What to say once it is done"), 48),
        ):
            layout.addWidget(part)
        layout.addStretch(1)
        self._follow(numbers=True)

    def _choose(self, name: str) -> None:
        before, kind = self._draft.page.goal, goals.KINDS.get(name)
        if name != (before.name if before else ""):
            self._draft.edit(goal=kind and Goal(name, kind.usual if kind.numbers else ()))
            self._type_labels(self._labels.toPlainText())
            self._follow(numbers=True)

    def _type_numbers(self, text: str) -> None:
        if goal := self._draft.page.goal:
            try:
                # A comma between digits may be a decimal mark, so it is refused and not taken as a separator.
                numbers, fault = tuple(map(parse, filter(None, re.split(r"[,，]?\s+|[;、]|[,，]$", text)))), ""
            except Refusal as refusal:
                numbers, fault = (), str(refusal)
            self._draft.edit(goal=replace(goal, numbers=numbers))
            self._follow(fault=fault)

    def _type_labels(self, text: str) -> None:
        if (goal := self._draft.page.goal) and goals.KINDS[goal.name].labels:
            code, lines = self._draft.language, [label for label in text.split("\n") if label.strip()]
            pairs = zip_longest(goal.labels, lines)
            labels = ((words or {}) | {code: label or ""} for words, label in pairs)
            self._draft.edit(goal=replace(goal, labels=tuple(words for words in labels if any(words.values()))))
            self._follow()

    def _follow(self, numbers: bool = False, fault: str = "") -> None:
        page = self._draft.page
        kind = goals.KINDS[page.goal.name] if page.goal else None
        self._caption.set(tr(kind.numbers) if kind and kind.numbers else "")
        self._numbers.setVisible(bool(kind and kind.numbers))
        self._labels.setVisible(bool(kind and kind.labels))
        if kind and kind.labels:
            self._labels.setPlaceholderText(tr(kind.labels))
            self._labels.setAccessibleName(tr(kind.labels))
        if numbers and page.goal:
            self._numbers.setText(" ".join(short(x, 15) for x in page.goal.numbers))
        try:
            goals.check_arguments(page, self._draft.start)
        except Refusal as refusal:
            fault = fault or str(refusal)
        self._fault.set(tex.escape(fault))


class ScreenForm(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft, page, titles = draft, draft.page, draft.control_titles
        start = button(tr("Use as the start"), draft.take_start, "editor-start", tr("The page opens on this screen."))
        tip = tr("**Show me** goes to this screen.")
        solution = button(tr("Use as the solution"), draft.take_solution, "editor-solution", tip)
        self._state = Prose(name="editor-screen", size=12, role="muted")
        locked = tick(tr("Hold the points still"), lambda on: draft.edit(locked=on), "editor-locked")
        locked.setChecked(page.locked)
        self._reveal = tick(tr("Bring them back once the goal is met"), lambda _: self._hide(), "editor-reveal")
        self._reveal.setChecked(bool(page.revealed))
        self._controls = QListWidget()
        describe(self._controls, "editor-hidden", title=tr("Hide these controls:"))
        self._controls.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The list takes what room is left, so that the form around it need not scroll too.
        self._controls.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._controls.setMinimumHeight(scaled(60))
        hidden = replace(page, locked=False).concealed(set(titles), False)
        for key, title in titles.items():
            item = QListWidgetItem(tr("Page: {title}", title=title) if key.startswith("page-") else title)
            item.setData(Qt.ItemDataRole.UserRole, key)
            item.setCheckState(Qt.CheckState.Checked if key in hidden else Qt.CheckState.Unchecked)
            self._controls.addItem(item)
        self._controls.sortItems()
        self._unlisted = tuple(sorted(hidden - set(titles)))
        self._controls.itemChanged.connect(self._hide)
        layout = QVBoxLayout(self)
        layout.setSpacing(4)
        caption = Prose(tr("Hide these controls:"), size=13)
        for part in (row(start, solution), self._state, locked, caption, self._controls, self._reveal):
            layout.addWidget(part, part is self._controls)
        draft.changed.connect(self._follow)
        self._follow()

    def _hide(self) -> None:
        items = map(self._controls.item, range(self._controls.count()))
        keys = [item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked]
        hidden = (*self._unlisted, *keys)
        self._draft.edit(hidden=hidden, only=None, revealed=hidden if self._reveal.isChecked() else ())

    def _follow(self) -> None:
        draft = self._draft
        if draft.index is None:
            return
        if not draft.page.goal and not draft.page.solution:
            self._state.set("")
        elif draft.page.solution:
            self._state.set(tr("**Show me** uses your solution."))
        elif goals.can_show(draft.page):
            self._state.set(tr("**Show me** works the goal out by itself."))
        else:
            self._state.set(tr("To offer **Show me**, do the task and use the screen as the solution."))
