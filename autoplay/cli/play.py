"""autoplay play"""

from pathlib import Path
from typing import Annotated

import typer

from autoplay.cli import options
from autoplay.cli.commentary import Commentary
from autoplay.cli.options import BETWEEN, GAME, MOVES, RECORDS, flag
from autoplay.devices.target import Target
from autoplay.player.events import Summary
from autoplay.player.options import Options
from autoplay.puzzles.registry import KINDS
from autoplay.wiring import jobs

_CONTROLS = "; ".join(f"{kind.name}: {', '.join(way.name for way in kind.controls)}" for kind in KINDS.values())


def status(summary: Summary) -> int:
    return 130 if summary.stopped else int(not summary.ok)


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
    with Commentary() as commentary:
        summary = jobs.play(target, told, options.which_profile(profile, no_profile), commentary.hear, dump, report)
    raise typer.Exit(status(summary))
