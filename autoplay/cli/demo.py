"""autoplay demo"""

import contextlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from autoplay.cli import options
from autoplay.cli.commentary import Commentary
from autoplay.cli.console import console, counted
from autoplay.cli.play import status
from autoplay.core.errors import BadInput, DesktopError
from autoplay.core.geometry import Frame
from autoplay.demo import GAMES
from autoplay.demo.game import SKINS
from autoplay.demo.menus import Showing, WholeGame
from autoplay.devices import wayland
from autoplay.devices.desktop import device as desktop
from autoplay.devices.simulated import Simulated
from autoplay.devices.target import Target
from autoplay.player.events import Summary
from autoplay.player.options import Options
from autoplay.player.session import Session
from autoplay.profiles import Profile
from autoplay.puzzles import registry
from autoplay.storage import images
from autoplay.vision import annotate, network
from autoplay.vision.word_process import WordProcess, WordsAwaited
from autoplay.wiring import jobs

_PACE = 0.06  # slow enough to watch
_FRAME = 0.14  # seconds of play to a frame of the animation
_WINDOW_STEP = 465  # pixels, so that four windows fit across 1920
_MENU_FRAMES = 4  # a menu is passed too quickly to be read


def _await_window(game: subprocess.Popen[str], kind: str, title: str) -> None:
    with desktop.opened(for_input=False) as (system, _):
        deadline = time.monotonic() + 30
        while not any(title in window.title and not window.minimised for window in system.windows()):
            if game.poll() is not None or time.monotonic() > deadline:
                raise DesktopError(f"the game's window did not open; `python -m autoplay.demo {kind}` shows why")
            time.sleep(0.1)


@contextlib.contextmanager
def _window(
    kind: str, skin: str, title: str, left: int = 120, opens_on: str = "title"
) -> Iterator[subprocess.Popen[str]]:
    command = [sys.executable, "-m", "autoplay.demo", kind, "--skin", skin, "--title", title, "--at", f"{left},80"]
    command += ["--menus", opens_on]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as game:
        try:
            if not wayland.is_session():  # which lists no windows
                _await_window(game, kind, title)
            yield game
        finally:
            game.terminate()


def _on_screen(kind: str, skin: str, commentary: Commentary) -> tuple[Summary, int]:
    title = f"autoplay demo: {GAMES[kind].title} ({os.getpid()})"
    with _window(kind, skin, title) as game:
        summary = jobs.play(Target(title), Options(pace=_PACE), False, commentary.hear)
        time.sleep(summary.ok)  # to show its ending
        game.terminate()
        return summary, game.communicate()[0].count("won")


def _in_memory(kind: str, skin: str, commentary: Commentary, film: list[Frame]) -> tuple[Summary, int]:
    filmed = -1.0

    def shoot(device: Simulated[WholeGame]) -> None:
        nonlocal filmed
        if device.time - filmed >= _FRAME:
            filmed, frame = device.time, device.grab()
            if device.pointer:
                annotate.dot(frame, device.pointer, 11, annotate.WHITE, 2)
            frame = network.rescale(frame, 0.65)
            if not (len(film) > 3 and np.array_equal(frame, film[-4])):  # waits are cut short
                film.extend([frame] * (1 if device.game.showing is Showing.LEVEL else _MENU_FRAMES))

    device = Simulated(WholeGame(GAMES[kind](skin)), shoot)
    with WordProcess() as words:
        summary = Session(device, device, WordsAwaited(words), Options(pace=_PACE), Profile(), [commentary.hear]).run()
    device.sleep(_FRAME)
    return summary, device.game.wins


def _open(kinds: list[str], skin: str) -> None:
    with contextlib.ExitStack() as stack:
        games = []
        for index, kind in enumerate(kinds):
            title = f"autoplay demo: {GAMES[kind].title}"
            games.append(stack.enter_context(_window(kind, skin, title, _WINDOW_STEP * index, opens_on="level")))
            console.print(f'Play it yourself, or run: autoplay play --window "{title}"')
        console.print("To finish, close the windows, press Q in each, or press Ctrl-C here.")
        while any(game.poll() is None for game in games):
            time.sleep(0.2)


def demo(
    kind: options.KindName = None,
    open_only: Annotated[
        bool, typer.Option("--open", help="Just open the games, to play by hand or point `play` at.")
    ] = False,
    skin: Annotated[str, typer.Option(metavar="NAME", help=f"One of {', '.join(SKINS)}.")] = "night",
    animation: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play off screen, and save the run here.")
    ] = None,
) -> None:
    kinds = [name for name in GAMES if registry.KINDS[name] in registry.named(kind)]
    if skin not in SKINS:
        raise BadInput(f"there is no skin {skin!r}; the skins are {', '.join(SKINS)}")
    if open_only:
        return _open(kinds, skin)
    if animation:
        images.check_suffix(animation)
    else:
        try:
            with desktop.opened(for_input=True):
                console.print("Hands off the mouse: moving it, or Esc, stops the demo.")
        except DesktopError as error:
            console.print(
                f"No usable display: {error}.\nThe same reader and loop will play the games' rendered frames."
            )
            animation = Path("autoplay-demo.gif")
    film: list[Frame] = []
    worst = 0
    with Commentary() as commentary:
        for name in kinds:
            summary, wins = (
                _in_memory(name, skin, commentary, film) if animation else _on_screen(name, skin, commentary)
            )
            console.print(f"The game itself counted {counted(wins, 'win')}.\n")
            if worst := status(summary) or int(wins != summary.cleared):
                break
    if animation and film:
        images.save(animation, film, round(700 * _FRAME))
        console.print(f"Saved an animation of the run: {animation}")
    raise typer.Exit(worst)
