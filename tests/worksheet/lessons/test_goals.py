from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from hyperplane_gui.core.hyperplane import Hyperplane
from hyperplane_gui.text.language import Refusal
from hyperplane_gui.worksheet.lessons import goals
from hyperplane_gui.worksheet.lessons.attempt import Attempt
from hyperplane_gui.worksheet.lessons.changes import Change, applied, setting
from hyperplane_gui.worksheet.lessons.lesson import Goal, Page

ZERO = setting("classify", line=Hyperplane(np.zeros(2)))
EXAMPLES = ("first", "xor", "number-line", "people", "iris-4d", "rings", "three-blobs")
SCREENS = {
    "classify": [*map(Change, EXAMPLES), Change(points=()), Change(points=((1, 1, 1),)), ZERO],
    "regression": [*map(Change, ("line", "sine", "plane")), Change(points=()), Change(points=((1, 1),))],
    "basis": [Change(), Change("polynomial-power")],
}


def found(page, sheet=None):
    start = page.sheet()
    return goals.judge(page, Attempt(page.goal, start, sheet or start))


@pytest.mark.parametrize("name", goals.KINDS)
def test_on_any_screen_a_goal_answers_or_refuses(name):
    kind, judged = goals.KINDS[name], 0
    goal = Goal(name, kind.usual if kind.numbers else (), ({"en": "a"},))
    for tab in kind.tabs:
        for first in SCREENS[tab]:
            page = Page("p", tab=tab, start=first, goal=goal)
            with suppress(Refusal):
                goals.check_arguments(page, start := page.sheet())
                for change in SCREENS[tab]:
                    with suppress(Refusal):
                        finding = goals.judge(page, Attempt(goal, start, applied(change, start, tab)))
                        assert "nan" not in finding.remark
                        judged += 1
                goals.solution(page, start)
    assert judged


@pytest.mark.parametrize("example", ["first", "iris-3d", "rings"])
@pytest.mark.parametrize(
    "goal",
    [
        Goal("errors", (0,)),
        Goal("norm", (7,)),
        Goal("flip"),
        Goal("offset", (-9,)),
        Goal("distance", (2,)),
        Goal("margin", (100,)),
        Goal("fisher", (100,)),
    ],
    ids=lambda goal: goal.name,
)
def test_a_goals_own_solution_meets_it(goal, example):
    page = Page("p", start=Change(example), goal=goal)
    assert found(page, goals.solution(page, page.sheet())[0]).met


@pytest.mark.parametrize(
    ("goal", "weights", "met"),
    [
        (Goal("norm", (10,)), (-20, 6, 8), True),
        (Goal("norm", (10,)), (-10, 6, 8), False),
        (Goal("norm", (10,)), (20, -6, -8), False),
        (Goal("offset", (3,)), (-30, 6, 8), True),
        (Goal("offset", (3,)), (-15, 4, 3), False),
        (Goal("flip"), (1, -0.3, -0.4), True),
        (Goal("flip"), (-10, -3, -4), False),
        (Goal("through", (0, 0, 2, 1)), (0, 1, -2), True),
        (Goal("through", (0, 0, 2, 1)), (-3, 1, 1), False),
    ],
)
def test_near_misses_do_not_count(goal, weights, met):
    page = Page("p", start=setting("classify", line=Hyperplane(np.array([3, 4]), -10)), goal=goal)
    sheet = page.sheet()
    sheet = replace(sheet, classify=replace(sheet.classify, line=Hyperplane.from_weights(np.array(weights))))
    assert found(page, sheet).met is met


def test_a_page_without_a_goal_reveals_nothing_and_a_locked_one_hides_the_point_tools():
    page = Page("p", hidden=("verdict",), revealed=("verdict",), locked=True)
    assert page.concealed({"verdict", "tools"}, met=True) == {"verdict", "tools"}
