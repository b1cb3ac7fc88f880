"""The one writer of the worksheet."""

from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from hyperplane_gui.worksheet.history import History
from hyperplane_gui.worksheet.sheet import Worksheet

T = TypeVar("T")


class Store(QObject):
    """Names of edits are English, marked with `later`, so that the Edit menu follows a change of language."""

    changed = Signal()
    interrupted = Signal()  # the worksheet is about to change under any gesture, which must therefore end

    def __init__(self, sheet: Worksheet, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = History(sheet)
        self._preview: tuple[str, Worksheet] | None = None

    @property
    def sheet(self) -> Worksheet:
        """What is on screen."""
        return self._preview[1] if self._preview else self.history.present

    @property
    def previewing(self) -> bool:
        """Whether a gesture is under way."""
        return self._preview is not None

    def apply(self, name: str, sheet: Worksheet, merge: object = None) -> None:
        """One step of undo. Edits in a row with the same `merge` token make one step together."""
        if merge is None:
            self._interrupt()
        self._push(name, sheet, merge)

    def preview(self, name: str, sheet: Worksheet) -> None:
        """Show a gesture's result so far. `commit` makes it one step of undo; `cancel` takes it back."""
        self._preview = name, sheet
        self.changed.emit()

    def commit(self) -> None:
        if self._preview:
            self._push(*self._preview)

    def cancel(self) -> None:
        if self._preview:
            self._preview = None
            self.changed.emit()

    def undo(self) -> None:
        """Take back the gesture that is under way, or else the last edit."""
        if not self._interrupt():
            self.history.undo()
        self.changed.emit()

    def redo(self) -> None:
        self._interrupt()
        self.history.redo()
        self.changed.emit()

    def switch(self, history: History) -> History:
        """Go over to another worksheet and its history, and return the history that was left."""
        self._interrupt()
        left, self.history = self.history, history
        self.changed.emit()
        return left

    def _push(self, name: str, sheet: Worksheet, merge: object = None) -> None:
        self._preview = None
        self.history.push(name, sheet, merge)
        self.changed.emit()

    def _interrupt(self) -> bool:
        previewing, self._preview = self.previewing, None
        self.interrupted.emit()
        return previewing


class Part(Generic[T]):
    """One tab's field of the worksheet, with the store's verbs."""

    def __init__(self, store: Store, field: str) -> None:
        self.store, self.field = store, field

    @property
    def state(self) -> T:
        return getattr(self.store.sheet, self.field)

    @property
    def settled(self) -> T:
        """The state before the gesture that is under way."""
        return getattr(self.store.history.present, self.field)

    def apply(self, name: str, state: T, merge: object = None) -> None:
        if state is not self.state or self.store.previewing:
            self.store.apply(name, self._sheet(state), merge)

    def preview(self, name: str, state: T) -> None:
        self.store.preview(name, self._sheet(state))

    def change(self, name: str, **fields: Any) -> None:
        """`apply` the state with some fields replaced."""
        state: Any = self.state
        self.apply(name, replace(state, **fields))

    def _sheet(self, state: T) -> Worksheet:
        fields: dict[str, Any] = {self.field: state}
        return replace(self.store.sheet, **fields)
