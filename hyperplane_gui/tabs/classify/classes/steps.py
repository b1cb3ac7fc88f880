"""What a step of training did with K classes, and why a run ended, in words and numbers."""

from hyperplane_gui.core.learners.settings import Method
from hyperplane_gui.core.multiclass.machine import Machine, Scheme
from hyperplane_gui.core.multiclass.perceptron import MachinePerceptronRun
from hyperplane_gui.core.multiclass.voting import VotingRun
from hyperplane_gui.core.run import Run, Stop
from hyperplane_gui.tabs.classify.base import Classify
from hyperplane_gui.tabs.classify.classes import names
from hyperplane_gui.text import equations, tex
from hyperplane_gui.text.language import later, tr
from hyperplane_gui.text.numerals import short

_OUTCOMES: dict[Stop, str] = {
    "converged": later("done"),
    "limit": later("stopped at the limit, without a solution"),
    "cycle": later("went round in a cycle"),
    "diverged": later("diverged"),
    "no-finite-optimum": later("separated, with no finite optimum"),
    "inseparable": later("not separable, so there is no hard margin; set C"),
}
_RULES: dict[Method, str] = {
    "perceptron": later(
        "Each step finds a wrong point, adds it to its own class's weights and takes it from its rival's."
    ),
    "least-squares": later("Least squares on 1-of-$K$ targets (4.16). It can mask a class that lies between others."),
    "fisher": later("Linear discriminant analysis: Gaussian classes with one shared covariance (4.68)."),
    "logistic": later("Softmax regression lowers the cross-entropy, one Newton step at a time (PRML 4.3.4)."),
}
TITLES: dict[Method, str] = {"fisher": later("LDA"), "logistic": later("Softmax")}  # when the largest y wins


def rule(method: Method, scheme: Scheme) -> str:
    """What training will do."""
    if scheme == "largest":
        return tr(_RULES[method])
    return tr(
        "{scheme}: each step trains one two-class discriminant to its end.", scheme=tr(names.SCHEME_TITLES[scheme])
    )


def sentence(tab: Classify, run: Run, k: int) -> str:
    """Step k, counted from 1."""
    if isinstance(run, MachinePerceptronRun):
        return _update(tab, run, k)
    if isinstance(run, VotingRun):
        margin = run.margins[k - 1]
        aside = "" if margin is None else " " + tr("The margin is {margin}.", margin=short(margin, 4))
        return _outcome(tab, run, k - 1) + aside
    if tab.state.settings.method == "logistic":
        return tr("Newton step {k} on the softmax cross-entropy (4.108).", k=k)
    return rule(tab.state.settings.method, "largest")


def ending(tab: Classify, run: Run) -> str:
    """Of any run but the perceptron's, which ends as it does with two classes."""
    assert run.stop
    if run.stop == "converged":
        return tex.tinted("good", tr("Every discriminant is trained."))
    if isinstance(run, VotingRun):
        return tex.tinted(
            "step" if run.stop == "no-finite-optimum" else "wrong", _outcome(tab, run, run.stops.index(run.stop))
        )
    if run.stop == "no-finite-optimum":
        return tex.tinted("step", tr("No finite optimum: classes separate, so the weights would grow for ever. Set λ."))
    return tex.tinted("wrong", tr("Training {outcome}.", outcome=tr(_OUTCOMES[run.stop])))


def _outcome(tab: Classify, run: VotingRun, row: int) -> str:
    machine = Machine(run.weights(0), run.scheme)
    return tr(
        "${y}$, {contest}: {outcome}.",
        y=names.symbols(machine)[row],
        contest=names.contest(tab.state.data.classes, *names.sides(machine)[row]),
        outcome=tr(_OUTCOMES[run.stops[row]]),
    )


def _update(tab: Classify, run: MachinePerceptronRun, k: int) -> str:
    update, eta = run.update(k), run.settings.eta
    own, rival, y = update.target, update.rival, update.before.scores(update.x)

    def tinted(c: int, symbol: str) -> str:
        return tex.tinted(f"class{c}", f"{symbol}_{{{c + 1}}}")

    def result(c: int) -> str:
        line = update.after.lines[c]
        return f"({short(line.w0)}; {equations.vector(line.w)[1:]}"

    x = f"({int(run.settings.bias)}; {equations.vector(update.x)[1:]}"
    why = tr(
        "Point {n} is {name}, but ${comparison}$. With ${step}$:",
        n=int(tab.problem.training_rows[update.row]) + 1,
        name=names.prose(tab.state.data.classes, own),
        comparison=rf"{tinted(rival, 'y')} = {short(y[rival])} \ge {tinted(own, 'y')} = {short(y[own])}",
        step=tex.tinted("step", rf"\Delta = {short(eta)} \times {x}"),
    )
    w, delta = r"\mathbf{w}", tex.tinted("step", r"\Delta")
    changes = (
        f"${tinted(c, w)} \\gets {tinted(c, w)} {sign} {delta} = {result(c)}$" for c, sign in ((own, "+"), (rival, "-"))
    )
    return why + "\n" + ",\u00a0\u00a0 ".join(changes)
