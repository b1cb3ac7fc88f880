"""Opening an example, and the size, noise and seed of a generated one."""

from dataclasses import replace

from hyperplane_gui.core.examples import EXAMPLES, Recipe
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.widgets.controls import notify
from hyperplane_gui.widgets.recipe import RecipeFields
from hyperplane_gui.widgets.text import Text
from hyperplane_gui.worksheet import classification


class Examples:
    def __init__(self, tab: Classify) -> None:
        self._tab, self._job = tab, tab.job(tr("Making the example"))
        self._job.finished.connect(self._take)
        self._fields, self._credit = RecipeFields(self.open), Text(name="credit")
        tab.under.insertWidget(2, self._fields)
        tab.under.insertWidget(3, self._credit)
        tab.control("recipe", tr("Size, noise and seed"), self._fields, lambda: self._is("generated"))
        tab.control(
            "recipe", tr("Size, noise and seed"), self._credit, lambda: self._is("credit") and not self._is("generated")
        )
        tab.watch(None, self._update)

    def open(self, recipe: Recipe) -> None:
        before = self._tab.state
        self._job.forget()
        self._job.request(recipe, lambda: classification.example(recipe, before), "try")
        self._take()

    def _take(self) -> None:
        tab, state, before = self._tab, self._job.result, self._tab.state
        if self._job.refusal:
            notify(tab, self._job.refusal)
        if state:
            self._job.forget()
            alike = before.recipe and before.recipe != state.recipe and before.recipe.name == state.recipe.name
            if alike and (before.data.dimension, before.data.classes) == (state.data.dimension, state.data.classes):
                split = before.split and before.split.drawn(len(state.data), before.split.fraction, before.split.seed)
                state = replace(before, data=state.data, recipe=state.recipe, split=split)
            tab.part.apply(later("Open an example"), state)
            tab.fit()

    def _is(self, quality: str) -> bool:
        recipe = self._tab.state.recipe
        return bool(recipe and getattr(EXAMPLES[recipe.name], quality))

    def _update(self) -> None:
        if recipe := self._tab.state.recipe:
            self._fields.set(recipe.filled())
            self._credit.set(tex.tinted("muted", tex.escape(tr(EXAMPLES[recipe.name].credit))))
