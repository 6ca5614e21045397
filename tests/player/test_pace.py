import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autoplay.player.level.pace import FASTEST, Pacer
from autoplay.profiles import Profile
from autoplay.puzzles.registry import KINDS
from benchmarks.traps import Trouble
from tests.faulty import GAMES, Run, Tiles, trapped


def play(pacer, lock, seconds):
    """Against a game that is deaf for `lock` after each move. Returns the bursts lost."""
    lost = 0
    while seconds > 0:
        burst = pacer.next_burst(0.05)
        seconds -= burst.gestures * burst.pace + 0.05
        if burst.pace >= lock:
            pacer.landed(burst, burst.gestures - 1)
        else:
            pacer.lost(burst)
            lost += 1
    return lost


@given(st.lists(st.floats(0.005, 1), min_size=1, max_size=4))
def test_the_pace_follows_the_game_both_ways(locks):
    pacer = Pacer()
    for lock in locks:
        play(pacer, lock, 60)
        assert lock <= pacer.pace <= 1.45 * lock
        assert play(pacer, lock, 60) <= 13


def unsteady_level(seed, lock, jitter, moves=116):
    """Against a game that is deaf for `lock` and a random while more. Returns the seconds taken and the bursts lost."""
    pacer, dice = Pacer(), random.Random(seed)
    seconds = lost = 0
    while moves > 0:
        burst = pacer.next_burst(lock)
        in_time = [burst.pace >= lock + dice.expovariate(1 / jitter) for _ in range(burst.gestures - 1)]
        seconds += burst.gestures * burst.pace
        if all(in_time):
            pacer.landed(burst, burst.gestures - 1)
            moves -= burst.gestures
        else:
            pacer.lost(burst)
            moves -= 1 + in_time.index(False)
            seconds += 0.15 + 2 * lock
            lost += 1
    return seconds, lost


@pytest.mark.parametrize(("lock", "jitter"), [(0.13, 0.05), (0.25, 0.08)])
def test_an_unsteady_game_is_settled_on_after_few_losses(lock, jitter):
    seconds, lost = map(sum, zip(*(unsteady_level(seed, lock, jitter) for seed in range(100)), strict=True))
    assert lost / 100 < 15
    assert seconds / 100 < 116 * (lock + 4.6 * jitter)


def test_a_pace_that_was_given_is_kept():
    play(pacer := Pacer(0.1, given=True), 0.3, 10)
    play(pacer, 0, 10)
    assert pacer.pace == 0.1


@pytest.mark.parametrize("kind", GAMES)
def test_a_slow_spell_is_played_through(kind):
    assert Run(trapped(kind, words="Solved!", trouble=Trouble.SLOW_SPELL, at=2, lasts=3)).summary.ok


def test_a_slow_spell_is_forgotten_once_it_is_over():
    run = Run(trapped("tiles", level=2, trouble=Trouble.SLOW_SPELL, at=3, lasts=4))
    assert any("lost" in note for note in run.notes) and run.profile.pace == FASTEST


def test_a_slow_pace_in_the_profile_is_outgrown():
    run = Run(Tiles(first=1), Profile(kind="sliding", control="click", runs=True, pace=0.3))
    assert run.summary.ok and run.profile.pace == FASTEST


def test_a_quick_game_is_at_full_pace_within_seven_moves():
    pacer, moves = Pacer(), 1
    while pacer.pace != FASTEST:
        burst = pacer.next_burst(first_guess=0.14)
        pacer.landed(burst, burst.gestures - 1)
        moves += burst.gestures
    assert moves <= 7


@pytest.mark.parametrize(("lock", "more"), [(0, False), (0.4, True)])
def test_a_game_that_proves_slow_is_given_a_longer_search(lock, more, monkeypatch):
    kind, allowed = KINDS["sliding"], []
    answer = kind.answer
    monkeypatch.setattr(kind, "answer", lambda puzzle, effort: allowed.append(effort.seconds) or answer(puzzle, effort))
    assert Run(Tiles(lock=lock), runs=False).summary.ok
    assert (max(allowed) > 3 * allowed[0]) == more
