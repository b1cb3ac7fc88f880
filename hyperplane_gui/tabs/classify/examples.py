"""The Classify tab's examples, and the credit for one that is not generated."""

from dataclasses import replace

from hyperplane_gui.core.examples import EXAMPLES, Recipe
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.examples import Examples
from hyperplane_gui.widgets.text import Text
from hyperplane_gui.worksheet import classification
from hyperplane_gui.worksheet.classification import Classification


def install(tab: Classify) -> Examples:
    def generated() -> Recipe | None:
        recipe = tab.state.recipe
        return recipe.filled() if recipe and EXAMPLES[recipe.name].generated else None

    def source() -> str:
        recipe = tab.state.recipe
        return EXAMPLES[recipe.name].credit if recipe and not EXAMPLES[recipe.name].generated else ""

    examples, credit = Examples(tab, _made, generated), Text(name="credit")
    tab.under.addWidget(credit)
    tab.control("recipe", tr("Size, noise and seed"), credit, source)
    tab.watch(credit, lambda: credit.set(tex.tinted("muted", tex.escape(tr(source())))))
    return examples


def _made(recipe: Recipe, before: Classification) -> Classification:
    """With only another size, noise or seed, the line and the settings stay as they are."""
    state = classification.example(recipe, before)
    alike = before.recipe and before.recipe != recipe and before.recipe.name == recipe.name
    if not alike or (before.data.dimension, before.data.classes) != (state.data.dimension, state.data.classes):
        return state
    split = before.split and before.split.drawn(len(state.data), before.split.fraction, before.split.seed)
    return replace(before, data=state.data, recipe=recipe, split=split)
