"""Finding the game on Wayland, where there is a monitor's picture and no list of windows.

It is looked for once. From then on the device holds that part of the monitor, whatever comes up elsewhere.
"""

import contextlib
import time
from collections.abc import Iterator
from typing import NamedTuple

import cv2

from autoplay.core.errors import NoPuzzle
from autoplay.core.geometry import Box, Frame
from autoplay.core.messages import msg
from autoplay.devices import wayland
from autoplay.devices.target import Target
from autoplay.devices.wayland import monitor
from autoplay.devices.wayland.device import Shared
from autoplay.devices.wayland.hand import Hand
from autoplay.player.events import Listener, Note, Working
from autoplay.player.navigation.wait import FIRST_WAIT
from autoplay.player.options import Correction, Options
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Reader, Reading, Refusal
from autoplay.vision import compare, outline, privacy
from autoplay.vision.stillness import is_same

_PAUSE = 0.3  # seconds between rounds; the consent dialog fades within it
_MOST_PUZZLES = 4  # that are looked for in one picture


class Sighted(NamedTuple):
    outline: outline.Outline
    reading: Reading  # in the monitor's pixels


def _puzzles(picture: Frame, read: Reader) -> tuple[list[Sighted], Refusal | None]:
    """A reader gives one at a time, so each window is painted out before the next is looked for."""
    sighted: list[Sighted] = []
    rest = picture
    while len(sighted) < _MOST_PUZZLES:
        found = read(rest)
        if isinstance(found, Refusal):
            return sighted, found
        sighted.append(Sighted(outline.Outline(picture, outline.around(picture, found.box)), found))
        rest = compare.blanked(rest, sighted[-1].outline.box)
    return sighted, None


def choose(picture: Frame, read: Reader) -> Sighted | str:
    """The one puzzle to play, or what to do since there is none. Of two, neither is known to be the one meant."""
    sighted, refusal = _puzzles(picture, read)
    unfinished = [one for one in sighted if not one.reading.finished]
    match unfinished or sighted:
        case [only]:
            return only
        case [one, other, *_]:
            return msg(
                "two puzzles are in sight; hide one, or give --region {one} or --region {other}",
                one=",".join(map(str, one.outline.box.rounded())),
                other=",".join(map(str, other.outline.box.rounded())),
            )
    if refusal and refusal.is_near_miss:
        return msg("it shows {reason}; {advice}", reason=refusal.reason, advice=refusal.advice(picture))
    return msg("bring a level into view there, or give the game's place with --region")


def _search(shared: monitor.Monitor, read: Reader, seconds: float, listener: Listener) -> Sighted:
    deadline = time.monotonic() + seconds
    studied = shared.picture()
    found = choose(studied, read)
    while True:
        if isinstance(found, str):
            if time.monotonic() > deadline:
                raise NoPuzzle(msg("no puzzle to play on the shared monitor: {advice}", advice=found))
            waiting = msg("waiting up to {seconds:g} s for a puzzle: {advice}", seconds=seconds, advice=found)
            listener(Working(waiting, None))
            shared.guard.sleep(_PAUSE)
        picture = shared.picture()
        # Reading takes time, and a window that was still coming or going has another outline by now.
        if isinstance(found, Sighted) and outline.around(picture, found.reading.box) == found.outline.box:
            return found
        if isinstance(found, Sighted) and time.monotonic() > deadline:
            found = msg("the game's window does not keep still; give its place with --region")
        elif isinstance(found, Sighted) or not is_same(studied, picture):
            studied, found = picture, choose(picture, read)


def _region(shared: monitor.Monitor, hand: Hand | None, region: Box) -> Shared:
    """All of it is the game's, on the person's word."""
    return Shared(shared, hand, region, cover=lambda picture: None)


def _as_corrected(shared: monitor.Monitor, hand: Hand | None, correction: Correction, title: str) -> Shared:
    """Its frame came from `capture`. That the game still looks so is for the player to check."""
    picture, seen = shared.picture(), correction.frame
    board = registry.KINDS[correction.puzzle.kind].corrected(seen, correction.puzzle).box
    board = Box(*board.overlap(Box.of(seen)).rounded())
    is_whole = seen.shape == picture.shape
    if is_whole:
        box = outline.around(seen, board)
    else:  # by the board alone, since the rest of the frame may have been painted over
        _, (x, y) = compare.find(*(cv2.cvtColor(part, cv2.COLOR_BGR2GRAY) for part in (picture, board.cut(seen))))
        box = Box.of(seen).shifted((round(x - board.centre[0]), round(y - board.centre[1]))).overlap(Box.of(picture))
    return Shared(shared, hand, box, outline.Outline(picture, box).cover, title, whole=is_whole)


@contextlib.contextmanager
def opened(
    target: Target, read: Reader, options: Options, listener: Listener
) -> Iterator[tuple[Shared, Reading | None]]:
    """The game, and its puzzle if it had to be found."""

    def say(text: str) -> None:
        listener(Note(text))

    if target.window is not None:
        say(msg("Wayland shows no titles, so {title!r} only names the game's profile", title=target.window))
    with monitor.opened(for_input=not options.dry_run, say=say) as shared:
        hand = None if options.dry_run else Hand(shared)
        if hand:
            hand.measure()
        else:
            shared.guard.sleep(_PAUSE)
        if target.region:
            device, reading = _region(shared, hand, target.region), None
        elif options.correction:
            device, reading = _as_corrected(shared, hand, options.correction, target.window or ""), None
        else:
            window, reading = _search(shared, read, options.wait, listener)
            device = Shared(shared, hand, window.box, window.cover, target.window or "")
        with contextlib.closing(device):
            yield device, reading


def capture(target: Target, read: Reader, listener: Listener) -> tuple[Frame, list[str]]:
    """The game's part of the monitor, or all of it if no puzzle is found; and what may have spoiled the frame."""
    with monitor.opened(for_input=False, say=lambda text: listener(Note(text))) as shared:
        shared.guard.sleep(_PAUSE)
        try:
            region = target.region or _search(shared, read, FIRST_WAIT, listener).outline.box
        except NoPuzzle as error:
            return shared.picture().copy(), [str(error)]
        device = _region(shared, None, region)
        return device.grab(), device.hindrances()


def fit_to_save(target: Target, frame: Frame, found: Reading | Refusal) -> Frame:
    """A captured frame, less all that is not the game's, since it may be of the whole monitor."""
    if not (target.is_desktop and target.region is None and wayland.is_session()):
        return frame
    places = [found.box] if isinstance(found, Reading) else found.places if found.is_near_miss else ()
    return privacy.only(frame, outline.around(frame, places[0]) if places else Box(0, 0, 0, 0))
