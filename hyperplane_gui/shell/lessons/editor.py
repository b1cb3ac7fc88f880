"""The lecturer's editor: the list of pages, and the selected page's form."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QWidget

from hyperplane_gui.shell.lessons import forms
from hyperplane_gui.shell.lessons.draft import Draft
from hyperplane_gui.shell.lessons.sidebar import Prose, Sidebar, scaled
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import LANGUAGES, tr
from hyperplane_gui.widgets.controls import Choice, button, chip, column, describe, empty, guarded, row
from hyperplane_gui.worksheet.lessons.words import spoken


class Editor(Sidebar):
    def __init__(self, draft: Draft, close: Callable[[], object], preview: Callable[[], object]) -> None:
        super().__init__("editor", tr("Make a lesson"), close, tr("Close the editor. Your own work comes back."))
        self.setAutoFillBackground(False)  # a form, and not a page to read
        self._draft, self._section = draft, 0
        self._title = forms.line("", draft.entitle, "editor-title", tr("The lesson’s title"))
        tongue = Choice(LANGUAGES, self._write_in, "editor-language", tr("The language that you are writing"))
        describe(
            tongue, tip=tr("A lesson can hold its text in several languages. Students see their own, if it is there.")
        )
        tongue.set(draft.language)
        self._list = QListWidget()
        describe(self._list, "editor-pages", title=tr("Pages"))
        self._list.setFixedHeight(scaled(104))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(
            lambda place: guarded(self, draft.select, place - 1 if place > 0 else None)
        )
        add = button(tr("Add this screen"), self._add, "editor-add", tr("Make a new page of what is on screen now."))
        self._up = chip("↑", partial(draft.move, -1), "editor-up", checkable=False)
        self._down = chip("↓", partial(draft.move, 1), "editor-down", checkable=False)
        for arrow, title in ((self._up, tr("Move the page up")), (self._down, tr("Move the page down"))):
            describe(arrow, tip=title, title=title)
        self._delete = chip(tr("Delete"), draft.delete, "editor-delete", checkable=False)
        self._form, self._state = column(), Prose(name="editor-state", size=12, role="muted")
        self._preview = button(tr("Preview"), preview, "editor-preview", tr("See the lesson as a student will."))
        self._save = button(tr("Save"), draft.save, "editor-save")
        self._save_as = button(tr("Save as…"), draft.save_as, "editor-save-as")
        for part in (row(self._title, tongue), self._list, row(add, None, self._up, self._down, self._delete)):
            self.column.addWidget(part)
        self.column.addWidget(self._form, 1)
        self.column.addWidget(self._state)
        self.column.addWidget(row(self._preview, None, self._save, self._save_as))
        draft.rearranged.connect(self._fill)
        draft.changed.connect(self._follow)
        self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        if not (self._draft.pages or self._title.text()):
            self._title.setFocus()

    def _add(self) -> None:
        """The title comes next. On the canvas, its letters would be taken as commands."""
        self._section = 0
        self._draft.add()
        self._form.findChildren(QWidget, "editor-page-title")[-1].setFocus()  # the last page's is not deleted yet

    def _write_in(self, code: str) -> None:
        self._draft.language = code
        self._fill()

    def _fill(self) -> None:
        draft, layout = self._draft, self._form.layout()
        assert layout is not None
        self._title.setText(draft.lesson.title.get(draft.language, ""))
        self._list.blockSignals(True)
        if self._list.count() != len(draft.pages) + 1:
            self._list.clear()
            self._list.addItems([tr("Your own worksheet"), *[""] * len(draft.pages)])
        self._list.setCurrentRow(0 if draft.index is None else draft.index + 1)
        self._list.blockSignals(False)
        empty(layout)
        if draft.index is None:
            advice = tr(
                "Set the screen up as your students should find it, and press **Add this screen**. "
                "Then write the page’s note, choose its goal, and hide the controls that it does not need."
            )
            layout.addWidget(column(Prose(advice), None))
        else:
            layout.addWidget(sections := forms.sections(draft))
            sections.setCurrentIndex(self._section)
            sections.currentChanged.connect(partial(setattr, self, "_section"))
        self._follow()

    def _follow(self) -> None:
        draft = self._draft
        for n, page in enumerate(draft.pages, 1):
            if item := self._list.item(n):
                item.setText(f"{n}. {page.title.get(draft.language) or spoken(page.title) or tr('Untitled')}")
        self._up.setEnabled(bool(draft.index))
        self._down.setEnabled(draft.index is not None and draft.index + 1 < len(draft.pages))
        self._delete.setEnabled(draft.index is not None)
        for action in (self._preview, self._save, self._save_as):
            action.setEnabled(bool(draft.pages))
        saved = tr("Saved as “{name}”.", name=tex.escape(draft.path.name)) if draft.path else ""
        state = tr("Not saved yet.") if draft.unsaved else saved
        if strayed := draft.first_stray():
            state = tr(
                "The screen of page {n} has changed. To keep it, press **Add this screen**, "
                "or **Use as the start** under **Screen**.",
                n=strayed,
            )
        self._state.set(state)
