"""Addresses as people type them, and the site that a page is on."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from autoplay.core.errors import BadInput
from autoplay.core.messages import msg
from autoplay.storage import files

_FILES = "local files"
_SCHEME = re.compile(r"[a-z][a-z\d+.-]+://", re.IGNORECASE)
_FILE_AND_REST = re.compile(r"([^?#]*)(.*)", re.DOTALL)
_HOST = re.compile(r"(localhost|\[[\da-f:]+\]|[\w-]+(\.[\w-]+)+)(:\d+)?(?=[/?#]|$)", re.IGNORECASE)
_PAGES = (".html", ".htm")
FLASH = msg(
    "A Flash game plays in Ruffle (ruffle.rs): embed it in a page that loads ruffle.js, run "
    "`python -m http.server --bind 127.0.0.1` in that folder, and give --url 127.0.0.1:8000. "
    "docs/devices.md has the page, under Flash"
)


def _file_url(path: Path) -> str:
    page = path / "index.html" if path.is_dir() else path
    if not page.is_file():
        raise BadInput(msg("the folder {path} has no index.html; name the game's page", path=path))
    return page.resolve().as_uri()


def _checked(url: str, schemes: tuple[str, ...], hint: str) -> str:
    try:
        parts = urlsplit(url)
        is_usable = parts.scheme in schemes and (parts.scheme == "file" or bool(parts.hostname)) and parts.port != 0
    except ValueError:
        is_usable = False
    if not is_usable:
        raise BadInput(msg("{url!r} is not {expected}", url=url, expected=hint))
    return url


def page_url(text: str) -> str:
    """From a URL, with or without its scheme, or the path of a page or of its folder."""
    text = text.strip()
    hint = msg("a web address or the path of a page")
    if re.split(r"[?#]", text)[0].lower().endswith(".swf"):
        raise BadInput(msg("no browser opens a .swf file. {advice}", advice=FLASH))
    if _SCHEME.match(text):
        return _checked(text, ("http", "https", "file"), hint)
    name, rest = next(_FILE_AND_REST.finditer(text)).groups()
    for path, query in ((text, ""), (name, rest)):
        if path and files.exists(path):
            return _file_url(Path(path)) + query
    host = _HOST.match(text)
    if host is None or host[1].lower().endswith(_PAGES):
        raise BadInput(msg("there is no file {text!r}, and it is not a web address", text=text))
    is_local = host[3] is not None or host[1].lower() == "localhost"
    return _checked(f"{'http' if is_local else 'https'}://{text}", ("http", "https"), hint)


def local_page(text: str) -> str | None:
    """The path of the file that `page_url` opens, if it opens one."""
    parts = urlsplit(page_url(text))
    return url2pathname(parts.path) if parts.scheme == "file" else None


def devtools_url(text: str) -> str:
    """From a port, a host and port, or a URL."""
    text = text.strip()
    url = f"127.0.0.1:{text}" if text.isdecimal() else text
    url = url if _SCHEME.match(url) else f"http://{url}"
    return _checked(url, ("http", "https", "ws", "wss"), msg("a DevTools address, such as http://127.0.0.1:9222"))


def spoken(site: str) -> str:
    """For a message. A site itself stays plain, since it names a folder and a profile too."""
    return msg("local files") if site == _FILES else site


def site(url: str) -> str:
    """The host and port. All local files are one site."""
    parts = urlsplit(url)
    if parts.scheme == "file":
        return _FILES
    return parts.netloc.rpartition("@")[2].lower().removeprefix("www.") or url
