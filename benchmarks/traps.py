"""The built-in games in a page that loses, covers, shifts and stalls on demand, and keeps the true score.

The tests play each trap, and benchmarks/faults.py plays them at random.
"""

import colorsys
import copy
import enum
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from autoplay.core.geometry import Box, Colour, Frame, Point
from autoplay.demo.blocks import BlockGame
from autoplay.demo.game import Game
from autoplay.demo.strokes import StrokeGame
from autoplay.demo.tiles import TileGame
from autoplay.vision import annotate, layout, words
from autoplay.vision.layout import Layout
from autoplay.vision.words import Words

GRACE = 0.1  # seconds from when a change is painted, in which a player cannot be blamed for a press
_PAGE = Box(0, 0, 520, 820)
_TOP = 60  # where the game's own picture begins
_PANEL: Colour = (85, 68, 51)  # wins and losses come in one colour: only their words differ
_ADVERT: Colour = (204, 119, 34)
_FACE = "(a face)"


class Ending(enum.Enum):
    """What the last move brings."""

    WIN = enum.auto()  # in silence, or with the words as a heading
    WIN_COVER = enum.auto()
    WIN_FILL = enum.auto()  # the blank gets the last number
    WIN_BANNER = enum.auto()  # which pushes the board down
    WIN_ADVERT = enum.auto()  # with the words, for `seconds`
    LOSE_LAST = enum.auto()  # it is refused, under a cover: with the words, or else a sad face
    LOSE_AFTER = enum.auto()  # it is taken, and a cover comes after `seconds`
    LOSE_HEADING = enum.auto()
    REFUSE_LAST = enum.auto()  # each time, with a toast for `seconds`
    REFUSE_BANNER = enum.auto()  # each time, and a banner pushes the board down
    REDEAL_LAST = enum.auto()  # a heading, and another board that is dead
    TAKE_BACK = enum.auto()  # in silence, after `seconds`
    SAME_DEAL = enum.auto()  # the same, to the level's start
    SWAP_LAST = enum.auto()  # it is refused, and another level is dealt in silence
    ADVERT_LAST = enum.auto()  # it is refused each time, under an advert with the words for `seconds`
    WANTS_MORE = enum.auto()  # it is taken, but the game has a line or an exit that it does not show

    @property
    def is_a_win(self) -> bool:
        return self.name.startswith("WIN")


class Trouble(enum.Enum):
    """What strikes in mid-level."""

    NONE = enum.auto()
    ADVERT = enum.auto()  # over the board
    CAMOUFLAGE = enum.auto()  # the same, in the pieces' own colour
    POPUP = enum.auto()  # over a part of it
    BACKDROP = enum.auto()  # that dims the page
    OTHER_TAB = enum.auto()
    SHIFT = enum.auto()  # a scroll, or a banner above
    SLOW_SPELL = enum.auto()


@dataclass(frozen=True)
class Trap:
    ending: Ending = Ending.WIN
    words: str = ""
    seconds: float = 0.9
    undo: int = 1  # gestures that are taken back
    trouble: Trouble = Trouble.NONE
    at: int = 4  # the move that the trouble comes with; 0 is the pointer's first movement
    lasts: float = 6.0
    shift: int = 70
    deaf: bool = False
    lively: bool = False  # the background cycles through colours
    lag: float = 0.03  # from input to paint
    next_after: float = math.inf  # from a win to the next level
    goal: float = 0.0  # for which a won board shows before a cover
    numbered: bool = False  # the heading counts the levels
    counts_to: int | None = None  # the footer counts the moves, out of so many
    footer: str = "Delete my account"
    font: str | None = None  # a file, for words that are not in Latin script


class Lines(StrokeGame):
    """With the looks and controls of other games."""

    by_click = False
    by_release = False  # a line counts when the button is let go on its far end
    offers = False  # the lines that leave the stroke's head light up
    pulse: float | None = None  # how far each undrawn line is ahead of the one before, in radians

    def press(self, at: Point) -> None:
        self._pressed = self.node_at(at)
        if self.by_click and self.at is not None:
            self.go(self.node_at(at))
        elif not self.by_release or self.at is None:
            super().press(at)

    def move(self, at: Point) -> None:
        if not (self.by_click or self.by_release):
            self.go(self.node_at(at))
        self.pointer = at

    def release(self, at: Point) -> None:
        if self.by_release and self._pressed == self.at:
            self.go(self.node_at(at))
        elif not (self.by_click or self.by_release):
            super().release(at)

    def colour(self, index: int) -> Colour:
        line = self.lines[index]
        if line.passes == 1 and self.offers and self.at in (line.a, line.b):
            return 90, 200, 230
        if line.passes == 1 and self.pulse is not None:
            shade = round(150 + 35 * math.sin(5 * self.now + index * self.pulse))
            return shade, shade, shade
        return super().colour(index)


class Page:
    """A Playable. `wins` and `strays` are the truth."""

    def __init__(self, game: Game, trap: Trap) -> None:
        self.game = game
        self.trap = trap
        self.wins = 0
        self.strays = 0
        self.presses = 0
        self.now = 0.0
        self._unpainted: list[tuple[float, Game]] = []  # until when each earlier state is still on screen
        self._painted: tuple[object, Frame] | None = None
        self._changes = 0
        self._timers: list[tuple[float, Callable[[], None]]] = []
        self._new_level()

    def _new_level(self) -> None:
        self._heading = f"Level {self.wins + 1}" if self.trap.numbered else self.game.title
        self._dealt = copy.deepcopy(self.game)
        self._cover: tuple[Box, Colour | None, str] | None = None
        self._shift = 0
        self._changed_at = -math.inf
        self._over = False
        self._filled = False
        self._struck = False
        self._history: list[Game] = []  # the game before each move
        self._first_move = self.game.moves
        self._slow_until = self._locked_until = -math.inf

    def _later(self, seconds: float, act: Callable[[], None]) -> None:
        self._timers.append((self.now + seconds, act))

    def tick(self, now: float) -> None:
        self.now = self.game.now = now
        for timer in [timer for timer in self._timers if timer[0] <= now]:
            self._timers.remove(timer)
            timer[1]()
            self._changes += 1

    @property
    def _offset(self) -> Point:
        return 0, _TOP + self._shift

    @property
    def _board(self) -> Box:
        return self.game.board.grown(14 * self.game.zoom).shifted(self._offset)

    def _put_cover(self, box: Box, colour: Colour | None, text: str, seconds: float = math.inf) -> None:
        self._cover = box, colour, text
        self._changed_at = self.now
        self._later(seconds, lambda: setattr(self, "_cover", None))

    def _put_shift(self) -> None:
        self._shift = self.trap.shift
        self._changed_at = self.now

    def _strike(self) -> None:
        trap, board = self.trap, self._board
        self._struck = True
        match trap.trouble:
            case Trouble.ADVERT:
                self._put_cover(board, _ADVERT, "Install now", trap.lasts)
            case Trouble.CAMOUFLAGE:
                self._put_cover(board, self.game.skin.piece, "Install now", trap.lasts)
            case Trouble.POPUP:
                self._put_cover(Box(board.x, board.y, 0.6 * board.width, 0.6 * board.height), _ADVERT, "Ad", trap.lasts)
            case Trouble.BACKDROP:
                self._put_cover(_PAGE, None, "", trap.lasts)
            case Trouble.OTHER_TAB:
                self._put_cover(_PAGE, (250, 250, 250), "Inbox", trap.lasts)
            case Trouble.SHIFT:
                self._put_shift()
            case Trouble.SLOW_SPELL:
                self._slow_until = self.now + trap.lasts

    def _deal(self) -> None:
        self.game.advance()
        self._unpainted = []
        self._new_level()

    def _take_back(self, before: Game) -> None:
        self.game = copy.deepcopy(before)
        self._over = False
        if isinstance(self.game, StrokeGame):
            self.game.deal()

    def _end(self, before: Game) -> None:
        trap, board = self.trap, self._board
        is_refused = trap.ending in (Ending.REFUSE_LAST, Ending.REFUSE_BANNER, Ending.ADVERT_LAST)
        self._over = not is_refused
        if is_refused or trap.ending is Ending.LOSE_LAST:
            self.game = before
        if trap.ending.is_a_win:
            self.wins += 1
            self._later(trap.next_after, self._deal)
        if trap.ending in (Ending.WIN, Ending.WIN_BANNER, Ending.LOSE_HEADING, Ending.REDEAL_LAST):
            self._heading = trap.words or self._heading
        match trap.ending:
            case Ending.WIN_COVER if trap.goal:
                self._later(trap.goal, lambda: self._put_cover(board, _PANEL, trap.words))
            case Ending.WIN_COVER | Ending.LOSE_LAST:
                self._put_cover(board, _PANEL, trap.words or _FACE)
            case Ending.WIN_ADVERT if trap.goal:
                self._later(trap.goal, lambda: self._put_cover(board, _ADVERT, trap.words, trap.seconds))
            case Ending.WIN_ADVERT | Ending.ADVERT_LAST:
                self._put_cover(board, _ADVERT, trap.words, trap.seconds)
            case Ending.SWAP_LAST:
                self._deal()
            case Ending.SAME_DEAL:
                self._later(trap.seconds, lambda: self._take_back(self._dealt))
            case Ending.WIN_FILL:
                self._filled = True
            case Ending.WIN_BANNER | Ending.REFUSE_BANNER if not self._shift:
                self._put_shift()
            case Ending.LOSE_AFTER:
                self._later(trap.seconds, lambda: self._put_cover(board, _PANEL, trap.words))
            case Ending.REFUSE_LAST:
                toast = Box(board.x, board.y + 0.3 * board.height, board.width, 0.4 * board.height)
                self._put_cover(toast, _PANEL, trap.words, trap.seconds)
            case Ending.REDEAL_LAST:
                self.game.advance()
            case Ending.TAKE_BACK:
                self._later(trap.seconds, lambda: self._take_back(self._history[-trap.undo :][0]))

    def _is_covered(self, at: Point) -> bool:
        return self._cover is not None and self._cover[0].holds(at)

    def _input(self, name: str, at: Point) -> None:
        is_locked = self.now < self._locked_until and name != "release"
        if self._over or self.trap.deaf or is_locked or (self._is_covered(at) and name != "release"):
            return
        before = copy.deepcopy(self.game, {id(self.game.dice): self.game.dice})
        getattr(self.game, name)((at[0], at[1] - self._offset[1]))
        self._unpainted.append((self.now + self.trap.lag, before))
        self._changes += 1
        if self.game.moves > before.moves:
            self._history.append(before)
        if self.game.moves > before.moves and self.now < self._slow_until:
            self._locked_until = self.now + 0.25
        if self.game.wins > before.wins:
            self._end(before)
        elif not self._struck and self.game.moves - self._first_move >= max(1, self.trap.at):
            self._strike()

    def press(self, at: Point) -> None:
        self.presses += 1
        is_late = self.now > self._changed_at + GRACE
        self.strays += is_late and (self._is_covered(at) or not self._board.holds(at))
        self._input("press", at)

    def move(self, at: Point) -> None:
        if not self._struck and self.trap.at == 0:
            self._strike()
        self._input("move", at)

    def release(self, at: Point) -> None:
        self._input("release", at)

    def key(self, name: str) -> None:
        """Keys do nothing in these games, but on another tab they might."""
        self.strays += self._cover is not None and self.now > self._changed_at + GRACE

    def _write(self, frame: Frame, text: str, centre: Point, colour: Colour) -> None:
        if "\n" in text:
            for index, line in enumerate(text.splitlines()):
                self._write(frame, line, (centre[0], centre[1] + 56 * (index - text.count("\n") / 2)), colour)
            return
        if text == _FACE:
            annotate.dot(frame, centre, 70, (50, 200, 255))
            for place in ((-25, -20), (25, -20), (-20, 35), (0, 25), (20, 35)):
                annotate.dot(frame, np.add(centre, place), 9, _PANEL)
            return
        if self.trap.font is None:
            annotate.text(frame, text, centre, 28, colour)
            return
        image = Image.fromarray(frame)
        ImageDraw.Draw(image).text(centre, text, colour, ImageFont.truetype(self.trap.font, 30), anchor="mm")
        frame[:] = np.asarray(image)

    def _background(self) -> Colour:
        if not self.trap.lively:
            return self.game.skin.card
        lightness = 0.88 if sum(self.game.skin.card) > 380 else 0.16
        red, green, blue = (round(255 * part) for part in colorsys.hls_to_rgb(self.now / 6 % 1, lightness, 0.7))
        return blue, green, red

    def _paint(self, game: Game) -> Frame:
        skin = game.skin
        frame = np.empty((round(_PAGE.height), round(_PAGE.width), 3), np.uint8)
        frame[:] = np.tile(np.array(skin.page, np.uint8), (frame.shape[1], 1))
        annotate.slab(frame, self._board, 4, self._background())
        game.draw(frame[round(self._offset[1]) :])
        if self._filled and isinstance(game, TileGame):
            pitch = game.board.width / game.side
            last = Box(game.board.x + game.gap[0] * pitch, game.board.y + game.gap[1] * pitch, pitch, pitch)
            last = last.grown(-4 * game.zoom).shifted(self._offset)
            annotate.slab(frame, last, pitch / 9, skin.done)
            game.label(frame, game.side**2, last)
        middle = _PAGE.centre[0]
        self._write(frame, self._heading, (middle, self._board.y - 40), skin.text)
        count = f"{game.moves - self._first_move}/{self.trap.counts_to}"
        footer = count if self.trap.counts_to else self.trap.footer
        annotate.text(frame, footer, (middle, self._board.y + self._board.height + 30), 20, skin.text)
        if self._cover:
            box, colour, text = self._cover
            box.cut(frame)[:] = box.cut(frame) // 2 if colour is None else colour
            if text:
                self._write(frame, text, box.centre, annotate.WHITE if sum(colour or ()) < 600 else (0, 0, 0))
        return frame

    def render(self) -> Frame:
        self._unpainted = [state for state in self._unpainted if state[0] > self.now]
        game = self._unpainted[0][1] if self._unpainted else self.game
        game.now = self.now - self.trap.lag
        glides = game.gliding.values() if isinstance(game, TileGame | BlockGame) else ()
        is_gliding = any(game.now - since < 0.1 for _, since in glides)
        is_moving = self.trap.lively or is_gliding or getattr(game, "pulse", None) is not None
        state = self._changes, len(self._unpainted), self._cover, int(60 * self.now) if is_moving else None
        if self._painted is None or self._painted[0] != state:
            self._painted = state, self._paint(game)
            self._painted[1].flags.writeable = False  # all looks share it
        game.now = self.now
        return self._painted[1].view()


class WordsAtOnce:
    """A WordReader for a simulated clock, on which reading takes no time. It uses the real OCR."""

    def __init__(self) -> None:
        self._known: dict[int, list[Words]] = {}
        self._layouts: dict[int, Layout] = {}

    def survey(self, frame: Frame, part: Box) -> Future[Layout]:
        picture = part.cut(frame)
        key = hash((picture.shape, picture.tobytes()))
        if key not in self._layouts:
            self._layouts[key] = layout.read(picture)
        answer: Future[Layout] = Future()
        answer.set_result(self._layouts[key].shifted(part[:2]))
        return answer

    def submit(self, frame: Frame, boxes: Sequence[Box]) -> Future[list[Words]]:
        found = []
        for box in boxes:
            picture = box.cut(frame)
            key = hash((picture.shape, picture.tobytes()))
            if key not in self._known:
                self._known[key] = words.read(picture)
            found += [Words(line.text, line.box.shifted((box.x, box.y))) for line in self._known[key]]
        answer: Future[list[Words]] = Future()
        answer.set_result(found)
        return answer
