import pytest

from autoplay.devices.simulated import Simulated
from autoplay.player.collector import Collector
from autoplay.player.events import Found
from autoplay.player.options import Options
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from tests.faulty import Strokes, Tiles


def collect(device, **options):
    events = []
    Collector(device, device, Options(**options), Profile(), [events.append]).run()
    return [event.reading.puzzle for event in events if isinstance(event, Found)]


def test_given_actions_page_through_a_game_until_it_comes_round():
    game = Strokes()
    game.key = lambda name: game.advance()
    assert [len(puzzle.edges) for puzzle in collect(Simulated(game), next=["key:n"])] == [8, 10, 14, 13]


@pytest.mark.parametrize("game", [Tiles, Strokes])
def test_a_level_that_a_person_plays_at_is_saved_once_as_it_was_dealt(game):
    game, dealt = game(), []

    def move():
        if isinstance(game, Tiles):
            game.slide(((game.gap[0] + 1) % game.side, game.gap[1]))
        else:
            game.press(game.nodes[0])
            game.move(game.nodes[1])

    def turn_the_page():
        game.advance()
        dealt.append(registry.read(game.render(), registry.named(None)).puzzle)

    script = [(1, move), (2, turn_the_page), (4, move), (5, move), (6, turn_the_page)]

    def person(device):
        assert device.time < 20
        if script and device.time > script[0][0]:
            script.pop(0)[1]()

    puzzles = collect(Simulated(game, person), levels=3)
    assert all(map(registry.KINDS[dealt[0].kind].is_same, puzzles[1:], dealt)) and len(dealt) == 2
