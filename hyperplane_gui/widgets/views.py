"""A tab's canvas, with at most one companion view beside it."""

from collections.abc import Callable

from PySide6.QtWidgets import QSplitter, QWidget


class Views(QSplitter):
    """A companion is built when it is first shown."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(childrenCollapsible=False)
        self.addWidget(canvas)
        self.companions: dict[str, tuple[Callable[[], QWidget], Callable[[], object]]] = {}  # how to build it, and when
        self._built: dict[str, QWidget] = {}

    def present(self, key: str | None) -> bool:
        """Show that companion while it applies, and hide the others. Returns whether it had to be built."""
        if key and not self.companions[key][1]():
            key = None
        new = key is not None and key not in self._built
        if key and new:
            self._built[key] = self.companions[key][0]()
            self.addWidget(self._built[key])
            self._built[key].hide()
        for name, view in self._built.items():
            if view.isHidden() == (name == key):
                view.setVisible(name == key)
                self.setSizes([self.width() // 2] * self.count())
        return new
