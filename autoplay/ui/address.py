"""Where the page is. It imports little, so that the address is known at once."""

import re
import secrets
import socket
from dataclasses import dataclass, field

from autoplay.core.errors import BadInput

_LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Address:
    listener: socket.socket  # requests queue here until the server has started
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    # Other users can read a browser's arguments, so it is given this, which leads to the secret once.
    ticket: str = field(default_factory=lambda: secrets.token_urlsafe(24))

    @property
    def host(self) -> str:
        return f"{_LOOPBACK}:{self.listener.getsockname()[1]}"

    @property
    def origin(self) -> str:
        return f"http://{self.host}"

    @property
    def url(self) -> str:
        return f"{self.origin}/{self.secret}/"

    def left_out_of(self, text: str) -> str:
        """Also where a message quotes only its start."""
        return re.sub(rf"{re.escape(self.host)}/[\w-]+|{re.escape(self.secret)}", "[the page's address]", text)


def listen(port: int = 0) -> Address:
    """On loopback alone. Port 0 is any that is free."""
    try:
        return Address(socket.create_server((_LOOPBACK, port)))
    except OSError as error:
        raise BadInput(f"cannot listen on port {port}: {error.strerror}; leave --port out to take a free one") from None
