"""Starting a level again: as told, or by the game's own button."""

from collections.abc import Sequence

from autoplay.geometry import Box, Frame
from autoplay.gestures import Tap
from autoplay.player import buttons, labels
from autoplay.player.game import Game
from autoplay.vision.word_process import Unreadable

_HOLD = 0.06
_AFTER = 0.3  # seconds for the game to answer


def restart(game: Game, actions: Sequence[str], frame: Frame) -> bool:
    """`frame` shows the board. Returns whether there was a way to ask for it."""
    if actions:
        game.perform_actions(actions)
        return True
    reading = game.words.submit(frame, [Box.of(frame)], thorough=True)
    while not reading.done():
        game.sleep(0.02)
    try:
        label = labels.restart(reading.result())
    except Unreadable:
        return False
    if label is None:
        return False
    game.take_pointer()
    place = buttons.find(buttons.around(label.box, frame), game.device.grab())  # reading took time
    if place is None:
        return False
    game.perform([Tap(place, _HOLD)])
    game.let_go()
    game.say(f"pressed {label.as_label}")
    game.sleep(_AFTER)
    return True
