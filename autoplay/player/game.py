"""The game as the player has it: frames and readings in, gestures out, and the time."""

import math
from collections.abc import Sequence
from concurrent.futures import Future

from autoplay import profiles
from autoplay.core.geometry import Box, Frame
from autoplay.core.gestures import Drag, Gesture, Hover, Input
from autoplay.devices import Clock, Device, UserClick
from autoplay.player.events import Event, Listener, Note
from autoplay.puzzles.reading import Reader, Reading, Refusal
from autoplay.vision import privacy
from autoplay.vision.word_process import Answer, WordReader

# Seconds.
POLL = 0.006  # between frames while an answer is awaited: well under one frame of the game's
ANSWER = 0.7  # for a game to show a move, until its own lag is known
AFTER_PRESS = 0.3  # for a game to answer a button
DIALOG = 4.0  # for someone to close a dialog that holds the page up


class Game:
    def __init__(
        self, device: Device, clock: Clock, read: Reader, words: WordReader, listeners: Sequence[Listener]
    ) -> None:
        self.device = device
        self.words = words
        self.now = clock.now
        self.has_pointer = False  # a movement of the user's then stops the run
        self.holding = False  # the button is down, in mid-drag
        self.acted_at = -math.inf
        self._clock = clock
        self._listeners = listeners
        self._clicks: list[UserClick] = []
        self._said: set[str] = set()
        self._notices: list[str] = []
        self._read = read
        self._last_read: tuple[Frame, Reading | Refusal] | None = None

    def sleep(self, seconds: float) -> None:
        self._clock.sleep(max(0, seconds))

    def emit(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)

    def say(self, text: str) -> None:
        self.emit(Note(text))

    def say_once(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self.say(text)

    def read(self, frame: Frame) -> Reading | Refusal:
        """Several watchers may ask about one frame, and reading is slow."""
        if self._last_read is None or self._last_read[0] is not frame:
            self._last_read = frame, self._read(frame)
        return self._last_read[1]

    @property
    def last_read(self) -> Frame | None:
        return self._last_read[0] if self._last_read else None

    def picture(self, frame: Frame, board: Box | None) -> Frame:
        """The last frame grabbed, fit to be saved: less other windows, and a browser's bars."""
        frame = self.device.redact(frame, board.centre if board else None)
        return privacy.without_bars(frame, board) if self.device.abilities.shows_bars else frame

    def page(self, frame: Frame) -> Frame:
        """Less a browser's bars, whose crosses and arrows are not the game's."""
        return privacy.page(frame) if self.device.abilities.shows_bars else frame

    def wait_for(self, job: Future[Answer]) -> Answer | None:
        """Of the word reader. None if it does not work."""
        while not job.done():
            self.sleep(POLL)
        return None if job.exception() else job.result()

    def user_clicks(self) -> list[UserClick]:
        """Those since they were last forgotten."""
        self._clicks += self.device.user_clicks()
        return self._clicks

    def notices(self) -> list[str]:
        """The lines that the game has shown outside its frames, since they were last forgotten."""
        self._notices += [line for notice in self.device.notices() for line in notice.splitlines()]
        return self._notices

    def forget(self) -> None:
        """The notices and the user's clicks so far. They are no answer to what comes next."""
        self.notices().clear()
        self.user_clicks().clear()

    def take_pointer(self) -> None:
        """Waits for the user's hand to rest, so look at the screen afterwards."""
        if not self.has_pointer:
            self.device.claim(True)
            self.has_pointer = True

    def wait_for_hand(self) -> None:
        """As `take_pointer`, for a press between levels, when the pointer stays the user's."""
        self.device.claim(True)
        self.device.claim(False)

    def let_go(self) -> None:
        """Release the button. The pointer is the user's until it is taken again."""
        if self.has_pointer:
            self.device.claim(False)
        self.has_pointer = False
        self.holding = False

    def possible(self, gestures: Sequence[Gesture]) -> list[Gesture]:
        """Less any hovering, which a finger cannot do."""
        hovers = Input.HOVER in self.device.abilities.inputs
        return [gesture for gesture in gestures if hovers or not isinstance(gesture, Hover)]

    def perform(self, gestures: Sequence[Gesture]) -> None:
        for gesture in self.possible(gestures):
            self.holding = False  # a gesture that fails lets go
            self.device.perform(gesture)
            self.holding = isinstance(gesture, Drag) and not gesture.lift
            self.acted_at = self.now()

    def perform_actions(self, actions: Sequence[str]) -> None:
        """Those that the user wrote, as for --next and --reset."""
        for step in map(profiles.action, actions):
            if isinstance(step, float):
                self.sleep(step)
            else:
                self.device.grab()
                self.perform([step])
                self.sleep(AFTER_PRESS)
