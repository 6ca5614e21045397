"""Progress and messages. All of it goes to standard error; standard output is for results."""

from typing import TYPE_CHECKING, Self

from rich.console import Console

if TYPE_CHECKING:
    from rich.progress import Progress

# No markup, since titles and file names are other people's text.
console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def complain(text: str) -> None:
    console.print(f"autoplay: {text}", style="red")


def counted(count: int, noun: str) -> str:
    """For nouns whose plural adds an s. The terminal speaks only English."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


class Meter:
    """A bar on a terminal. Elsewhere, a line for each long job."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._last = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def __call__(self, what: str, share: float | None) -> None:
        if console.is_terminal:
            self._draw(what, share)
        elif what != self._last and what.startswith(("compiling", "building", "proving", "waiting")):
            console.print(what)
        self._last = what

    def _draw(self, what: str, share: float | None) -> None:
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn  # slow to import

        if self._bar is None:
            columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn()
            self._bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=8)
            self._bar.start()
        bar = self._bar
        if bar.task_ids and (bar.tasks[0].total is None) != (share is None):
            bar.remove_task(bar.task_ids[0])
        task = bar.task_ids[0] if bar.task_ids else bar.add_task(what, total=None if share is None else 1)
        bar.update(task, description=what, completed=min(0.999, share or 0))

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
