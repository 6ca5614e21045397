"""The steps that every kind with a grid takes: build each section, and account for all that is left."""

import re
from collections.abc import Callable, Sequence
from statistics import median_high
from typing import TypeVar

from pydantic import ValidationError

from autoplay.core.errors import BadInput
from autoplay.puzzles.typed.document import UNLIKE, Document, Statement
from autoplay.puzzles.typed.sections import Section
from autoplay.storage import files

Built = TypeVar("Built")


def likeness(sections: list[Section], of_one: Callable[[Section], float]) -> float:
    """That of the better half, since one line of a long figure may pass for a board, as 8123-4567 does."""
    return median_high(map(of_one, sections)) if sections else UNLIKE


def _built(section: Section, build: Callable[[Section], Built]) -> Built | BadInput:
    try:
        if section.role == "goal":
            raise ValueError("this is a goal, and it has no board; put 'Start:' before the board's rows")
        return build(section)
    except BadInput as error:
        return error
    except ValidationError as error:
        return BadInput(f"{section.place}: {files.explain(error)}")
    except ValueError as error:
        return BadInput(f"{section.place}: {error}")


def build_all(
    sections: list[Section], build: Callable[[Section], Built], looks_finished: Callable[[Built], bool]
) -> list[Built | BadInput]:
    """Two grids alone may be a start and its goal, and then neither is answered."""
    puzzles = [_built(section, build) for section in sections]
    roles = [section.role for section in sections]
    if len(sections) == 2 and not sections[0].goal and roles[1] in ("", "other"):
        has_a_finished_one = any(not isinstance(one, BadInput) and looks_finished(one) for one in puzzles)
        if roles[0] == "start" or roles == ["", "other"] or has_a_finished_one:
            raise BadInput(
                f"line {sections[1].rows[0].line}: is this the goal of the grid above? Put 'Goal:' before it; "
                "or, for two puzzles, 'Start:' before each"
            )
    return puzzles


def pass_over(document: Document, notes: Sequence[Statement], goal_words: re.Pattern[str], how: str) -> None:
    for note in notes:
        if goal_words.search(note.text):
            raise note.fault(f"a goal is named in {note.quoted}, in a form that cannot be read; {how}, or delete it")
        document.pass_over(note)


def only(puzzles: Sequence[Built | BadInput], example: str) -> Built:
    """As in an option or a profile."""
    if len(puzzles) != 1:
        raise BadInput(f"expected one board, in rows such as {example!r}")
    if isinstance(puzzles[0], BadInput):
        raise puzzles[0]
    return puzzles[0]
