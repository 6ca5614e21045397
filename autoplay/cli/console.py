"""Progress and messages. All of it goes to standard error; standard output is for results."""

from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from autoplay.player.events import Event, Finished, Found, Note, Summary, Working
from autoplay.player.outcome import Status
from autoplay.plurals import counted
from autoplay.puzzles.registry import KINDS

# No markup, since titles and file names are other people's text.
console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def complain(text: str) -> None:
    console.print(f"autoplay: {text}", style="red")


class Meter:
    """A bar on a terminal. Elsewhere, a line for each long job."""

    def __init__(self) -> None:
        columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
        self.bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=8)
        self.last = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def __call__(self, what: str, share: float | None) -> None:
        if console.is_terminal:
            if not self.bar.task_ids:
                self.bar.start()
            elif (self.bar.tasks[0].total is None) != (share is None):
                self.bar.remove_task(self.bar.task_ids[0])
            task = (
                self.bar.task_ids[0]
                if self.bar.task_ids
                else self.bar.add_task(what, total=None if share is None else 1)
            )
            self.bar.update(task, description=what, completed=min(0.999, share or 0))
        elif what != self.last and what.startswith(("building", "proving", "waiting")):
            console.print(what)
        self.last = what

    def clear(self) -> None:
        if self.bar.task_ids:
            self.bar.stop()
            self.bar.remove_task(self.bar.task_ids[0])


class Commentary(Meter):
    """The listener that follows a run aloud."""

    def hear(self, event: Event) -> None:
        match event:
            case Working(what, share):
                self(what, share)
            case Note(text):
                console.print(f"  {text}", style="cyan")
            case Found(number, reading):
                console.print(f"Level {number}: a {KINDS[reading.puzzle.kind].describe(reading.puzzle)}", style="bold")
            case Finished(level) if level.status is Status.NOT_PLAYED:
                self.clear()
                print(level.detail, flush=True)
            case Finished(level):
                console.print(
                    f"  {level.status}: {level.detail} ({counted(level.moves, 'move')}, {level.seconds:.2f} s)",
                    style="green" if level.ok else "red",
                )
            case Summary(levels, reason):
                self.clear()
                played = [level for level in levels if level.status is not Status.NOT_PLAYED]
                seconds = sum(level.seconds for level in played)
                times = f"{event.seconds:.1f} s ({seconds:.1f} s of play)"
                tally = f"Cleared {event.cleared} of {counted(len(played), 'level')} in {times}. "
                console.print(
                    (tally if played else "") + f"{reason[:1].upper()}{reason[1:]}.",
                    style="bold green" if event.ok else "bold red",
                )
