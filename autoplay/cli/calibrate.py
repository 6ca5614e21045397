"""autoplay calibrate"""

import contextlib
import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.prompt import Prompt

from autoplay import profiles
from autoplay.cli import options, outputs
from autoplay.cli.commentary import Commentary
from autoplay.cli.console import complain, console
from autoplay.cli.detect import marked
from autoplay.cli.easel import TITLE, Easel
from autoplay.cli.options import RECORDS, flag
from autoplay.core.errors import BadInput, NoPuzzle
from autoplay.core.geometry import Box, Frame, Point
from autoplay.devices.target import Target
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.puzzles.kind import Kind
from autoplay.puzzles.reading import Reading, Refusal
from autoplay.storage import files, images
from autoplay.wiring import jobs, shared_monitor

Answer = TypeVar("Answer")
_ANSWERS = "Answers, in the picture's pixels"
_KIND_OF = {example.name: kind.name for kind in registry.KINDS.values() for example in kind.examples}


class _Person:
    """A Teacher: flags answer first, and with a window open the person answers the rest."""

    def __init__(self, flags: dict[str, str | None], easel: Easel | None) -> None:
        self.flags, self.easel = flags, easel

    def text(self, name: str, question: str, default: str | None = None) -> str:
        if (given := self.flags.pop(name, None)) is not None:
            return given
        if not self.easel:
            if default is None:
                raise BadInput(f"--{name} is needed. {question}")
            return default
        for _ in range(3):
            self.easel.show(self.easel.frame, "Answer in the terminal")
        try:
            return Prompt.ask(question, console=console, default=default or "", show_default=bool(default))
        except EOFError:
            self.easel = None  # nobody is there to be asked again
            raise BadInput(f"there was no answer; give --{name}") from None

    def point(self, name: str, question: str) -> Point | None:
        if (given := self.flags.pop(name, None)) is None:
            return self.easel.point(question) if self.easel else None
        try:
            x, y = map(int, given.split(","))
        except ValueError:
            raise BadInput(f"--{name} takes X,Y in the picture's pixels, not {given!r}") from None
        return x, y

    def accepts(self, frame: Frame, found: Reading | Refusal) -> bool:
        if isinstance(found, Refusal):
            console.print(f"Not read: {found.reason}.")
            return False
        what = registry.KINDS[found.puzzle.kind].describe(found.puzzle)
        console.print(f"Read a {what}{'' if found.solvable else ', which has no solution'}.")
        if self.easel:
            console.print("If the window shows it rightly, press Y there; if not, N.")
        return not self.easel or self.easel.confirm(marked(frame, found), "Is this right? Press Y or N")

    def kinds(self, guess: str | None) -> list[Kind]:
        return registry.named(self.text("kind", f"Which kind of puzzle is it ({', '.join(registry.KINDS)})", guess))

    def board(self, frame: Frame) -> Box:
        if self.easel:
            console.print(f"In the window {TITLE!r}, drag a box around the board. Esc there gives up.")
        box = self.easel.box("Drag a box exactly around the board") if self.easel else options.box(self.flags["box"])
        if not box or min((box := box.overlap(Box.of(frame)))[2:]) < 20:
            raise BadInput(f"the box must lie in the picture, which is {frame.shape[1]}x{frame.shape[0]}")
        return box

    def actions(self, name: str, purpose: str, known: list[str]) -> list[str]:
        question = f"To {purpose}: click:X,Y, key:NAME, or just 'click' to point at it (Enter to skip)"
        words = self.text(name, question, " ".join(known)).split()
        for index, word in enumerate(words):
            if word == "click" and (place := self.point("", f"Click the place to {purpose}")):
                words[index] = word = f"click:{place[0]:.0f},{place[1]:.0f}"
            profiles.action(word)
        return words

    def insist(self, ask: Callable[[], Answer]) -> Answer:
        """A person is asked again after a bad answer. A bad flag is an error."""
        while True:
            try:
                return ask()
            except BadInput as error:
                if not self.easel:
                    raise
                complain(str(error))


def _correct(frame: Frame, box: Box, profile: Profile, person: _Person, guess: str | None) -> Reading:
    """Until the corrections make this frame readable, with the whole frame searched as it will be in play."""
    while True:
        (kind,) = person.insist(partial(person.kinds, guess))
        calibration = person.insist(partial(kind.learn, frame, box, person))
        *_, found = Refusal("nothing like the examples is in the picture"), *kind.read(frame, calibration)
        if person.accepts(frame, found) and isinstance(found, Reading):
            profile.become(kind.name)
            profile.look = calibration
            return found
        if not person.easel:
            raise NoPuzzle("the corrections do not make the picture readable; check the box and the examples")
        guess, box = kind.name, person.board(frame)


def _picture(image: Path | None, target: Target) -> tuple[Frame, tuple[str, ...]]:
    """The game's, with its titles."""
    if bool(image) == target.is_given:
        raise BadInput(f"give a screenshot, or else {options.LIVE}")
    if image is None:
        with Commentary() as commentary:
            return jobs.capture(target, listener=commentary.hear)[:2]
    try:
        return images.load(image), ()
    except BadInput as error:
        raise BadInput(f"{image}: {error}") from None


def _with_example_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads a command's flags from its signature, so each kind's are put there in place of **examples."""
    signature = inspect.signature(command)
    *parameters, _ = signature.parameters.values()
    for kind in registry.KINDS.values():
        for name, metavar, help_text in kind.examples:
            annotation = Annotated[str | None, flag(_ANSWERS, f"--{name}", metavar, help_text)]
            parameters.append(
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
            )
    command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    return command


@_with_example_flags
def calibrate(
    image: Annotated[Path | None, typer.Argument(help="A screenshot of the game, in place of a live one.")] = None,
    window: options.Window = None,
    region: options.Region = None,
    url: options.Url = None,
    headless: options.Headless = False,
    phone: options.Phone = False,
    browser: options.Browser = None,
    android: options.Android = False,
    serial: options.Serial = None,
    name: Annotated[
        str | None, flag(RECORDS, "--name", "NAME", "The profile's name, or a .toml file; by default, the title.")
    ] = None,
    box: Annotated[str | None, flag(_ANSWERS, "--box", "X,Y,W,H", "The board. With this, nothing is asked.")] = None,
    kind: options.KindName = None,
    next_level: options.Next = None,
    reset: options.Reset = None,
    overlay: Annotated[Path | None, flag(RECORDS, "--overlay", "FILE", "Draw what the new profile reads.")] = None,
    **examples: str | None,
) -> None:
    target = Target(window, options.box(region), url, headless, phone, browser, android, serial)
    frame, titles = _picture(image, target)
    title = titles[0] if titles else None
    if name := name or (image.stem if image else None):
        path: Path | None = Path(name) if name.endswith(".toml") else profiles.path_for(name)
        old = path if path and files.exists(path) else None
    else:
        old = profiles.choose(profiles.fitting(titles, complain), frame, registry.named(None))
        path = profiles.home(old, title)
    if not path:
        raise BadInput("a region has no title, so give the profile a --name")
    if overlay:
        images.check_suffix(overlay)
        outputs.check([("--overlay", overlay)], [image, url, path, *(profiles.files_of(old) if old else [])])
    profile = profiles.load(old) if old else Profile()
    profile.window = profile.window or (profiles.pattern(title) if title else None)
    actions = {key: " ".join(steps) for key, steps in (("next", next_level), ("reset", reset)) if steps}
    with contextlib.ExitStack() as stack:
        easel = None if box else stack.enter_context(contextlib.closing(Easel(frame)))
        person = _Person({**examples, **actions, "kind": kind, "box": box}, easel)
        board = person.board(frame)
        found = registry.read(frame, registry.named(kind), profile.calibrations)
        if isinstance(found, Reading) and not board.holds(found.box.centre):
            found = Refusal("the only puzzle that can be read lies outside the box")
        if any(examples.values()) or not person.accepts(frame, found):
            seen = found.puzzle.kind if isinstance(found, Reading) else None
            guess = next((_KIND_OF[name] for name, example in examples.items() if example), seen)
            found = _correct(frame, board, profile, person, guess)
        profile.next = person.insist(partial(person.actions, "next", "start the next level", profile.next))
        profile.reset = person.insist(partial(person.actions, "reset", "restart a level", profile.reset))
    if title and isinstance(found, Reading):
        profiles.note_colours(profile, found, frame)
    profiles.save(profile, path)
    if overlay:
        images.save(overlay, [marked(frame if image else shared_monitor.fit_to_save(target, frame, found), found)])
    console.print(
        "Saved. "
        + (
            "`play` will use it for this window."
            if title
            else f"Use it with --profile {path.stem if path.parent == profiles.folder() else path}"
        )
    )
    print(path)
