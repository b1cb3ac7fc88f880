import pytest

from tests.journeys.random_user import RandomUser


@pytest.mark.parametrize("seed", range(4))
def test_nothing_a_user_does_breaks_the_window(window, seed):
    user = RandomUser(window, seed)
    try:
        for _ in range(250):
            user.act()
        user.undo_everything()
    finally:
        print(*user.done, sep="\n")
