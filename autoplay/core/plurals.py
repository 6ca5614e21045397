"""Counts in messages."""


def counted(count: int, noun: str) -> str:
    """For nouns whose plural adds an s."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
