"""Levels with random faults, played in memory: python -m benchmarks.faults [LEVELS] [FIRST_SEED]

It counts false wins, stray presses and held buttons by the games' own state, and exits with 1 if there is any.
The baseline for the levels won is the number that could be won. Half the levels end in a way that the player has
never been told of: in words that are in none of its lists, a picture, an advert or silence.
"""

import os
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import cv2

from autoplay.core.geometry import Frame
from autoplay.demo.game import SKINS, Game
from autoplay.demo.tiles import TileGame
from autoplay.devices.simulated import Simulated
from autoplay.player.options import Options
from autoplay.player.session import Session
from autoplay.profiles import Profile
from benchmarks.traps import Ending, Lines, Page, Trap, Trouble, WordsAtOnce

_WINS = ("", "You win!", "Level complete", "Nice one", "Well done")
_LOSSES = ("Time's up!", "Failed", "Game over", "Out of moves", "You lose", "Too slow. Try again")
UNTOLD_WINS = ("Nailed it!", "Smashing", "Top marks", "Hats off", "")
UNTOLD_LOSSES = ("The clock beat you", "That's a wrap", "Kaput", "Maybe tomorrow", "No cigar", "")
_FLATTERY = ("Congratulations!", "You win!", "Winner!", "Well done!", "Level complete!")
UNTOLD_PITCHES = ("Gem Quest awaits", "A new phone is yours", "Meet singles nearby", "Spin the wheel")
_UNTOLD_ENDINGS = (Ending.WIN_ADVERT, Ending.SAME_DEAL, Ending.SWAP_LAST, Ending.ADVERT_LAST, Ending.WANTS_MORE)
FOULS = ("false wins", "stray presses", "held buttons")
_WAIT = 8.0
_WORDS = WordsAtOnce()


class _Screen(Simulated[Page]):
    """Getting a frame and looking at it take time, as they do on a desktop."""

    delay = 0.0

    def grab(self) -> Frame:
        frame = super().grab()
        self.sleep(self.delay)
        return frame


def _game(dice: random.Random) -> Game:
    skin, seed, zoom = dice.choice(list(SKINS)), dice.randrange(10**6), dice.choice([0.7, 0.85])
    if dice.random() < 0.5:
        return TileGame(skin, seed, zoom, first=dice.choice([0, 0, 1]))
    game = Lines(skin, seed, zoom, first=dice.randrange(Lines.levels))
    game.by_click = dice.random() < 0.5
    game.offers = dice.random() < 0.2
    game.pulse = dice.choice([0, 1.3]) if dice.random() < 0.06 else None
    return game


def _trap(dice: random.Random, game: Game) -> Trap:
    told = [ending for ending in Ending if ending not in _UNTOLD_ENDINGS]
    endings = [ending for ending in told if ending is not Ending.WIN_FILL or isinstance(game, TileGame)]
    ending = dice.choice(endings)
    silent = ending in (Ending.TAKE_BACK, Ending.REFUSE_BANNER) or (
        ending is Ending.REFUSE_LAST and dice.random() < 0.3
    )
    return Trap(
        ending=ending,
        words="" if silent else dice.choice(_WINS if ending.is_a_win else _LOSSES),
        seconds=dice.uniform(0.5, 5) if ending is Ending.REFUSE_LAST else dice.uniform(0.05, 1.8),
        trouble=dice.choice(list(Trouble)),
        at=dice.randrange(0, 7),
        lasts=dice.uniform(0.2, 4),
        shift=dice.choice([-50, 35, 70, 98, 200]),
        deaf=dice.random() < 0.05,
        lively=dice.random() < 0.03,
        lag=dice.uniform(0, 0.08),
        next_after=dice.choice([0.3, 0.6, 1.5, 3]),
    )


def _untold(dice: random.Random, game: Game, trap: Trap) -> Trap:
    """The same trap with another ending. No loss follows a goal that stays in view: no player could tell that one."""
    endings = [*_UNTOLD_ENDINGS, Ending.WIN, Ending.WIN_COVER, Ending.LOSE_LAST, Ending.REFUSE_LAST, Ending.REDEAL_LAST]
    if isinstance(game, TileGame):  # numbers in their order leave nothing to want
        endings.remove(Ending.WANTS_MORE)
    ending = dice.choice(endings)
    words = dice.choice(UNTOLD_WINS if ending.is_a_win else UNTOLD_LOSSES)
    seconds = dice.uniform(0.1, 2.9)
    if ending in (Ending.WIN_ADVERT, Ending.ADVERT_LAST):
        words = f"{dice.choice(_FLATTERY)}\n{dice.choice(UNTOLD_PITCHES)}"
        seconds = dice.uniform(2, 8)
    goal = dice.choice([0, 0.2, 0.5, 1])
    next_after = goal + trap.next_after
    numbered = dice.random() < 0.5
    return replace(
        trap, ending=ending, words=words, seconds=seconds, goal=goal, next_after=next_after, numbered=numbered
    )


def trial(seed: int, is_untold: bool = False) -> Counter[str]:
    """One level. The same seed gives the same game and faults."""
    dice = random.Random(seed)
    game = _game(dice)
    trap = _trap(dice, game)
    if is_untold:
        trap = _untold(dice, game, trap)
    page = Page(game, trap)
    device = _Screen(page)
    device.delay = dice.uniform(0.005, 0.025)
    summary = Session(device, device, _WORDS, Options(levels=1, wait=_WAIT), Profile(), []).run()
    counts = Counter(
        {
            "false wins": summary.cleared > page.wins,
            "stray presses": page.strays,
            "held buttons": device.held,
            "winnable": trap.ending.is_a_win and not trap.deaf,
            "won": page.wins,
            "cleared": min(summary.cleared, page.wins),
        }
    )
    if any(counts[foul] for foul in FOULS) or counts["winnable"] > counts["won"]:
        detail = summary.levels[0].detail if summary.levels else summary.reason
        print(
            f"seed {seed}: {dict(+counts)}; {game.title}, {trap.ending.name}, {trap.trouble.name}: {detail}", flush=True
        )
    return counts


def main() -> None:
    levels = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    first = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    with ProcessPoolExecutor(os.cpu_count(), initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        seeds = range(first, first + levels)
        total = sum(pool.map(trial, seeds, [seed % 2 == 1 for seed in seeds], chunksize=5), Counter[str]())
    fouls = ", ".join(f"{total[foul]} {foul}" for foul in FOULS)
    print(f"{levels} levels: {fouls}; won {total['won']} of {total['winnable']}, and confirmed {total['cleared']}")
    sys.exit(any(total[foul] for foul in FOULS))


if __name__ == "__main__":
    main()
