"""Profiles as short TOML files: opening, saving, and finding a game's own."""

from __future__ import annotations

import contextlib
import difflib
import fnmatch
import glob
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs
import tomli_w
from pydantic import ValidationError

from autoplay import files, pictures
from autoplay.errors import BadInput
from autoplay.profiles.model import FORMAT, Button, Profile
from autoplay.puzzles.kind import Settings
from autoplay.puzzles.registry import KINDS


def folder() -> Path:
    return Path(platformdirs.user_config_dir("autoplay", appauthor=False), "profiles")


def _shipped() -> Path:
    package = Path(__file__).parent.parent
    installed = package / "shipped_profiles"
    return installed if installed.is_dir() else package.parent / "calibration" / "profiles"


def _validate(model: type[Settings], table: Any, path: Path, prefix: str = "") -> Any:
    try:
        return model.model_validate(table, context={"profile": path})
    except ValidationError as error:
        for unknown in (fault["loc"] for fault in error.errors() if fault["type"] == "extra_forbidden"):
            keys = list((Button if len(unknown) > 1 else model).model_fields)
            close = difflib.get_close_matches(str(unknown[-1]), keys, 1)
            hint = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(keys)}"
            raise BadInput(f"unknown key '{prefix}{files.place(unknown)}'; {hint}") from None
        raise BadInput(prefix + files.explain(error)) from None


def _table(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(files.decode(files.read(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(f"it is not valid TOML: {error}") from None


def load(path: Path) -> Profile:
    try:
        table = _table(path)
        if table.get("format", FORMAT) != FORMAT:
            raise BadInput(
                f"it is in format {table['format']}, and this autoplay reads format {FORMAT}; upgrade autoplay"
            )
        profile: Profile = _validate(Profile, table, path)
        if profile.look is not None:
            if not profile.kind:
                raise BadInput("a [look] needs a kind")
            profile.look = _validate(KINDS[profile.kind].look, profile.look, path, "look.")
    except BadInput as error:
        raise BadInput(f"profile {path}: {error}") from None
    return profile


def save(profile: Profile, path: Path) -> None:
    wanted: dict[Path, Any] = {}
    table = profile.model_dump(exclude_none=True, context={"profile": path, "pictures": wanted})
    pictures.write_all(wanted)
    files.write(path, tomli_w.dumps({key: value for key, value in table.items() if value != []}).encode())


def _all() -> Iterator[Path]:
    for place in (folder(), _shipped()):
        yield from sorted(place.glob("*.toml"))


def pattern(title: str) -> str:
    """Numbers in a title are usually the level or the score."""
    return re.sub(r"\d+", "*", glob.escape(title)) if re.search(r"[^\W\d]", title) else glob.escape(title)


def path_for(name: str) -> Path:
    stem = "-".join(re.findall(r"\w+", name.casefold()))[:60] or "game"
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem)  # by Windows
    return folder() / f"{stem}{'-game' if reserved else ''}.toml"


def locate(name: str | None, title: str | None) -> Path | None:
    """The profile with this name or path, or else the first whose `window` fits this title: the user's before ours."""
    if name:
        found = (
            [Path(name)]
            if Path(name).is_file()
            else [path for path in _all() if path.stem.casefold() == name.casefold()]
        )
        if not found:
            raise BadInput(f"there is no profile {name!r}; give a file, or one of: {', '.join(p.stem for p in _all())}")
        return found[0]
    for path in _all() if title else []:
        with contextlib.suppress(BadInput):  # another game's broken profile is not this game's trouble
            if title and fnmatch.fnmatchcase(title.casefold(), str(_table(path).get("window", "")).casefold()):
                return path
            continue
        if title and path == path_for(pattern(title)):
            return path
    return None


def home(found: Path | None, title: str | None) -> Path | None:
    """Where what is learned goes: never into the package, nor over another game's profile."""
    if found and found.parent != _shipped():
        return found
    if not (found or title):
        return None
    path = first = folder() / found.name if found else path_for(pattern(title or ""))
    number = 1
    while path.exists():
        number += 1
        path = first.with_stem(f"{first.stem}-{number}")
    return path
