"""autoplay calibrate"""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from autoplay import profiles
from autoplay.cli import options, outputs
from autoplay.cli.commentary import Commentary
from autoplay.cli.console import complain, console
from autoplay.cli.detect import marked
from autoplay.cli.options import RECORDS, flag
from autoplay.core.errors import BadInput, NoPuzzle
from autoplay.core.geometry import Box
from autoplay.devices.target import Target
from autoplay.puzzles import registry
from autoplay.puzzles.reading import Refusal
from autoplay.storage import images
from autoplay.wiring import jobs, shared_monitor
from autoplay.wiring.calibration import Given, Home, Sample, Trial

_ANSWERS = "Answers, in the picture's pixels"
_KIND_OF = {example.name: kind.name for kind in registry.KINDS.values() for example in kind.examples}


def _sample(image: Path | None, target: Target) -> Sample:
    if bool(image) == target.is_given:
        raise BadInput(f"give a screenshot, or else {options.LIVE}")
    if image is None:
        with Commentary() as commentary:
            return Sample(*jobs.capture(target, listener=commentary.hear)[:2])
    try:
        return Sample(images.load(image))
    except BadInput as error:
        raise BadInput(f"{image}: {error}") from None


def _home(sample: Sample, name: str | None) -> Home | None:
    if not name:
        return sample.own_home(complain)
    return Home.at(Path(name) if name.endswith(".toml") else profiles.path_for(name))


def _is_read(trial: Trial) -> bool:
    """Says which."""
    found = trial.found
    if isinstance(found, Refusal):
        console.print(f"Not read: {found.reason}.")
        return False
    what = registry.KINDS[found.puzzle.kind].describe(found.puzzle)
    console.print(f"Read a {what}{'' if found.solvable else ', which has no solution'}.")
    return True


def _taught(sample: Sample, board: Box, given: Given) -> Trial:
    if given.kind is None:
        raise BadInput(f"--kind is needed. Which kind of puzzle is it ({', '.join(registry.KINDS)})")
    kind = registry.KINDS[given.kind]
    for example in kind.examples:
        if not example.is_point and example.name not in given.answers:
            raise BadInput(f"--{example.name} is needed. {example.question}")
    trial = sample.teach(board, kind, given.answers)
    if not _is_read(trial):
        raise NoPuzzle("the corrections do not make the picture readable; check the box and the examples")
    return trial


def _by_flags(sample: Sample, box: Box, given: Given) -> tuple[Trial, Home]:
    home, board = given.home, sample.board(box)
    if home is None:
        raise BadInput("a region has no title, so give the profile a --name")
    trial = None if given.answers else sample.read(board, home.profile(), given.kind)
    if trial is None or not _is_read(trial):
        trial = _taught(sample, board, given)
    sample.save(trial, home, given.next or None, given.reset or None)
    return trial, home


def _on_the_page(sample: Sample, name: str, target: Target, given: Given, opens: bool) -> tuple[Sample, Trial, Home]:
    """The person may put another picture in this one's place."""
    from autoplay.cli.ui import show_page
    from autoplay.ui.jobs import Looked
    from autoplay.ui.page import Page

    calibrations = given.home.profile().calibrations if given.home else None

    def prepare(page: Page) -> None:
        found = registry.read(sample.frame, registry.named(given.kind), calibrations)
        page.teaching.given, page.teaching.on_saved = given, page.done.set
        page.desk.take_look(name, target if target.is_given else None, Looked(sample.frame, sample.titles, found))

    saved = show_page(opens, view="calibrate", prepare=prepare).teaching.saved
    assert saved and saved.trial
    return saved.sample, saved.trial, saved.home


def _with_example_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads a command's flags from its signature, so each kind's are put there in place of **examples."""
    signature = inspect.signature(command)
    *parameters, _ = signature.parameters.values()
    for kind in registry.KINDS.values():
        for example in kind.examples:
            name, metavar = example.name, "X,Y" if example.is_point else "ROWS"
            annotation = Annotated[str | None, flag(_ANSWERS, f"--{name}", metavar, example.help)]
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
    box: Annotated[str | None, flag(_ANSWERS, "--box", "X,Y,W,H", "The board. With this, no page is opened.")] = None,
    kind: options.KindName = None,
    next_level: options.Next = None,
    reset: options.Reset = None,
    overlay: Annotated[Path | None, flag(RECORDS, "--overlay", "FILE", "Draw what the new profile reads.")] = None,
    no_open: Annotated[bool, flag(RECORDS, "--no-open", None, "Only print the page's address.")] = False,
    **examples: str | None,
) -> None:
    target = Target(window, options.box(region), url, headless, phone, browser, android, serial)
    answers = {key: answer for key, answer in examples.items() if answer}
    registry.named(kind)
    actions = [" ".join(steps or ()).split() for steps in (next_level, reset)]
    for step in (step for steps in actions for step in steps):
        profiles.action(step)
    sample = _sample(image, target)
    home = _home(sample, name or (image.stem if image else None))
    if overlay:
        images.check_suffix(overlay)
        known = [home.path, *(profiles.files_of(home.old) if home.old else [])] if home else []
        outputs.check([("--overlay", overlay)], [image, url, *known])
    given = Given(home, kind or next((_KIND_OF[key] for key in answers), None), answers, *actions)
    if board := options.box(box):
        trial, home = _by_flags(sample, board, given)
    else:
        shown = image.name if image else next(iter(sample.titles), "")
        sample, trial, home = _on_the_page(sample, shown, target, given, not no_open)
    if overlay:
        frame = sample.frame if image else shared_monitor.fit_to_save(target, sample.frame, trial.found)
        images.save(overlay, [marked(frame, trial.found)])
    use = "`play` will use it for this window." if sample.titles else f"Use it with --profile {home.name}"
    console.print(f"Saved. {use}")
    print(home.path)
