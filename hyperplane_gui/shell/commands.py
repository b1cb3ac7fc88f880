"""The window's own commands. Tabs and the other parts of the shell add theirs."""

from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING

from hyperplane_gui.core.examples import EXAMPLES, PLANE, Recipe
from hyperplane_gui.core.regression import examples as regression
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.tab import Command

if TYPE_CHECKING:
    from hyperplane_gui.shell.window import Window


def commands(window: "Window") -> Iterator[Command]:
    store, history = window.store, window.store.history

    undo = tr("Undo: {edit}", edit=tr(history.undo_name)) if history.undo_name else tr("Undo")
    redo = tr("Redo: {edit}", edit=tr(history.redo_name)) if history.redo_name else tr("Redo")
    yield Command("file", "quit", tr("Quit"), window.close, "Ctrl+Q; Ctrl+W", group=90)
    yield Command("edit", "undo", undo, partial(_travel, window, store.undo), "Ctrl+Z", lambda: store.history.undo_name)
    yield Command(
        "edit",
        "redo",
        redo,
        partial(_travel, window, store.redo),
        "Ctrl+Shift+Z; Ctrl+Y",
        lambda: store.history.redo_name,
    )
    yield Command("view", "fit", tr("Fit view"), lambda: window.tab.fit(), "F")
    yield Command("view", "zoom-in", tr("Zoom in"), lambda: window.tab.canvas.zoom_by(1.25), "Ctrl++; Ctrl+=")
    yield Command("view", "zoom-out", tr("Zoom out"), lambda: window.tab.canvas.zoom_by(0.8), "Ctrl+-")
    for i, key in enumerate(window.tab_keys):
        yield Command(
            "view", f"tab-{key}", window.tabs.tabText(i), partial(window.open_tab, key), f"Ctrl+{i + 1}", group=10
        )
    for name, example in EXAMPLES.items():
        menu = "examples" if example.group == PLANE or name in ("and", "or", "xor") else f"examples/{tr(example.group)}"
        group = 0 if example.group == PLANE else 5 if menu == "examples" else 10
        run = partial(open_example, window, "classify", Recipe(name))
        yield Command(menu, f"example-{name}", tr(example.title), run, group=group)
    for name, source in regression.SOURCES.items():
        run = partial(open_example, window, "regression", regression.Recipe.named(name))
        yield Command(f"examples/{tr('Regression')}", f"regression-{name}", tr(source.title), run, group=10)


def open_example(window: "Window", tab: str, recipe: object) -> None:
    with window.document.loading():
        window.open_tab(tab).examples.open(recipe)


def _travel(window: "Window", move: Callable[[], None]) -> None:
    """Undo or redo, and show where it happened: on its tab, and in view if all the points were replaced."""
    before = window.store.sheet
    move()
    for key, field in zip(window.tab_keys, fields(before), strict=True):
        old, new = getattr(before, field.name), getattr(window.store.sheet, field.name)
        if old is not new:
            tab = window.open_tab(key)
            if hasattr(new, "data") and len(old.data) > 1 and len(new.data) > 1:
                samples = [set(map(tuple, state.data.X[:200].tolist())) for state in (old, new)]
                if len(samples[0] & samples[1]) <= min(map(len, samples)) // 10:
                    tab.fit()
