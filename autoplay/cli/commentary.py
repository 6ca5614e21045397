"""The listener that follows a run aloud."""

from autoplay.cli.console import Meter, console, counted
from autoplay.player.events import Event, Finished, Found, Note, NotFound, Summary, Working
from autoplay.player.outcome import Status
from autoplay.puzzles.registry import KINDS


class Commentary(Meter):
    def hear(self, event: Event) -> None:
        match event:
            case Working(what, share):
                self(what, share)
            case Note(text):
                console.print(f"  {text}", style="cyan")
            case Found(number, reading):
                console.print(f"Level {number}: a {KINDS[reading.puzzle.kind].describe(reading.puzzle)}", style="bold")
            case NotFound(refusal, _, _, number) if number:
                console.print(f"Level {number} cannot be read: {refusal.reason}", style="bold red")
            case Finished(level) if level.status is Status.NOT_PLAYED:
                self.clear()
                print(level.detail, flush=True)
            case Finished(level):
                console.print(
                    f"  {level.status}: {level.detail} ({counted(level.moves, 'move')}, {level.seconds:.2f} s)",
                    style="green" if level.ok else "red",
                )
            case Summary(levels=levels, reason=reason):
                self.clear()
                played = [level for level in levels if level.status is not Status.NOT_PLAYED]
                seconds = sum(level.seconds for level in played)
                times = f"{event.seconds:.1f} s ({seconds:.1f} s of play)"
                tally = f"Cleared {event.cleared} of {counted(len(played) + len(event.unreadable), 'level')} in {times}"
                tally += f"; {event.unconfirmed} played, not confirmed" if event.unconfirmed else ""
                tally += f"; {len(event.unreadable)} not read. " if event.unreadable else ". "
                console.print(
                    (tally if played or event.finished else "") + f"{reason[:1].upper()}{reason[1:]}.",
                    style="bold green" if event.ok else "bold red",
                )
