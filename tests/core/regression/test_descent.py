import numpy as np
import pytest

from hyperplane_gui.core.dataset import Dataset
from hyperplane_gui.core.regression.descent import descend
from hyperplane_gui.core.regression.examples import SOURCES, Recipe
from hyperplane_gui.core.regression.fitting import fit
from hyperplane_gui.core.regression.objective import Objective
from hyperplane_gui.core.regression.section import Section
from hyperplane_gui.core.regression.settings import DescentSettings

DATA = Recipe.named("line").sample()
START = np.array([50, 0.5])


def run_of(data=DATA, start=START, standardise=True, **settings):
    run = descend(Objective(data.X, data.targets, standardise), start, DescentSettings(**settings))
    run.finish()
    return run


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("batch", [None, 7])
def test_steps_agree_with_the_plain_loop(standardise, batch):
    data = Recipe.named("inputs").sample()
    X, t = data.X * [1, 2, 3, 4] + 1, data.targets
    run = run_of(Dataset(X, t), np.zeros(5), standardise, batch=batch, steps=30)
    Phi = np.column_stack((np.ones(100), (X - X.mean(axis=0)) / X.std(axis=0) if standardise else X))
    v = np.zeros(5)
    for k in range(1, 31):
        rows = np.arange(100) if batch is None else run.rows(k)
        v -= run.eta * 2 / len(rows) * (Phi[rows] @ v - t[rows]) @ Phi[rows]
        assert run.position(k) == pytest.approx(v, rel=1e-10)
    assert X @ run.weights(30)[1:] + run.weights(30)[0] == pytest.approx(Phi @ v)
    assert run.objective.mse(v) == pytest.approx(np.mean((t - Phi @ v) ** 2))
    assert run.objective.largest_eta == pytest.approx(2 / np.linalg.eigvalsh(2 * Phi.T @ Phi / 100)[-1])
    assert run.objective.minimum == pytest.approx(np.linalg.lstsq(Phi, t)[0])


def test_the_first_example_takes_a_few_dozen_steps_and_raw_x_very_many():
    run, raw = run_of(), run_of(standardise=False)
    assert run.stop == raw.stop == "converged" and run.eta == 0.1
    assert 24 <= len(run) <= 48 and len(raw) > 200_000
    assert run.weights(len(run)) == pytest.approx(np.polyfit(DATA.X[:, 0], DATA.targets, 1)[::-1], abs=0.02)


@pytest.mark.parametrize(("eta", "stop"), [(0.99, "converged"), (1, "cycle"), (1.01, "diverged"), (1e100, "diverged")])
def test_the_edge_of_stability(eta, stop):
    run = run_of(eta=eta)
    assert run.stop == stop and np.isfinite(run.objective.mse(run.position(len(run))))


@pytest.mark.parametrize("name", SOURCES)
@pytest.mark.parametrize("batch", [None, 1])
def test_the_default_rate_is_stable_even_with_an_outlier(name, batch):
    data = Recipe.named(name).sample()
    data = data.added(data.X[-1] * 50, 0)
    assert run_of(data, np.ones(data.dimension + 1), False, batch=batch, steps=100).stop != "diverged"


def test_mini_batches_follow_their_seed_and_can_diverge():
    a, b, c = (run_of(batch=10, seed=seed, steps=20) for seed in (3, 3, 4))
    assert np.array_equal(a.weights(20), b.weights(20)) and not np.array_equal(a.weights(20), c.weights(20))
    assert sorted(np.concatenate([a.rows(k) for k in range(1, 21)])) == list(range(200))
    assert run_of(batch=10, eta=1e100).stop == run_of(batch=10, eta=3).stop == "diverged"


@pytest.mark.parametrize("l2", [0, 30])
def test_descent_with_its_defaults_reaches_the_exact_fit(l2):
    slow, exact = fit(DATA, method="descent", l2=l2), fit(DATA, l2=l2)
    assert slow.stop == "converged"
    assert [slow.w0, *slow.w, slow.mse] == pytest.approx([exact.w0, *exact.w, exact.mse])


def test_equal_inputs_converge():
    found = fit(Dataset(np.full((3, 1), 2.0), [1, 2, 6]), method="descent")
    assert found.stop == "converged" and found.predict([[2]]) == pytest.approx([3])


def test_ngs_first_exercise(public_data):
    table = np.loadtxt(public_data / "ex1data1.txt", delimiter=",")
    found = fit(Dataset(table[:, :1], table[:, 1]), method="descent", eta=0.005, steps=1500)
    assert [found.w0, *found.w] == pytest.approx([-3.630291, 1.166362]) and found.stop == "limit"


@pytest.mark.parametrize("standardise", [False, True])
def test_contours_of_a_section_are_level_and_circle_its_bottom(standardise):
    data = Recipe.named("inputs").sample()
    X, v = data.X * 30 + 2020, np.array([1.0, 2, 3, 4, 5])
    section = Section(Objective(X, data.targets, standardise), v, 2)
    Z = (X - X.mean(axis=0)) / X.std(axis=0) if standardise else X
    rest = data.targets - np.delete(Z, 1, axis=1) @ [2, 4, 5]
    assert section.bottom == pytest.approx(np.polyfit(Z[:, 1], rest, 1))
    corners = section.bottom + np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
    (ring,) = section.contours(np.array([0.5]), corners, np.array([1, 7]))
    assert [np.mean((rest - w * Z[:, 1] - b) ** 2) - section.least for w, b in ring] == pytest.approx([0.25] * 82)
