import pytest
from hypothesis import given
from hypothesis import strategies as st

from autoplay.player.pace import FASTEST, Pacer
from autoplay.profiles import Profile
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


def test_a_pace_that_was_given_is_kept():
    play(pacer := Pacer(0.1, given=True), 0.3, 10)
    play(pacer, 0, 10)
    assert pacer.pace == 0.1


@pytest.mark.parametrize("kind", GAMES)
def test_a_slow_spell_is_played_through(kind):
    assert Run(trapped(kind, trouble=Trouble.SLOW_SPELL, at=2, lasts=3)).summary.ok


def test_a_slow_spell_is_forgotten_once_it_is_over():
    run = Run(trapped("tiles", level=2, trouble=Trouble.SLOW_SPELL, at=3, lasts=4))
    assert any("lost" in note for note in run.notes) and run.profile.pace == FASTEST


def test_a_slow_pace_in_the_profile_is_outgrown():
    run = Run(Tiles(first=1), Profile(kind="sliding", control="click", runs=True, pace=0.3))
    assert run.summary.ok and run.profile.pace == FASTEST
