"""The loop: look, decide, and tell the listeners whenever the advice changes."""

from collections.abc import Hashable, Sequence
from typing import Any

from autoplay.core.geometry import Frame
from autoplay.core.messages import msg
from autoplay.devices import Clock, Device
from autoplay.player.events import Advice, Found, Hinted, Listener, Working
from autoplay.player.game import Game
from autoplay.player.hints.decide import decide
from autoplay.player.hints.routes import Routes, Way, cues
from autoplay.player.hints.watch import Sight, Watch
from autoplay.player.navigation.wait import FIRST_WAIT
from autoplay.player.options import Options
from autoplay.player.screen.corrected import Corrected
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.board import Board
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.vision.word_process import NoWords

PAUSE = 0.04  # seconds between looks: a person makes a few moves a second at most
_MOST_POSITIONS = 4  # that are each searched, to see whether all are dead ends


def _unseen(text: str) -> Hinted:
    return Hinted(Advice.UNSEEN, text, [], None, None, 0.0)


def _why_unseen(sight: Sight) -> str:
    if sight.positions:
        return msg("it cannot be told where the stroke stands; draw on, or start the level again")
    if sight.is_arriving:
        return msg("reading the level")
    if sight.board:
        return msg("the position cannot be made out; bring the board into plain view, or start the level again")
    return msg("no puzzle is in plain view; open a level, or start it again if it is half played")


def _hint(advice: Advice, board: Board[Any, Any], position: Hashable, way: Way) -> Hinted:
    ahead = list(cues(board, position, way.moves))
    if advice is Advice.DONE:
        text: str = msg("the goal shows; no move is left")
    else:
        text = ahead[0].words if ahead else way.reason
    return Hinted(advice, text, [cue.course for cue in ahead], board.as_it_stands(position), board.box, board.unit)


class Adviser:
    def __init__(
        self, device: Device, clock: Clock, options: Options, profile: Profile, listeners: Sequence[Listener]
    ) -> None:
        self._options = options
        self._profile = profile
        self._game = Game(device, clock, self._read, NoWords(), listeners)
        self._watch = Watch(self._game, lambda: self._withdraw(msg("reading the level")))
        self._routes = self._new_routes()
        self._clock = clock
        self._corrected = Corrected(options.correction, options.goal) if options.correction else None
        self._levels = 0
        self._said: Hinted | None = None
        self._said_of: object = None  # the positions, and the board's place
        self._clear_at = clock.now()  # when the position could last be told

    def _read(self, frame: Frame) -> Reading | Refusal:
        """A near tie stays a refusal: only pressing could settle it."""
        if corrected := self._corrected and self._corrected.read(frame):
            return corrected
        return self._profile.read(frame, registry.named(self._options.kind), self._options.goal)

    def _say(self, hint: Hinted) -> None:
        self._said_of = None
        if hint != self._said:
            self._said = hint
            self._game.emit(hint)

    def _withdraw(self, why: str) -> None:
        """Before work that may take a while. The arrows on show are wrong by then."""
        if self._said and self._said.advice is Advice.MOVE:
            self._say(_unseen(why))

    def _new_routes(self) -> Routes:
        return Routes(lambda: self._withdraw(msg("working out a new route")))

    def _advise(self, sight: Sight) -> None:
        board, positions = sight.board, sight.positions
        about = board and (positions, board.box)
        if len(positions) == 1:
            self._clear_at = self._game.now()
        if positions and about == self._said_of:
            return
        ways = (
            [self._routes.way(board, one) for one in positions] if board and len(positions) <= _MOST_POSITIONS else []
        )
        last = self._said.advice if self._said else None
        advice = decide([way.prospect for way in ways], self._game.now() - self._clear_at, last)
        if advice is None:
            return
        if board is None or (advice is Advice.UNSEEN and len(ways) != 1):
            self._say(_unseen(_why_unseen(sight)))
        else:
            self._routes.advise(positions[0], ways[0])
            self._say(_hint(advice, board, positions[0], ways[0]))
        self._said_of = about

    def look(self) -> None:
        if self._corrected and not self._levels:
            reading, frame = self._corrected.await_level(self._game.device, self._clock, FIRST_WAIT)
            sight = self._watch.begin(reading, frame)
        else:
            frame = self._game.device.grab()
            sight = self._watch.see(frame)
        if sight.is_read_anew:
            self._routes, self._said_of = self._new_routes(), None
        if sight.dealt:
            self._levels += 1
            registry.expect(sight.dealt)
            self._game.emit(Found(self._levels, sight.dealt, self._game.picture(frame, sight.dealt.box)))
        self._advise(sight)

    def run(self) -> None:
        """Until it is interrupted."""
        self._game.emit(Working(msg("watching the game; no input is sent"), None))
        while True:
            self.look()
            self._game.sleep(PAUSE)
