"""From a screen's facts to what is done about it. It is pure: no clock, no device and no frame."""

import enum
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

from autoplay.player.navigation import entries
from autoplay.player.navigation.labels import Role
from autoplay.player.navigation.screens import Pressable, Screen
from autoplay.player.text import phrases


class After(enum.Enum):
    """What came before this wait."""

    NOTHING = enum.auto()
    WIN = enum.auto()
    DOUBT = enum.auto()  # a level that is not confirmed


class Board(enum.Enum):
    """What the search for a puzzle has found."""

    UNSEARCHED = enum.auto()  # a level may be there
    NONE = enum.auto()
    FINISHED = enum.auto()
    UNREADABLE = enum.auto()  # something like a level
    SMALL = enum.auto()  # a level, or a thumbnail
    DECORATION = enum.auto()  # a level; or a logo, or one that waits behind the title


@dataclass(frozen=True, kw_only=True)
class Situation:
    """What is known beside the screen."""

    after: After = After.NOTHING
    board: Board = Board.NONE
    has_pressed: bool = False  # in this wait
    has_waited: bool = False  # for long enough that nothing more comes by itself
    has_levels: bool = False  # the game has shown a list of them
    played: int | None = None  # the entry of that list up to which this run has come
    tried: Set[str] = frozenset()  # the names of what has been done on this screen
    proven: Set[str] = frozenset()  # and of what led to the level before
    taught: Pressable | None = None  # a button that the user showed, and that is in sight

    @property
    def shows_a_finished_board(self) -> bool:
        return self.board is Board.FINISHED


class Action(enum.Enum):
    PRESS = enum.auto()
    SCROLL = enum.auto()
    WAIT = enum.auto()
    ASK = enum.auto()
    PLAY = enum.auto()  # the board that was in doubt
    FINISH = enum.auto()


@dataclass(frozen=True)
class Step:
    action: Action
    why: str = ""
    button: Pressable | None = None
    entry: int | None = None  # its number, if the button is a list's
    is_paging: bool = False


SCROLLING = "scrolling"  # its name among the things tried
_CLOSERS = Role.CLOSE, Role.CROSS


def _press(screen: Screen, why: str, *roles: Role, is_new: bool = True) -> Iterator[Step]:
    """Of two with one label, the one that has a face or lies lower: a heading may say the same."""
    for role in roles:
        fitting = [button for button in screen.buttons if button.role is role and button.is_new is is_new]
        if role is Role.MODE:
            fitting.sort(key=lambda button: (round(button.box.y / (2 * button.box.height)), button.box.x))
        else:
            fitting.sort(key=lambda button: (not button.has_a_face, -button.box.height // 8, -button.box.y))
        yield from (Step(Action.PRESS, why, button) for button in fitting[:1])


def _has(screen: Screen, *roles: Role) -> bool:
    return any(button.role in roles and button.is_new for button in screen.buttons)


def _as_taught(screen: Screen, situation: Situation) -> Iterator[Step]:
    """An offer's Continue may look just like the one that was shown."""
    taught = situation.taught
    offers = [button.box.grown(button.box.height) for button in screen.buttons if button.role is Role.OFFER]
    if taught and not any(offer.holds(taught.box.centre) for offer in offers):
        yield Step(Action.PRESS, button=taught)


def _from_list(screen: Screen, situation: Situation) -> Iterator[Step]:
    listing = screen.listing
    if listing is None or (situation.shows_a_finished_board and not listing.is_plain):
        return
    if entry := entries.open_entry(listing, situation.played):
        why = "as the first that is open and not done" if listing.is_numbered else "as the first choice"
        is_a_level = listing.is_numbered or listing.has_thumbnails
        yield Step(Action.PRESS, why, Pressable(Role.ENTRY, entry.name, entry.box), entry.number if is_a_level else None)
    elif entries.is_all_done(listing, situation.played):
        turns = _press(screen, "to turn the page", Role.ARROW, Role.TRIANGLE, Role.GO_ON)
        yield from (replace(step, is_paging=True) for step in turns)
        whole = listing.entries[0].box.joined(listing.entries[-1].box)
        yield Step(Action.SCROLL, "for more levels", Pressable(Role.ENTRY, SCROLLING, whole), is_paging=True)
        yield Step(Action.FINISH, "every level in its list is done")


def _deals(screen: Screen, situation: Situation, is_new: bool) -> Iterator[Step]:
    """The buttons that deal again. Each would throw away a level that is in play."""
    if situation.board is Board.UNREADABLE and not screen.tells_of_a_win:
        return
    may_erase_progress = situation.has_levels or screen.names_a_level or _has(screen, Role.GO_ON)
    roles = [Role.SHUFFLE] if may_erase_progress else [Role.SHUFFLE, Role.NEW_GAME]
    if not is_new:
        roles += [Role.AGAIN, Role.START]
    is_over = situation.shows_a_finished_board or situation.after is not After.NOTHING
    if is_over and not may_erase_progress:
        roles.append(Role.RESTART)
    for step in _press(screen, "to deal a puzzle", *roles, is_new=is_new):
        is_a_losers = step.button is not None and phrases.found_in(step.button.name, "setback")
        if situation.after is not After.DOUBT or not is_a_losers:  # it may spend a life
            yield step


def _from_rules(screen: Screen) -> Iterator[Step]:
    roles = [Role.ACCEPT, Role.GO_ON, Role.SKIP] if screen.gives_rules else []
    yield from _press(screen, "to leave the rules", Role.UNDERSTOOD, *roles)


def _way_in(screen: Screen, situation: Situation) -> Iterator[Step]:
    yield from _as_taught(screen, situation)
    is_a_title = _has(screen, Role.START, Role.NEW_GAME, Role.TO_LEVELS) or screen.names_a_level or screen.listing
    is_paging = screen.listing is not None and entries.is_all_done(screen.listing, situation.played)
    if is_a_title and not is_paging:
        yield from _press(screen, "to go on from where the game stands", Role.GO_ON)
    if situation.shows_a_finished_board:
        yield from _press(screen, "to deal a puzzle", Role.SHUFFLE)
    yield from _press(screen, "to start the game", Role.START)
    yield from _from_rules(screen)
    if screen.listing is not None and screen.listing.is_numbered and screen.listing.is_plain:
        yield from _from_list(screen, situation)
    if screen.listing is None and not situation.shows_a_finished_board:
        yield from _press(screen, "to start the game", Role.TRIANGLE)
    yield from _deals(screen, situation, is_new=True)
    yield from _from_list(screen, situation)
    yield from _press(screen, "as the first choice", Role.MODE, Role.TO_LEVELS)
    if screen.is_a_dialog or screen.pitch:
        yield from _press(screen, "to close what is in the way", *_CLOSERS)


def _from_result(screen: Screen, situation: Situation) -> Iterator[Step]:
    """A vague label is trusted only on what came with a win. After a loss, Continue may spend a life."""
    is_won = situation.after is After.WIN
    is_suspect = screen.pitch is not None or _has(screen, Role.OFFER, *_CLOSERS)
    if is_won and (screen.tells_of_a_win or not (situation.has_pressed or is_suspect or screen.listing)):
        yield from _press(screen, "to go on", Role.GO_ON, Role.ARROW, Role.TRIANGLE)
        if situation.has_levels:
            yield from _press(screen, "to find the next level", Role.TO_LEVELS)
        yield from _press(screen, "to deal a puzzle", Role.AGAIN)
    if is_won and screen.tells_of_a_win and not screen.pitch and not _has(screen, Role.OFFER):
        yield from _press(screen, "to go on", Role.ACCEPT)


def _way_on(screen: Screen, situation: Situation) -> Iterator[Step]:
    is_strange = not screen.tells_of_a_win and situation.has_pressed
    if is_strange and not screen.listing:
        yield from _press(screen, "to close what is in the way", *_CLOSERS)
    yield from _press(screen, "to go on", Role.NEXT_LEVEL)
    is_a_new_list = screen.listing is not None and not situation.shows_a_finished_board and not screen.tells_of_a_win
    if is_a_new_list:
        yield from _from_list(screen, situation)
    yield from _as_taught(screen, situation)
    yield from _from_result(screen, situation)
    yield from _press(screen, "to find the next level", Role.TO_LEVELS)
    if not screen.pitch:
        yield from _from_rules(screen)
    for step in _press(screen, "to start the level", Role.START, Role.TRIANGLE, Role.MODE):
        is_the_games_own = screen.names_a_level or screen.tells_of_a_win or situation.shows_a_finished_board
        if step.button and (step.button.name in situation.proven or (is_the_games_own and step.button.role is Role.START)):
            yield step
    later = [
        *_press(screen, "to go on", Role.NEXT_LEVEL, is_new=False),
        *(_from_list(screen, situation) if situation.shows_a_finished_board else ()),
        *_deals(screen, situation, is_new=True),
        *_press(screen, "to close what is in the way", *_CLOSERS),
        *_deals(screen, situation, is_new=False),
    ]
    if screen.pitch and not screen.tells_of_a_win:
        yield from _press(screen, "to close the offer", *_CLOSERS, Role.SKIP)
        return
    # A level may yet come by itself, or a better button.
    yield from (step for step in later if situation.has_waited or (step.button and step.button.name in situation.proven))


def _steps(screen: Screen, situation: Situation) -> Iterator[Step]:
    """The best first."""
    has_an_open_level = screen.listing is not None and entries.open_entry(screen.listing, situation.played) is not None
    may_start = situation.after is After.NOTHING and _has(screen, Role.START, Role.TRIANGLE, Role.UNDERSTOOD, Role.ACCEPT)
    if screen.closing_words and not (has_an_open_level or may_start):
        yield Step(Action.FINISH, f"it says {screen.closing_words!r}")
    if _has(screen, Role.REFUSAL):
        yield from _press(screen, "to refuse the offer", Role.REFUSAL, *_CLOSERS)
        return
    is_an_offer = screen.pitch is not None or _has(screen, Role.OFFER)
    if is_an_offer and screen.is_a_dialog and not (screen.tells_of_a_win or screen.listing):
        yield from _press(screen, "to close the offer", *_CLOSERS, Role.SKIP)
    yield from _way_in(screen, situation) if situation.after is After.NOTHING else _way_on(screen, situation)
    if is_an_offer and screen.pitch:
        yield from _press(screen, "to close the offer", *_CLOSERS, Role.SKIP)
    if screen.farewell and situation.has_waited and situation.after is not After.NOTHING:
        yield Step(Action.FINISH, f"it says {screen.farewell!r}")


def _past_a_doubtful_board(screen: Screen, situation: Situation) -> Iterator[Step]:
    """It is played, unless the screen plainly is a menu."""
    has_thumbnails = screen.listing is not None and screen.listing.has_thumbnails
    if has_thumbnails:
        yield from _from_list(screen, situation)
    elif situation.board is Board.DECORATION:
        plain_ways = Role.START, Role.UNDERSTOOD, Role.ACCEPT, Role.GO_ON, Role.TAUGHT, Role.REFUSAL, *_CLOSERS
        yield from (step for step in _steps(screen, situation) if step.button and step.button.role in plain_ways)
    if not (has_thumbnails or (screen.is_a_dialog and screen.pitch and situation.board is Board.DECORATION)):
        yield Step(Action.PLAY)


def _needs_no_search(step: Step, situation: Situation) -> bool:
    """Whether it may be taken though a level might be on screen: it came with the end of the last."""
    button = step.button
    if button is None or not button.is_new or situation.has_pressed or situation.after is After.NOTHING:
        return False
    return button.role in (Role.NEXT_LEVEL, Role.GO_ON) or button.name in situation.proven


def choose(screen: Screen, situation: Situation) -> Step:
    is_in_doubt = situation.board in (Board.SMALL, Board.DECORATION)
    steps = _past_a_doubtful_board(screen, situation) if is_in_doubt else _steps(screen, situation)
    step = next((step for step in steps if step.button is None or step.button.name not in situation.tried), None)
    if situation.board is Board.UNSEARCHED and not (step and _needs_no_search(step, situation)):
        return Step(Action.WAIT)
    if step:
        return step
    return Step(Action.ASK if situation.has_waited else Action.WAIT)
