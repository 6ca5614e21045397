"""How a game takes input: learned in play, and kept in its profile."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from autoplay.core.gestures import Input
from autoplay.core.messages import joined, msg
from autoplay.player.level.pace import Pacer
from autoplay.player.options import Options
from autoplay.profiles import Profile
from autoplay.puzzles.board import Control
from autoplay.puzzles.kind import Kind

_PROVED = 3  # moves; one or two may land by the way, as when a press made for another control picks a tile


@dataclass
class Habits:
    """None is not yet known. What the user gave is never unlearned, and never saved."""

    choices: tuple[Control, ...]  # those that the kind has and the device can make
    control: Control | None = None
    control_given: bool = False
    landed: int = 0  # moves that this control has been seen to make in this run
    runs: bool | None = None  # whether one gesture may cover several moves
    runs_given: bool = False
    pacer: Pacer = field(default_factory=Pacer)
    has_hover_effect: bool = False  # that has passed for a move; so each is checked with the pointer off it
    lag: float = 0.0  # seconds that the picture has lately taken to answer a move

    @classmethod
    def starting(
        cls, kind: Kind, inputs: Input, options: Options, profile: Profile, say: Callable[[str], None]
    ) -> Habits:
        """From the flags, and else from the profile."""
        saved = profile if profile.kind in (None, kind.name) else Profile()
        choices = {control.name: control for control in kind.controls if control.needs in inputs}
        name = options.control or saved.control
        if name is not None and name not in choices:
            say(
                msg(
                    "a {kind} puzzle is not played by {control} here; trying {others}",
                    kind=kind.name,
                    control=name,
                    others=joined(", ", choices),
                )
            )
        return cls(
            choices=tuple(choices.values()),
            control=choices.get(name or ""),
            control_given=options.control in choices,
            runs=saved.runs if options.runs is None else options.runs,
            runs_given=options.runs is not None,
            pacer=Pacer(saved.pace) if options.pace is None else Pacer(options.pace, given=True),
        )

    @property
    def is_proved(self) -> bool:
        return self.landed >= _PROVED

    @property
    def patience(self) -> float:
        """Seconds for which a board may show another position before the move counts as lost."""
        return min(2.0, 0.15 + 2 * self.lag)

    def note_landed(self, moves: int) -> None:
        """Less than none, for moves that prove nothing after all."""
        self.landed += moves

    def note_runs(self, runs: bool | None) -> None:
        self.runs = self.runs if self.runs_given else runs

    def note_hover_effect(self) -> None:
        self.has_hover_effect = True

    def note_lag(self, seconds: float) -> None:
        self.lag = max(0.8 * self.lag, seconds)

    def candidates(self, doubted: bool) -> list[Control]:
        """The controls to try: the present one first, or last if it is doubted."""
        if self.control is None:
            return list(self.choices)
        if self.control_given:
            return [self.control]
        others = [control for control in self.choices if control is not self.control]
        return [*others, self.control] if doubted else [self.control, *others]

    def adopt(self, control: Control) -> None:
        """What was learned under another control does not hold for this one."""
        if self.control not in (None, control):
            self.landed = 0
            self.note_runs(None)
            self.pacer = self.pacer if self.pacer.given else Pacer()
        self.control = control
        self.landed = max(self.landed, 1)

    def save(self, profile: Profile) -> None:
        if self.control and not self.control_given:
            profile.control = self.control.name
        if not self.runs_given:
            profile.runs = self.runs
        if not self.pacer.given:
            profile.pace = None if self.pacer.pace is None else round(self.pacer.pace, 4)
