"""The commands, gathered."""

import sys
from importlib import metadata
from typing import Annotated

import typer

from autoplay.cli import calibrate, demo, detect, machine, play, profiles, solve
from autoplay.cli.console import complain
from autoplay.errors import AutoplayError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (demo.demo, play.play, detect.detect, solve.solve, calibrate.calibrate, machine.windows, machine.doctor):
    app.command()(command)
app.add_typer(profiles.app, name="profiles")


def _version(asked: bool) -> None:
    if asked:
        print(f"autoplay {metadata.version('autoplay')}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Print the version.")] = False,
) -> None:
    """Point it at a game window and it clears one-stroke and sliding-tile puzzles."""


def run() -> None:
    try:
        app(prog_name="autoplay", windows_expand_args=False)  # we expand wildcards in file names only
    except AutoplayError as error:
        complain(str(error))
        sys.exit(error.status)
