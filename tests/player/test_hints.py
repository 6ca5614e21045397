import pytest

from autoplay.demo.blocks import BlockGame
from autoplay.demo.cells import CellGame
from autoplay.demo.picture import PictureGame
from autoplay.player.events import Advice
from tests.faulty import Strokes, Tiles
from tests.person import Person

GAMES = {
    "numbers": Tiles,
    "picture": lambda: PictureGame(seed=1, first=3),
    "blocks": BlockGame,
    "figure": Strokes,
    "twice": lambda: Strokes(first=2),
    "grid": CellGame,
}


@pytest.mark.parametrize(("name", "at_once"), [*((name, 1) for name in GAMES), *((name, 3) for name in GAMES)])
def test_one_route_leads_to_the_win_however_many_moves_are_made_between_two_looks(name, at_once):
    person = Person(GAMES[name]())
    person.begin()
    assert (person.follow(at_once=at_once).advice, person.game.wins, person.levels) == (Advice.DONE, 1, [1])


def test_where_the_game_takes_the_other_of_two_lines_the_count_still_goes_down():
    person = Person(Strokes(first=3))
    for left in reversed(range(len(person.begin().route))):
        person.make(person.hint.route[0])
        assert len(person.wait().route) == left
    assert person.game.wins == 1
