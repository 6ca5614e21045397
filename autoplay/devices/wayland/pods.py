"""PipeWire's parameters, which are SPA pods. Its own builders are inline C, and so not in the library.

A pod is a size, a type and a body, padded to 8 bytes. The numbers are those of the headers in `spa/`.
"""

import struct

_ID, _INT, _RECTANGLE, _OBJECT, _CHOICE = 3, 4, 10, 15, 19  # types of pod
_RANGE, _ONE_OF, _FLAGS = 1, 3, 4  # kinds of choice; the first value is the one preferred
_FORMAT_OBJECT, _BUFFERS_OBJECT, _META_OBJECT = 0x40003, 0x40004, 0x40005
_OFFER, FORMAT, _BUFFERS, _META = 3, 4, 5, 6  # parameters
_MEDIA_TYPE, _MEDIA_SUBTYPE, _PIXEL_FORMAT, _PICTURE_SIZE = 1, 2, 0x20001, 0x20003  # keys of a format
_DATA_TYPE = 6  # of the buffers
_META_TYPE, _META_SIZE = 1, 2
_VIDEO, _RAW = 2, 1
_BGRX, _BGRA = 8, 12
_PLAIN_MEMORY = 1 << 1 | 1 << 2  # a pointer or a file: a buffer on the graphics card cannot be read from here
CURSOR = 5  # a type of metadata
_CURSOR_HEAD = 48  # bytes before its picture, for which there must be room although it is of no use to us


def _pod(kind: int, body: bytes) -> bytes:
    return struct.pack("II", len(body), kind) + body + bytes(-len(body) % 8)


def _id(value: int) -> bytes:
    return _pod(_ID, struct.pack("I", value))


def _choice(how: int, kind: int, *values: int) -> bytes:
    return _pod(_CHOICE, struct.pack(f"4I{len(values)}I", how, 0, 4, kind, *values))


def _object(kind: int, parameter: int, properties: dict[int, bytes]) -> bytes:
    body = b"".join(struct.pack("II", key, 0) + value for key, value in properties.items())
    return _pod(_OBJECT, struct.pack("II", kind, parameter) + body)


def format_offer() -> bytes:
    """Raw video of any size and rate, with blue first."""
    pixels = _choice(_ONE_OF, _ID, _BGRX, _BGRX, _BGRA)
    return _object(_FORMAT_OBJECT, _OFFER, {_MEDIA_TYPE: _id(_VIDEO), _MEDIA_SUBTYPE: _id(_RAW), _PIXEL_FORMAT: pixels})


def buffer_wishes() -> list[bytes]:
    """Buffers in plain memory, each with the pointer's place."""
    usual, least, most = (_CURSOR_HEAD + 4 * side * side for side in (64, 1, 1024))
    cursor = {_META_TYPE: _id(CURSOR), _META_SIZE: _choice(_RANGE, _INT, usual, least, most)}
    return [
        _object(_BUFFERS_OBJECT, _BUFFERS, {_DATA_TYPE: _choice(_FLAGS, _INT, _PLAIN_MEMORY)}),
        _object(_META_OBJECT, _META, cursor),
    ]


def picture_size(agreed: bytes) -> tuple[int, int] | None:
    """The width and height in a format. A settled value may still be wrapped in a choice."""
    at = 16  # past the object's own head
    while at < len(agreed):
        key, _, size, kind = struct.unpack_from("4I", agreed, at)
        if key == _PICTURE_SIZE and kind in (_RECTANGLE, _CHOICE):
            width, height = struct.unpack_from("II", agreed, at + (32 if kind == _CHOICE else 16))
            return width, height
        at += 16 + size + -size % 8
    return None
