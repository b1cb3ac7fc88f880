import numpy as np
import pytest

from tests.driving import click, drag, find, grip_at, move, press, release, type_into, words


@pytest.fixture
def objective(window, tab, qtbot):
    click(find(window, "stage-descent"))
    qtbot.wait(1)
    return find(window, "objective")


def run_to_the_end(window, tab, qtbot):
    click(find(window, "regression-end"))
    qtbot.waitUntil(lambda: not tab.descender.player.busy)
    return words(window, "regression-arithmetic")


def test_a_step_is_written_out_and_can_be_taken_back(window, tab, objective):
    x, t = tab.state.data.X[:, 0], tab.state.data.targets
    slope = 2 * np.mean(0.5 * x + 50 - t)
    click(find(window, "regression-step"))
    assert f"100 − 0.1 × {slope:.6g} = {100 - 0.1 * slope:.6g}" in words(window, "regression-arithmetic")
    assert tab.state.line.score([100]) == pytest.approx(100 - 0.1 * slope)
    click(find(window, "regression-back"))
    assert tab.state.line.weights.tolist() == [50, 0.5]


def test_a_run_reaches_the_bottom_and_is_one_undo(window, tab, objective, qtbot):
    assert "Converged" in run_to_the_end(window, tab, qtbot) and 24 <= tab.descender.player.cursor <= 48
    loss = find(window, "loss")
    click(loss, (loss.mapping.px((5, 0))[0], 50))
    assert tab.descender.player.cursor == 5
    window.store.undo()
    assert tab.state.line.weights.tolist() == [50, 0.5] and tab.descending()


def test_the_gradient_starts_in_view_and_the_cut_has_room_for_a_restart(window, tab, objective, qtbot):
    gradient = [t.grip for t in objective.current_targets() if t.grip and t.grip.key == "gradient"]
    assert gradient and objective.mapping.holds(grip_at(objective, "here") - (0, 44))
    start = tab.line_mse()
    run_to_the_end(window, tab, qtbot)
    click(find(window, "view-cut-w"))
    assert objective.box.viewRange()[1][1] > start


def test_a_run_survives_a_change_of_look(window, tab, objective, qtbot):
    for _ in range(3):
        click(find(window, "regression-step"))
    window.rebuild()
    qtbot.wait(1)
    click(find(window, "regression-back"))
    assert words(window, "regression-arithmetic").startswith("Step 2")


def test_too_large_a_rate_diverges_and_a_new_rate_starts_again(window, tab, objective, qtbot):
    slider = find(window, "regression-eta-slider")
    click(slider, (slider.width() - 25, 5))
    assert tab.state.descent.eta > 1 and "Diverged" in run_to_the_end(window, tab, qtbot)
    assert objective.mapping.holds(objective.mapping.px(objective.section.here))
    type_into(find(window, "regression-eta"), "0.5")
    assert objective.span.max() < 150
    assert "Converged at step 1:" in run_to_the_end(window, tab, qtbot)
    assert tab.descender.run.weights(0).tolist() == [50, 0.5]


def test_raw_x_makes_a_valley_and_keeps_the_line(window, tab, objective, qtbot):
    assert objective.section.elongation == pytest.approx(1)
    click(find(window, "regression-standardise"))
    assert objective.section.elongation > 200 and tab.state.line.weights.tolist() == [50, 0.5]
    assert "Converged" in run_to_the_end(window, tab, qtbot) and tab.descender.player.cursor > 200_000


def test_the_point_and_the_line_follow_each_other(window, tab, objective):
    click(find(window, "regression-standardise"))
    drag(objective, grip_at(objective, "here"), objective.mapping.px((1, -20)))
    assert tab.state.line.weights == pytest.approx([-20, 1])
    type_into(find(window, "regression-b"), "30")
    assert objective.mapping.view(grip_at(objective, "here")) == pytest.approx([1, 30])


@pytest.mark.parametrize("view", ["contours", "bowl", "cut-w", "cut-b"])
def test_a_drag_on_the_objective_never_reads_the_points_again(window, tab, objective, view):
    click(find(window, f"view-{view}"))
    before, line, start = tab.objective, tab.state.line, grip_at(objective, "here")
    press(objective, start)
    move(objective, start - 20)
    assert tab.objective is before and not tab.state.line.same(line)
    release(objective, start - 20)


def test_mini_batches_name_their_points(window, tab, objective):
    click(find(window, "mini-batch"))
    type_into(find(window, "batch-size"), "2")
    click(find(window, "regression-step"))
    rows = [int(n) - 1 for n in words(window, "regression-arithmetic").split("points ")[1].split(" w")[0].split(",")]
    errors = 0.5 * tab.state.data.X[rows, 0] + 50 - tab.state.data.targets[rows]
    assert tab.state.line.score([100]) == pytest.approx(100 - tab.descender.run.eta * 2 * errors.mean())
