import pytest

import autoplay
from autoplay.core.errors import BadInput
from autoplay.profiles import Profile
from tests.faulty import Run, Tiles

NAMED = {
    "blank-first": "_ 1 2 3 / 4 5 6 7 / 8 9 10 11",
    "snake": "1 2 3 4 / 8 7 6 5 / 9 10 11 _",
    "spiral": "1 2 3 4 / 10 11 _ 5 / 9 8 7 6",
}


@pytest.mark.parametrize(("name", "rows"), NAMED.items())
def test_a_named_goal_is_these_rows(name, rows):
    assert autoplay.solve(rows, goal=name).moves == autoplay.solve(rows, goal=rows).moves == []


@pytest.mark.parametrize(
    ("goal", "message"),
    [("snak", "not a goal; write blank-first, snake"), ("1 2 / 3 _", "same shape"), ("1 2 / 2 _", "the goal, ")],
)
def test_a_faulty_goal_is_named(goal, message):
    with pytest.raises(BadInput, match=message):
        autoplay.solve("1 2 3 / 4 _ 6 / 7 5 8", goal=goal)


def test_no_solution_names_the_goal_and_the_way_out(cli):
    board = "1 _ 2 3 / 4 5 6 7 / 8 9 10 11 / 12 13 14 15"
    done = cli("solve", "-", stdin=board)
    assert done.returncode == 1 and "goal assumed was the tiles in order" in done.stdout
    assert "--goal blank-first" in done.stdout
    assert '"moves": [1]' in cli("solve", "-", "--json", "--goal", "blank-first", stdin=board).stdout


class BlankFirst(Tiles):
    """At 4x4, so that the usual goal has no solution."""

    def __init__(self, announces):
        self.announces = announces
        super().__init__(ending="stays", first=1)

    def deal(self):
        super().deal()
        self.gap, self.tiles = (0, 0), {(cell % 4, cell // 4): cell for cell in range(1, 16)}
        for cell in [(2, 0), (2, 2), (1, 2), (1, 1)]:
            self._push(cell)
        self.gliding = {}

    def _is_home(self, cell):
        return self.tiles[cell] == 4 * cell[1] + cell[0]

    def render(self):
        frame = super().render().copy()
        if not self.announces:
            frame[565:] = self.skin.page
        return frame


@pytest.mark.parametrize(
    ("announces", "status", "kept"), [(True, "cleared", "blank-first"), (False, "played, not confirmed", None)]
)
def test_a_guessed_goal_counts_only_on_the_games_own_sign(announces, status, kept):
    run = Run(BlankFirst(announces))
    assert (run.game.wins, run.summary.levels[0].status, run.profile.goal) == (1, status, kept)


@pytest.mark.parametrize("told", [{"goal": "blank-first"}, {"profile": Profile(goal="blank-first")}])
def test_a_given_goal_needs_no_sign(told):
    assert Run(BlankFirst(announces=False), **told).summary.ok
