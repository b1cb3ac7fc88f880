"""Training in the Classify tab: the bar under the canvas, the step as it is shown, and the Steps page."""

from PySide6.QtWidgets import QWidget

from hyperplane_gui.tabs.classify import weight_space
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.training import bar
from hyperplane_gui.tabs.classify.training.marks import Marks
from hyperplane_gui.tabs.classify.training.trainer import Trainer
from hyperplane_gui.text.language import tr


def install(tab: Classify) -> None:
    trainer = Trainer(tab)
    bar.install(trainer)
    Marks(trainer)

    def steps_page() -> QWidget:
        from hyperplane_gui.tabs.classify.training.steps_page import StepsPage

        return StepsPage(trainer)

    def has_steps() -> bool:
        # An open page stays, so that editing a point in mid-run does not change the panel under the hand.
        return trainer.iterates() and (trainer.player.run is not None or tab.pages.current == "steps")

    tab.add_page("steps", tr("Steps"), steps_page, tr("The steps of training so far."), has_steps, 10)
    weight_space.install(tab, trainer.player)
