"""Profiles as short TOML files: opening, saving and deleting."""

from __future__ import annotations

import difflib
import glob
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs
from pydantic import ValidationError

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Frame
from autoplay.core.messages import joined, msg
from autoplay.profiles import editing, titles
from autoplay.profiles.model import FORMAT, Button, Profile
from autoplay.puzzles.kind import Settings
from autoplay.puzzles.registry import KINDS
from autoplay.storage import files, images, pictures

_MIGRATED_KEYS = ("format", "window")  # what opening an older format may change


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
            hint = (
                msg("did you mean {key!r}?", key=close[0])
                if close
                else msg("the keys are {keys}", keys=", ".join(keys))
            )
            raise BadInput(msg("unknown key '{key}'; {hint}", key=prefix + files.place(unknown), hint=hint)) from None
        raise BadInput(joined("", [prefix, files.explain(error)])) from None


def _table(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(files.decode(files.read(path)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(msg("it is not valid TOML: {error}", error=error)) from None


def _migrated(table: dict[str, Any]) -> dict[str, Any]:
    """Format 1 has no colours and no goal, and a # in its `window` is that sign. Format 2 has no way in."""
    version = table.get("format", 1)
    if not isinstance(version, int | float):
        raise BadInput(msg("format must be a number with no quotes, not {given!r}", given=str(version)[:20]))
    if version not in range(1, FORMAT + 1):
        raise BadInput(
            msg(
                "it is in format {version}, and this autoplay reads up to format {latest}; upgrade autoplay",
                version=version,
                latest=FORMAT,
            )
        )
    if version == 1 and isinstance(table.get("window"), str):
        table = table | {"window": titles.with_plain_signs(table["window"])}
    return table | {"format": FORMAT}


def load(path: Path) -> Profile:
    try:
        table = _migrated(_table(path))
        profile: Profile = _validate(Profile, table, path)
        if profile.look is not None:
            if not profile.kind:
                raise BadInput(msg("a [look] needs a kind"))
            profile.look = _validate(KINDS[profile.kind].calibration, profile.look, path, "look.")
    except BadInput as error:
        raise BadInput(msg("profile {path}: {error}", path=path, error=error)) from None
    return profile


def _as_table(profile: Profile, path: Path) -> tuple[dict[str, Any], dict[Path, Frame]]:
    """With the pictures that it names."""
    named: dict[Path, Frame] = {}
    table = profile.model_dump(mode="json", exclude_none=True, context={"profile": path, "pictures": named})
    return {key: value for key, value in table.items() if value != []}, named


def save(profile: Profile, path: Path) -> None:
    """A file that is there is edited, so that all which has not changed stays as its user wrote it."""
    text = ""
    before: dict[str, Any] = {}
    if files.exists(path):
        before, _ = _as_table(load(path), path)
        text = files.decode(files.read(path))
        as_written = tomllib.loads(text)
        before |= {key: as_written.get(key) for key in _MIGRATED_KEYS}
    after, named = _as_table(profile, path)
    text = editing.edited(text, before, after)
    in_use = set(_pictures(tomllib.loads(text), path))
    pictures.write_all({name: frame for name, frame in named.items() if name in in_use and not files.exists(name)})
    files.write(path, text.encode())


def _pictures(value: Any, path: Path) -> Iterator[Path]:
    """Those named anywhere in a value of the profile at `path`."""
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _pictures(part, path)
    elif isinstance(value, str) and value.lower().endswith(images.SUFFIXES):
        yield path.parent / value


def files_of(path: Path) -> list[Path]:
    """The profile, and the pictures that it names."""
    try:
        return [path, *_pictures(_table(path), path)]
    except BadInput:  # opening it will say what is wrong
        return [path]


def paths() -> list[Path]:
    """The user's before ours."""
    return [*sorted(folder().glob("*.toml")), *sorted(_shipped().glob("*.toml"))]


def is_shipped(path: Path) -> bool:
    return path.parent == _shipped()


def path_for(name: str) -> Path:
    stem = "-".join(re.findall(r"\w+", name.casefold()))[:60] or "game"
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem)  # by Windows
    return folder() / f"{stem}{'-game' if reserved else ''}.toml"


def locate(name: str) -> Path:
    """The profile with this name or path."""
    return Path(name) if files.exists(name) and Path(name).is_file() else _by_name(name)


def _by_name(name: str) -> Path:
    for path in paths():
        if path.stem.casefold() == name.casefold():
            return path
    raise BadInput(
        msg(
            "there is no profile {name!r}; the profiles are: {names}",
            name=name,
            names=joined(", ", (path.stem for path in paths())),
        )
    )


def seems_to_be_for(path: Path, title: str) -> bool:
    """For a profile that does not open: by its `window` if that can be read, and else by its name."""
    try:
        return titles.fits(title, str(_table(path).get("window", "")))
    except BadInput:
        return path == path_for(titles.pattern(title))


def forget(name: str) -> Path:
    """Only one in the user's folder, and only the pictures that we saved for it."""
    path = _by_name(name)
    if is_shipped(path):
        raise BadInput(msg("the profile {name!r} comes with autoplay; --no-profile leaves it out", name=name))
    pictures = path.parent.glob(f"{glob.escape(path.stem)}-{'[0-9a-f]' * 10}.png")
    try:
        for doomed in [path, *pictures]:
            doomed.unlink()
    except OSError as error:
        raise BadInput(msg("cannot delete {path}: {cause}", path=error.filename, cause=files.cause(error))) from None
    return path


def home(found: Path | None, title: str | None) -> Path | None:
    """Where what is learned goes: never into the package, nor over another game's profile."""
    if found and not is_shipped(found):
        return found
    if not (found or title):
        return None
    path = first = folder() / found.name if found else path_for(titles.pattern(title or ""))
    number = 1
    while path.exists():
        number += 1
        path = first.with_stem(f"{first.stem}-{number}")
    return path
