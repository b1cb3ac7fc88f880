import ast
import contextlib
import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.core.basis import Basis, Term
from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.examples import Recipe
from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.core.learners import LEARNERS
from hyperplane_gui.core.learners.settings import Settings
from hyperplane_gui.core.multiclass import training
from hyperplane_gui.core.multiclass.machine import Machine
from hyperplane_gui.core.regression.descent import descend
from hyperplane_gui.core.regression.objective import Objective
from hyperplane_gui.core.regression.settings import DescentSettings
from hyperplane_gui.files.exports import script
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.worksheet import classification, regression
from hyperplane_gui.worksheet.fitted import Sample, fitted
from hyperplane_gui.worksheet.problem import problem_of

MIXED = Basis(2, (Term.monomial(2, 1), Term("squares"), Term.gaussian((0, 1), 2), Term.sigmoid((1, 0), 2, (1, -1))))


def example(name, **fields):
    return replace(classification.example(Recipe(name), classification.first()), **fields)


def blobs(classes=2, gap=1.5):
    random, t = np.random.default_rng(classes), np.arange(60) % classes
    X = random.normal(size=(60, 2)) + gap * np.column_stack((np.cos(2 * t), np.sin(2 * t)))
    return classification.of(Dataset(X.round(2), t, tuple("abcd"[:classes])))


def weights_in(printed):
    return np.array(ast.literal_eval(printed.splitlines()[0].partition(": ")[2]))


def check(text, weights, recipe):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(text, {})
    assert f"\nw = {recipe}(" in text
    assert weights_in(printed.getvalue()) == pytest.approx(weights, rel=1e-5, abs=1e-6 * np.abs(weights).max())
    return printed.getvalue()


def trained(state, steps=None, initial=None):
    problem, settings = problem_of(state), state.settings
    Phi, t = problem.training
    if machine := state.machine:
        targets = state.data.targets[problem.training_rows]
        run = training.start(Phi, targets, machine.classes, settings, machine.scheme, initial)
    else:
        run = LEARNERS[settings.method].start(Phi, t, settings, initial)
    run.finish()
    weights = run.weights(step := min(steps or len(run), len(run)))
    model = {"machine": Machine(weights, machine.scheme)} if machine else {"line": Hyperplane.from_weights(weights)}
    return script.classifying(replace(state, **model), run, step), weights


def test_the_script_runs_by_itself_whatever_the_names(tmp_path):
    state = example("and")
    state = replace(state, data=replace(state.data, features=('"""\nraise SystemExit(1)', "体重\\")))
    (path := tmp_path / "experiment.py").write_text(trained(state)[0], encoding="utf-8")
    printed = subprocess.run([sys.executable, path], capture_output=True, text=True, check=True).stdout
    assert weights_in(printed).tolist() == [-4, 3, 2] and "wrong: 0 of 4" in printed


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("changes", [{}, {"eta": 0.1}, {"order": "shuffled", "seed": 3}, {"bias": False}], ids=str)
def test_a_perceptron_is_repeated_up_to_the_step_on_screen(classes, changes):
    state = replace(blobs(classes), settings=Settings(max_epochs=20, **changes))
    check(*trained(state, 37), "perceptron" if classes == 2 else "class_perceptron")


@pytest.mark.parametrize("name", ["and", "or", "xor"])
def test_ties_are_broken_alike(name):
    check(*trained(example(name, settings=Settings(eta=0.1)), initial=np.array([-0.3, 0.1, 0.2])), "perceptron")


@pytest.mark.parametrize(
    ("settings", "gap", "recipe"),
    [
        (Settings("least-squares"), 1.5, "least_squares"),
        (Settings("fisher"), 1.5, "fisher"),
        (Settings("logistic", l2=0.1), 1.5, "logistic"),
        (Settings("svm", c=2.0), 1.5, "svm"),
        (Settings("svm"), 6, "svm"),
    ],
)
@pytest.mark.parametrize("features", ["raw", "standard", "basis"])
def test_every_learner_is_worked_out_again(settings, gap, recipe, features):
    state = replace(blobs(gap=gap), settings=settings, split=classification.Split.drawn(60, 0.2, 0))
    if features == "standard":
        state = replace(state, scaling=classification.Scaling.of(state.data.X))
    elif features == "basis":
        state = replace(state, basis=MIXED, line=Hyperplane(np.ones(4)))
    check(*trained(state), recipe)


@pytest.mark.parametrize(
    ("method", "scheme", "recipe"),
    [
        ("least-squares", "largest", "one_of_k"),
        ("fisher", "largest", "discriminant_analysis"),
        ("logistic", "largest", "softmax"),
        ("svm", "one-versus-one", "one_versus_one"),
        ("logistic", "one-versus-rest", "one_versus_rest"),
    ],
)
def test_so_are_the_learners_for_k_classes(method, scheme, recipe):
    state = replace(blobs(4), settings=Settings(method, c=1.0, l2=0.5), machine=Machine.zero(4, 2, scheme))
    check(*trained(state), recipe)


def test_points_chosen_by_hand_are_replayed():
    state = example("xor", settings=Settings(order="by-hand"))
    run = LEARNERS["perceptron"].start(*problem_of(state).training, state.settings, None)
    run.choose(3)
    run.choose(1)
    state = replace(state, line=Hyperplane.from_weights(run.weights(2)))
    check(script.classifying(state, run, 2), run.weights(2), "perceptron_by_hand")


def test_a_line_set_by_hand_is_taken_as_given():
    printed = check(script.classifying(classification.first(), None, 0), np.array([-1, 1, 2]), "np.array")
    assert "wrong: 2 of" in printed


@pytest.mark.parametrize("standardise", [True, False])
@pytest.mark.parametrize("batch", [None, 30])
def test_gradient_descent_is_repeated(standardise, batch):
    state = replace(regression.first(), standardise=standardise, descent=DescentSettings(steps=20, batch=batch, seed=2))
    run = descend(Objective(state.data.X, state.data.targets, standardise), state.line.weights, state.descent)
    state = replace(state, line=Hyperplane.from_weights(run.finish()))
    check(script.regressing(state, None, run, 20), state.line.weights, "gradient_descent")


@pytest.mark.parametrize("ln_lambda", [None, 2.0])
def test_a_fitted_curve_is_fitted_again(ln_lambda):
    state = replace(regression.first(), ln_lambda=ln_lambda)
    fit = fitted(Sample(state.data, None, True), Basis.polynomial(1, 5), state.l2)
    check(script.regressing(state, fit, None, 0), fit.solution.weights, "least_squares")


def test_too_many_points_are_refused():
    with pytest.raises(Refusal, match="200,000"):
        script.regressing(regression.of(Dataset(np.zeros((100_001, 1)), np.zeros(100_001))), None, None, 0)


def test_with_one_class_the_weights_are_taken_from_the_screen():
    state = classification.of(Dataset.of_signs([[0, 1], [2, 3]], [1, 1]), Hyperplane([1, 2], 3))
    assert "w = np.array([3.0, 1.0, 2.0])" in script.classifying(replace(state, settings=Settings("fisher")), None, 0)
