"""autoplay play"""

from pathlib import Path
from typing import Annotated

import typer

from autoplay import wiring
from autoplay.cli import options
from autoplay.cli.console import Commentary
from autoplay.player.events import Summary
from autoplay.player.options import Options
from autoplay.puzzles.registry import KINDS

_CONTROLS = "; ".join(f"{kind.name}: {', '.join(way.name for way in kind.controls)}" for kind in KINDS.values())


def status(summary: Summary) -> int:
    return 130 if summary.stopped else int(not summary.ok)


def play(
    window: options.Window = None,
    region: options.Region = None,
    levels: Annotated[int | None, typer.Option(min=1, help="How many to clear; by default, all that come.")] = None,
    dump: options.Dump = None,
    report: Annotated[Path | None, typer.Option(metavar="DIR", help="Write an HTML page about the run.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Read and solve, but send no input.")] = False,
    next_level: options.Next = None,
    reset: options.Reset = None,
    wait: Annotated[
        float,
        typer.Option(min=0, metavar="SECONDS", help="How long to wait for the game, a next level, or a cover to go."),
    ] = 30,
    control: Annotated[str | None, typer.Option(metavar="WAY", help=f"How the game takes moves ({_CONTROLS}).")] = None,
    runs: Annotated[
        bool | None, typer.Option("--runs/--no-runs", help="Whether one click slides a run of tiles.")
    ] = None,
    pace: Annotated[float | None, typer.Option(min=0, max=10, metavar="SECONDS", help="Time between moves.")] = None,
    goal: options.Goal = None,
    countdown: Annotated[
        int, typer.Option(min=0, metavar="SECONDS", help="Before playing a window that it found itself; 0 skips it.")
    ] = 3,
    kind: options.KindName = None,
    profile: options.ProfileName = None,
    no_profile: options.NoProfile = False,
) -> None:
    """Clear levels with the real pointer. Esc, Ctrl-C or moving the mouse stops it."""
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
        summary = wiring.play(
            window, options.box(region), told, options.which_profile(profile, no_profile), commentary.hear, dump, report
        )
    raise typer.Exit(status(summary))
