"""The commands, gathered."""

import sys
from collections.abc import Callable
from importlib import metadata
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from autoplay.cli import calibrate, demo, detect, machine, play, profiles, solve
from autoplay.cli.console import complain
from autoplay.errors import AutoplayError

_EXAMPLES: dict[Callable[..., None], str] = {
    demo.demo: "autoplay demo --kind sliding",
    play.play: "autoplay play --window fifteen --levels 5 --report out",
    detect.detect: "autoplay detect screenshot.png --overlay out",
    solve.solve: 'autoplay solve "1 2 3 / 4 _ 6 / 7 5 8" --sheet steps.png',
    calibrate.calibrate: 'autoplay calibrate --window "my game"',
    machine.windows: "autoplay windows",
    machine.doctor: "autoplay doctor",
}


def _without_type_names(params: list[Any]) -> list[Any]:
    """Typer's help shows Python's name for the type of each argument and switch."""
    for param in params:
        if isinstance(param, TyperArgument) or param.is_flag:
            param.display_type_rich = lambda ctx: None
    return params


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_type_names(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_type_names(super().get_params(ctx))


app = typer.Typer(
    cls=_Group,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    epilog="Example: autoplay demo",
)
for command, example in _EXAMPLES.items():
    app.command(cls=_Command, epilog=f"Example: {example}")(command)
for part in profiles.app.registered_commands:
    part.cls = _Command
app.add_typer(profiles.app, name="profiles", cls=_Group, epilog="Example: autoplay profiles forget my-game")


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
