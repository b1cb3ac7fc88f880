"""Opening an example, and the size, noise and seed of a generated one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from hyperplane_gui.runtime.jobs import Where
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import notify, row
from hyperplane_gui.widgets.fields import NumberField
from hyperplane_gui.widgets.flow import Flow
from hyperplane_gui.widgets.tab import Tab, When
from hyperplane_gui.widgets.text import label

_LARGE = 100_000  # points, from which an example is made in the background
_PATIENCE = 0.06  # seconds after which a smaller one moves there too


class Examples:
    """For any frozen recipe with `size`, `noise` and `seed`. `make(recipe, state)` gives the tab's next state.

    The fields go under the canvas, and show `generated()`: the state's recipe, if it has such numbers.
    """

    def __init__(self, tab: Tab[Any], make: Callable[[Any, Any], object], generated: When) -> None:
        self._tab, self._make, self._generated = tab, make, generated
        self._job = tab.job(tr("Making the example"))
        self._job.finished.connect(self._take)
        self._fields: dict[str, NumberField] = {}
        flow = Flow(spacing=10)
        for key, title, chars in (("size", tr("Size"), 7), ("noise", tr("Noise"), 4), ("seed", tr("Seed"), 3)):
            change = partial(self._change, key)
            self._fields[key] = NumberField(change, f"recipe-{key}", title, whole=key != "noise", chars=chars)
            flow.add(row(label(title), self._fields[key], spacing=4))
        tab.under.addWidget(flow)
        tab.control("recipe", tr("Size, noise and seed"), flow, generated)
        tab.watch(flow, self._update)

    def open(self, recipe: Any) -> None:
        where: Where = "try" if (recipe.size or 0) < _LARGE else "background"
        self._job.forget()
        self._job.request(recipe, partial(self._make, recipe, self._tab.state), where, _PATIENCE)
        self._take()

    def _change(self, key: str, value: float) -> None:
        recipe: Any = self._generated()
        if recipe:  # a field also sends its text as it is hidden
            self.open(replace(recipe, **{key: value}))

    def _take(self) -> None:
        if state := self._job.result:
            self._job.forget()
            self._tab.part.apply(later("Open an example"), state)
            self._tab.fit()
        elif self._job.refusal:
            notify(self._tab, self._job.refusal)

    def _update(self) -> None:
        recipe = self._generated()
        for key, field in self._fields.items():
            field.set(getattr(recipe, key))
