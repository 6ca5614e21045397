"""Where `solve` gets its puzzles: arguments, files, standard input, the clipboard or a live game."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from autoplay.cli import options
from autoplay.cli.console import console
from autoplay.core.errors import AutoplayError, BadInput, NoPuzzle
from autoplay.core.geometry import Frame
from autoplay.devices.target import Target
from autoplay.puzzles import documents
from autoplay.puzzles.reading import Refusal
from autoplay.storage import files, images
from autoplay.wiring import inputs
from autoplay.wiring.inputs import Given

Labelled = Iterator[tuple[str, Given]]  # each puzzle, after where it came from


def requoted(names: list[str]) -> list[str]:
    """A puzzle typed without quotes comes as one argument for each word."""
    are_words = all(inputs.is_typed(name) and name != "-" and len(name) < 6 and "*" not in name for name in names)
    return [" ".join(names)] if are_words and names else names


@dataclass(frozen=True)
class Sources:
    kind: str | None
    profile: str | None

    def within(self, label: str, source: Path | str | Frame | None) -> Labelled:
        """A file, typed text, a picture, or with None the standard input."""

        def say(text: str) -> None:
            console.print(f"{label}: {text}", style="yellow")

        try:
            if isinstance(source, Path):
                found = inputs.in_file(source, self.kind, self.profile, say)
            elif isinstance(source, str):
                found = map(Given, documents.parse(source, self.kind, say))
            elif source is not None:
                found = iter([Given(inputs.read(source, self.kind, self.profile), source)])
            elif sys.stdin is None:
                raise BadInput("it is closed")
            else:
                found = inputs.in_bytes(sys.stdin.buffer.read(files.MOST_BYTES), self.kind, self.profile, say)
            yield from ((label, given) for given in found)
        except AutoplayError as error:
            yield label, Given(error)

    def named(self, names: list[str]) -> Labelled:
        for name in names:
            paths = [] if name == "-" else list(options.expand([name], inputs.SUFFIXES))
            if name == "-":
                yield from self.within("standard input", None)
            elif paths == [Path(name)] and inputs.is_typed(name):
                yield from self.within(f"{name[:30]!r} (not a file, so read as a puzzle)", name)
                continue
            for path in paths:
                is_a_dumps_frame = path.suffix.lower() in images.SUFFIXES and path.with_suffix(".json") in paths
                if not is_a_dumps_frame:  # it shows the same level as its JSON
                    yield from self.within(str(path), path)

    def live(self, target: Target, use_profile: str | bool) -> tuple[str, Given]:
        from autoplay.cli.commentary import Commentary  # these are slow to import, and typed puzzles need neither
        from autoplay.wiring import jobs

        with Commentary() as commentary:
            frame, titles, found = jobs.look(target, commentary.hear, use_profile, self.kind)
        label = repr(titles[0]) if titles else "the screen"
        return label, Given(NoPuzzle(found.reason)) if isinstance(found, Refusal) else Given(found.puzzle, frame)
