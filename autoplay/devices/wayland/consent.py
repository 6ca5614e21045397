"""The token by which a desktop remembers the person's consent. Each works once, and the next comes with its use."""

import contextlib
import uuid
from pathlib import Path

import platformdirs

from autoplay.core.errors import BadInput
from autoplay.storage import files


def path(for_input: bool) -> Path:
    name = "consent-to-play" if for_input else "consent-to-look"
    return Path(platformdirs.user_state_dir("autoplay", appauthor=False), "wayland", name)


def take(for_input: bool) -> str | None:
    """None for a damaged file too: the portal fails on a token that is no UUID, and asking again mends it."""
    with contextlib.suppress(OSError, ValueError):
        token = path(for_input).read_text().strip()
        uuid.UUID(token)
        return token
    return None


def keep(for_input: bool, token: str) -> bool:
    """Returns whether it was saved. Whoever has it can see the screen unasked, so only its owner may read it."""
    with contextlib.suppress(BadInput):
        files.write(path(for_input), token.encode(), private=True)
        return True
    return False
