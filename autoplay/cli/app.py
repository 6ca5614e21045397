"""The commands, gathered. Each one's module is imported only when it is run, so that `--help` needs none."""

import importlib
import sys
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from autoplay.core.errors import AutoplayError


class _Entry(NamedTuple):
    module: str  # it has a function or a Typer of the command's name
    help: str
    example: str


_COMMANDS = {
    "ui": _Entry("ui", "Open a page to play, get hints, solve screenshots and fix readings.", "--no-open"),
    "demo": _Entry("demo", "Open the built-in games and clear them, from pixels alone.", "--kind sliding"),
    "play": _Entry(
        "play",
        "Clear levels in a window, a browser's tab or an Android phone. Ctrl-C, or your own hand, stops it.",
        "--window fifteen --levels 5 --report out",
    ),
    "detect": _Entry(
        "detect",
        "Print the puzzle in each screenshot, or in a live window, as a line of JSON.",
        "screenshot.png --overlay out",
    ),
    "solve": _Entry(
        "solve",
        "Solve puzzles that are typed, dumped, copied, in screenshots or in a live game.",
        '"1 2 3 / 4 _ 6 / 7 5 8" --sheet steps.png',
    ),
    "calibrate": _Entry(
        "calibrate", "Teach it a game that is not read on sight, and save the game's profile.", '--window "my game"'
    ),
    "windows": _Entry("machine", "List the windows that can be played, topmost first, each with its region.", ""),
    "doctor": _Entry("machine", "Check capture, pointer, scaling and permissions, and say how to mend each.", ""),
    "profiles": _Entry("profiles", "List, show or forget what is remembered of each game.", "forget my-game"),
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


def _load(name: str) -> Any:
    entry = _COMMANDS[name]
    command = getattr(importlib.import_module(f"autoplay.cli.{entry.module}"), name)
    epilog = f"Example: autoplay {name} {entry.example}"
    holder = typer.Typer()
    if isinstance(command, typer.Typer):
        for part in command.registered_commands:
            part.cls = _Command
        holder.add_typer(command, name=name, cls=_Group, help=entry.help, epilog=epilog)
    else:
        holder.command(name, cls=_Command, help=entry.help, epilog=epilog)(command)
    return typer.main.get_group(holder).commands[name]


class _Commands(_Group):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = {name: TyperCommand(name, short_help=entry.help) for name, entry in _COMMANDS.items()}

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Plain, since Typer's panels take longer to import than all the rest."""
        super(TyperGroup, self).format_help(ctx, formatter)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] in _COMMANDS:
            self.commands[args[0]] = _load(args[0])
        return super().resolve_command(ctx, args)


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    epilog="Example: autoplay demo",
)


def _version(asked: bool) -> None:
    if asked:
        from importlib import metadata

        print(f"autoplay {metadata.version('autoplay')}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Print the version.")] = False,
) -> None:
    """Point it at a game window and it clears the puzzles. `solve --help` lists their kinds."""


def run() -> None:
    try:
        app(prog_name="autoplay", windows_expand_args=False)  # we expand wildcards in file names only
    except AutoplayError as error:
        from autoplay.cli.console import complain

        complain(str(error))
        sys.exit(error.status)
