"""What training is about to do, what its last step did, and why it ended: in words, with the real numbers."""

from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.core.learners.perceptron import MAX_UPDATES, MistakeRun, Update
from hyperplane_gui.core.run import Run, Stop
from hyperplane_gui.tabs.classify.classes import steps
from hyperplane_gui.tabs.classify.training.trainer import Trainer
from hyperplane_gui.text import tex
from hyperplane_gui.text.equations import W, substitution, vector
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import bracketed, short

_GAP = "\u00a0" * 4 + " "
_METHODS = {
    "least-squares": later("Least squares makes $y$ as close as it can to $t = \\pm 1$ at every point (PRML 4.1.3)."),
    "fisher": later("Fisher’s discriminant sets the class means far apart, compared with their spread (PRML 4.1.4)."),
    "logistic": later("Logistic regression lowers the cross-entropy, one Newton step at a time (PRML 4.3.3)."),
    "svm": later("The support vector machine looks for the line with the widest margin (PRML 7.1)."),
}
_ENDINGS: dict[Stop, str] = {
    "converged": later("**Converged:** by this learner’s measure, no line is better."),
    "limit": later("**Stopped at the limit**, before it converged. This line is not a solution."),
    "cycle": later("**A cycle:** the weights repeat, so it would go on for ever."),
    "diverged": later("**Diverged:** the weights grow out of range."),
    "no-finite-optimum": later(
        "**No finite optimum:** a longer $\\mathbf{w}$ always lowers the loss. Set $\\lambda$ above 0 to get one."
    ),
    "inseparable": later("**Not separable**, so there is no hard margin. Untick Hard margin to allow slack."),
}


def story(trainer: Trainer) -> str:
    run, k = trainer.player.run, trainer.player.cursor
    if run is None or not k:
        told = _rule(trainer)
    elif trainer.scheme:
        told = steps.sentence(trainer.tab, run, k)
    elif isinstance(update := trainer.update(), Update):
        told = _arithmetic(trainer, update)
    else:
        told = _iterate(trainer, run, k)
    last = _ending(trainer, run, run.stop) if run is not None and run.stop and trainer.player.stop else _aside(trainer)
    return f"{told}\n{last}" if last else told


def step_symbol(trainer: Trainer) -> str:
    return tex.tinted("step", rf"\eta\,t\,{trainer.tab.input_symbol}")


def _rule(trainer: Trainer) -> str:
    settings = trainer.settings
    if trainer.scheme:
        return tex.tinted("muted", steps.rule(settings.method, trainer.scheme))
    if settings.method != "perceptron":
        return tex.tinted("muted", tr(_METHODS[settings.method]))
    told = tex.tinted("muted", tr("Each step finds a wrong point, where $t\\,y \\le 0$, and updates the weights:"))
    rule = rf"${W} \gets {W} + {step_symbol(trainer)}$"
    if settings.bias:
        rule += _GAP + "$w_0 \\gets w_0 + " + tex.tinted("step", r"\eta\,t") + "$"
    return f"{told}\n{rule}{_GAP}{tex.tinted('muted', '(PRML 4.55)')}"  # where a step will put its numbers


def _arithmetic(trainer: Trainer, update: Update) -> str:
    k, before, after, t = f"{trainer.player.cursor:,}", update.before, update.after, update.t
    sign = "+1" if t > 0 else "−1"
    heading = tr("Epoch {epoch}", epoch=f"{update.epoch:,}") if update.epoch else tr("Step {k}", k=k)
    terms = f"{substitution(before.w, update.x, before.w0)} = " if before.dimension <= 3 else ""
    n, y = trainer.row_of(update) + 1, f"$y = {terms}{tex.tinted('wrong', short(update.y_before))}$"
    if update.y_before:
        wrong = tr("Point {n} is wrong: {t}, but {y}.", n=n, t=f"$t = {sign}$", y=y)
    elif before.norm:
        wrong = tr("Point {n} is on the boundary, and so wrong: {y}.", n=n, y=y)
    else:
        wrong = tr("Point {n} has {y}, which counts as wrong.", n=n, y=y)
    y = f"$y = {tex.tinted('good' if t * update.y_after > 0 else 'wrong', short(update.y_after))}$"
    now = tr("Now {y}: right.", y=y) if t * update.y_after > 0 else tr("Now {y}: still wrong.", y=y)
    rate = rf"{bracketed(trainer.settings.eta)} \times ({sign})"
    added = tex.tinted("step", rf"{rate} \times {vector(update.x)}")
    sums = rf"${W} \gets {vector(before.w)} + {added} = {tex.tinted('w', vector(after.w))}$"
    if trainer.settings.bias:
        sums += f"{_GAP}$w_0 \\gets {short(before.w0)} + {tex.tinted('step', rate)} = {short(after.w0)}$"
    return f"**{heading}**{_GAP}{wrong} {now}\n{sums}"


def _iterate(trainer: Trainer, run: Run, k: int) -> str:
    line, scores = Hyperplane.from_weights(run.weights(k)), trainer.scores()
    heading = tr("Step {k}", k=k) if trainer.iterates() else tr("Fitted")
    told = rf"**{heading}**{_GAP}${W} = {tex.tinted('w', vector(line.w))}$, $w_0 = {short(line.w0)}$"
    if k in scores and scores[k].loss is not None:
        losses = (short(scores[j].loss) for j in (k - 1, k) if scores[j].loss is not None)
        told += f"{_GAP}{tr(LEARNERS[trainer.settings.method].loss_name)}: ${' → '.join(losses)}$"
    return f"{_rule(trainer)}\n{told}"


def _ending(trainer: Trainer, run: Run, stop: Stop) -> str:
    if isinstance(run, MistakeRun):
        told = " ".join(filter(None, (_perceptron_ending(trainer, run), _bound(trainer), _pocket(trainer))))
    elif trainer.scheme:
        return steps.ending(trainer.tab, run)
    else:
        told = tr(_ENDINGS[stop])
    return tex.tinted("good" if stop == "converged" else "wrong", told)


def _perceptron_ending(trainer: Trainer, run: MistakeRun) -> str:
    updates, epochs = f"{run.updates:,}", f"{run.epochs:,}"
    if run.stop == "converged":
        if not run.updates:
            return tr("**Converged** at once: no point is wrong. Drag the line, or choose another start under Options.")
        if trainer.by_hand():
            return tr("**Converged:** no point is wrong. Updates: {updates}.", updates=updates)
        return tr(
            "**Converged:** no point is wrong. Updates: {updates}; epochs: {epochs}.", updates=updates, epochs=epochs
        )
    if run.stop == "cycle":
        if trainer.by_hand():
            return tr(_ENDINGS["cycle"])
        return tr(
            "**A cycle:** these weights began epoch {epoch} too, so it would never end.", epoch=f"{run.repeats:,}"
        )
    if run.updates >= MAX_UPDATES:
        return tr("**Stopped at the limit** of {updates} updates, without converging.", updates=updates)
    return tr("**Stopped at the limit** of {epochs} epochs, without converging.", epochs=epochs)


def whole_bound(updates: float) -> str:
    """Updates are counted in whole numbers, and a bound of exactly 51 may have come out as 50.999…"""
    return f"{int(updates * (1 + 1e-9)):,}" if updates < 1e12 else short(updates, 3)


def _bound(trainer: Trainer) -> str:
    bound = trainer.bound()
    return tr("Novikoff’s bound on updates: {n}.", n=whole_bound(bound.updates)) if bound else ""


def _pocket(trainer: Trainer) -> str:
    if not (pocket := trainer.pocket()):
        return ""
    return tr("Best so far: step {k}, with {errors} wrong.", k=f"{pocket[0]:,}", errors=f"{pocket[1]:,}")


def _aside(trainer: Trainer) -> str:
    player = trainer.player
    if trainer.by_hand():
        return tr("Click a wrong point to update with it. Step takes the next one in turn.")
    if player.run is None and trainer.by_mistakes() and trainer.settings.start != "line" and not player.carries_on:
        zero = trainer.settings.start == "zero"
        return tex.tinted(
            "muted", tr("The run starts from zero.") if zero else tr("The run starts from random weights.")
        )
    return tex.tinted("muted", told) if (told := _bound(trainer) or _pocket(trainer)) else ""
