"""A device whose frames and gestures are told to a listener, for a live view and for a problem's archive."""

from typing import Any, cast

from autoplay.core.geometry import Frame
from autoplay.core.gestures import Gesture
from autoplay.devices import Device
from autoplay.player.events import Grabbed, Listener, Performed


class _Observed:
    def __init__(self, device: Device, listener: Listener) -> None:
        self._device = device
        self._listener = listener

    def __getattr__(self, name: str) -> Any:
        return getattr(self._device, name)

    def grab(self) -> Frame:
        frame = self._device.grab()
        self._listener(Grabbed(frame))
        return frame

    def perform(self, gesture: Gesture) -> None:
        self._device.perform(gesture)
        self._listener(Performed(gesture))


def observed(device: Device, listener: Listener) -> Device:
    return cast(Device, _Observed(device, listener))
