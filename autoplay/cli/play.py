"""autoplay play"""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from autoplay.cli import options, problem
from autoplay.cli.commentary import Commentary
from autoplay.cli.console import complain
from autoplay.cli.options import BETWEEN, GAME, MOVES, RECORDS, flag
from autoplay.core.errors import AutoplayError, DesktopError
from autoplay.devices.target import Target
from autoplay.player.events import Event, Listener, Summary
from autoplay.player.options import Options
from autoplay.player.records.problem import Problem
from autoplay.puzzles.registry import KINDS
from autoplay.wiring import jobs

_FAILED = 1  # the exit status
_CONTROLS = "; ".join(f"{kind.name}: {', '.join(way.name for way in kind.controls)}" for kind in KINDS.values())


def status(summary: Summary) -> int:
    return 130 if summary.stopped else int(not summary.ok)


def _follow(run: Callable[[Listener], Summary], problem_file: Path | None) -> int:
    """Aloud, and with the offer of an archive if it fails. Returns the exit status."""
    record = Problem()
    offer = problem.Offer(record, problem_file)
    commentary = Commentary()

    def hear(event: Event) -> None:
        record(event)
        if isinstance(event, Summary) and status(event) == _FAILED:
            offer.mention()
        commentary.hear(event)

    has_failed = False
    try:
        with commentary:
            code = status(run(hear))
        has_failed = code == _FAILED
        return code
    except AutoplayError as error:
        record.note_error(str(error))
        has_failed = error.status == _FAILED or isinstance(error, DesktopError)
        if has_failed:
            offer.mention()
        complain(str(error))
        return error.status
    except Exception as error:
        record.note_error(traceback.format_exc())
        has_failed = not isinstance(error, OSError)  # as of a closed pipe, where nothing more can be said
        if has_failed:
            offer.mention()
        raise
    finally:
        offer.close(has_failed)


def play(
    window: options.Window = None,
    region: options.Region = None,
    url: options.Url = None,
    headless: options.Headless = False,
    phone: options.Phone = False,
    browser: options.Browser = None,
    android: options.Android = False,
    serial: options.Serial = None,
    countdown: Annotated[
        int, flag(GAME, "--countdown", "SECONDS", "Before playing a window that it found itself; 0 skips it.", min=0)
    ] = 3,
    levels: Annotated[
        int | None, flag(BETWEEN, "--levels", "N", "How many to clear; by default, all that come.", min=1)
    ] = None,
    next_level: options.Next = None,
    reset: options.Reset = None,
    wait: Annotated[
        float, flag(BETWEEN, "--wait", "SECONDS", "How long to wait for the game, a level, or a cover to go.", min=0)
    ] = 30,
    dump: options.Dump = None,
    report: Annotated[Path | None, flag(RECORDS, "--report", "DIR", "Write an HTML page about the run.")] = None,
    problem_file: Annotated[
        Path | None, flag(RECORDS, "--problem", "FILE", "Save a zip of the run, to send with a report of a problem.")
    ] = None,
    dry_run: Annotated[bool, flag(MOVES, "--dry-run", None, "Read and solve, but send no input.")] = False,
    control: Annotated[str | None, flag(MOVES, "--control", "WAY", f"How the game takes moves ({_CONTROLS}).")] = None,
    runs: Annotated[
        bool | None, flag(MOVES, "--runs/--no-runs", None, "Whether one click slides a run of tiles.")
    ] = None,
    pace: Annotated[float | None, flag(MOVES, "--pace", "SECONDS", "Time between moves.", min=0, max=10)] = None,
    goal: options.Goal = None,
    kind: options.KindName = None,
    profile: options.ProfileName = None,
    no_profile: options.NoProfile = False,
) -> None:
    target = Target(window, options.box(region), url, headless, phone, browser, android, serial)
    told = Options(
        levels=levels,
        kind=kind,
        goal=goal,
        dry_run=dry_run,
        wait=wait,
        countdown=countdown,
        control=control,
        runs=runs,
        pace=pace,
        next=next_level or [],
        reset=reset or [],
    )
    which_profile = options.which_profile(profile, no_profile)
    if problem_file:
        problem.check(problem_file, url, profile, dump, report)
    raise typer.Exit(
        _follow(lambda listener: jobs.play(target, told, which_profile, listener, dump, report), problem_file)
    )
