"""The size, noise and seed of a generated example."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import row
from hyperplane_gui.widgets.fields import NumberField
from hyperplane_gui.widgets.flow import Flow
from hyperplane_gui.widgets.text import label


class RecipeFields(Flow):
    """For any frozen recipe with `size`, `noise` and `seed`."""

    def __init__(self, action: Callable[[Any], object]) -> None:
        super().__init__(spacing=10)
        self._recipe: Any = None
        self._fields: dict[str, NumberField] = {}
        for key, title, chars in (("size", tr("Size"), 7), ("noise", tr("Noise"), 4), ("seed", tr("Seed"), 3)):

            def change(value: float, key: str = key) -> None:
                action(replace(self._recipe, **{key: value}))

            self._fields[key] = NumberField(change, f"recipe-{key}", title, whole=key != "noise", chars=chars)
            self.add(row(label(title), self._fields[key], spacing=4))

    def set(self, recipe: Any) -> None:
        self._recipe = recipe
        for key, field in self._fields.items():
            field.set(getattr(recipe, key))
