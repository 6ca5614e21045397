"""A fault of ours: the person gets a sentence, and the problem's archive gets the traceback."""

import traceback
from collections.abc import Callable

from autoplay.core.messages import msg


def unexpected(error: Exception, note: Callable[[str], object]) -> str:
    note("".join(traceback.format_exception(error)))
    return msg("something went wrong in autoplay ({name}); please report the problem", name=type(error).__name__)
