"""How soon hints answer a move that was not advised: python -m benchmarks.hints [MOVES]

A built-in game runs in memory on the real clock. The time is from the move to the next advice, with the looks, the wait
for the position to hold and the search. Beside it stands what a fresh `read` and `solve` of the same frame take.
"""

import contextlib
import random
import sys
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import autoplay
from autoplay.core.errors import AutoplayError
from autoplay.demo.blocks import LAYOUTS, BlockGame
from autoplay.demo.cells import CellGame
from autoplay.demo.picture import PictureGame
from autoplay.demo.strokes import StrokeGame
from autoplay.devices.simulated import Simulated
from autoplay.player.events import Advice, Event, Hinted
from autoplay.player.hints.adviser import PAUSE, Adviser
from autoplay.player.options import Options
from autoplay.profiles import Profile

_PATIENCE = 60.0  # seconds
_WAYS = (1, 0), (-1, 0), (0, 1), (0, -1)
Stray = Callable[[Any, Hinted, random.Random], None]


def _slide(game: PictureGame, hint: Hinted, dice: random.Random) -> None:
    beside = [(game.gap[0] + across, game.gap[1] + down) for across, down in _WAYS]
    game.slide(dice.choice([cell for cell in beside if cell in game.tiles and cell != game.cell_at(hint.route[0][0])]))


def _shove(game: BlockGame, hint: Hinted, dice: random.Random) -> None:
    steps = [(block, way) for block in game.blocks for way in _WAYS if game.can_step(block, way)]
    advised = game.block_at((hint.route[0][0][0] - 1, hint.route[0][0][1] - 1))
    game.step(*dice.choice([step for step in steps if step[0] != advised] or steps))


def _draw(game: StrokeGame, hint: Hinted, dice: random.Random) -> None:
    if game.at is None:
        game.press(hint.route[0][0])
    ends = [line.a + line.b - game.at for line in game.lines if line.passes and game.at in (line.a, line.b)]  # type: ignore[operator]
    others = [node for node in ends if node != game.node_at(hint.route[0][-1])]
    game.move(tuple(game.nodes[dice.choice(others or ends)]))


def _step(game: CellGame, hint: Hinted, dice: random.Random) -> None:
    if not game.path:
        game.go(game.start)
    ahead = list(filter(game.may_enter, game.cells))
    game.go(dice.choice([cell for cell in ahead if cell != game.cell_at(hint.route[0][-1])] or ahead))


_GAMES: dict[str, tuple[Callable[[], Any], Stray]] = {
    "4x4 tiles": (lambda: PictureGame(seed=1, first=1), _slide),
    "5x5 tiles": (lambda: PictureGame(seed=1, first=2), _slide),
    "3x3 picture": (lambda: PictureGame(seed=1, first=3), _slide),
    "Klotski": (lambda: BlockGame(first=len(LAYOUTS) - 1), _shove),
    "one stroke": (lambda: StrokeGame(first=2), _draw),
    "6x6 grid": (lambda: CellGame(first=2), _step),
}


class _Table:
    """A game with hints on."""

    def __init__(self, game: Any) -> None:
        self._device = Simulated(game)
        self._hints: list[Hinted] = []
        self._adviser = Adviser(self._device, self._device, Options(), Profile(), [self._hear])
        self._ticked_at = time.perf_counter()

    def _hear(self, event: Event) -> None:
        if isinstance(event, Hinted) and event.advice is not Advice.UNSEEN:
            self._hints.append(event)

    def catch_up(self) -> None:
        now = time.perf_counter()
        self._device.sleep(now - self._ticked_at)
        self._ticked_at = now

    def next_hint(self) -> Hinted:
        deadline = time.perf_counter() + _PATIENCE
        while not self._hints:
            if time.perf_counter() > deadline:
                raise SystemExit(f"no advice came in {_PATIENCE:g} s")
            time.sleep(PAUSE)
            self.catch_up()
            self._adviser.look()
        return self._hints.pop()


def _from_scratch(game: Any) -> float:
    """A frame that is refused counts too."""
    began = time.perf_counter()
    with contextlib.suppress(AutoplayError):
        autoplay.solve(autoplay.read(game.render()))
    return time.perf_counter() - began


def _measure(game: Any, stray: Stray, moves: int) -> tuple[list[float], list[float]]:
    table, dice = _Table(game), random.Random(1)
    hint = table.next_hint()
    ours: list[float] = []
    afresh: list[float] = []
    while len(ours) < moves:
        table.catch_up()
        if hint.advice is not Advice.MOVE:
            game.won_at = None
            game.deal()
            hint = table.next_hint()
            continue
        began = time.perf_counter()
        stray(game, hint, dice)
        hint = table.next_hint()
        ours.append(time.perf_counter() - began)
        afresh.append(_from_scratch(game))
    return ours, afresh


def main(moves: int) -> None:
    print("| Game | Median | Slowest | `read` and `solve`, median |\n|---|---|---|---|")
    for name, (deal, stray) in _GAMES.items():
        ours, afresh = _measure(deal(), stray, moves)
        print(f"| {name} | {median(ours):.2f} s | {max(ours):.2f} s | {median(afresh):.2f} s |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10)
