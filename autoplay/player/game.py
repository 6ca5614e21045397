"""The game as the player has it: frames and readings in, gestures out, and the time."""

import math
from collections.abc import Sequence

from autoplay import profiles
from autoplay.devices import Clock, Device
from autoplay.geometry import Frame
from autoplay.gestures import Drag, Gesture, Hover, Input
from autoplay.player.events import Listener, Note
from autoplay.puzzles.reading import Reader, Reading, Refusal
from autoplay.vision.word_process import WordReader

GLANCE = 0.006  # seconds between looks while an answer is awaited: well under one frame of the game's
_AFTER_ACTION = 0.3


class Game:
    def __init__(self, device: Device, clock: Clock, read: Reader, words: WordReader, emit: Listener) -> None:
        self.device = device
        self.words = words
        self.emit = emit
        self.now = clock.now
        self.has_pointer = False  # a movement of the user's then stops the run
        self.holding = False  # the button is down, in mid-drag
        self.acted_at = -math.inf
        self._clock = clock
        self._said: set[str] = set()
        self._notices: list[str] = []
        self._read = read
        self._last_read: tuple[Frame, Reading | Refusal] | None = None

    def sleep(self, seconds: float) -> None:
        self._clock.sleep(max(0, seconds))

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

    def notices(self) -> list[str]:
        """The lines that the game has shown outside its frames, since they were last forgotten."""
        self._notices += [line for notice in self.device.notices() for line in notice.splitlines()]
        return self._notices

    def forget_notices(self) -> None:
        self.notices().clear()

    def take_pointer(self) -> None:
        """Waits for the user's hand to rest, so look at the screen afterwards."""
        if not self.has_pointer:
            self.device.claim(True)
            self.has_pointer = True
            self.device.user_clicks()  # the level goes on, so these did not bring the next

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
                self.sleep(_AFTER_ACTION)
