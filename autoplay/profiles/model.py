"""What a profile holds."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationInfo, field_validator

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Frame
from autoplay.core.gestures import Gesture, Key, Tap
from autoplay.core.messages import msg
from autoplay.puzzles import registry
from autoplay.puzzles.kind import Kind, Settings
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.storage import pictures

FORMAT = 3
BUTTON_HOLD = 0.06  # as long as a person's press, which every button is built for


def action(text: str) -> Gesture | float:
    """'click:X,Y' or 'key:K' -> its gesture; 'wait:S' -> seconds."""
    verb, _, what = text.strip().partition(":")
    with contextlib.suppress(ValueError):
        if verb == "click":
            x, y = map(int, what.split(","))
            if min(x, y) >= 0:
                return Tap((x, y), BUTTON_HOLD, on_dialog=True)
        if verb == "key" and what:
            return Key(what, BUTTON_HOLD)
        if verb == "wait" and 0 <= float(what) <= 600:
            return float(what)
    raise BadInput(
        msg(
            "{text!r} is not an action; write click:X,Y (pixels from the window's corner), key:NAME or wait:SECONDS",
            text=text,
        )
    )


def _checked(text: str) -> str:
    action(text)
    return text


Action = Annotated[str, AfterValidator(_checked)]
Palette = Annotated[str, Field(pattern=r"^(#[0-9a-fA-F]{6} *)+$")]


class Button(Settings):
    """A place that the user clicked to get a level, and how it looked."""

    at: tuple[int, int]  # in the window
    spot: tuple[int, int]  # in the picture
    window_size: tuple[int, int]
    picture: pictures.Picture


class Profile(Settings):
    format: int = FORMAT
    window: str | None = None  # a pattern for the whole title
    colours: list[Palette] = []  # with none, the title alone decides
    kind: str | None = None
    control: str | None = None
    goal: str | None = None
    runs: bool | None = None
    pace: float | None = Field(default=None, ge=0, le=10)
    next: list[Action] = []
    reset: list[Action] = []
    look: Any = None  # the kind's calibration, under its name in the file
    buttons: list[Button] = []
    way_in: list[Button] = []  # those that lead to the first level

    @field_validator("kind")
    @classmethod
    def _known_kind(cls, kind: str | None) -> str | None:
        registry.named(kind)
        return kind

    @field_validator("control")
    @classmethod
    def _known_control(cls, control: str | None, info: ValidationInfo) -> str | None:
        known = list(dict.fromkeys(way.name for kind in registry.named(info.data.get("kind")) for way in kind.controls))
        if control not in (None, *known):
            raise ValueError(msg("{control!r} is not one of {known}", control=control, known=", ".join(known)))
        return control

    @field_validator("goal")
    @classmethod
    def _known_goal(cls, goal: str | None) -> str | None:
        registry.check_goal(goal)
        return goal

    def read(self, frame: Frame, kinds: Sequence[Kind], goal: str | None = None) -> Reading | Refusal:
        """With its calibration, and with its goal unless another is given."""
        return registry.aim(registry.read(frame, kinds, self.calibrations), goal or self.goal)

    def become(self, kind: str) -> None:
        if self.kind != kind:
            self.control = None  # each kind has its own
            self.kind = kind

    @property
    def calibrations(self) -> dict[str, Any]:
        return {self.kind: self.look} if self.kind and self.look else {}
