"""The preview: choose how a table is read and what is taken from it, and see the result before it opens."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QLabel, QProgressBar, QWidget

from hyperplane_gui.files.tables.choice import Choice, Form
from hyperplane_gui.files.tables.preview import Preview, preview, suggested
from hyperplane_gui.runtime.jobs import Jobs
from hyperplane_gui.shell.importing.cells import Cells
from hyperplane_gui.shell.importing.choosers import ColumnChooser, FormChooser
from hyperplane_gui.shell.importing.importer import without_options
from hyperplane_gui.shell.importing.picture import Picture
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import button, column, row, tick
from hyperplane_gui.widgets.text import Text


class PreviewDialog(QDialog):
    """`found` is the preview on show. Once the dialog is accepted, it has a selection."""

    def __init__(self, parent: QWidget, jobs: Jobs, found: Preview) -> None:
        super().__init__(parent)
        self.setObjectName("preview")
        self.setWindowTitle(tr("Choose columns: {name}", name=found.source.name.replace("[*]", "")))
        self.found, self._choice = found, found.choice  # the choice runs ahead while its preview is being made
        self._job = jobs.new("", self)
        self._job.finished.connect(self._arrive)
        self._forms, self._columns = FormChooser(self._change_form), ColumnChooser(self._change)
        self._picture, self._cells = Picture(), Cells()
        self._account = Text(name="account", lines=2)
        self._account.label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._skip = tick(tr("Leave such rows out"), lambda on: self._change(skip_unreadable=on), "skip-unreadable")
        self._only_dropped = tick(tr("List only the rows left out"), self._cells.show_only_dropped, "only-dropped")
        self._waiting = row(QLabel(tr("Reading the table") + "…"), bar := QProgressBar(maximum=0))
        bar.setFixedSize(140, 10)
        self._open = button(tr("Open"), self.accept, "open-table")
        self._open.setDefault(True)
        cancel = button(tr("Cancel"), self.reject, "cancel-table")

        grid = QGridLayout(self)
        grid.setSpacing(10)
        grid.addWidget(self._forms, 0, 0, 1, 2)
        grid.addWidget(self._columns, 1, 0, 2, 1)
        grid.addWidget(self._picture, 1, 1)
        grid.addWidget(self._cells, 2, 1)
        actions = row(self._skip, self._only_dropped, None, self._waiting, cancel, self._open, spacing=10)
        grid.addWidget(column(self._account, actions), 3, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(1, 5)
        grid.setRowStretch(2, 4)
        self.resize(min(1020, parent.width() - 40), min(650, parent.height() - 40))
        self._present()
        self._open.setFocus()

    def _change(self, **fields: object) -> None:
        if self.found.table and self._choice.form == self.found.choice.form:
            choice = replace(self._choice, **fields)  # type: ignore[arg-type]
            self._request(choice, partial(preview, self.found.source, choice, self.found.table))

    def _change_form(self, **fields: object) -> None:
        form: Form = replace(self._choice.form, **fields)  # type: ignore[arg-type]
        # Another sheet, or the table turned, has other columns, so they are suggested afresh.
        fresh = fields.keys() & {"sheet", "transpose"} or self.found.table is None
        choice = Choice(form=form) if fresh else replace(self._choice, form=form)
        self._request(choice, partial(suggested, self.found.source, choice))

    def _request(self, choice: Choice, work: "partial[Preview]") -> None:
        self._choice = choice
        self._job.request(object(), work, "try")
        self._arrive()

    def _arrive(self) -> None:
        if self._job.busy:
            self._open.setEnabled(False)
            self._waiting.show()
            self._columns.setEnabled(self._choice.form == self.found.choice.form)
            return
        self.found = self._job.result or self.found
        self._choice = self.found.choice
        self._present()

    def _present(self) -> None:
        found, selection = self.found, self.found.selection
        for part in (self._forms, self._columns, self._picture, self._cells):
            part.follow(found)
        dropped = selection is not None and len(selection.dropped) > 0
        self._only_dropped.setVisible(dropped)
        self._only_dropped.setChecked(dropped and self._only_dropped.isChecked())
        self._cells.show_only_dropped(self._only_dropped.isChecked())
        self._skip.setVisible(found.has_unreadable)
        self._skip.setChecked(found.choice.skip_unreadable)
        self._waiting.hide()
        self._open.setEnabled(selection is not None)
        if selection is None:
            self._account.set(tex.tinted("wrong", tex.escape(without_options(found.problem))))
            return
        data = selection.data
        count = tr("Points: {n}. Features: {d}.", n=f"{len(data):,}", d=f"{data.dimension:,}")
        self._account.set(tex.escape(without_options(" ".join((count, *selection.notes)))))
