"""autoplay profiles"""

from typing import Annotated

import typer

from autoplay.cli.console import complain, console
from autoplay.core.errors import BadInput
from autoplay.profiles import Profile, store
from autoplay.storage import files

profiles = typer.Typer()
Name = Annotated[str, typer.Argument(metavar="NAME", help="As `autoplay profiles` lists it.")]


def _gist(profile: Profile) -> str:
    facts = [
        profile.kind,
        profile.control,
        profile.pace and f"{profile.pace:g} s a move",
        profile.goal and f"goal {profile.goal}",
        profile.look and "calibrated",
        (profile.buttons or profile.next) and "knows the way to the next level",
    ]
    return ", ".join(str(fact) for fact in facts if fact)


@profiles.command("list")
def list_all() -> None:
    """Print each profile's name, the window title that it fits, and what it holds."""
    status = 0
    for path in store.paths():
        try:
            profile = store.load(path)
        except BadInput as error:
            complain(str(error))
            status = error.status
            continue
        shipped = " (shipped)" if store.is_shipped(path) else ""
        print(f"{path.stem:<28} {profile.window or ''!r:<32} {_gist(profile)}{shipped}")
    raise typer.Exit(status)


@profiles.command()
def show(name: Name) -> None:
    """Print a profile as it is stored."""
    path = store.locate(name)
    console.print(str(path))
    print(files.decode(files.read(path)).rstrip())
    store.load(path)  # to report any fault in it


@profiles.command()
def forget(name: Name) -> None:
    """Delete a profile and its pictures."""
    console.print(f"Forgot {store.forget(name)}")


@profiles.callback(invoke_without_command=True)
def _default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_all()
