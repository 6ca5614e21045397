"""What kind of screen this is, and what is done about it. It is pure: no clock, no device and no frame."""

import enum
from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

from autoplay.core.geometry import Box
from autoplay.core.messages import msg
from autoplay.player.navigation import entries
from autoplay.player.navigation.entries import Listing
from autoplay.player.navigation.facts import After, Board, Pressable, Screen, Situation
from autoplay.player.navigation.labels import Role
from autoplay.vision.text import phrases


class Kind(enum.Enum):
    END = enum.auto()
    OFFER = enum.auto()  # or an advert, a reward or a rating
    LIST = enum.auto()
    TITLE = enum.auto()  # or whatever else comes before the first level
    RESULT = enum.auto()  # or whatever else comes after one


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
    entry: int | None = None  # its number, if the button is a level in a list
    is_paging: bool = False


Steps = Iterator[Step]  # the best first
_CLOSERS = Role.CLOSE, Role.CROSS
_WAYS_IN = Role.START, Role.TRIANGLE, Role.SHUFFLE, Role.NEW_GAME, Role.MODE, Role.UNDERSTOOD
_WAYS_ON = Role.GO_ON, Role.ARROW, Role.TRIANGLE, Role.AGAIN, Role.TO_LEVELS
_TO_DEAL = msg("to deal a puzzle")


def _listing(screen: Screen, situation: Situation) -> Listing | None:
    """A solved board is numbers in their order too."""
    listing, place = screen.listing, situation.place
    if listing is None or listing.has_marks:
        return listing
    is_in_its_place = place is not None and place.grown(place.width / 10).holds(listing.box.centre)
    is_the_board = situation.board is Board.FINISHED and is_in_its_place
    is_out_of_the_blue = situation.after is not After.NOTHING and not (listing.is_plain or situation.has_levels)
    return None if is_the_board or is_out_of_the_blue else listing


def _is_an_offer(screen: Screen) -> bool:
    if screen.has(Role.REFUSAL):
        return True
    if screen.tells_of_a_win or screen.listing:
        return False
    if screen.is_a_dialog and screen.has(*_CLOSERS) and (screen.pitch or screen.has(Role.OFFER)):
        return True
    return screen.pitch is not None and not screen.has(Role.NEXT_LEVEL, *_WAYS_IN)


def kind_of(screen: Screen, situation: Situation) -> Kind:
    listing = _listing(screen, situation)
    is_first = situation.after is After.NOTHING
    has_an_open_level = listing is not None and entries.open_entry(listing, situation.played) is not None
    has_a_way_in = is_first and screen.has(Role.ACCEPT, Role.GO_ON, Role.TO_LEVELS, *_WAYS_IN)
    if screen.closing_words and not (has_an_open_level or has_a_way_in or screen.has(Role.NEXT_LEVEL)):
        return Kind.END
    if _is_an_offer(screen):
        return Kind.OFFER
    if is_first:
        return Kind.TITLE
    is_a_list = listing is not None and listing.is_new and not screen.tells_of_a_win
    return Kind.LIST if is_a_list else Kind.RESULT


def _press(screen: Screen, why: str, *roles: Role, is_new: bool = True) -> Steps:
    """Of several choices, the first. Of two with one label, the one that has a face: a heading may say the same."""
    for role in roles:
        fitting = [button for button in screen.buttons if button.role is role and button.is_new is is_new]
        if role is Role.MODE:
            fitting.sort(key=lambda button: (round(button.box.y / (2 * button.box.height)), button.box.x))
        else:
            fitting.sort(key=lambda button: (not button.has_a_face, -button.box.height // 8, -button.box.y))
        yield from (Step(Action.PRESS, why, button) for button in fitting[:1])


def _as_taught(screen: Screen, situation: Situation) -> Steps:
    """An offer's Continue may look just like the one that was shown."""
    taught = situation.taught
    offers = [button.box.grown(button.box.height) for button in screen.buttons if button.role is Role.OFFER]
    if taught and not any(offer.holds(taught.box.centre) for offer in offers):
        yield Step(Action.PRESS, button=taught)


def _from_offer(screen: Screen, situation: Situation) -> Steps:
    yield from _press(screen, msg("to refuse the offer"), Role.REFUSAL, *_CLOSERS, Role.SKIP)
    yield from _as_taught(screen, situation)


def _from_list(screen: Screen, situation: Situation) -> Steps:
    listing = _listing(screen, situation)
    if listing is None:
        return
    if entry := entries.open_entry(listing, situation.played):
        why = msg("as the first that is open and not done") if listing.is_numbered else msg("as the first choice")
        number = entry.number if listing.is_numbered or listing.has_thumbnails else None
        yield Step(Action.PRESS, why, Pressable(Role.ENTRY, entry.name, entry.box), number)
    elif entries.is_all_done(listing, situation.played):
        turns = _press(screen, msg("to turn the page"), Role.ARROW, Role.TRIANGLE, Role.GO_ON)
        yield from (replace(step, is_paging=True) for step in turns)
        yield Step(
            Action.SCROLL, msg("for more levels"), Pressable(Role.ENTRY, msg("the list"), listing.box), is_paging=True
        )
        if situation.played is not None or not listing.may_be_rated:
            yield Step(Action.FINISH, msg("every level in its list is done"))


def _deals(screen: Screen, situation: Situation, is_new: bool = True) -> Steps:
    """Each would throw away a level that is in play."""
    came_with_the_end = is_new and situation.after is not After.NOTHING and not situation.has_pressed
    if situation.board is Board.UNREADABLE and not came_with_the_end:
        return
    new_names = [button.name for button in screen.buttons if button.is_new]
    has_a_saved_game = any(phrases.found_in(name, "go_on", "saved") for name in new_names)
    may_erase_progress = situation.has_levels or situation.goes_on or screen.names_a_level or has_a_saved_game
    roles = [Role.SHUFFLE] if may_erase_progress else [Role.SHUFFLE, Role.NEW_GAME]
    if not is_new:
        roles += [Role.AGAIN, Role.START]
    elif situation.after is After.NOTHING and situation.board is Board.FINISHED:
        roles.append(Role.AGAIN)
    if not may_erase_progress and (situation.board is Board.FINISHED or situation.after is not After.NOTHING):
        roles.append(Role.RESTART)
    yield from (step for step in _press(screen, _TO_DEAL, *roles, is_new=is_new) if _is_a_safe_deal(step, situation))


def _is_a_safe_deal(step: Step, situation: Situation) -> bool:
    assert step.button
    if step.button.role is Role.START:  # it may be that of another game on the page
        return situation.has_pressed or step.button.key in situation.proven
    may_spend_a_life = situation.after is After.DOUBT and phrases.found_in(step.button.name, "setback")
    return not (may_spend_a_life or phrases.found_in(step.button.name, "start_over"))


def _from_rules(screen: Screen) -> Steps:
    roles = [Role.ACCEPT, Role.GO_ON, Role.SKIP] if screen.gives_rules else []
    yield from _press(screen, msg("to leave the rules"), Role.UNDERSTOOD, *roles)


def _from_title(screen: Screen, situation: Situation) -> Steps:
    listing = _listing(screen, situation)
    has_numbered_levels = listing is not None and listing.is_numbered and (listing.is_plain or listing.has_marks)
    if not has_numbered_levels:
        yield from _as_taught(screen, situation)
    has_a_games_buttons = screen.has(Role.START, Role.NEW_GAME, Role.TO_LEVELS)
    if (has_a_games_buttons or screen.names_a_level or screen.speaks_of_a_game) and not listing:
        yield from _press(screen, msg("to go on from where the game stands"), Role.GO_ON)
    if situation.board is Board.FINISHED:
        yield from _press(screen, _TO_DEAL, Role.SHUFFLE)
    yield from _press(screen, msg("to start the game"), Role.START)
    yield from _from_rules(screen)
    if situation.has_pressed and sum(button.has_a_face for button in screen.buttons) == 1:
        yield from _press(screen, msg("to go on"), Role.ACCEPT)
    if has_numbered_levels:
        yield from _from_list(screen, situation)
        return
    if situation.board is not Board.FINISHED:
        yield from _press(screen, msg("to start the game"), Role.TRIANGLE)
    yield from _deals(screen, situation)
    if listing and (listing.is_plain or situation.has_waited):  # bare numbers may be a board that is being dealt
        yield from _from_list(screen, situation)
    yield from _press(screen, msg("as the first choice"), Role.MODE, Role.TO_LEVELS)
    if screen.is_a_dialog or screen.pitch or screen.gives_rules or screen.has(Role.LURE):
        yield from _press(screen, msg("to close what is in the way"), *_CLOSERS)
    if situation.board is Board.NONE and situation.has_waited and not screen.has(*_CLOSERS):
        yield from _press(screen, msg("to start the game"), Role.LURE)
    if situation.board is Board.FINISHED and situation.place and situation.has_waited:
        page = Pressable(Role.ENTRY, msg("the page"), situation.place)
        yield Step(Action.SCROLL, msg("for a button under the board"), page, is_paging=True)


def _by_vague_labels(screen: Screen, situation: Situation) -> Steps:
    """They are trusted only on what came with a win. After a loss, Continue may spend a life."""
    is_selling = screen.pitch is not None or screen.has(Role.OFFER)
    came_with_the_win = not (situation.has_pressed or is_selling or screen.has(*_CLOSERS))
    if situation.after is not After.WIN or not (screen.tells_of_a_win or came_with_the_win):
        return
    yield from _press(screen, msg("to go on"), Role.GO_ON, Role.ARROW, Role.TRIANGLE)
    if situation.has_levels:
        yield from _press(screen, msg("to find the next level"), Role.TO_LEVELS)
    yield from _press(screen, _TO_DEAL, Role.AGAIN)
    if screen.tells_of_a_win and not is_selling:
        yield from _press(screen, msg("to go on"), Role.ACCEPT)


def _starts(screen: Screen, situation: Situation) -> Steps:
    """Adverts have a Play too, so the screen must show itself to be the game's."""
    is_the_games_own = screen.names_a_level or screen.tells_of_a_win or situation.board is Board.FINISHED
    for step in _press(screen, msg("to start the level"), Role.START, Role.TRIANGLE, Role.MODE):
        assert step.button
        if step.button.key in situation.proven or (is_the_games_own and step.button.role is Role.START):
            yield step


def _last_resorts(screen: Screen, situation: Situation) -> Steps:
    yield from _press(screen, msg("to go on"), Role.NEXT_LEVEL, is_new=False)
    if screen.listing and screen.listing.is_numbered and (screen.listing.is_plain or screen.listing.has_marks):
        yield from _from_list(screen, situation)
    if screen.farewell:
        yield Step(Action.FINISH, msg("it says {words!r}", words=screen.farewell))
    yield from _deals(screen, situation)
    yield from _press(screen, msg("to close what is in the way"), *_CLOSERS)
    yield from _deals(screen, situation, is_new=False)
    yield from _press(screen, msg("to start again from there"), Role.TO_MENU, *[Role.BACK] * situation.has_levels)


def _from_result(screen: Screen, situation: Situation) -> Steps:
    if situation.has_pressed and not screen.tells_of_a_win:
        yield from _press(screen, msg("to close what is in the way"), *_CLOSERS)
    yield from _press(screen, msg("to go on"), Role.NEXT_LEVEL)
    yield from _as_taught(screen, situation)
    yield from _by_vague_labels(screen, situation)
    yield from _press(screen, msg("to find the next level"), Role.TO_LEVELS)
    if screen.pitch:
        yield from _from_offer(screen, situation)
    else:
        yield from _from_rules(screen)
    yield from _starts(screen, situation)
    for step in _last_resorts(screen, situation):  # a level may yet come by itself, or a better button
        if situation.has_waited or (step.button and step.button.key in situation.proven):
            yield step


def _steps(screen: Screen, situation: Situation) -> Steps:
    if situation.board is Board.SHUFFLING:
        yield from _press(screen, msg("to end the shuffle"), Role.STOP)
        return
    match kind_of(screen, situation):
        case Kind.END:
            yield Step(Action.FINISH, msg("it says {words!r}", words=screen.closing_words))
        case Kind.OFFER:
            yield from _from_offer(screen, situation)
        case Kind.LIST:
            yield from _press(screen, msg("to go on"), Role.NEXT_LEVEL)
            yield from _starts(screen, situation)
            yield from _from_list(screen, situation)
            yield from _as_taught(screen, situation)
        case Kind.TITLE:
            yield from _from_title(screen, situation)
        case Kind.RESULT:
            yield from _from_result(screen, situation)


def _is_the_list_itself(listing: Listing, reading: Box | None) -> bool:
    """Whether the reading is of the list, or of one of its thumbnails."""
    shared = listing.box.overlap(reading).area / min(listing.box.area, reading.area) if reading else 0
    return listing.has_thumbnails or (shared > 0.5 and listing.is_numbered and (listing.is_plain or listing.has_marks))


def _past_a_doubtful_board(screen: Screen, situation: Situation) -> Steps:
    """It is played, unless the screen plainly is a menu."""
    if screen.listing and _is_the_list_itself(screen.listing, situation.place):
        yield from _from_list(screen, situation)
        return
    if screen.tells_of_a_win:
        yield from _steps(screen, situation)
    elif situation.board is Board.DECORATION:
        plain_ways = Role.START, Role.UNDERSTOOD, Role.ACCEPT, Role.GO_ON, Role.TAUGHT, Role.REFUSAL, *_CLOSERS
        yield from (step for step in _steps(screen, situation) if step.button and step.button.role in plain_ways)
        if screen.is_a_dialog and kind_of(screen, situation) is Kind.OFFER:
            return
    yield Step(Action.PLAY)


def _needs_no_search(step: Step, situation: Situation) -> bool:
    """Whether it may be taken though a level might be on screen: it came with the end of the last."""
    button = step.button
    if button is None or not button.is_new or situation.has_pressed or situation.after is After.NOTHING:
        return False
    return button.role in (Role.NEXT_LEVEL, Role.GO_ON) or button.key in situation.proven


def choose(screen: Screen, situation: Situation) -> Step:
    is_in_doubt = situation.board in (Board.LIST, Board.DECORATION)
    steps = _past_a_doubtful_board(screen, situation) if is_in_doubt else _steps(screen, situation)
    step = next((step for step in steps if step.button is None or step.button.key not in situation.tried), None)
    if situation.board is Board.SHUFFLING:
        return step or Step(Action.WAIT)
    if situation.board is Board.UNSEARCHED and not (step and _needs_no_search(step, situation)):
        return Step(Action.WAIT)
    return step or Step(Action.ASK if situation.has_waited else Action.WAIT)


def winners_button(screen: Screen, proven: Set[str]) -> Pressable | None:
    """Next level; or beside words of a win, a button that has led on from a win before."""
    if screen.tells_of_a_loss or _is_an_offer(screen):
        return None
    for button in screen.buttons:
        is_known = screen.tells_of_a_win and button.key in proven and button.role in _WAYS_ON
        if button.is_new and (button.role is Role.NEXT_LEVEL or is_known):
            return button
    return None
