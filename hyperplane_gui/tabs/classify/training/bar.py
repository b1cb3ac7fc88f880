"""The training bar under the canvas: the learner, its controls and settings, and what the last step did."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.tabs.classify.classes import steps
from hyperplane_gui.tabs.classify.training.story import story
from hyperplane_gui.tabs.classify.training.trainer import Trainer
from hyperplane_gui.text import tex
from hyperplane_gui.text.language import tr
from hyperplane_gui.widgets.controls import Choice, button, chip, column, describe, row, tick
from hyperplane_gui.widgets.fields import NumberField
from hyperplane_gui.widgets.flow import Flow
from hyperplane_gui.widgets.folding import Folding
from hyperplane_gui.widgets.tab import Command, When
from hyperplane_gui.widgets.text import Text, label
from hyperplane_gui.widgets.transport import Transport

_LINE = 1.55  # the height of a line with formulas, in lines of plain text


def install(trainer: Trainer) -> None:
    tab, player = trainer.tab, trainer.player

    def uses(method: str) -> When:
        return lambda: trainer.settings.method == method

    def fits() -> object:
        return not trainer.iterates()

    def use_selected() -> None:
        trainer.choose(int(tab.selection.rows[0]))

    def tell() -> None:
        """Room for a step's arithmetic is kept from the start, and the text only grows in a run.

        The canvas's margin takes up one more line without moving the picture. The options use up that margin, so
        the line is set aside when they open.
        """
        told.set(story(trainer))
        lines = 3 if more.isChecked() and uses("perceptron")() else 2
        held = told.minimumHeight() if player.cursor or player.carries_on else 0
        needed = told.sizeHint().height() if player.cursor else 0
        told.setMinimumHeight(max(round(lines * _LINE * told.fontMetrics().height()), held, needed))

    def titles() -> dict[str, str]:
        own = steps.TITLES if trainer.scheme == "largest" else {}
        return {method: tr(own.get(method, learner.title)) for method, learner in LEARNERS.items()}

    tab.watch(None, lambda: learner.offer(titles()))
    learner = _choice(trainer, "method", titles(), tr("Learner"), tr("The way of choosing a line."))
    transport = Transport(tab, player, when=trainer.iterates)
    fit = button(tr("Fit"), player.finish, "fit", tr("Find this learner’s line.") + " (T)")
    fit_row = row(fit, None)
    eta = _number(trainer, "eta", r"$\eta$", tr("The learning rate: an update adds $\\eta\\,t\\,\\mathbf{x}$."))
    l2 = _number(trainer, "l2", r"$\lambda$", tr("The penalty on large weights."))
    c = _number(trainer, "c", "$C$", tr("The price of each unit of slack."))
    hard = tick(tr("Hard margin"), lambda on: trainer.configure(c=None if on else 1.0), "train-hard")
    more = chip(tr("Options"), tab.refresh, "train-options", tr("The start, the order, the bias and the limit."))
    options, told = _options(trainer), Text(name="story")
    told.label.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
    # The buttons come last, so that they stay under the pointer when the text grows.
    buttons = Folding(row(learner, transport, fit_row), row(eta, l2, c, hard, more, None))
    bar = column(told, options, buttons, spacing=4)
    fit_row.parentWidget().layout().setStretchFactor(fit_row, 1)  # type: ignore[union-attr]
    tab.under.addWidget(bar)

    tab.control("training", tr("Training bar"), bar)
    tab.control("learner", tr("Choice of learner"), learner)
    for widget, when in ((transport, trainer.iterates), (fit_row, fits)):
        _offer(trainer, "transport", tr("Training buttons"), widget, when)
    tab.control("story", tr("Arithmetic of a step"), told)
    for widget, when in (
        (eta, uses("perceptron")),
        (l2, uses("logistic")),
        (c, lambda: uses("svm")() and trainer.settings.c is not None),
        (hard, uses("svm")),
        (more, uses("perceptron")),
        (options, lambda: uses("perceptron")() and more.isChecked()),
    ):
        _offer(trainer, "training-options", tr("Training settings"), widget, when)
    tab.watch(hard, lambda: hard.setChecked(trainer.settings.c is None))
    tab.watch(fit, lambda: fit.setEnabled(not player.stop and player.mode == "paused"))
    tab.watch(told, tell)
    tab.keep("training-options", more.isChecked, more.setChecked)
    tab.commands += [
        Command("train", "fit-line", tr("Fit"), player.finish, "T", fits, group=20),
        Command(
            "train",
            "use-selected",
            tr("Update with the selected point"),
            use_selected,
            "U",
            lambda: trainer.by_hand() and len(tab.selection.rows) == 1,
            group=20,
        ),
    ]


def _options(trainer: Trainer) -> QWidget:
    tab = trainer.tab
    starts = {"line": tr("the line on screen"), "zero": tr("zero"), "random": tr("random")}
    start = _choice(trainer, "start", starts, tr("Start"), tr("The weights that a run begins with."))
    orders = {"in-turn": tr("in turn"), "shuffled": tr("shuffled"), "by-hand": tr("click a point")}
    order = _choice(trainer, "order", orders, tr("Order"), tr("How the next point is chosen."))
    seed = _number(trainer, "seed", tr("Seed"), tr("The same seed gives the same run."), whole=True)
    limit = _number(trainer, "max_epochs", tr("Epoch limit"), tr("An epoch is one visit to every point."), True, 7)
    off = tr("Without a bias, $w_0 = 0$ and the boundary passes through the origin.")
    bias = tick(tr("Bias"), lambda on: trainer.configure(bias=on), "train-bias", off)
    tab.watch(bias, lambda: bias.setChecked(trainer.settings.bias))
    start_row = row(label(tr("Start")), start, spacing=4)
    options = Flow(start_row, row(label(tr("Order")), order, spacing=4), seed, bias, limit, spacing=14)
    for widget, when in (
        (start_row, trainer.by_mistakes),
        (seed, lambda: trainer.settings.start == "random" or trainer.settings.order == "shuffled"),
    ):
        _offer(trainer, "training-options", tr("Training settings"), widget, when)
    return options


def _offer(trainer: Trainer, key: str, title: str, widget: QWidget, when: When) -> None:
    widget.setHidden(not when())  # at once, or the window would open wide enough for every learner's controls
    trainer.tab.control(key, title, widget, when)


def _setter(trainer: Trainer, field: str) -> Callable[[object], None]:
    return lambda value: trainer.configure(**{field: value})


def _follow(trainer: Trainer, field: str, widget: Choice | NumberField) -> None:
    widget.set(getattr(trainer.settings, field))


def _choice(trainer: Trainer, field: str, options: dict, title: str, tip: str) -> Choice:
    made = Choice(options, _setter(trainer, field), f"train-{field}", title)
    describe(made, tip=tip)
    trainer.tab.watch(made, partial(_follow, trainer, field, made))
    return made


def _number(trainer: Trainer, field: str, title: str, tip: str, whole: bool = False, chars: int = 5) -> QWidget:
    name = "train-" + field.replace("_", "-")
    made = NumberField(_setter(trainer, field), name, tex.plain(title), tip, whole, chars)
    made.setFixedWidth(made.sizeHint().width())
    trainer.tab.watch(made, partial(_follow, trainer, field, made))
    return row(label(title, tip), made, spacing=4)
