"""Pictures inside profiles: pixels in memory, and the name of a PNG beside the profile on disk."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, SerializationInfo, ValidationInfo

from autoplay.core.errors import BadInput
from autoplay.core.geometry import Frame
from autoplay.core.messages import msg
from autoplay.storage import files, images


@dataclass(eq=False)
class Pixels:
    frame: Frame


def _open(value: Any, info: ValidationInfo) -> Pixels:
    if isinstance(value, Pixels):
        return value
    if not isinstance(value, str) or not info.context:
        raise ValueError(msg("expected the name of a picture beside the profile"))
    try:
        return Pixels(images.load(info.context["profile"].parent / value))
    except BadInput as error:
        raise ValueError(msg("{path}: {error}", path=value, error=error)) from None


def _store(value: Pixels, info: SerializationInfo) -> str:
    # Named by content, so that saving never changes a picture that the old profile still names.
    name = hashlib.sha256(value.frame.tobytes()).hexdigest()[:10] + ".png"
    if not info.context:
        return name
    profile: Path = info.context["profile"]
    path = profile.with_name(f"{profile.stem}-{name}")
    info.context["pictures"][path] = value.frame
    return path.name


def write_all(pictures: dict[Path, Frame]) -> None:
    for path, frame in pictures.items():
        files.write(path, images.encode(frame))


Picture = Annotated[Pixels, PlainValidator(_open), PlainSerializer(_store)]
