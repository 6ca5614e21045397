"""The errors that reach a user. Each message is a sentence that says what to try."""


class AutoplayError(Exception):
    """The base of every error that autoplay raises on purpose."""

    status = 2  # of the command line


class BadInput(AutoplayError, ValueError):
    """A file, puzzle or option that is malformed."""


class DesktopError(AutoplayError):
    """The screen, the pointer or the window cannot be used."""


class NoPuzzle(AutoplayError):
    """Nothing in the picture could be read with confidence."""

    status = 1


class SearchLimit(AutoplayError):
    """A search ran out of time or memory before it found a solution, or proved that there is none."""

    status = 1


class Interference(AutoplayError):
    """The game's window was closed, covered or lost the focus, so no input was sent."""

    status = 1


class Blocked(Interference):
    """Another window lies over the game or has the focus. It may go."""


class Resized(Interference):
    """The window changed size, so places in earlier frames mean nothing now."""


class Stopped(KeyboardInterrupt):
    """The user took over. Like Ctrl-C, it passes through any `except Exception`."""
