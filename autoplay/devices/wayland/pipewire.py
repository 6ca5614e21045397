"""The shared monitor's pictures and the pointer's place, from the desktop's own PipeWire library."""

import ctypes
import functools
import os
import struct
from collections.abc import Sequence
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_int32, c_int64, c_size_t, c_uint32, c_void_p
from typing import Any

import cv2
import numpy as np

from autoplay.core.errors import DesktopError
from autoplay.core.geometry import Frame
from autoplay.core.messages import msg
from autoplay.devices.wayland import pods

_LIBRARY = "libpipewire-0.3.so.0"
_PROPERTIES = b"media.type=Video media.category=Capture media.role=Screen"
_INPUT = 0
_AUTOCONNECT, _MAP_BUFFERS, _DONT_RECONNECT = 1, 1 << 2, 1 << 7  # or it might be joined to a camera next
_UNCONNECTED = 0  # a stream's state; an error is below it
_CORRUPTED = 1  # a chunk's flag
_HOOK_BYTES = 128  # more than a `spa_hook` takes


class _Chunk(ctypes.Structure):
    _fields_ = [("offset", c_uint32), ("size", c_uint32), ("stride", c_int32), ("flags", c_int32)]


class _Data(ctypes.Structure):
    _fields_ = [
        ("type", c_uint32),
        ("flags", c_uint32),
        ("fd", c_int64),
        ("mapoffset", c_uint32),
        ("maxsize", c_uint32),
        ("data", c_void_p),
        ("chunk", POINTER(_Chunk)),
    ]


class _Meta(ctypes.Structure):
    _fields_ = [("type", c_uint32), ("size", c_uint32), ("data", c_void_p)]


class _Buffer(ctypes.Structure):
    _fields_ = [("n_metas", c_uint32), ("n_datas", c_uint32), ("metas", POINTER(_Meta)), ("datas", POINTER(_Data))]


_OnState = CFUNCTYPE(None, c_void_p, c_int, c_int, c_char_p)
_OnParameter = CFUNCTYPE(None, c_void_p, c_uint32, c_void_p)
_OnProcess = CFUNCTYPE(None, c_void_p)


class _Events(ctypes.Structure):
    """Version 0 of `pw_stream_events`."""

    _fields_ = [
        ("version", c_uint32),
        ("destroy", c_void_p),
        ("state_changed", _OnState),
        ("control_info", c_void_p),
        ("io_changed", c_void_p),
        ("param_changed", _OnParameter),
        ("add_buffer", c_void_p),
        ("remove_buffer", c_void_p),
        ("process", _OnProcess),
        ("drained", c_void_p),
    ]


_SIGNATURES: dict[str, Sequence[Any]] = {  # the result, then the arguments
    "pw_init": (None, c_void_p, c_void_p),
    "pw_thread_loop_new": (c_void_p, c_char_p, c_void_p),
    "pw_thread_loop_get_loop": (c_void_p, c_void_p),
    "pw_thread_loop_start": (c_int, c_void_p),
    "pw_thread_loop_stop": (None, c_void_p),
    "pw_thread_loop_destroy": (None, c_void_p),
    "pw_context_new": (c_void_p, c_void_p, c_void_p, c_size_t),
    "pw_context_connect_fd": (c_void_p, c_void_p, c_int, c_void_p, c_size_t),
    "pw_context_destroy": (None, c_void_p),
    "pw_properties_new_string": (c_void_p, c_char_p),
    "pw_stream_new": (c_void_p, c_void_p, c_char_p, c_void_p),
    "pw_stream_add_listener": (None, c_void_p, c_void_p, c_void_p, c_void_p),
    "pw_stream_connect": (c_int, c_void_p, c_int, c_uint32, c_int, c_void_p, c_uint32),
    "pw_stream_update_params": (c_int, c_void_p, c_void_p, c_uint32),
    "pw_stream_dequeue_buffer": (POINTER(POINTER(_Buffer)), c_void_p),
    "pw_stream_queue_buffer": (c_int, c_void_p, c_void_p),
    "pw_stream_destroy": (None, c_void_p),
}
_INSTANT = "pw_stream_dequeue_buffer", "pw_stream_queue_buffer"  # they keep Python's lock, which is slow to get back


def unusable(cause: object) -> DesktopError:
    return DesktopError(
        msg(
            "PipeWire, which carries the screen's picture on Wayland, cannot be used ({cause}); "
            "install the packages pipewire and wireplumber, then log out and in again",
            cause=cause,
        )
    )


@functools.cache
def load() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(_LIBRARY)
        for name, (result, *arguments) in _SIGNATURES.items():
            function = getattr(ctypes.PyDLL(_LIBRARY) if name in _INSTANT else library, name)
            setattr(library, name, function)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError) as error:
        raise unusable(error) from None
    library.pw_init(None, None)
    return library


def _array(parameters: list[bytes]) -> tuple[Any, int]:
    return (c_char_p * len(parameters))(*parameters), len(parameters)


class Stream:
    """PipeWire's thread writes the public fields. A still screen sends nothing, so the last picture stands."""

    def __init__(self, descriptor: int, node: int) -> None:
        """The descriptor becomes the stream's."""
        self.picture: Frame | None = None
        self.pointer: tuple[int, int] | None = None  # where it was last seen in the picture
        self.fault: str | None = None  # why no more will come
        self._library = load()
        self._size: tuple[int, int] | None = None
        self._hook = ctypes.create_string_buffer(_HOOK_BYTES)
        self._events = _Events(
            state_changed=_OnState(self._on_state),
            param_changed=_OnParameter(self._on_parameter),
            process=_OnProcess(self._on_process),
        )
        self._context = self._stream = None
        self._loop = self._library.pw_thread_loop_new(b"autoplay", None)
        if not self._connect(descriptor, node):
            self.close()
            raise unusable(msg("its stream did not open"))

    def _connect(self, descriptor: int, node: int) -> bool:
        library = self._library
        self._context = self._loop and library.pw_context_new(library.pw_thread_loop_get_loop(self._loop), None, 0)
        if not self._context:
            os.close(descriptor)
            return False
        core = library.pw_context_connect_fd(self._context, descriptor, None, 0)
        self._stream = core and library.pw_stream_new(core, b"autoplay", library.pw_properties_new_string(_PROPERTIES))
        if not self._stream:
            return False
        library.pw_stream_add_listener(self._stream, self._hook, ctypes.byref(self._events), None)
        flags = _AUTOCONNECT | _MAP_BUFFERS | _DONT_RECONNECT
        status = library.pw_stream_connect(self._stream, _INPUT, node, flags, *_array([pods.format_offer()]))
        return status >= 0 and library.pw_thread_loop_start(self._loop) >= 0

    def _on_state(self, _: int, before: int, state: int, error: bytes | None) -> None:
        if state <= _UNCONNECTED:
            self.fault = self.fault or (error.decode(errors="replace") if error else msg("its stream has ended"))

    def _on_parameter(self, _: int, which: int, address: int | None) -> None:
        if which == pods.FORMAT and address:
            self._size = pods.picture_size(ctypes.string_at(address, 8 + c_uint32.from_address(address).value))
            self._library.pw_stream_update_params(self._stream, *_array(pods.buffer_wishes()))

    def _on_process(self, _: int) -> None:
        """Of the pictures that have piled up, only the latest is copied."""
        waiting = []
        while held := self._library.pw_stream_dequeue_buffer(self._stream):
            waiting.append(held)
        try:
            buffers = [held.contents.contents for held in waiting]
            for buffer in buffers:
                self._note_pointer(buffer)
            if painted := [buffer.datas[0] for buffer in buffers if _has_picture(buffer)]:
                self._note_picture(painted[-1])
        except Exception as error:  # ctypes would swallow it, and play would go on with a stale picture
            self.fault = str(error)
        finally:
            for held in waiting:
                self._library.pw_stream_queue_buffer(self._stream, held)

    def _note_pointer(self, buffer: _Buffer) -> None:
        for meta in buffer.metas[: buffer.n_metas]:
            if meta.type == pods.CURSOR:
                is_known, _, x, y = struct.unpack("IIii", ctypes.string_at(meta.data, 16))
                if is_known:
                    self.pointer = x, y

    def _note_picture(self, data: _Data) -> None:
        assert self._size and data.data, "a picture came in a form that was not agreed"
        width, height = self._size
        chunk = data.chunk.contents
        memory = (ctypes.c_uint8 * data.maxsize).from_address(data.data)
        strides = chunk.stride or 4 * width, 4, 1
        pixels: Frame = np.ndarray((height, width, 4), np.uint8, memoryview(memory), chunk.offset, strides)
        self.picture = cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR)

    def close(self) -> None:
        """A stream that is left behind stalls the next."""
        library = self._library
        if self._loop:
            library.pw_thread_loop_stop(self._loop)
        if self._stream:
            library.pw_stream_destroy(self._stream)
        if self._context:
            library.pw_context_destroy(self._context)
        if self._loop:
            library.pw_thread_loop_destroy(self._loop)
        self._loop = self._context = self._stream = None


def _has_picture(buffer: _Buffer) -> bool:
    """One that only tells of the pointer is empty, or is marked as corrupted."""
    chunk = buffer.datas[0].chunk.contents if buffer.n_datas else None
    return chunk is not None and chunk.size > 0 and not chunk.flags & _CORRUPTED
