"""Bringing a level back to its start: by itself, as told, or by the game's own button."""

from collections.abc import Sequence

from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.player.game import AFTER_PRESS, Game
from autoplay.player.navigation import buttons, screens
from autoplay.player.navigation.labels import Role
from autoplay.player.screen.occlusion import Occlusion
from autoplay.player.screen.tracker import Tracker

_SELF_RESET = 1.2  # seconds in which some games undo a failed attempt by themselves


def _press_restart(game: Game, frame: Frame) -> bool:
    page = game.page(frame)
    layout = game.wait_for(game.words.survey(page, Box.of(page)))
    found = screens.describe(layout, page, None).buttons if layout else ()
    restarts = [button for button in found if button.role is Role.RESTART]
    if len(restarts) != 1:
        return False
    game.take_pointer()
    place = buttons.place_again(restarts[0].box, frame, game.device.grab())  # reading took time
    if place is None:
        return False
    game.perform([buttons.press(place)])
    game.let_go()
    game.say(msg("pressed {button}", button=restarts[0].name))
    game.sleep(AFTER_PRESS)
    return True


def _is_at_the_start(tracker: Tracker) -> bool:
    board = tracker.board
    shown = tracker.watch(board.start, _SELF_RESET if tracker.position != board.start else 0)
    return shown is not None and board.moves_left(shown) == board.moves_left(board.start)


def start_again(
    game: Game, tracker: Tracker, occlusion: Occlusion, actions: Sequence[str], attempts: int, at_dead_end: bool
) -> str | None:
    """Returns why it could not be done."""
    board = tracker.board
    was_dealt_stuck = at_dead_end and tracker.position == board.start
    if was_dealt_stuck or not _is_at_the_start(tracker):
        if tracker.observe() is None:  # given actions are sent without looking, so not onto a cover
            occlusion.wait_out()
        if actions:
            game.perform_actions(actions)
        elif not _press_restart(game, tracker.latest):
            return msg("no way to reset the level is known (see --reset)")
        if not _is_at_the_start(tracker):  # it may have been reset to before the position that we found
            board = occlusion.as_this_level(game.read(tracker.latest)) or board
            if board.moves_left(board.start) <= tracker.board.moves_left(tracker.board.start):
                return msg("the reset did not work")
    tracker.begin_again(board.another(attempts))
    return None
