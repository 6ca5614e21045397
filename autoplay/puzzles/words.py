"""Phrases that the messages of several kinds share."""

from autoplay.core.messages import Message, msg, plural

WAYS = {"up": msg("up"), "down": msg("down"), "left": msg("left"), "right": msg("right")}


def cell_name(cell: tuple[int, int]) -> Message:
    """People count rows and columns from 1."""
    return msg("row {row}, column {column}", row=cell[0] + 1, column=cell[1] + 1)


def run(way: str, steps: int) -> Message:
    """Such as 'down 2'."""
    return msg("{way} {steps}", way=WAYS[way], steps=steps)


def cells(count: int) -> Message:
    return plural("{count} cell", "{count} cells", count)


def moves(count: int) -> Message:
    return plural("{count} move", "{count} moves", count)


def at(place: str, cause: str | Exception) -> Message:
    """A fault, after the key or the part of a text that has it."""
    return msg("{place}: {cause}", place=place, cause=cause)


def line_name(number: int) -> Message:
    """Of a text."""
    return msg("line {number}", number=number)


def on_line(number: int, cause: str | Exception) -> Message:
    return at(line_name(number), cause)


def on_lines(first: int, last: int, cause: str | Exception) -> Message:
    return at(line_name(first) if first == last else msg("lines {first} to {last}", first=first, last=last), cause)


def shortened(text: str, most: int) -> str:
    """A message that fits stays one, which a slice would not."""
    return text if len(text) <= most else text[:most]
